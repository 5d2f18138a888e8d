/* What the four weighted learners share: the schedule of epochs, samples and phases, the stop rules, and the weights.
 * An algorithm fills in a Plan and supplies a kernel that learns a span of samples. Stepping asks that kernel for
 * one phase of one sample, and running for all phases of many. */
#pragma once

#include "algorithms/layered/block.h"
#include "algorithms/layered/weighted-learners.h"

#define MAX_LAYERS (PARAMETER_MAX_SIZES + 1)
#define REMEMBERED_EPOCHS 64
#define EPOCH_LIMIT 1000
#define VALIDATE_EVERY 5
#define PREFETCH_AHEAD 12

/* A layer with a row for each unit has rows of zeros up to a multiple of this, so that kernels can take several units
 * at once. */
#define UNIT_MULTIPLE 4

static inline size_t
padded_units (size_t n_units)
{
  return (n_units + UNIT_MULTIPLE - 1) / UNIT_MULTIPLE * UNIT_MULTIPLE;
}

#define PHASE_BIT(phase) (1U << (phase))

typedef struct Trainer Trainer;

/* Runs @phases, which are one or all of a sample's, on the samples from @first to before @end in Trainer.order. */
typedef void (*LearnKernel) (Trainer *self, size_t first, size_t end, guint phases);

/* The pass over the rows at an epoch's end. */
typedef struct
{
  size_t n_rows, n_right;
  double squared_error, largest_error;
} Measurement;

typedef struct
{
  Cursor cursor;
  _Alignas(SIMD_ALIGNMENT) double squared_errors[SIMD_MAX_LANES]; /* their sum is this epoch's so far */
  double rate;
  guint64 mistakes;
  gboolean is_wrong;      /* the present sample, or any of its batch */
  gboolean repeats_phase; /* set by a kernel whose phase takes another step */
  guint32 row;

  /* Work that belongs to the step just counted, so that a long one can be interrupted. */
  guint32 learned; /* samples of this epoch whose last phase is done */
  guint32 promised;
  guint promised_phases;
  gboolean is_measuring;
  Measurement measurement;

  Stage stage;
  guint32 restarts;
  guint64 last_epoch;      /* of this stage */
  StopReason later_reason; /* why learning ended, kept while settling */
  gboolean was_edited;     /* in this epoch */
  double first_error;
  double epoch_change;
  double score, best_score;
  double gain_score; /* the score that last counted as a gain */
  double fall_error; /* the running error at fall_epoch */
  guint64 fall_epoch;
  double bar; /* in overtime, the error that a best epoch must be under; else NaN */
  guint64 gain_epoch;
  guint64 n_hashes, hashes[REMEMBERED_EPOCHS];
} TrainerState;

typedef enum
{
  LAYOUT_BIAS_IN_ROW, /* a row for each unit, laid out as a row of Samples */
  LAYOUT_BY_UNIT,     /* a row for each unit; then all the biases */
  LAYOUT_BY_INPUT,    /* a row for each input, the last for the bias */
} Layout;

typedef struct
{
  size_t n_units;
  Activation activation;
  double theta;
  Layout layout;
  double spread;     /* the first weights are uniform within ± this */
  double bias;       /* what the first biases are spread around */
  gboolean is_fixed; /* then its weights are 1, and it has no spread */
} LayerPlan;

typedef enum
{
  CONVERGES_NEVER,
  CONVERGES_WITHOUT_MISTAKES,
  CONVERGES_BY_CHANGE, /* no weight's net change over an epoch reaches the tolerance */
  CONVERGES_BY_ERROR,  /* every output is within the tolerance of its target */
} Convergence;

