/* The options, defaults and stops around the rules in madaline.c. */
#include "algorithms/layered/descent-defaults.h"
#include "algorithms/layered/madaline/madaline-private.h"
#include "learn/learner-parameters.h"

/* For MRI and MRII. Among many inputs, large first weights are noise that mistakes alone never wear away. */
typedef struct
{
  double spread;
  guint64 patience;
  int restart_phase;
} HardUnitHabits;

static const HardUnitHabits small_table = { .spread = 0.5, .patience = 20, .restart_phase = MADALINE_RESTART };
static const HardUnitHabits larger_data = { .spread = 0.05, .patience = 50 };

/* The single units, pairs and triples among MOST_CANDIDATES. */
#define MOST_TRIALS (MOST_CANDIDATES * (MOST_CANDIDATES * MOST_CANDIDATES + 5) / 6)

static const Parameter hidden_parameter = {
  .name = "hidden",
  .changes_shape = TRUE,
  .label = N_ ("Adalines"),
  .help = N_ ("How many Adalines vote on each output."),
  .type = PARAMETER_INTEGER,
  .minimum = 1,
  .maximum = 1000,
};

static const Parameter rule_parameter = {
  .name = "rule",
  .label = N_ ("Rule"),
  .help = N_ ("MRI trains under a fixed vote, MRII tries flipping units, and MRIII nudges smooth ones."),
  .type = PARAMETER_CHOICE,
  .fallback = "mri",
  .choices =
      (const ParameterChoice[]){ { "mri", N_ ("MRI") }, { "mrii", N_ ("MRII") }, { "mriii", N_ ("MRIII") }, { 0 } },
};

static const Parameter vote_parameter = {
  .name = "vote",
  .label = N_ ("Vote"),
  .help = N_ ("Whether the output follows most of the Adalines, or any one that says +1."),
  .type = PARAMETER_CHOICE,
  .fallback = "majority",
  .choices = (const ParameterChoice[]){ { "majority", N_ ("Majority") }, { "or", N_ ("OR") }, { 0 } },
  .only_when = { "rule", "mri" },
};

static MadalineRule
read_rule (const Settings *settings)
{
  return settings_is (settings, "rule", "mriii")  ? RULE_MRIII
         : settings_is (settings, "rule", "mrii") ? RULE_MRII
                                                  : RULE_MRI;
}

/* Equal weights are a vote, whatever their size: textbooks write OR of two as ½, ½ and a bias of ½. */
static void
suggest_rule (Settings *settings, const Layer *output, size_t group_size)
{
  gboolean is_vote = output->weights[0] > 0;

  for (size_t unit = 1; unit < group_size; unit++)
    is_vote &= output->weights[unit] == output->weights[0];
  if (output->activation == ACTIVATION_LOGISTIC)
    settings_suggest (settings, "rule", "mriii");
  else if (!is_vote)
    settings_suggest (settings, "rule", "mrii");
  else if (group_size > 1 && output->biases[0] >= (double) (group_size - 2) * output->weights[0]
           && output->biases[0] > 0)
    settings_suggest (settings, "vote", "or");
}

static void
suggest_from_first (Settings *settings, const Samples *train, const Network *first)
{
  size_t group_size = MAX (first->layers[0].n_units / train->n_outputs, 1);

  settings_suggest_number (settings, "hidden", MIN ((double) group_size, hidden_parameter.maximum));
  if (first->n_layers > 1)
    suggest_rule (settings, &first->layers[1], group_size);
}

/* Among many rows none should overshoot its aim, unless one is so far out that the others would never learn. */
static double
voting_rate (const Samples *train)
{
  Norms norms = samples_norms (train);

  return MIN (0.25, train->is_small ? 1 / norms.mean : MAX (1 / norms.largest, 0.05 / norms.mean));
}

