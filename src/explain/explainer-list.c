#include "explainer.h"

extern const Explainer perceptron_explainer, adaline_explainer, madaline_explainer, backprop_explainer;

/* clang-format off */
const Explainer *const explainers[] = {
  &perceptron_explainer,
  &adaline_explainer,
  &madaline_explainer,
  &backprop_explainer,
  NULL,
};
/* clang-format on */
