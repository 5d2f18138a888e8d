/* What the learners of weighted layers share: a Schedule whose parameters are the layers' weights, and the signals of
 * the present sample. An algorithm fills in the two plans, and supplies the kernel that learns a span of samples. */
#pragma once

#include "algorithms/layered/block.h"
#include "algorithms/layered/weighted-learners.h"

#define MAX_LAYERS (PARAMETER_MAX_SIZES + 1)
#define EPOCH_LIMIT 1000

/* A layer with a row for each unit has rows of zeros up to a multiple of this, so that kernels can take several units
 * at once. */
#define UNIT_MULTIPLE 4

static inline size_t
padded_units (size_t n_units)
{
  return (n_units + UNIT_MULTIPLE - 1) / UNIT_MULTIPLE * UNIT_MULTIPLE;
}

typedef struct Trainer Trainer;

typedef enum
{
  LAYOUT_BIAS_IN_ROW, /* a row for each unit, laid out as a row of Samples */
  LAYOUT_BY_UNIT,     /* a row for each unit; then all the biases */
  LAYOUT_BY_INPUT,    /* a row for each input, the last for the bias */
} WeightLayout;

typedef struct
{
  size_t n_units;
  Activation activation;
  double theta;
  WeightLayout layout;
  double spread;     /* the first weights are uniform within ± this */
  double bias;       /* what the first biases are spread around */
  gboolean is_fixed; /* then its weights are 1, and it has no spread */
} LayerPlan;

typedef struct
{
  size_t size; /* of the algorithm's struct, which begins with a Trainer */
  LayerPlan layers[MAX_LAYERS];
  size_t n_layers, n_groups;

  gboolean has_changes; /* wants Trainer.changes */
  size_t n_signals;     /* how many arrays of Trainer.signals */
  size_t own_size;      /* of Trainer.own */

  /* Adds the algorithm's own values. @phase is PHASE_NONE on a step outside a sample. */
  void (*observe) (Trainer *self, int phase, Observation *observation);
} TrainerPlan;

/* The arrays of Trainer.signals that every algorithm has. */
enum
{
  SIGNAL_NETS,
  SIGNAL_OUTPUTS,
  SIGNAL_DELTAS,
  N_COMMON_SIGNALS,
};

struct Trainer
{
  Schedule schedule;
  TrainerPlan plan;
  double low_target;
  double least_target; /* raises a class's −1 to low_target, and leaves a quantity alone */

  /* Parts of the state. */
  size_t weights_length, signals_length;
  double *weights;
  double *changes; /* laid out as `weights` */
  double *signals; /* the present sample's: arrays of signals_length, by LayerView.place */
  void *own;

  LayerView layers[MAX_LAYERS];
  Block *block;
};

/* ---- For an algorithm's prepare() ---- */

/* Replaces each LayerPlan's own spread. */
extern const Parameter spread_parameter;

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

/* Completes @timing with what follows from the layers. */
Trainer *trainer_new (const TrainerPlan *plan, SchedulePlan timing, const Settings *settings, const Samples *train,
                      const Network *first);
void trainer_free (Learner *learner);
Observation *trainer_observe (Learner *learner);
Network *trainer_result (Learner *learner);
gboolean trainer_edit (Learner *learner, const Edit *edit);
size_t trainer_set_weights (Learner *learner, const double *weights);
Turn trainer_take_turn (Observation *now, size_t number);
void trainer_read_unit (const Learner *learner, const void *state, size_t layer, size_t unit, double *weights);

#define TRAINER_MEMBERS                                                                                                \
  .grain_labels = { N_ ("Phase"), N_ ("Sample"), N_ ("Epoch") }, .epoch_key = "epochs", .observes_result = TRUE,       \
  .trains_on = TRUE, .edits = EDIT_WEIGHT | EDIT_RATE, .advance = schedule_advance, .observe = trainer_observe,        \
  .result = trainer_result, .edit = trainer_edit, .read_unit = trainer_read_unit, .set_weights = trainer_set_weights,  \
  .take_turn = trainer_take_turn

/* The members of a Phase. */
#define RESPOND_PHASE "respond", N_ ("respond"), N_ ("Next: compute the response")
#define UPDATE_PHASE "update", N_ ("update"), N_ ("Next: update weights")

/* ---- For its kernel and observe() ---- */

static inline double *
trainer_signals (const Trainer *self, size_t array, size_t layer)
{
  return self->signals + array * self->signals_length + self->layers[layer].place;
}

/* Of the sample with this place in the epoch. Kernels need not test it for NULL. */
static inline __attribute__ ((always_inline)) const double *
sample_inputs (const Trainer *self, size_t sample)
{
  const double *inputs = samples_inputs (self->schedule.train, self->schedule.order[sample]);

  if (inputs == NULL)
    __builtin_unreachable ();
  return inputs;
}

static inline double
trainer_target (const Trainer *self, size_t row, size_t output)
{
  return MAX (samples_targets (self->schedule.train, row)[output], self->least_target);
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
