#include "learn/algorithm.h"

extern const LearnerType tracing_learner;
extern const NetworkFormat tracing_format;
extern const Explainer tracing_explainer;
extern const NetworkPainter tracing_painter;
extern const Recipe tracing_recipe;

const Algorithm tracing_algorithm = {
  .learner = &tracing_learner,
  .format = &tracing_format,
  .explainer = &tracing_explainer,
  .painter = &tracing_painter,
  .recipe = &tracing_recipe,
  .menu_group = N_ ("Memories"),
};
