/* What the Observations of all learners of weighted layers hold, beyond those of observation.h and schedule.h. Each
 * algorithm's header has its phases and its own values. Every network is a LayeredNetwork.
 *
 * A sample's values appear with the phase that computes them and stay until its last phase. The weights of an
 * update step's Observation are the new ones; the old ones are in the Observation of the step before.
 * VALUE_INPUTS, VALUE_TARGETS and `row` come with a sample's first phase. Steps outside a sample (keep-best, restart
 * and settle) have none of a sample's values. */
#pragma once

#include "algorithms/layered/layered-network.h"
#include "learn/schedule.h"

#define VALUE_ERRORS "errors"         /* t − y for each output, once the outputs are known */
#define VALUE_LOSS "loss"             /* the sample's ½ Σ (t − y)², or its cross-entropy */
#define VALUE_RATE_LIMIT "rate-limit" /* above which learning can diverge, if that is known */
