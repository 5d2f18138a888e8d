#include "algorithms/memory/hopfield/hopfield.h"

#include "algorithms/memory/memory-learner.h"
#include "core/random.h"

static const MemoryRule hopfield_rule;

static void
hopfield_network_clear (HopfieldNetwork *self)
{
  memory_network_clear (&self->base);
  g_free (self->weights);
  g_free (self->order);
}

/* wᵢⱼ = Σ sᵢsⱼ is the number of patterns less twice those in which the two cells differ, counted 64 at a time. */
static void
store_patterns (HopfieldNetwork *self)
{
  size_t n = self->base.base.n_inputs, n_stored = self->base.n_stored, n_words = n_stored / 64 + 1;
  g_autofree guint64 *bits = g_new0 (guint64, n * n_words);

  for (size_t pattern = 0; pattern < n_stored; pattern++)
    for (size_t i = 0; i < n; i++)
      bits[i * n_words + pattern / 64] |= (guint64) (patterns_row (self->base.patterns, pattern)[i] > 0)
                                          << pattern % 64;

  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j < i; j++)
      {
        int weight = (int) n_stored;

        for (size_t word = 0; word < n_words; word++)
          weight -= 2 * __builtin_popcountll (bits[i * n_words + word] ^ bits[j * n_words + word]);
        self->weights[i * n + j] = self->weights[j * n + i] = (gint16) weight;
      }
}

MemoryNetwork *
hopfield_network_new (Patterns *patterns, size_t n_stored, const guint32 *order)
{
  HopfieldNetwork *self = shared_new (HopfieldNetwork, hopfield_network_clear);
  size_t n = patterns->n_cells;

  memory_network_init (&self->base, &hopfield_rule, patterns, n_stored);
  self->base.n_work = 2 * n;
  self->weights = g_new0 (gint16, n * n);
  self->order = g_new (guint32, n);
  for (size_t i = 0; i < n; i++)
    self->order[i] = order != NULL ? order[i] : i;
  store_patterns (self);
  return &self->base;
}

static int
weighted_sum (const gint16 *weights, const gint8 *states, size_t n)
{
  int sum = 0;

  for (size_t j = 0; j < n; j++)
    sum += weights[j] * states[j];
  return sum;
}

gboolean
hopfield_holds (const MemoryNetwork *self, size_t pattern)
{
  const gint8 *cells = patterns_row (self->patterns, pattern);

  for (size_t i = 0; i < self->base.n_inputs; i++)
    if (weighted_sum (hopfield_weights (self, i), cells, self->base.n_inputs) * cells[i] < 0)
      return FALSE;
  return TRUE;
}

double
hopfield_pattern_energy (const MemoryNetwork *self, size_t pattern)
{
  const gint8 *cells = patterns_row (self->patterns, pattern);
  double energy = 0;

  for (size_t i = 0; i < self->base.n_inputs; i++)
    energy -= cells[i] * weighted_sum (hopfield_weights (self, i), cells, self->base.n_inputs) / 2.0;
  return energy;
}

/* Storing q adds qᵢ (q · p) − pᵢ to the net of unit i in state p, so no matrix is needed. */
void
hopfield_count_held (const Patterns *patterns, size_t count, double *counts)
{
  size_t n = patterns->n_cells;

  memset (counts, 0, count * sizeof (double));
  for (size_t tried = 0; tried < count; tried++)
    {
      const gint8 *p = patterns_row (patterns, tried);
      g_autofree int *nets = g_new0 (int, n);

      for (size_t added = 0; added < count; added++)
        {
          const gint8 *q = patterns_row (patterns, added);
          int overlap = 0;
          gboolean holds = added >= tried;

          for (size_t i = 0; i < n; i++)
            overlap += q[i] * p[i];
          for (size_t i = 0; i < n; i++)
            {
              nets[i] += q[i] * overlap - p[i];
              holds &= nets[i] * p[i] >= 0;
            }
          counts[added] += holds;
        }
    }
}

static MemoryNetwork *
with_stored (const MemoryNetwork *self, size_t n_stored)
{
  return hopfield_network_new (self->patterns, n_stored, ((const HopfieldNetwork *) self)->order);
}

/* E = −½ Σ yᵢ netᵢ */
static void
begin (const MemoryNetwork *self, Recall *recall)
{
  size_t n = self->base.n_inputs;
  double *states = hopfield_states (self, recall), *nets = hopfield_nets (self, recall);
  g_autofree gint8 *cue = g_new (gint8, n);

  for (size_t i = 0; i < n; i++)
    states[i] = cue[i] = (gint8) recall->values[i];
  for (size_t i = 0; i < n; i++)
    {
      nets[i] = weighted_sum (hopfield_weights (self, i), cue, n);
      recall->energy -= states[i] * nets[i] / 2;
    }
  recall->next_phase = HOPFIELD_SUM;
}

/* The nets are kept up to date at each flip, so the sum only moves on to the next unit. */
static Grain
take_turn (const MemoryNetwork *self, Recall *recall)
{
  if (recall->turn % self->base.n_inputs == 0)
    {
      recall->round++;
      recall->turn = recall->changes = 0;
    }
  recall->turn++;
  recall->next_phase = HOPFIELD_SET;
  return GRAIN_PHASE;
}

