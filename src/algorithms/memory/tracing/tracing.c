#include "algorithms/memory/tracing/tracing.h"

#include "algorithms/memory/memory-learner.h"

#define STEPS_BEFORE_CLAIMS 2

static const MemoryRule tracing_rule;

static void
routes_clear (Routes *self)
{
  for (size_t i = 0; i < self->n_routes; i++)
    g_free (self->routes[i].neurons);
  g_free (self->routes);
  g_free (self->neurons);
}

/* @open has the excited inputs that no chosen neuron covers yet. */
static gboolean
cover (const TracedNeuron *neuron, gint8 *open)
{
  for (size_t i = 0; i < neuron->n_inputs; i++)
    if (open[neuron->inputs[i]] < 0)
      return FALSE;
  for (size_t i = 0; i < neuron->n_inputs; i++)
    open[neuron->inputs[i]] = -1;
  return TRUE;
}

static Route
trace_reference (const gint8 *cells, size_t n_cells, size_t fan_in, GArray *neurons)
{
  g_autofree gint8 *open = g_memdup2 (cells, n_cells);
  g_autoptr (GArray) chosen = g_array_new (FALSE, FALSE, sizeof (guint32));
  TracedNeuron *claimed = NULL;

  for (guint32 index = 0; index < neurons->len; index++)
    if (cover (&g_array_index (neurons, TracedNeuron, index), open))
      g_array_append_val (chosen, index);

  Route route = { .n_reused = chosen->len };
  for (guint32 cell = 0; cell < n_cells; cell++)
    if (open[cell] > 0)
      {
        if (claimed == NULL || claimed->n_inputs == fan_in)
          {
            g_array_append_val (chosen, neurons->len);
            g_array_set_size (neurons, neurons->len + 1);
            claimed = &g_array_index (neurons, TracedNeuron, neurons->len - 1);
          }
        claimed->inputs[claimed->n_inputs++] = cell;
      }

  route.n_neurons = chosen->len;
  route.n_traced = neurons->len;
  route.neurons = g_array_steal (chosen, NULL);
  return route;
}

static Routes *
routes_new (const Patterns *patterns, size_t fan_in, GError **error)
{
  Routes *self = shared_new (Routes, routes_clear);
  g_autoptr (GArray) neurons = g_array_new (FALSE, TRUE, sizeof (TracedNeuron));

  self->fan_in = fan_in;
  self->routes = g_new (Route, patterns->n_patterns);
  for (size_t pattern = 0; pattern < patterns->n_patterns; pattern++)
    {
      self->routes[self->n_routes++] =
          trace_reference (patterns_row (patterns, pattern), patterns->n_cells, fan_in, neurons);
      if (!memory_check_weights (neurons->len * (patterns->n_cells + patterns->n_patterns), error))
        {
          shared_unref (self);
          return NULL;
        }
    }
  self->neurons = g_array_steal (neurons, &self->n_neurons);
  return self;
}

static void
traced_network_clear (TracedNetwork *self)
{
  memory_network_clear (&self->base);
  shared_unref (self->routes);
}

static MemoryNetwork *
network_with_routes (Patterns *patterns, size_t n_stored, Routes *routes)
{
  TracedNetwork *self = shared_new (TracedNetwork, traced_network_clear);

  memory_network_init (&self->base, &tracing_rule, patterns, n_stored);
  self->base.n_work = n_stored > 0 ? routes->routes[n_stored - 1].n_traced : 0;
  self->base.scores_count_active = TRUE;
  self->routes = routes;
  return &self->base;
}

MemoryNetwork *
traced_network_new (Patterns *patterns, size_t fan_in, GError **error)
{
  Routes *routes = routes_new (patterns, fan_in, error);

  return routes != NULL ? network_with_routes (patterns, patterns->n_patterns, routes) : NULL;
}

static MemoryNetwork *
with_stored (const MemoryNetwork *self, size_t n_stored)
{
  return network_with_routes (self->patterns, n_stored, shared_ref (((const TracedNetwork *) self)->routes));
}

static int
storing_phase (const MemoryNetwork *self, size_t pattern, size_t step)
{
  const Route *route = &traced_routes (self)->routes[pattern];

  if (step < STEPS_BEFORE_CLAIMS)
    return step == 0 ? TRACING_STRIKE : TRACING_REUSE;
  return step - STEPS_BEFORE_CLAIMS < route->n_neurons - route->n_reused ? TRACING_CLAIM : MEMORY_STORE;
}

size_t
tracing_n_chosen (const MemoryMoment *moment)
{
  if (moment->pattern < 0 || moment->phase == TRACING_STRIKE)
    return 0;

  const Route *route = &traced_routes (moment->network)->routes[moment->pattern];
  return MIN (route->n_reused + moment->storing_step + 1 - STEPS_BEFORE_CLAIMS, route->n_neurons);
}

