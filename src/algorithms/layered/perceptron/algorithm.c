#include "learn/algorithm.h"

extern const LearnerType perceptron_learner;
extern const NetworkFormat layered_format;
extern const Explainer perceptron_explainer;
extern const NetworkPainter layered_painter;
extern const Recipe perceptron_recipe;

const Algorithm perceptron_algorithm = {
  .learner = &perceptron_learner,
  .format = &layered_format,
  .explainer = &perceptron_explainer,
  .painter = &layered_painter,
  .recipe = &perceptron_recipe,
};
