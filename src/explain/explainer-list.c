#include "algorithms/memory/show/memory-explainers.h"
#include "explain/explainer.h"

extern const Explainer perceptron_explainer, adaline_explainer, madaline_explainer, backprop_explainer;
extern const Explainer gmdh_explainer;

/* clang-format off */
const Explainer *const explainers[] = {
  &perceptron_explainer,
  &adaline_explainer,
  &madaline_explainer,
  &backprop_explainer,
  &gmdh_explainer,
  &hopfield_explainer,
  &hamming_explainer,
  &tracing_explainer,
  NULL,
};
/* clang-format on */
