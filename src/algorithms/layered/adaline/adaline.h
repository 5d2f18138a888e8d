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

/* 2 / max ‖x‖², which is also its VALUE_RATE_LIMIT. */
double adaline_rate_limit (const Samples *train);

/* The linear network with the least squared error on @train: where Adaline is heading. Of inputs that repeat
 * others, only the first gets a weight. It takes rows × inputs² multiplications; NULL if that is over 10¹⁰, or if
 * @progress is cancelled. */
Network *adaline_least_squares (const Samples *train, const Progress *progress);