size_t
tracing_n_traced (const MemoryMoment *moment)
{
  size_t count = traced_n_neurons (moment->network);

  if (moment->phase == TRACING_CLAIM)
    count += moment->storing_step + 1 - STEPS_BEFORE_CLAIMS;
  return count;
}

static void
begin (const MemoryNetwork *self, Recall *recall)
{
  recall->next_phase = TRACING_SUM;
}

static Grain
step (const MemoryNetwork *self, Recall *recall)
{
  const Routes *routes = traced_routes (self);
  double *sums = traced_sums (self, recall), *scores = recall_scores (recall, self);

  if (recall->phase == TRACING_SUM)
    {
      for (size_t neuron = 0; neuron < traced_n_neurons (self); neuron++)
        for (size_t i = 0; i < routes->neurons[neuron].n_inputs; i++)
          sums[neuron] += recall->values[routes->neurons[neuron].inputs[i]] > 0;
      recall->next_phase = TRACING_COUNT;
      return GRAIN_PHASE;
    }

  for (size_t pattern = 0; pattern < self->n_stored; pattern++)
    for (size_t i = 0; i < routes->routes[pattern].n_neurons; i++)
      scores[pattern] += sums[routes->routes[pattern].neurons[i]];
  recall->n_scored = self->n_stored;
  recall->next_phase = MEMORY_ANSWER;
  return GRAIN_PHASE;
}

static gboolean
same_settings (const MemoryNetwork *self, const MemoryNetwork *other)
{
  return traced_routes (self)->fan_in == traced_routes (other)->fan_in;
}

static const MemoryRule tracing_rule = {
  .type = MEMORY_NETWORK_TYPE,
  .with_stored = with_stored,
  .storing_phase = storing_phase,
  .begin = begin,
  .step = step,
  .same_settings = same_settings,
};

static const Parameter fan_in_parameter = {
  .name = "fan-in",
  .label = N_ ("Inputs of a neuron"),
  .help = N_ ("The most inputs that can be traced to one neuron."),
  .type = PARAMETER_INTEGER,
  .fallback = "3",
  .minimum = 1,
  .maximum = TRACING_MAX_FAN_IN,
};

static MemoryNetwork *
trace_samples (const Settings *settings, const Samples *train, GError **error)
{
  g_autoptr (Patterns) patterns = patterns_from_samples (train);

  return traced_network_new (patterns, (size_t) settings_get_number (settings, fan_in_parameter.name, 1), error);
}

static gboolean
prepare (Settings *settings, const Samples *train, const Network *first, GError **error)
{
  if (!memory_learner_prepare (settings, train, first, error))
    return FALSE;

  /* Only tracing them tells how many neurons the patterns need. */
  settings_suggest (settings, fan_in_parameter.name, fan_in_parameter.fallback);
  g_autoptr (MemoryNetwork) network = trace_samples (settings, train, error);
  return network != NULL;
}

static Learner *
create (const Settings *settings, const Samples *train, const Network *first)
{
  return memory_learner_new (&tracing_learner, settings, trace_samples (settings, train, NULL));
}

static const Phase phases[] = {
  [MEMORY_STORE] = { "link", N_ ("link"), N_ ("Next: link the output") },
  [MEMORY_CUE] = { "cue", N_ ("cue"), N_ ("Next: present the cue") },
  [MEMORY_ANSWER] = { "answer", N_ ("answer"), N_ ("Next: read the answer") },
  [TRACING_STRIKE] = { "strike", N_ ("strike out"), N_ ("Next: strike out") },
  [TRACING_REUSE] = { "reuse", N_ ("reuse"), N_ ("Next: reuse neurons") },
  [TRACING_CLAIM] = { "claim", N_ ("claim"), N_ ("Next: claim a neuron") },
  [TRACING_SUM] = { "sum", N_ ("sum"), N_ ("Next: sum the inputs") },
  [TRACING_COUNT] = { "count", N_ ("count"), N_ ("Next: count matches") },
};

const LearnerType tracing_learner = {
  MEMORY_LEARNER_MEMBERS,
  .name = "tracing",
  .label = N_ ("Training by tracing"),
  .short_label = N_ ("Tracing"),
  .summary = N_ ("Lays links of weight 1 from each reference pattern to its output."),
  .grain_labels = { N_ ("Phase"), N_ ("Pattern"), N_ ("Stage") },
  .phases = phases,
  .n_phases = G_N_ELEMENTS (phases),
  .parameters =
      (const Parameter *const[]){ &cue_row_parameter, &cue_noise_parameter, &cue_parameter, &fan_in_parameter, NULL },
  .prepare = prepare,
  .create = create,
};
