/* Backpropagation. Settings: hidden, activation, output, loss (squared or cross-entropy), momentum, batch,
 * freeze-bias, decay (none, l1 or l2), decay-rate.
 * Δw = rate × (delta × x − decay) + momentum × the previous Δw, where decay is decay-rate × w for l2 and
 * decay-rate × sign (w) for l1. Biases do not decay. Under cross-entropy an output's delta is just t − y.
 * A step covers a whole batch; the sample's values, `row` and Cursor.sample are then those of its last sample, and
 * VALUE_GRADIENTS takes the place of delta × x. */
#pragma once

#include "algorithms/layered/weighted-learners.h"

extern const LearnerType backprop_learner;

enum
{
  BACKPROP_FORWARD,  /* nets and outputs of every layer; errors, loss, batch-size */
  BACKPROP_BACKWARD, /* deltas, derivatives, sums */
  BACKPROP_UPDATE,
  BACKPROP_KEEP_BEST,
  BACKPROP_SETTLE, /* settling begins; EVENT_STAGE */
};

#define VALUE_DERIVATIVES "derivatives" /* index: the layer. f′(net); 1 for an output under cross-entropy */
#define VALUE_SUMS "sums" /* index: the layer. Σ δₖ wₖ; t − y for the last. delta = sum × derivative */
