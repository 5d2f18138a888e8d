/* The four learners that adjust weights sample by sample: their phases, and the values that their Observations hold
 * beyond those of observation.h. Every network is a LayeredNetwork.
 *
 * A sample's values appear with the phase that computes them and stay until its last phase. The weights of an
 * update step's Observation are the new ones; the old ones are in the Observation of the step before.
 * VALUE_INPUTS, VALUE_TARGETS and `row` come with a sample's first phase. Steps outside a sample (keep-best, restart
 * and settle) have none of a sample's values. */
#pragma once

#include "algorithms/layered/layered-network.h"
#include "learn/learner.h"

extern const LearnerType perceptron_learner, adaline_learner, madaline_learner, backprop_learner;

/* ---- All four. Each is one number at index 0, unless it says otherwise. VALUE_RATE is always there. ---- */

#define VALUE_STAGE "stage"           /* a Stage; always there */
#define VALUE_RESTARTS "restarts"     /* how many so far; always there */
#define VALUE_MISTAKES "mistakes"     /* samples that were wrong so far in this epoch; always there */
#define VALUE_ERRORS "errors"         /* t − y for each output, once the outputs are known */
#define VALUE_SCORE "score"           /* what the stop rule last measured: an accuracy, or a mean squared error */
#define VALUE_BEST_SCORE "best-score" /* the same at Cursor.best_epoch. Both are absent with --stop never */
#define VALUE_PATIENCE "patience"     /* epochs without gain that end the run or restart it; absent if none do */

typedef enum
{
  STAGE_LEARNING,
  STAGE_SETTLING, /* SETTLING_EPOCHS on all training rows, at the rate divided by SETTLING_SLOWDOWN */
} Stage;

/* The latest epoch whose running error was this share below that of the previous such epoch; always there. It stops
 * nothing, and tells a run that is stuck from one that is slow. */
#define VALUE_FALL_EPOCH "fall-epoch"
#define LEAST_FALL_SHARE 0.05

#define SETTLING_EPOCHS 100
#define SETTLING_SLOWDOWN 10

/* ---- Perceptron. Settings: theta (also in the Layer). ---- */

enum
{
  PERCEPTRON_RESPOND, /* nets, outputs, errors */
  PERCEPTRON_UPDATE,  /* chosen: y ≠ t; deltas: t for those units, else 0. Δw = rate × delta × x */
  PERCEPTRON_KEEP_BEST,
};

/* ---- Adaline. Settings: tolerance. ---- */

enum
{
  ADALINE_RESPOND, /* nets, outputs, errors */
  ADALINE_UPDATE,  /* deltas: t − y. Δw = rate × delta × x */
  ADALINE_KEEP_BEST,
};

#define VALUE_SAMPLE_CHANGE "sample-change" /* at an update: the largest |Δw| that this sample made */
#define VALUE_EPOCH_CHANGE "epoch-change"   /* the largest net change of a weight over the last whole epoch */
#define VALUE_RATE_LIMIT "rate-limit"       /* 2 / max ‖x‖², above which learning can diverge; always there */

/* The same limit, for a set-up panel. */
double adaline_rate_limit (const Samples *train);

/* The linear network with the least squared error on @train: where Adaline is heading. Of inputs that repeat
 * others, only the first gets a weight. It takes rows × inputs² multiplications; NULL if that is over 10¹⁰, or if
 * @progress is cancelled. */
Network *adaline_least_squares (const Samples *train, const Progress *progress);

/* ---- Madaline. Settings: rule, vote, hidden. ----
 * Layer 0 holds the Adalines and layer 1 an output unit for each group (see LayeredNetwork). Under MRI, layer 1 is
 * fixed: its weights are 1, and its bias is 0 for a majority (a tie gives +1) or units − 1 for OR.
 * Every sample has all four phases; after a right answer nothing is chosen and nothing changes. */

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
#define VALUE_VOTES "votes"   /* for each group, how many of its Adalines say +1 */
#define VALUE_NEEDED "needed" /* MRI, from choose: for each group, how many must change sides */
#define VALUE_AIMS "aims"     /* at the update; index: the layer. The ±1 that each chosen unit learns, else 0 */
#define VALUE_NORM "norm" /* MRII, at the update; index: the layer. ‖x‖² of a unit's inputs, the bias's 1 included */

/* MRII, on a choose step that makes a trial. A trial that fails is followed by another, or, if it was the group's
 * last, has the group's output unit in VALUE_CHOSEN. */
#define VALUE_TRIAL "trial"               /* its number within the group, from 1 */
#define VALUE_TRIAL_GROUP "trial-group"   /* the output that it tries to mend, from 0 */
#define VALUE_TRIAL_FLIPS "trial-flips"   /* not 0 for each unit of layer 0 that it flips */
#define VALUE_TRIAL_NET "trial-net"       /* the output unit's net with those flips */
#define VALUE_TRIAL_MENDED "trial-mended" /* 1 if the output is then right, else 0 */

/* MRIII, from choose. Every unit is chosen, and delta = −(nudged loss − loss) / nudge is there at once. It also has
 * VALUE_LOSS, from the vote on. */
#define VALUE_NUDGE "nudge"                 /* what is added to a net */
#define VALUE_NUDGED_LOSSES "nudged-losses" /* index: the layer. The loss with each unit's net nudged in turn */

/* ---- Backpropagation. Settings: hidden, activation, output, loss (squared or cross-entropy), momentum, batch,
 * freeze-bias, decay (none, l1 or l2), decay-rate. ----
 * Δw = rate × (delta × x − decay) + momentum × the previous Δw, where decay is decay-rate × w for l2 and
 * decay-rate × sign (w) for l1. Biases do not decay. Under cross-entropy an output's delta is just t − y.
 * A step covers a whole batch; the sample's values, `row` and Cursor.sample are then those of its last sample, and
 * VALUE_GRADIENTS takes the place of delta × x. */

enum
{
  BACKPROP_FORWARD,  /* nets and outputs of every layer; errors, loss, batch-size */
  BACKPROP_BACKWARD, /* deltas, derivatives, sums */
  BACKPROP_UPDATE,
  BACKPROP_KEEP_BEST,
  BACKPROP_SETTLE, /* settling begins; EVENT_STAGE */
};

#define VALUE_LOSS "loss"               /* the sample's ½ Σ (t − y)², or its cross-entropy */
#define VALUE_BATCH_SIZE "batch-size"   /* the samples in this step; an epoch's last batch may be short */
#define VALUE_DERIVATIVES "derivatives" /* index: the layer. f′(net); 1 for an output under cross-entropy */
#define VALUE_SUMS "sums" /* index: the layer. Σ δₖ wₖ; t − y for the last. delta = sum × derivative */

/* Index: the layer. A row for each unit: its n_inputs weights, then its bias. */
#define VALUE_GRADIENTS "gradients" /* at the backward step of a batch, unless it is huge: the mean of delta × x */
#define VALUE_CHANGES "changes"     /* only with momentum, at every step: the latest update's Δw */
