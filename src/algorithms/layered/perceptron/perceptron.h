/* Perceptron. Settings: rule and theta (also in the Layer). */
#pragma once

#include "algorithms/layered/weighted-learners.h"

extern const LearnerType perceptron_learner;
SIMD_DECLARE (const LearnKernel, perceptron_kernel);

enum
{
  PERCEPTRON_RESPOND, /* nets, outputs, errors */
  PERCEPTRON_UPDATE, /* chosen: y ≠ t; deltas: t (t − y by the binary rule) for those units, else 0. Δw = rate × delta ×
                        x */
  PERCEPTRON_KEEP_BEST,
};
