/* Epochs over the training rows, for any learner that adjusts a block of numbers, its parameters, sample by sample.
 * The schedule decides which samples and phases come next, shuffles, hands back when interrupted, and stops. It does
 * not know what the parameters mean. Stepping asks learn() for one phase of one sample, and running for all of many.
 *
 * A learner's struct begins with a Schedule. It calls schedule_init(), fills in the parameters, and calls
 * schedule_start(). */
#pragma once

#include "learn/balance.h"
#include "learn/learner.h"
#include "numeric/simd.h"

#define REMEMBERED_EPOCHS 64
#define VALIDATE_EVERY 5
#define PREFETCH_AHEAD 12

#define PHASE_BIT(phase) (1U << (phase))

/* For a LearnerType: the settings that a schedule reads, and the members of the Phases that it may take. */
#define SCHEDULE_PARAMETERS &epochs_parameter, &stop_parameter, &order_parameter, &balance_parameter, &seed_parameter
#define KEEP_BEST_PHASE "keep-best", N_ ("keep the best epoch"), N_ ("Next: keep the best epoch")
#define SETTLE_PHASE "settle", N_ ("settle"), N_ ("Next: start settling")

/* ---- What schedule_observe() adds. Each is one number at index 0. VALUE_RATE is always there. ---- */

#define VALUE_STAGE "stage"           /* a ScheduleStage; always there */
#define VALUE_RESTARTS "restarts"     /* how many so far; always there */
#define VALUE_MISTAKES "mistakes"     /* samples that were wrong so far in this epoch; always there */
#define VALUE_SCORE "score"           /* what the stop rule last measured: an accuracy, or a mean squared error */
#define VALUE_BEST_SCORE "best-score" /* the same at Cursor.best_epoch. Both are absent with --stop never */
#define VALUE_PATIENCE "patience"     /* epochs without gain that end the run or restart it; absent if none do */

typedef enum
{
  STAGE_LEARNING,
  STAGE_SETTLING, /* SETTLING_EPOCHS on all training rows, at the rate divided by SETTLING_SLOWDOWN */
} ScheduleStage;

/* The latest epoch whose running error was this share below that of the previous such epoch; always there. It stops
 * nothing, and tells a run that is stuck from one that is slow. */
#define VALUE_FALL_EPOCH "fall-epoch"
#define LEAST_FALL_SHARE 0.05

#define SETTLING_EPOCHS 100
#define SETTLING_SLOWDOWN 10

typedef struct Schedule Schedule;

/* The pass over the rows at an epoch's end. */
typedef struct
{
  size_t n_rows, n_right;
  double squared_error, largest_error;
} Measurement;

typedef struct
{
  Cursor cursor;
  /* learn() adds to any of these. Their sum is the epoch's so far. */
  _Alignas(SIMD_ALIGNMENT) double squared_errors[SIMD_MAX_LANES];
  double rate;
  guint64 mistakes;
  gboolean is_wrong;      /* the present sample, or any of its batch */
  gboolean repeats_phase; /* set by learn() when its phase takes another step */
  guint32 row;

  /* Work that belongs to the step just counted, so that a long one can be interrupted. */
  guint32 learned; /* samples of this epoch whose last phase is done */
  guint32 promised;
  guint promised_phases;
  gboolean is_measuring;
  Measurement measurement;

  ScheduleStage stage;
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
} ScheduleState;

typedef struct
{
  gboolean (*has_converged) (const Schedule *self); /* asked after each epoch's measurement; may be NULL */
  double tolerance;
  gboolean watches_rest;    /* measures the parameters' net change over each epoch, for schedule_is_at_rest() */
  gboolean scores_accuracy; /* rather than the mean squared error */
  guint64 patience;         /* 0 for no end */
  guint64 overtime;  /* a longer patience. Once the first has run out, only half the error makes an epoch the best */
  double least_gain; /* the fraction by which an error must fall */
  double least_fall; /* and the amount */
  gboolean detects_cycles;
  gboolean validates; /* scores on a slice of the rows that it does not learn */
} StopRules;

