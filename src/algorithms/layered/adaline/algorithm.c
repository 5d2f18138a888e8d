#include "learn/algorithm.h"

extern const LearnerType adaline_learner;
extern const NetworkFormat layered_format;
extern const Explainer adaline_explainer;
extern const NetworkPainter layered_painter;
extern const Recipe adaline_recipe;

static const Suggestion suggestions[] = {
  { NULL, "coding", "bipolar" },
  { NULL },
};

const Algorithm adaline_algorithm = {
  .learner = &adaline_learner,
  .format = &layered_format,
  .explainer = &adaline_explainer,
  .painter = &layered_painter,
  .recipe = &adaline_recipe,
  .suggestions = suggestions,
};
