/* What the Observations of all learners of weighted layers hold, beyond those of observation.h and schedule.h. Each
 * algorithm's header has its phases and its own values.
 *
 * A sample's values appear with the phase that computes them and stay until its last phase. The weights of an
 * update step's Observation are the new ones; the old ones are in the Observation of the step before.
 * VALUE_INPUTS, VALUE_TARGETS and `row` come with a sample's first phase. Steps outside a sample (keep-best, restart
 * and settle) have none of a sample's values. */
#pragma once

#include "algorithms/layered/layered-network.h"
#include "learn/schedule.h"

#define VALUE_ERRORS "errors" /* t − y for each output, once the outputs are known */
#define VALUE_LOSS "loss"     /* the sample's ½ Σ (t − y)², or its cross-entropy */

/* Where units vote. */
#define VALUE_VOTES "votes"             /* for each group, how many of its units say +1 */
#define VALUE_TRIAL_FLIPS "trial-flips" /* not 0 for each unit of layer 0 that a trial flips */

/* Where a gradient is descended. */
#define VALUE_BATCH_SIZE "batch-size" /* the samples in this step; an epoch's last batch may be short */
/* Index: the layer. A row for each unit: its n_inputs weights, then its bias. */
#define VALUE_GRADIENTS "gradients" /* at the backward step of a batch, unless it is huge: the mean of delta × x */
#define VALUE_CHANGES "changes"     /* only with momentum, at every step: the latest update's Δw */