/* Runs @phases, which are one or all of a sample's, on the samples from @first to before @end in Schedule.order. */
typedef void (*LearnKernel) (Schedule *self, size_t first, size_t end, guint phases);

typedef struct
{
  const LearnerType *type;
  size_t n_parameters;
  size_t own_size; /* of Schedule.own */
  StopRules rules;

  /* A sample's phases come first in the type's list. The others are steps between epochs, and 0 if there is none. */
  int n_sample_phases;
  int keep_best_phase; /* after a stop without convergence */
  int restart_phase;   /* in place of a stop when patience runs out */
  int settle_phase;    /* after keeping the best epoch, if it validates */
  int closing_phase;   /* from here to the type's last phase: steps that end any run but a diverged one */

  size_t extra_steps; /* the most by which one sample can exceed a step for each phase */
  size_t batch;       /* the samples in one step; 0 is 1 */
  size_t block;       /* how many rows measure() takes at once, and learn() of a batch a multiple of; 0 is 1 */

  LearnKernel learn;

  /* Adds @rows to state->measurement, all but their count. If it is NULL, the score is the epoch's running error. */
  void (*measure) (Schedule *self, const guint32 *rows, size_t n_rows);

  /* Does the learner's part of a step between epochs, such as drawing new parameters. May be NULL. */
  void (*take_step) (Schedule *self, int phase);
} SchedulePlan;

typedef struct
{
  guint32 *rows;
  size_t count;
} RowList;

struct Schedule
{
  Learner base;
  SchedulePlan plan;
  const Samples *train;
  guint64 seed, epoch_limit;
  gboolean stops, shuffles;
  double plateau; /* a validation error above this is hardly better than a guess; infinite unless the learner sets it */

  /* Parts of the state. */
  ScheduleState *state;
  void *own; /* whatever else the learner changes; aligned and zeroed, as the next is */
  double *parameters;
  double *best;        /* a copy, if it may be kept */
  double *epoch_start; /* a copy, if it watches for a rest */

  size_t slice;      /* how many samples make a millisecond or so of work */
  size_t prefetched; /* how many of a row's inputs schedule_prefetch() asks for */

  RowList all_rows, learning_rows, validation_rows;
  guint32 *order; /* the present epoch's rows; a cache for `order_key` */
  guint64 order_key;
};

void schedule_init (Schedule *self, const SchedulePlan *plan, const Settings *settings, const Samples *train);
void schedule_start (Schedule *self);
void schedule_clear (Schedule *self);

/* A LearnerType's advance(). */
gboolean schedule_advance (Learner *learner, const Goal *goal);

void schedule_observe (const Schedule *self, Observation *observation);

/* Sets a @number of the state by hand, and reopens a finished run if it can go on. */
void schedule_edit (Schedule *self, double *number, double value);

/* Makes Schedule.order that of the state's epoch, as it is whenever learn() is called. */
void schedule_refresh_order (Schedule *self);

/* For StopRules.has_converged: the epoch had no mistake; no parameter's net change over it reached the tolerance; every
 * output is within the tolerance of its target. */
gboolean schedule_is_faultless (const Schedule *self);
gboolean schedule_is_at_rest (const Schedule *self);
gboolean schedule_is_close (const Schedule *self);

/* Asks for the row that is @ahead samples after this one. Shuffled rows defeat the processor's own prefetching. */
static inline __attribute__ ((always_inline)) void
schedule_prefetch (const Schedule *self, size_t sample, size_t ahead)
{
  if (self->prefetched == 0)
    return;

  size_t row = self->order[MIN (sample + ahead, self->all_rows.count - 1)];

  __builtin_prefetch (samples_targets (self->train, row));
  __builtin_prefetch (samples_targets (self->train, row + 1) - 1);
  for (size_t input = 0; input < self->prefetched; input += SIMD_MAX_LANES)
    __builtin_prefetch (samples_inputs (self->train, row) + input);
}

/* ---- Between the schedule's own files ---- */

void schedule_end_epoch (Schedule *self);
void schedule_measure_slice (Schedule *self);
void schedule_take_stage_step (Schedule *self);
void schedule_reopen (Schedule *self);
