/* Adaline. Settings: tolerance, stop-rule. */
#pragma once

#include "algorithms/layered/weighted-learners.h"

extern const LearnerType adaline_learner;
SIMD_DECLARE (const LearnKernel, adaline_kernel);

enum
{
  ADALINE_RESPOND, /* nets, outputs, errors */
  ADALINE_UPDATE,  /* deltas: t − y. Δw = rate × delta × x */
  ADALINE_KEEP_BEST,
};

#define VALUE_SAMPLE_CHANGE "sample-change" /* at an update: the largest |Δw| that this sample made */
#define VALUE_EPOCH_CHANGE "epoch-change"   /* the largest net change of a weight over the last whole epoch */
