#include "algorithms/memory/memory-network.h"

#include "numeric/simd.h"

#define VALUE_RECALL "recall"
#define VALUE_STORING_STEP "storing-step"

gboolean
memory_check_weights (size_t n_weights, GError **error)
{
  return n_weights <= MAX_WEIGHTS
         || fail (error, CHALKNET_ERROR_DATA,
                  _ ("These patterns need more than the limit of %d weights. Use fewer cells or fewer patterns."),
                  MAX_WEIGHTS);
}

void
memory_network_init (MemoryNetwork *self, const MemoryRule *rule, Patterns *patterns, size_t n_stored)
{
  self->base = (Network){
    .type = &rule->type,
    .n_inputs = patterns->n_cells,
    .n_outputs = patterns->n_classes == 2 ? 1 : patterns->n_classes,
    .n_classes = patterns->n_classes,
    .low_target = patterns->n_classes == 2 ? -1 : 0,
  };
  self->patterns = shared_ref (patterns);
  self->n_stored = n_stored;
}

void
memory_network_clear (MemoryNetwork *self)
{
  shared_unref (self->patterns);
}

size_t
recall_size (const MemoryNetwork *network)
{
  return sizeof (Recall) + (network->base.n_inputs + network->n_stored + network->n_work) * sizeof (double);
}

void
recall_begin (Recall *self, const MemoryNetwork *network)
{
  memset (self, 0, sizeof (Recall));
  memset (recall_scores (self, network), 0, (network->n_stored + network->n_work) * sizeof (double));
  self->phase = MEMORY_CUE;
  memory_rule (network)->begin (network, self);
}

Grain
recall_step (Recall *self, const MemoryNetwork *network)
{
  self->phase = self->next_phase;
  self->steps++;
  self->flipped = FALSE;
  if (self->phase != MEMORY_ANSWER)
    return memory_rule (network)->step (network, self);

  self->next_phase = PHASE_NONE;
  return GRAIN_ALL;
}

static void
recall_begin_with_inputs (Recall *self, const MemoryNetwork *network, const double *inputs)
{
  for (size_t cell = 0; cell < network->base.n_inputs; cell++)
    self->values[cell] = inputs[cell] > CELL_THRESHOLD ? 1 : -1;
  recall_begin (self, network);
}

static size_t
recall_winner (const Recall *self, const MemoryNetwork *network)
{
  const double *scores = recall_scores (self, network);
  size_t winner = 0;

  for (size_t pattern = 1; pattern < network->n_stored; pattern++)
    if (scores[pattern] > scores[winner])
      winner = pattern;
  return winner;
}

static int
recall_answer (const Recall *self, const MemoryNetwork *network)
{
  const double *scores = recall_scores (self, network);
  const guint32 *classes = network->patterns->classes;
  size_t winner = recall_winner (self, network);

  if (memory_rule (network)->needs_exact_match && scores[winner] < (double) network->base.n_inputs)
    return CLASS_SPURIOUS;
  for (size_t pattern = winner + 1; pattern < network->n_stored; pattern++)
    if (scores[pattern] == scores[winner] && classes[pattern] != classes[winner])
      return CLASS_TIE;
  return (int) classes[winner];
}

/* @shares has room for every class. */
static void
recall_outputs (const Recall *self, const MemoryNetwork *network, double *shares, double *outputs)
{
  const double *scores = recall_scores (self, network);
  size_t n_classes = network->base.n_classes, whole = 0;

  for (size_t cell = 0; cell < network->base.n_inputs; cell++)
    whole += !network->scores_count_active || self->values[cell] > 0;

  memset (shares, 0, n_classes * sizeof (double));
  for (size_t pattern = 0; pattern < network->n_stored; pattern++)
    {
      double *share = &shares[network->patterns->classes[pattern]];

      *share = MAX (*share, scores[pattern] / (double) MAX (whole, 1));
    }

  if (n_classes == 2)
    outputs[0] = shares[1] - shares[0];
  else
    memcpy (outputs, shares, n_classes * sizeof (double));
}

