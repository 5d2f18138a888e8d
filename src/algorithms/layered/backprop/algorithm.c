#include "learn/algorithm.h"

extern const LearnerType backprop_learner;
extern const NetworkFormat layered_format;
extern const Explainer backprop_explainer;
extern const NetworkPainter layered_painter;
extern const Recipe backprop_recipe;

static const Suggestion suggestions[] = {
  { "spirals", "hidden", "32,32" }, { "spirals", "activation", "relu" },  { "spirals", "epochs", "2000" },
  { "spirals", "stop", "never" },   { "sunspots", "activation", "relu" }, { NULL },
};

const Algorithm backprop_algorithm = {
  .learner = &backprop_learner,
  .format = &layered_format,
  .explainer = &backprop_explainer,
  .painter = &layered_painter,
  .recipe = &backprop_recipe,
  .is_default = TRUE,
  .suggestions = suggestions,
};