static void
flip (const MemoryNetwork *self, Recall *recall, size_t unit)
{
  double *states = hopfield_states (self, recall), *nets = hopfield_nets (self, recall);
  const gint16 *weights = hopfield_weights (self, unit);
  double change = -2 * states[unit];

  states[unit] += change;
  recall->energy -= change * nets[unit];
  recall->changes++;
  recall->flipped = TRUE;
  for (size_t j = 0; j < self->base.n_inputs; j++)
    nets[j] += change * weights[j];
}

static Grain
set_unit (const MemoryNetwork *self, Recall *recall)
{
  size_t unit = hopfield_unit (self, recall);
  const double *states = hopfield_states (self, recall);

  if (hopfield_nets (self, recall)[unit] * states[unit] < 0)
    flip (self, recall, unit);

  recall->next_phase = HOPFIELD_SUM;
  if (recall->turn < self->base.n_inputs)
    return GRAIN_PHASE | GRAIN_SAMPLE;

  if (recall->changes == 0)
    {
      for (size_t pattern = 0; pattern < self->n_stored; pattern++)
        recall_scores (recall, self)[pattern] = (double) patterns_count_matches (self->patterns, pattern, states);
      recall->n_scored = self->n_stored;
      recall->next_phase = MEMORY_ANSWER;
    }
  return GRAIN_ALL;
}

static Grain
step (const MemoryNetwork *self, Recall *recall)
{
  return recall->phase == HOPFIELD_SUM ? take_turn (self, recall) : set_unit (self, recall);
}

static void
record (const MemoryNetwork *self, const Recall *past, const Recall *now, GArray *history)
{
  if (past->phase == MEMORY_CUE || past->phase == HOPFIELD_SET)
    g_array_append_val (history, past->energy);
}

static gboolean
same_settings (const MemoryNetwork *self, const MemoryNetwork *other)
{
  return memcmp (((const HopfieldNetwork *) self)->order, ((const HopfieldNetwork *) other)->order,
                 self->base.n_inputs * sizeof (guint32))
         == 0;
}

static const MemoryRule hopfield_rule = {
  .type = MEMORY_NETWORK_TYPE,
  .needs_exact_match = TRUE,
  .with_stored = with_stored,
  .begin = begin,
  .step = step,
  .record = record,
  .holds = hopfield_holds,
  .same_settings = same_settings,
};

static gboolean
prepare (Settings *settings, const Samples *train, const Network *first, GError **error)
{
  return memory_learner_prepare (settings, train, first, error)
         && memory_check_weights (train->n_inputs * train->n_inputs, error);
}

static Learner *
create (const Settings *settings, const Samples *train, const Network *first)
{
  g_autoptr (Patterns) patterns = patterns_from_samples (train);
  g_autofree guint32 *order = g_new0 (guint32, train->n_inputs);
  Random random = random_new ((guint64) settings_get_number (settings, "seed", 1), RANDOM_ORDER, 0);

  for (size_t i = 0; i < train->n_inputs; i++)
    order[i] = i;
  if (settings_is (settings, "order", "shuffled"))
    random_shuffle (&random, order, train->n_inputs);
  return memory_learner_new (&hopfield_learner, settings, hopfield_network_new (patterns, train->n_rows, order));
}

static const Parameter unit_order_parameter = {
  .name = "order",
  .label = N_ ("Order"),
  .help = N_ ("The order in which each sweep updates the units."),
  .type = PARAMETER_CHOICE,
  .fallback = "listed",
  .choices = (const ParameterChoice[]){ { "listed", N_ ("Listed") }, { "shuffled", N_ ("Shuffled") }, { 0 } },
};

static const Phase phases[] = {
  [MEMORY_STORE] = { "store", N_ ("store"), N_ ("Next: store a pattern") },
  [MEMORY_CUE] = { "cue", N_ ("cue"), N_ ("Next: present the cue") },
  [MEMORY_ANSWER] = { "answer", N_ ("answer"), N_ ("Next: read the answer") },
  [HOPFIELD_SUM] = { "sum", N_ ("sum"), N_ ("Next: sum the inputs") },
  [HOPFIELD_SET] = { "set", N_ ("new state"), N_ ("Next: set the unit") },
};

const LearnerType hopfield_learner = {
  MEMORY_LEARNER_MEMBERS,
  .name = "hopfield",
  .label = N_ ("Hopfield network"),
  .short_label = N_ ("Hopfield"),
  .summary = N_ ("Stores patterns in one weight matrix and restores a damaged one."),
  .grain_labels = { N_ ("Phase"), N_ ("Unit"), N_ ("Sweep") },
  .phases = phases,
  .n_phases = G_N_ELEMENTS (phases),
  .parameters = (const Parameter *const[]){ &cue_row_parameter, &cue_noise_parameter, &cue_parameter,
                                            &unit_order_parameter, NULL },
  .prepare = prepare,
  .create = create,
};