void
memory_network_respond (const Network *network, const double *inputs, size_t n_rows, double *outputs, int *classes)
{
  const MemoryNetwork *self = (const MemoryNetwork *) network;
  size_t stride = simd_padded (network->n_inputs + 1);
  g_autofree Recall *recall = g_malloc (recall_size (self));
  g_autofree double *shares = g_new (double, network->n_classes);

  for (size_t row = 0; row < n_rows; row++)
    {
      /* The scores settle the answer: MAXNET's rounds only find the largest. */
      recall_begin_with_inputs (recall, self, inputs + row * stride);
      while (recall->n_scored < self->n_stored)
        recall_step (recall, self);

      recall_outputs (recall, self, shares, outputs + row * network->n_outputs);
      if (classes != NULL)
        classes[row] = recall_answer (recall, self);
    }
}

Observation *
memory_network_probe (Network *network, const double *inputs)
{
  MemoryNetwork *self = (MemoryNetwork *) network;
  g_autofree Recall *recall = g_malloc (recall_size (self));

  recall_begin_with_inputs (recall, self, inputs);
  while (recall->next_phase != PHASE_NONE)
    recall_step (recall, self);
  return memory_observe (NULL, self, recall->values, recall, 0);
}

gboolean
memory_network_is_finite (const Network *network)
{
  return TRUE;
}

gboolean
memory_network_equal (const Network *network, const Network *other)
{
  const MemoryNetwork *a = (const MemoryNetwork *) network, *b = (const MemoryNetwork *) other;

  return a->n_stored == b->n_stored
         && memcmp (a->patterns->cells, b->patterns->cells, a->n_stored * network->n_inputs) == 0
         && memcmp (a->patterns->classes, b->patterns->classes, a->n_stored * sizeof (guint32)) == 0
         && memory_rule (a)->same_settings (a, b);
}

size_t
memory_network_cost (const Network *network)
{
  const MemoryNetwork *self = (const MemoryNetwork *) network;

  return network->n_inputs * (self->n_stored + self->n_work);
}

/* The past steps are not in the state, so the recall is run again from its cue. */
static void
add_history (Observation *observation, const MemoryNetwork *network, const Recall *now)
{
  g_autofree Recall *past = g_memdup2 (now, recall_size (network));
  g_autoptr (GArray) history = g_array_new (FALSE, FALSE, sizeof (double));

  recall_begin (past, network);
  memory_rule (network)->record (network, past, now, history);
  while (past->steps < now->steps)
    {
      recall_step (past, network);
      memory_rule (network)->record (network, past, now, history);
    }
  observation_add (observation, VALUE_HISTORY, 0, (const double *) (gpointer) history->data, history->len);
}

Observation *
memory_observe (const Cursor *cursor, MemoryNetwork *network, const double *cue, const Recall *recall,
                size_t storing_step)
{
  Observation *observation = observation_new (cursor, &network->base);

  observation_add (observation, VALUE_INPUTS, 0, cue, network->base.n_inputs);
  if (recall == NULL)
    {
      observation->row = (gssize) cursor->sample - 1;
      observation->flow = cursor->phase != PHASE_NONE ? FLOW_UPDATE : FLOW_NONE;
      observation_add_number (observation, VALUE_STORING_STEP, (double) storing_step);
      return observation;
    }

  observation->flow = FLOW_FORWARD;
  observation_add (observation, VALUE_RECALL, 0, (const double *) recall, recall_size (network) / sizeof (double));
  if (memory_rule (network)->record != NULL)
    add_history (observation, network, recall);
  if (recall->phase == MEMORY_ANSWER)
    {
      g_autofree double *shares = g_new (double, network->base.n_classes);
      g_autofree double *outputs = g_new (double, network->base.n_outputs);

      recall_outputs (recall, network, shares, outputs);
      observation_add (observation, VALUE_OUTPUTS, 0, outputs, network->base.n_outputs);
    }
  return observation;
}

MemoryMoment
memory_moment (const Observation *observation)
{
  MemoryMoment self = {
    .network = (const MemoryNetwork *) observation->network,
    .phase = observation->cursor.phase,
    .pattern = observation->row,
    .cue = observation_get (observation, VALUE_INPUTS, 0, NULL),
    .recall = (const Recall *) observation_get (observation, VALUE_RECALL, 0, NULL),
  };

  if (self.recall == NULL)
    {
      self.storing_step = (size_t) observation_get_number (observation, VALUE_STORING_STEP);
      return self;
    }

  self.phase = self.recall->phase;
  self.history = observation_get (observation, VALUE_HISTORY, 0, &self.n_history);
  self.winner = recall_winner (self.recall, self.network);
  self.answer = recall_answer (self.recall, self.network);
  return self;
}
