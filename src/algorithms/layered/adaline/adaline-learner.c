/* The options, defaults and stops around the rule in adaline.c. */
#include "algorithms/layered/adaline/adaline.h"
#include "algorithms/layered/trainer.h"
#include "learn/learner-parameters.h"
#include "learn/scores.h"

#include <math.h>

#define PATIENCE 20
#define LEAST_GAIN 0.001
#define FIRST_SPREAD 0.1
#define INPUTS_AT_FULL_SPREAD 10

/* An update removes α ‖x‖² of its sample's error. These are that share for the largest row and for the mean one. */
#define SMALL_TABLE_SHARE 0.5
#define MEAN_SHARE 0.02
#define SMALL_TABLE_RATE 0.1

/* An error is near the least when it exceeds it by no more than these shares of it and of the targets' variance. */
#define SHARE_OF_LEAST 0.05
#define SHARE_OF_VARIANCE 0.01

typedef struct
{
  Trainer base;
  double rate_limit;
  double least_error; /* a cache, and no part of the state; NaN until it is needed */
} Adaline;

static const Parameter tolerance_parameter = {
  .name = "tolerance",
  .label = N_ ("Tolerance"),
  .help = N_ ("Training stops when no weight changes by this much over an epoch."),
  .type = PARAMETER_NUMBER,
  .fallback = "0.0001",
  .maximum = 1000,
  .only_when = { "stop", "auto" },
};

static double
safe_rate (const Samples *train)
{
  Norms norms = samples_norms (train);

  return train->is_small ? MIN (SMALL_TABLE_RATE, SMALL_TABLE_SHARE / norms.largest)
                         : MIN (MEAN_SHARE / norms.mean, 1 / norms.largest);
}

static gboolean
prepare (Settings *settings, const Samples *train, const Network *first, GError **error)
{
  trainer_suggest_rate (settings, safe_rate (train));
  trainer_suggest_schedule (settings, train, EPOCH_LIMIT);
  return trainer_check_shape (train, &train->n_outputs, 1, first, 1, error);
}

static double
largest_magnitude (const double *numbers, size_t count)
{
  double largest = 0;

  for (size_t i = 0; i < count; i++)
    largest = MAX (largest, fabs (numbers[i]));
  return largest;
}

static void
observe (Trainer *self, int phase, Observation *observation)
{
  const ScheduleState *state = self->schedule.state;

  observation_add_number (observation, VALUE_RATE_LIMIT, ((Adaline *) self)->rate_limit);
  if (state->cursor.epochs > 0)
    observation_add_number (observation, VALUE_EPOCH_CHANGE, state->epoch_change);
  if (phase >= ADALINE_RESPOND)
    trainer_observe_response (self, observation, 0);
  if (phase == ADALINE_UPDATE)
    {
      double delta = largest_magnitude (trainer_signals (self, SIGNAL_DELTAS, 0), self->schedule.train->n_outputs);
      double input =
          largest_magnitude (samples_inputs (self->schedule.train, state->row), self->schedule.train->n_inputs + 1);

      trainer_observe_signals (self, observation, VALUE_DELTAS, SIGNAL_DELTAS, 0);
      observation_add_number (observation, VALUE_SAMPLE_CHANGE, state->rate * delta * input);
    }
}

/* Small changes prove nothing by themselves: large inputs have small weights, and many inputs a small rate. */
static gboolean
rests_near_solution (const Schedule *schedule)
{
  Adaline *self = (Adaline *) schedule;
  const Samples *train = schedule->train;
  double variance = 0;

  if (!schedule_is_at_rest (schedule))
    return FALSE;
  for (size_t output = 0; output < train->n_outputs; output++)
    variance += samples_variance (train, NULL, train->n_rows, output, -INFINITY) / (double) train->n_outputs;

  double excess = schedule->state->score - SHARE_OF_VARIANCE * (variance > 0 ? variance : 1);

  if (excess > 0 && isnan (self->least_error))
    {
      g_autoptr (Network) solution = network_least_squares (&layered_network_type, train, NULL);

      self->least_error = solution != NULL ? scores_measure (solution, train, NULL, NULL).mse : 0;
    }
  return excess <= 0 || excess <= (1 + SHARE_OF_LEAST) * self->least_error;
}

/* What the rows leave undetermined stays as it began, so many inputs must begin nearer to 0. */
static double
first_spread (const Samples *train)
{
  return FIRST_SPREAD * MIN (1, INPUTS_AT_FULL_SPREAD / (double) train->n_inputs);
}

static Learner *
create (const Settings *settings, const Samples *train, const Network *first)
{
  gboolean is_quick = settings_is (settings, "stop-rule", "quick");
  TrainerPlan plan = {
    .size = sizeof (Adaline),
    .layers = { { train->n_outputs, ACTIVATION_LINEAR, .spread = first_spread (train) } },
    .n_layers = 1,
    .n_signals = N_COMMON_SIGNALS,
    .observe = observe,
  };
  SchedulePlan timing = {
    .type = &adaline_learner,
    .rules = {
      .has_converged = is_quick ? schedule_is_at_rest : rests_near_solution,
      .tolerance = settings_get_number (settings, "tolerance", 0),
      .watches_rest = TRUE,
      .patience = is_quick && settings_is (settings, "order", "listed") ? 0 : PATIENCE,
      .least_gain = LEAST_GAIN,
    },
    .n_sample_phases = ADALINE_KEEP_BEST,
    .keep_best_phase = ADALINE_KEEP_BEST,
    .learn = *SIMD_SELECT (adaline_kernel),
  };
  Adaline *self = (Adaline *) trainer_new (&plan, timing, settings, train, first);

  self->least_error = NAN;
  self->rate_limit = 2 / samples_norms (train).largest;
  return (Learner *) self;
}

static const Phase phases[] = { { RESPOND_PHASE }, { UPDATE_PHASE }, { KEEP_BEST_PHASE } };

const LearnerType adaline_learner = {
  TRAINER_MEMBERS,
  .tasks = TASK_CLASSIFY | TASK_REGRESS,
  .name = "adaline",
  .label = N_ ("Adaline"),
  .short_label = N_ ("Adaline"),
  .summary = N_ ("Descends the squared error of one linear neuron."),
  .phases = phases,
  .n_phases = G_N_ELEMENTS (phases),
  .parameters = (const Parameter *const[]){ &rate_parameter, &tolerance_parameter, &spread_parameter,
                                            SCHEDULE_PARAMETERS, &stop_rule_parameter, NULL },
  .prepare = prepare,
  .create = create,
  .destroy = trainer_free,
};