static gboolean
prepare (Settings *settings, const Samples *train, const Network *first, GError **error)
{
  /* An odd number, so that a vote cannot tie, and enough for the hardest truth table of these inputs. */
  size_t for_parity = 2 * CLAMP (train->n_inputs, 2, 5) - 1;

  if (network_with_layers (first) != NULL)
    suggest_from_first (settings, train, network_with_layers (first));
  switch (read_rule (settings))
    {
    case RULE_MRI:
      settings_suggest_number (settings, "hidden", (double) (train->is_small ? for_parity : 5));
      trainer_suggest_rate (settings, voting_rate (train));
      break;
    case RULE_MRII:
      settings_suggest_number (settings, "hidden", (double) (train->is_small ? MAX (for_parity, 5) : 5));
      settings_suggest (settings, "rate", "0.5");
      break;
    case RULE_MRIII:
      descent_suggest (settings, train, ACTIVATION_LOGISTIC, ACTIVATION_LOGISTIC, 1);
      break;
    }
  trainer_suggest_schedule (settings, train, EPOCH_LIMIT);

  size_t sizes[] = { (size_t) settings_get_number (settings, "hidden", 1) * train->n_outputs, train->n_outputs };

  return trainer_check_shape (train, sizes, 2, first, 1, error);
}

static void
observe_votes (const Madaline *self, int phase, Observation *observation)
{
  const Trainer *base = &self->base;
  size_t n_groups = base->plan.n_groups;
  g_autofree double *votes = g_new0 (double, n_groups);
  g_autofree double *needed = g_new0 (double, n_groups);

  for (size_t unit = 0; unit < base->layers[0].n_units; unit++)
    votes[unit / self->group_size] += trainer_signals (base, SIGNAL_OUTPUTS, 0)[unit] > 0;
  observation_add (observation, VALUE_VOTES, 0, votes, n_groups);
  if (self->rule != RULE_MRI || phase < MADALINE_CHOOSE)
    return;
  for (size_t group = 0; group < n_groups; group++)
    needed[group] = (double) madaline_units_needed (trainer_signals (base, SIGNAL_NETS, 1)[group],
                                                    trainer_target (base, base->schedule.state->row, group));
  observation_add (observation, VALUE_NEEDED, 0, needed, n_groups);
}

static void
observe_trial (const Madaline *self, const Trial *trial, Observation *observation)
{
  size_t n_units = self->base.layers[0].n_units;
  g_autofree double *flips = g_new0 (double, n_units);

  for (size_t i = 0; i < trial->n_flips; i++)
    flips[trial->group * self->group_size + trial->candidates[trial->flips[i]]] = 1;
  observation_add (observation, VALUE_TRIAL_FLIPS, 0, flips, n_units);
  observation_add_number (observation, VALUE_TRIAL, trial->number);
  observation_add_number (observation, VALUE_TRIAL_GROUP, trial->group);
  observation_add_number (observation, VALUE_TRIAL_NET, trial->net);
  observation_add_number (observation, VALUE_TRIAL_MENDED, trial->mended);
}

static void
observe_choices (const Madaline *self, int phase, Observation *observation)
{
  const Trainer *base = &self->base;
  const Trial *trial = base->own;

  observe_votes (self, phase, observation);
  if (phase == MADALINE_CHOOSE && trial->number > 0)
    observe_trial (self, trial, observation);
  for (size_t layer = 0; layer < 2 && phase >= MADALINE_CHOOSE; layer++)
    {
      trainer_observe_chosen (base, observation, SIGNAL_AIMS, layer);
      if (phase < MADALINE_UPDATE)
        continue;
      trainer_observe_signals (base, observation, VALUE_AIMS, SIGNAL_AIMS, layer);
      trainer_observe_signals (base, observation, VALUE_DELTAS, SIGNAL_DELTAS, layer);
      if (self->rule == RULE_MRII)
        observation_add (observation, VALUE_NORM, layer,
                         &(double){ madaline_norm (self, layer, base->schedule.state->row) }, 1);
    }
}

static void
observe_nudges (const Trainer *self, int phase, Observation *observation)
{
  observation_add_number (observation, VALUE_LOSS, madaline_loss (self, self->schedule.state->row));
  if (phase < MADALINE_CHOOSE)
    return;
  observation_add_number (observation, VALUE_NUDGE, NUDGE);
  for (size_t layer = 0; layer < 2; layer++)
    {
      /* A logistic output is never 0, so this chooses every unit. */
      trainer_observe_chosen (self, observation, SIGNAL_OUTPUTS, layer);
      trainer_observe_signals (self, observation, VALUE_NUDGED_LOSSES, SIGNAL_NUDGED_LOSSES, layer);
      trainer_observe_signals (self, observation, VALUE_DELTAS, SIGNAL_DELTAS, layer);
    }
}

