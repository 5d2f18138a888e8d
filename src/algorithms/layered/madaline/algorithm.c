#include "learn/algorithm.h"

extern const LearnerType madaline_learner;
extern const NetworkFormat layered_format;
extern const Explainer madaline_explainer;
extern const NetworkPainter layered_painter;
extern const Recipe madaline_recipe;

static const Suggestion suggestions[] = {
  { NULL, "coding", "bipolar" },
  { "spirals", "rule", "mriii" },
  { "spirals", "hidden", "32" },
  { "spirals", "epochs", "4000" },
  { NULL },
};

const Algorithm madaline_algorithm = {
  .learner = &madaline_learner,
  .format = &layered_format,
  .explainer = &madaline_explainer,
  .painter = &layered_painter,
  .recipe = &madaline_recipe,
  .suggestions = suggestions,
};
