/* Madaline. Settings: rule, vote, hidden.
 * Layer 0 holds the Adalines and layer 1 an output unit for each group (see Network). Under MRI, layer 1 is
 * fixed: its weights are 1, and its bias is 0 for a majority (a tie gives +1) or units − 1 for OR.
 * Every sample has all four phases; after a right answer nothing is chosen and nothing changes. */
#pragma once

#include "algorithms/layered/weighted-learners.h"

extern const LearnerType madaline_learner;
SIMD_DECLARE (const LearnKernel, madaline_kernel);

enum
{
  MADALINE_RESPOND, /* layer 0: nets, outputs */
  MADALINE_VOTE,    /* layer 1: nets, outputs; errors, votes */
  MADALINE_CHOOSE,  /* chosen, for both layers. Under MRII there is one such step for each trial */
  MADALINE_UPDATE,  /* deltas, for both layers; 0 unless chosen. Δw = rate × delta × x */
  MADALINE_KEEP_BEST,
  MADALINE_RESTART, /* new random weights; EVENT_RESTART */
  MADALINE_SETTLE,  /* MRIII alone, as BACKPROP_SETTLE */
};

/* MRI and MRII. A chosen unit's delta is aim − net; under MRII it is then divided by the layer's VALUE_NORM. */
#define VALUE_NEEDED "needed" /* MRI, from choose: for each group, how many must change sides */
#define VALUE_AIMS "aims"     /* at the update; index: the layer. The ±1 that each chosen unit learns, else 0 */
#define VALUE_NORM "norm" /* MRII, at the update; index: the layer. ‖x‖² of a unit's inputs, the bias's 1 included */

/* MRII, on a choose step that makes a trial. A trial that fails is followed by another, or, if it was the group's
 * last, has the group's output unit in VALUE_CHOSEN. */
#define VALUE_TRIAL "trial"               /* its number within the group, from 1 */
#define VALUE_TRIAL_GROUP "trial-group"   /* the output that it tries to mend, from 0 */
#define VALUE_TRIAL_NET "trial-net"       /* the output unit's net with those flips */
#define VALUE_TRIAL_MENDED "trial-mended" /* 1 if the output is then right, else 0 */

/* MRIII, from choose. Every unit is chosen, and delta = −(nudged loss − loss) / nudge is there at once. It also has
 * VALUE_LOSS, from the vote on. */
#define VALUE_NUDGE "nudge"                 /* what is added to a net */
#define VALUE_NUDGED_LOSSES "nudged-losses" /* index: the layer. The loss with each unit's net nudged in turn */
