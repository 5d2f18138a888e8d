/* The options, defaults and stops around the rule in perceptron.c. */
#include "algorithms/layered/perceptron/perceptron.h"
#include "algorithms/layered/trainer.h"
#include "learn/learner-parameters.h"

#define PATIENCE 50

static const Parameter rule_parameter = {
  .name = "rule",
  .label = N_ ("Rule"),
  .help = N_ ("Outputs of ±1 that learn from the target, or outputs of 0 and 1 that learn from δ = t − y."),
  .type = PARAMETER_CHOICE,
  .fallback = "bipolar",
  .choices = (const ParameterChoice[]){ { "bipolar", N_ ("±1, by t") }, { "binary", N_ ("0/1, by t − y") }, { NULL } },
};

static const Parameter theta_parameter = {
  .name = "theta",
  .label = N_ ("Threshold θ"),
  .help = N_ ("A net within this distance of 0 is undecided, and counts as a mistake."),
  .type = PARAMETER_NUMBER,
  .fallback = "0.2",
  .maximum = 1000,
  .only_when = { "rule", "bipolar" },
};

static gboolean
prepare (Settings *settings, const Samples *train, const Network *first, GError **error)
{
  const Network *given = network_with_layers (first);

  if (!trainer_check_shape (train, &train->n_outputs, 1, first, 1, error))
    return FALSE;
  if (given != NULL && given->layers[0].activation == ACTIVATION_BAND)
    settings_suggest_number (settings, "theta", given->layers[0].theta);
  if (given != NULL && given->layers[0].activation == ACTIVATION_STEP)
    settings_suggest (settings, "rule", "binary");
  settings_suggest (settings, "rate", "1");
  trainer_suggest_schedule (settings, train, EPOCH_LIMIT);
  return TRUE;
}

static void
observe (Trainer *self, int phase, Observation *observation)
{
  if (phase >= PERCEPTRON_RESPOND)
    trainer_observe_response (self, observation, 0);
  if (phase == PERCEPTRON_UPDATE)
    {
      trainer_observe_signals (self, observation, VALUE_DELTAS, SIGNAL_DELTAS, 0);
      trainer_observe_chosen (self, observation, SIGNAL_DELTAS, 0);
    }
}

static Learner *
create (const Settings *settings, const Samples *train, const Network *first)
{
  LayerPlan bipolar = { train->n_outputs, ACTIVATION_BAND, settings_get_number (settings, "theta", 0) };
  LayerPlan binary = { train->n_outputs, ACTIVATION_STEP };
  TrainerPlan plan = {
    .size = sizeof (Trainer),
    .layers = { settings_is (settings, "rule", "binary") ? binary : bipolar },
    .n_layers = 1,
    .n_signals = N_COMMON_SIGNALS,
    .observe = observe,
  };
  SchedulePlan timing = {
    .type = &perceptron_learner,
    .rules = {
      .has_converged = schedule_is_faultless,
      .scores_accuracy = TRUE,
      .patience = train->is_small ? 0 : PATIENCE,
      .detects_cycles = settings_is (settings, "order", "listed"),
    },
    .n_sample_phases = PERCEPTRON_KEEP_BEST,
    .keep_best_phase = PERCEPTRON_KEEP_BEST,
    .learn = *SIMD_SELECT (perceptron_kernel),
  };

  return (Learner *) trainer_new (&plan, timing, settings, train, first);
}

static const Phase phases[] = { { RESPOND_PHASE }, { UPDATE_PHASE }, { KEEP_BEST_PHASE } };

const LearnerType perceptron_learner = {
  TRAINER_MEMBERS,
  .name = "perceptron",
  .label = N_ ("Perceptron"),
  .short_label = N_ ("Perceptron"),
  .summary = N_ ("Moves a dividing line after each mistake."),
  .tasks = TASK_CLASSIFY,
  .phases = phases,
  .n_phases = G_N_ELEMENTS (phases),
  .parameters = (const Parameter *const[]){ &rate_parameter, &rule_parameter, &theta_parameter, &spread_parameter,
                                            SCHEDULE_PARAMETERS, NULL },
  .prepare = prepare,
  .create = create,
  .destroy = trainer_free,
};