typedef struct
{
  Convergence convergence;
  double tolerance;
  /* Whether weights that have come to rest, with this mean squared error, are at the solution. NULL if any rest is. */
  gboolean (*is_solution) (Trainer *self, double error);
  gboolean scores_accuracy; /* rather than the mean squared error */
  guint64 patience;         /* 0 for no end */
  guint64 overtime;  /* a longer patience. Once the first has run out, only half the error makes an epoch the best */
  double least_gain; /* the fraction by which an error must fall */
  double least_fall; /* and the amount */
  gboolean detects_cycles;
  gboolean restarts;  /* when patience runs out */
  gboolean validates; /* scores on a slice of the rows that it does not learn, and settles on all */
} StopRules;

typedef struct
{
  const LearnerType *type;
  size_t size; /* of the algorithm's struct, which begins with a Trainer */
  LayerPlan layers[MAX_LAYERS];
  size_t n_layers, n_groups;
  StopRules rules;

  /* A sample's phases come first in the type's list. Then come keep-best, and any of these two. */
  int n_sample_phases, restart_phase, settle_phase;
  size_t extra_steps; /* the most by which one sample can exceed a step for each phase */
  size_t batch;

  gboolean has_changes; /* wants Trainer.changes */
  size_t n_signals;     /* how many arrays of Trainer.signals */
  size_t own_size;      /* of Trainer.own */
  LearnKernel learn;

  /* Adds the algorithm's own values. @phase is PHASE_NONE on a step outside a sample. */
  void (*observe) (Trainer *self, int phase, Observation *observation);
} Plan;

/* The arrays of Trainer.signals that every algorithm has. */
enum
{
  SIGNAL_NETS,
  SIGNAL_OUTPUTS,
  SIGNAL_DELTAS,
  N_COMMON_SIGNALS,
};

typedef struct
{
  guint32 *rows;
  size_t count;
} RowList;

struct Trainer
{
  Learner base;
  Plan plan;
  const Samples *train;
  guint64 seed, epoch_limit;
  gboolean stops, shuffles;
  double low_target;
  double least_target; /* raises a class's −1 to low_target, and leaves a quantity alone */

  /* Parts of the state. */
  TrainerState *state;
  size_t weights_length, signals_length;
  double *weights;
  double *changes;     /* laid out as `weights`, as are the next two */
  double *best;        /* only if the run stops by itself */
  double *epoch_start; /* only for CONVERGES_BY_CHANGE */
  double *signals;     /* the present sample's: arrays of signals_length, by LayerView.place */
  void *own;

  LayerView layers[MAX_LAYERS];
  Block *block;
  size_t slice; /* how many samples make a millisecond or so of work; a multiple of BLOCK_ROWS for batches */

  size_t prefetched; /* how many of a row's inputs trainer_prefetch() asks for */

  double plateau; /* a validation error above this is hardly better than answering the mean */

  RowList all_rows, learning_rows, validation_rows;
  guint32 *order; /* the present epoch's rows; a cache for `order_key` */
  guint64 order_key;
};

/* ---- For an algorithm's prepare() ---- */

/* Suggests the epoch limit and the order that suit @train. */
void trainer_suggest_schedule (Settings *settings, const Samples *train, guint64 epoch_limit);

double trainer_count_weights (const Samples *train, const size_t *sizes, size_t n_layers);

/* Refuses layers of @sizes if they are too large, or if @first, which may be NULL, does not fit them.
 * It may lack the layers past @n_required. */
gboolean trainer_check_shape (const Samples *train, const size_t *sizes, size_t n_layers, const Network *first,
                              size_t n_required, GError **error);

/* The mean and the largest ‖x‖² of the rows, the bias's 1 included. */
typedef struct
{
  double mean, largest;
} Norms;

Norms samples_norms (const Samples *samples);

/* The mean squared error of always answering the mean, on @count of the rows. @rows is NULL for the first ones.
 * A class's −1 is raised to @least_target. */
double samples_variance (const Samples *samples, const guint32 *rows, size_t count, size_t output, double least_target);

/* Suggests @rate, rounded down to two digits so that it can be worked by hand. */
void trainer_suggest_rate (Settings *settings, double rate);

/* ---- For its LearnerType ---- */