static void
observe (Trainer *base, int phase, Observation *observation)
{
  const Madaline *self = (const Madaline *) base;

  if (phase >= MADALINE_RESPOND)
    trainer_observe_response (base, observation, 0);
  if (phase < MADALINE_VOTE)
    return;
  trainer_observe_response (base, observation, 1);
  if (self->rule == RULE_MRIII)
    observe_nudges (base, phase, observation);
  else
    observe_choices (self, phase, observation);
}

static void
plan_hard_units (TrainerPlan *plan, SchedulePlan *timing, const Settings *settings, const Samples *train)
{
  const HardUnitHabits *habits = train->is_small ? &small_table : &larger_data;
  MadalineRule rule = read_rule (settings);

  for (size_t layer = 0; layer < 2; layer++)
    {
      plan->layers[layer].activation = ACTIVATION_SIGN;
      plan->layers[layer].spread = habits->spread;
    }
  plan->layers[1].is_fixed = rule == RULE_MRI;
  if (rule == RULE_MRI && settings_is (settings, "vote", "or"))
    plan->layers[1].bias = settings_get_number (settings, "hidden", 1) - 1;
  timing->extra_steps = rule == RULE_MRII ? plan->n_groups * MOST_TRIALS : 0;
  timing->restart_phase = habits->restart_phase;
  timing->rules =
      (StopRules){ .has_converged = schedule_is_faultless, .scores_accuracy = TRUE, .patience = habits->patience };
}

static Learner *
create (const Settings *settings, const Samples *train, const Network *first)
{
  MadalineRule rule = read_rule (settings);
  size_t group_size = (size_t) settings_get_number (settings, "hidden", 1);
  TrainerPlan plan = {
    .size = sizeof (Madaline),
    .layers = { { group_size * train->n_outputs, ACTIVATION_LOGISTIC }, { train->n_outputs, ACTIVATION_LOGISTIC } },
    .n_layers = 2,
    .n_groups = train->n_outputs,
    .n_signals = N_MADALINE_SIGNALS,
    .own_size = sizeof (Trial),
    .observe = observe,
  };
  SchedulePlan timing = {
    .type = &madaline_learner,
    .n_sample_phases = MADALINE_KEEP_BEST,
    .keep_best_phase = MADALINE_KEEP_BEST,
    .settle_phase = MADALINE_SETTLE,
    .learn = *SIMD_SELECT (madaline_kernel),
  };

  if (rule == RULE_MRIII)
    timing.rules = descent_plan (&plan, settings, train);
  else
    plan_hard_units (&plan, &timing, settings, train);

  Madaline *self = (Madaline *) trainer_new (&plan, timing, settings, train, first);

  self->rule = rule;
  self->group_size = group_size;
  return (Learner *) self;
}

static const Phase phases[] = {
  { RESPOND_PHASE },
  { "vote", N_ ("vote"), N_ ("Next: count the votes") },
  { "choose", N_ ("choose"), N_ ("Next: choose who learns") },
  { UPDATE_PHASE },
  { KEEP_BEST_PHASE },
  { "restart", N_ ("restart"), N_ ("Next: start again") },
  { SETTLE_PHASE },
};

const LearnerType madaline_learner = {
  TRAINER_MEMBERS,
  .name = "madaline",
  .label = N_ ("Madaline"),
  .short_label = N_ ("Madaline"),
  .summary = N_ ("Several Adalines vote, and the least sure of them learn from a mistake."),
  .tasks = TASK_CLASSIFY,
  .phases = phases,
  .n_phases = G_N_ELEMENTS (phases),
  .parameters = (const Parameter *const[]){ &hidden_parameter, &rule_parameter, &vote_parameter, &rate_parameter,
                                            &spread_parameter, SCHEDULE_PARAMETERS, NULL },
  .prepare = prepare,
  .create = create,
  .destroy = trainer_free,
};
