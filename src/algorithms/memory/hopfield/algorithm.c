#include "learn/algorithm.h"

extern const LearnerType hopfield_learner;
extern const NetworkFormat hopfield_format;
extern const Explainer hopfield_explainer;
extern const NetworkPainter hopfield_painter;
extern const Recipe hopfield_recipe;

const Algorithm hopfield_algorithm = {
  .learner = &hopfield_learner,
  .format = &hopfield_format,
  .explainer = &hopfield_explainer,
  .painter = &hopfield_painter,
  .recipe = &hopfield_recipe,
  .is_default = TRUE,
  .menu_group = N_ ("Memories"),
};