Trainer *trainer_new (const Plan *plan, const Settings *settings, const Samples *train, const Network *first);
void trainer_free (Learner *learner);
gboolean trainer_advance (Learner *learner, const Goal *goal);
Observation *trainer_observe (Learner *learner);
Network *trainer_result (Learner *learner);
gboolean trainer_edit (Learner *learner, const Edit *edit);
size_t trainer_set_weights (Learner *learner, const double *weights);
void trainer_read_unit (const Learner *learner, const void *state, size_t layer, size_t unit, double *weights);

#define TRAINER_MEMBERS                                                                                                \
  .grain_labels = { N_ ("Phase"), N_ ("Sample"), N_ ("Epoch") }, .epoch_key = "epochs", .observes_result = TRUE,       \
  .trains_on = TRUE, .edits = EDIT_WEIGHT | EDIT_RATE, .advance = trainer_advance, .observe = trainer_observe,         \
  .result = trainer_result, .edit = trainer_edit, .read_unit = trainer_read_unit, .set_weights = trainer_set_weights

#define SCHEDULE_PARAMETERS &epochs_parameter, &stop_parameter, &order_parameter, &seed_parameter

/* The members of a Phase. */
#define RESPOND_PHASE "respond", N_ ("respond"), N_ ("Next: compute the response")
#define UPDATE_PHASE "update", N_ ("update"), N_ ("Next: update weights")
#define KEEP_BEST_PHASE "keep-best", N_ ("keep the best epoch"), N_ ("Next: keep the best epoch")
#define SETTLE_PHASE "settle", N_ ("settle"), N_ ("Next: start settling")

/* ---- For its kernel and observe() ---- */

static inline double *
trainer_signals (const Trainer *self, size_t array, size_t layer)
{
  return self->signals + array * self->signals_length + self->layers[layer].place;
}

static inline double
trainer_target (const Trainer *self, size_t row, size_t output)
{
  return MAX (samples_targets (self->train, row)[output], self->least_target);
}

/* Makes Trainer.order that of the state's epoch, as it is whenever a kernel is called. */
void trainer_refresh_order (Trainer *self);

/* Asks for the row that is @ahead samples after this one. Shuffled rows defeat the processor's own prefetching. */
static inline __attribute__ ((always_inline)) void
trainer_prefetch (const Trainer *self, size_t sample, size_t ahead)
{
  if (self->prefetched == 0)
    return;

  size_t row = self->order[MIN (sample + ahead, self->train->n_rows - 1)];

  __builtin_prefetch (samples_targets (self->train, row));
  __builtin_prefetch (samples_targets (self->train, row + 1) - 1);
  for (size_t input = 0; input < self->prefetched; input += SIMD_MAX_LANES)
    __builtin_prefetch (samples_inputs (self->train, row) + input);
}

void trainer_observe_signals (const Trainer *self, Observation *observation, const char *name, size_t array,
                              size_t layer);

/* Adds a layer's nets and outputs, and for the last layer VALUE_ERRORS. */
void trainer_observe_response (const Trainer *self, Observation *observation, size_t layer);

/* Adds VALUE_CHOSEN for the units whose signal in @array is not 0. */
void trainer_observe_chosen (const Trainer *self, Observation *observation, size_t array, size_t layer);

/* Adds a layer's part of @block, which is laid out as the weights, as a row for each unit that ends with the bias. */
void trainer_observe_matrix (const Trainer *self, Observation *observation, const char *name, const double *block,
                             size_t layer);

/* ---- Between the trainer's own files ---- */

size_t trainer_lay_out (Trainer *self, double *weights);
void trainer_draw_weights (Trainer *self, const LayeredNetwork *first);
double *trainer_editable_weight (const Trainer *self, const Edit *edit);

void trainer_start_stop_rules (Trainer *self);
guint64 trainer_patience (const Trainer *self);
void trainer_end_epoch (Trainer *self);
void trainer_measure_slice (Trainer *self);
void trainer_take_stage_step (Trainer *self);
void trainer_reopen (Trainer *self);
