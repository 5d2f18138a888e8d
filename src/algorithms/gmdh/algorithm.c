#include "learn/algorithm.h"

extern const LearnerType gmdh_learner;
extern const NetworkFormat polynomial_format;
extern const Explainer gmdh_explainer;
extern const NetworkPainter gmdh_painter;
extern const Recipe gmdh_recipe;

static const Suggestion suggestions[] = {
  { "parity", "derive", "products" }, { "moons", "ridge", "0" },           { "moons", "stop", "never" },
  { "spirals", "derive", "all" },     { "spirals", "reuse-inputs", "on" }, { "spirals", "criterion", "press" },
  { "spirals", "ridge", "0" },        { "spirals", "survivors", "24" },    { "spirals", "layers", "20" },
  { "spirals", "stop", "never" },     { "hidden-law", "survivors", "3" },  { "hidden-law", "ridge", "0" },
  { "hidden-law", "hold", "off" },    { NULL, "reuse-inputs", "needed" },  { NULL },
};

const Algorithm gmdh_algorithm = {
  .learner = &gmdh_learner,
  .format = &polynomial_format,
  .explainer = &gmdh_explainer,
  .painter = &gmdh_painter,
  .recipe = &gmdh_recipe,
  .suggestions = suggestions,
};
