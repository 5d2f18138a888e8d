#include "algorithms/memory/hamming/hamming.h"

#include "algorithms/memory/memory-learner.h"
#include "core/number-text.h"

#define MAX_RECORDED_ROUNDS 100

static const MemoryRule hamming_rule;

MemoryNetwork *
hamming_network_new (Patterns *patterns, size_t n_stored, double epsilon)
{
  HammingNetwork *self = shared_new (HammingNetwork, memory_network_clear);

  memory_network_init (&self->base, &hamming_rule, patterns, n_stored);
  self->base.n_work = 2 * n_stored;
  self->epsilon = epsilon;
  return &self->base;
}

void
maxnet_inhibit (const double *previous, size_t count, double epsilon, double *activities)
{
  double total = 0;

  for (size_t j = 0; j < count; j++)
    total += previous[j];
  for (size_t j = 0; j < count; j++)
    activities[j] = MAX (previous[j] - epsilon * (total - previous[j]), 0);
}

/* One is left, or those that are left are equal and would only fade together. */
static gboolean
is_decided (const double *activities, size_t count)
{
  double survivor = 0;

  for (size_t j = 0; j < count; j++)
    if (activities[j] > 0)
      {
        if (survivor > 0 && activities[j] != survivor)
          return FALSE;
        survivor = activities[j];
      }
  return TRUE;
}

static MemoryNetwork *
with_stored (const MemoryNetwork *self, size_t n_stored)
{
  return hamming_network_new (self->patterns, n_stored, hamming_epsilon (self));
}

static void
begin (const MemoryNetwork *self, Recall *recall)
{
  recall->next_phase = HAMMING_MATCH;
}

static Grain
step (const MemoryNetwork *self, Recall *recall)
{
  double *activities = hamming_activities (self, recall), *previous = hamming_previous (self, recall);

  if (recall->phase == HAMMING_MATCH)
    {
      /* n / 2 + Σ x s / 2 is the number of cells that match. */
      size_t pattern = recall->turn++;

      activities[pattern] = (double) patterns_count_matches (self->patterns, pattern, recall->values);
      recall_scores (recall, self)[pattern] = activities[pattern];
      if (++recall->n_scored < self->n_stored)
        return GRAIN_PHASE;
    }
  else
    {
      recall->round++;
      memcpy (previous, activities, self->n_stored * sizeof (double));
      maxnet_inhibit (previous, self->n_stored, hamming_epsilon (self), activities);
    }

  recall->next_phase = is_decided (activities, self->n_stored) ? MEMORY_ANSWER : HAMMING_INHIBIT;
  return recall->next_phase == recall->phase ? GRAIN_PHASE | GRAIN_SAMPLE : GRAIN_ALL;
}

static void
record (const MemoryNetwork *self, const Recall *past, const Recall *now, GArray *history)
{
  double round = past->round;

  if (past->n_scored < self->n_stored || past->phase == MEMORY_ANSWER)
    return;
  if (past->round % (1 + now->round / MAX_RECORDED_ROUNDS) == 0 || past->round == now->round)
    {
      g_array_append_val (history, round);
      g_array_append_vals (history, hamming_activities (self, past), self->n_stored);
    }
}

static gboolean
same_settings (const MemoryNetwork *self, const MemoryNetwork *other)
{
  return hamming_epsilon (self) == hamming_epsilon (other);
}

static const MemoryRule hamming_rule = {
  .type = MEMORY_NETWORK_TYPE,
  .with_stored = with_stored,
  .begin = begin,
  .step = step,
  .record = record,
  .same_settings = same_settings,
};

/* The largest of 0.2, 0.1, 0.05, 0.02, … that is below 1 / @n_patterns, for rounds that can be worked by hand. */
static double
round_epsilon (size_t n_patterns)
{
  for (size_t power = 10;; power *= 10)
    {
      size_t divisors[] = { power / 2, power, power * 2 };

      for (size_t i = 0; i < G_N_ELEMENTS (divisors); i++)
        if (divisors[i] > n_patterns)
          return 1 / (double) divisors[i];
    }
}

static gboolean
prepare (Settings *settings, const Samples *train, const Network *first, GError **error)
{
  double bound = 1 / (double) train->n_rows;

  if (!memory_learner_prepare (settings, train, first, error)
      || !memory_check_weights (train->n_rows * train->n_inputs, error))
    return FALSE;

  settings_suggest_number (settings, "epsilon", round_epsilon (train->n_rows));
  return settings_get_number (settings, "epsilon", 0) < bound
         || fail (error, CHALKNET_ERROR_USAGE, _ ("The inhibition must be below 1 / the number of patterns, here %s."),
                  number_rounded (bound, 4).text)
         || error_point_at (error, "epsilon");
}

static Learner *
create (const Settings *settings, const Samples *train, const Network *first)
{
  g_autoptr (Patterns) patterns = patterns_from_samples (train);
  double epsilon = settings_get_number (settings, "epsilon", 0);

  return memory_learner_new (&hamming_learner, settings, hamming_network_new (patterns, train->n_rows, epsilon));
}

static const Parameter epsilon_parameter = {
  .name = "epsilon",
  .label = N_ ("Inhibition ε"),
  .help = N_ ("How strongly MAXNET’s neurons lower each other; below 1 / the number of patterns."),
  .type = PARAMETER_NUMBER,
  .minimum = HAMMING_MIN_EPSILON,
  .maximum = 1,
};

static const Phase phases[] = {
  [MEMORY_STORE] = { "store", N_ ("store"), N_ ("Next: store a pattern") },
  [MEMORY_CUE] = { "cue", N_ ("cue"), N_ ("Next: present the cue") },
  [MEMORY_ANSWER] = { "answer", N_ ("answer"), N_ ("Next: read the answer") },
  [HAMMING_MATCH] = { "match", N_ ("count"), N_ ("Next: count matches") },
  [HAMMING_INHIBIT] = { "inhibit", N_ ("inhibit"), N_ ("Next: MAXNET round") },
};

const LearnerType hamming_learner = {
  MEMORY_LEARNER_MEMBERS,
  .name = "hamming",
  .label = N_ ("Hamming network"),
  .short_label = N_ ("Hamming"),
  .summary = N_ ("Counts each stored pattern’s matching cells and lets the best one win."),
  .grain_labels = { N_ ("Phase"), N_ ("Round"), N_ ("Stage") },
  .phases = phases,
  .n_phases = G_N_ELEMENTS (phases),
  .parameters =
      (const Parameter *const[]){ &cue_row_parameter, &cue_noise_parameter, &cue_parameter, &epsilon_parameter, NULL },
  .prepare = prepare,
  .create = create,
};
