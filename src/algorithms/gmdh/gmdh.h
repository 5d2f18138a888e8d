/* GMDH's multilayer iterative algorithm. docs/gmdh.md gives the rules.
 *
 * A smallest step takes one neuron through one phase. Populating, fitting and scoring go in the order of birth;
 * selecting and freezing go from the best down. The steps visit the neurons that a layer remembers, and the last step
 * of a phase takes the forgotten ones with it. The networks of all outputs grow side by side, each until it stops. */
#pragma once

#include "algorithms/gmdh/polynomial-network.h"
#include "learn/learner.h"

#define GMDH_MAX_INPUTS 1000
#define GMDH_REMEMBERED_LOSERS 200

/* The fraction by which a layer must lower the best score. */
#define GMDH_LEAST_GAIN 0.02

typedef enum
{
  GMDH_POPULATE,
  GMDH_FIT,
  GMDH_SCORE,
  GMDH_SELECT,
  GMDH_FREEZE,
  GMDH_DECIDE,
  GMDH_CROWN, /* the winner is named, and its ancestry traced */
  GMDH_PRUNE,
  N_GMDH_PHASES,
} GmdhPhase;

typedef enum
{
  CRITERION_REGULARITY,
  CRITERION_PRESS,
  CRITERION_BIAS,
  CRITERION_FIT, /* too few rows to split: the error of the fit itself */
} Criterion;

/* An Observation's values, all with index 0. */
#define GMDH_VALUE_CRITERION "criterion"
#define GMDH_VALUE_FITTING_ROWS "fitting-rows" /* how many, as is the next */
#define GMDH_VALUE_SELECTION_ROWS "selection-rows"
#define GMDH_VALUE_REUSES_INPUTS "reuses-inputs"
#define GMDH_VALUE_STOPS "stops" /* for each output, the StopReason of its network so far */

extern const LearnerType gmdh_learner;

/* What has become of a neuron so far. */
typedef enum
{
  FATE_UNBORN,
  FATE_BORN,
  FATE_FITTED,
  FATE_SCORED,
  FATE_SURVIVES,
  FATE_DIES, /* crossed out in this phase */
  FATE_DEAD,
  FATE_FROZEN,
  FATE_DROPPED, /* it survived in a layer that brought no gain */
  FATE_UNUSED,  /* it survived, but the winner does not depend on it */
  FATE_PRUNED,
  FATE_ANCESTOR,
  FATE_WINNER,
} Fate;

/* One output's network at one step. It borrows from the Observation. */
typedef struct
{
  const PolynomialStack *stack;
  int phase;   /* a GmdhPhase, or PHASE_NONE before the first step. GMDH_DECIDE while it waits for the others */
  size_t done; /* how many neurons of the last layer have been through that phase */
  gboolean ends_phase;
  gboolean is_model; /* a finished network alone, with no history */
  StopReason stop;
  Criterion criterion;
  gboolean reuses_inputs;
  GArray *ancestry; /* the winner's, once it is named; else NULL */
} Growth;

/* @observation may be of any PolynomialNetwork. @output is brought into range. */
Growth growth_read (const Observation *observation, int output);
void growth_clear (Growth *self);

Fate growth_fate (const Growth *self, Signal neuron);

/* The neuron that the step worked on, or the best one once the whole layer is ranked or judged. There must be a layer.
 */
Signal growth_current (const Growth *self);

/* The position before the first step of @phase, which is GMDH_FREEZE or earlier, in @layer. */
Position growth_phase_start (const Growth *self, size_t layer, GmdhPhase phase);

/* By what fraction the best score of @layer, which is not the first, lies below that of the layer before. */
double growth_gain (const Growth *self, size_t layer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Growth, growth_clear)
