#include "algorithms/memory/show/memory-explainers.h"
#include "algorithms/memory/tracing/tracing.h"

#define MAX_SUMMED 12

static void
write_code (Explanation *out, const Snapshot *snapshot)
{
  static const MemoryCodeLine lines[] = {
    { 0, PHASE_NONE, N_ ("For each reference pattern:") },
    { 1, TRACING_STRIKE, N_ ("Strike out the unexcited inputs") },
    { 1, TRACING_REUSE, N_ ("Reuse the neurons that fit") },
    { 1, TRACING_CLAIM, N_ ("Claim free neurons for the rest") },
    { 1, MEMORY_STORE, N_ ("Link them to its output") },
  };
  int phase = snapshot_cursor (snapshot)->phase;

  memory_write_code (out, snapshot, lines, G_N_ELEMENTS (lines));
  explanation_add_code (out, 0, phase == MEMORY_CUE || phase == TRACING_SUM || phase == TRACING_COUNT,
                        _ ("Send the cue along the links"));
  explanation_add_code (out, 0, phase == MEMORY_ANSWER, _ ("The largest output answers"));
}

static const Route *
route_of (const MemoryMoment *moment, size_t pattern)
{
  return &traced_routes (moment->network)->routes[pattern];
}

static const char *
input_name (const Snapshot *snapshot, size_t input)
{
  return snapshot->setup->dataset->pipeline->features[input].name;
}

static char *
join_or_dash (const GPtrArray *items)
{
  return items->len > 0 ? memory_join (items) : g_strdup ("—");
}

static char *
list_unexcited (const Snapshot *snapshot, const MemoryMoment *moment)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (size_t input = 0; input < moment->network->base.n_inputs; input++)
    if (patterns_row (moment->network->patterns, moment->pattern)[input] < 0)
      g_ptr_array_add (names, (gpointer) input_name (snapshot, input));
  return join_or_dash (names);
}

static char *
describe_inputs (const Snapshot *snapshot, const MemoryMoment *moment, size_t index)
{
  const TracedNeuron *neuron = &traced_routes (moment->network)->neurons[index];
  GString *text = g_string_new (NULL);

  for (size_t i = 0; i < neuron->n_inputs; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " + " : "", input_name (snapshot, neuron->inputs[i]));
  return g_string_free (text, FALSE);
}

/* The route's neurons from @first up to @end; with a @snapshot, each has its inputs in brackets. */
static char *
list_neurons (const Snapshot *snapshot, const MemoryMoment *moment, size_t first, size_t end)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  for (size_t i = first; i < end; i++)
    {
      guint32 neuron = route_of (moment, moment->pattern)->neurons[i];
      Symbol name = symbol_indexed ("h", neuron + 1);
      g_autofree char *inputs = snapshot != NULL ? describe_inputs (snapshot, moment, neuron) : NULL;

      g_ptr_array_add (names, inputs != NULL ? g_strdup_printf ("%s (%s)", name.text, inputs) : g_strdup (name.text));
    }
  return join_or_dash (names);
}

static char *
describe_route (const Route *route)
{
  GString *text = g_string_new (route->n_neurons == 0 ? "0" : NULL);

  for (size_t i = 0; i < MIN (route->n_neurons, MAX_SUMMED + 1); i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " + " : "",
                            i < MAX_SUMMED ? symbol_indexed ("h", route->neurons[i] + 1).text : "…");
  return g_string_free (text, FALSE);
}

/* A pattern that is called 0 must not read as that number in an equation. */
static char *
output_symbol (const Snapshot *snapshot, size_t pattern)
{
  const char *name = memory_pattern_name (snapshot, pattern);
  double number;

  return number_parse (name, &number) ? g_strdup_printf ("y(%s)", name) : g_strdup (name);
}

/* Takes @result. */
static void
add_result (Formula *formula, const char *name, char *result, const char *remark)
{
  formula_add_line (
      formula, &(FormulaLine){ .name = (char *) name, .result = result, .shows = { QUANTITY_WIRING, .value = NAN } });
  formula_add_remark (formula, "%s", remark);
  g_free (result);
}

static void
write_storing (Formula *formula, const Snapshot *snapshot, const MemoryMoment *moment)
{
  const Route *route = route_of (moment, moment->pattern);
  const char *name = memory_pattern_name (snapshot, moment->pattern);

  if (moment->phase == TRACING_STRIKE)
    {
      formula_set_title (formula, _ ("Reference “%s” strikes out what it does not excite"), name);
      add_result (formula, _ ("Struck out"), list_unexcited (snapshot, moment),
                  _ ("A traced neuron that hangs on one of them is struck out too."));
    }
  else if (moment->phase == TRACING_REUSE)
    {
      formula_set_title (formula, _ ("Reference “%s” reuses what fits"), name);
      add_result (formula, _ ("Reused"), list_neurons (snapshot, moment, 0, route->n_reused),
                  _ ("A neuron fits if all its inputs are excited and not yet covered."));
    }
  else if (moment->phase == TRACING_CLAIM)
    {
      size_t neuron = tracing_n_traced (moment) - 1;

      formula_set_title (formula, _ ("Reference “%s” claims a free neuron"), name);
      add_result (formula, symbol_indexed ("h", neuron + 1).text, describe_inputs (snapshot, moment, neuron),
                  _ ("The weights of these links go from 0 to 1."));
    }
  else
    {
      g_autofree char *output = output_symbol (snapshot, moment->pattern);

      formula_set_title (formula, _ ("Reference “%s” is linked to its output"), name);
      add_result (formula, output, describe_route (route),
                  _ ("Each excited input now reaches the output exactly once."));
    }
}

static void
write_neuron (Explanation *out, const Snapshot *snapshot, const MemoryMoment *moment, size_t index)
{
  const TracedNeuron *neuron = &traced_routes (moment->network)->neurons[index];
  g_autofree char *inputs = describe_inputs (snapshot, moment, index);
  Symbol name = symbol_indexed ("h", index + 1);
  Arithmetic *numbers = arithmetic_new ("");

  for (size_t i = 0; i < neuron->n_inputs; i++)
    arithmetic_append (numbers, i > 0 ? " + #" : "#", moment->cue[neuron->inputs[i]] > 0 ? 1.0 : 0.0);
  out->subject = (Selection){ SELECTED_NEURON, 0, (int) index };
  formula_set_title (out->formula, _ ("Unit %s sums its inputs"), name.text);
  formula_add_equation (
      out->formula,
      (Quantity){ QUANTITY_OUTPUT, 0, (int) index, 0, name, traced_sums (moment->network, moment->recall)[index] },
      numbers, "%s", inputs);
}

static void
write_output (Explanation *out, const Snapshot *snapshot, const MemoryMoment *moment, size_t pattern)
{
  const Route *route = route_of (moment, pattern);
  g_autofree char *neurons = describe_route (route);
  g_autofree char *output = output_symbol (snapshot, pattern);
  Arithmetic *numbers = route->n_neurons > 1 && route->n_neurons <= MAX_SUMMED ? arithmetic_new ("") : NULL;

  for (size_t i = 0; numbers != NULL && i < route->n_neurons; i++)
    arithmetic_append (numbers, i > 0 ? " + #" : "#", traced_sums (moment->network, moment->recall)[route->neurons[i]]);
  out->subject = (Selection){ SELECTED_NEURON, 1, (int) pattern };
  formula_set_title (out->formula, _ ("The output of “%s” counts its active inputs"),
                     memory_pattern_name (snapshot, pattern));
  formula_add_equation (out->formula,
                        (Quantity){ QUANTITY_SCORE, 0, (int) pattern, 0, symbol_plain (output),
                                    recall_scores (moment->recall, moment->network)[pattern] },
                        numbers, "%s", neurons);
}

static void
write_cue (Formula *formula, const Snapshot *snapshot, const MemoryMoment *moment)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (size_t input = 0; input < moment->network->base.n_inputs; input++)
    if (moment->cue[input] > 0)
      g_ptr_array_add (names, (gpointer) input_name (snapshot, input));
  formula_set_title (formula, _ ("The cue is presented"));
  add_result (formula, _ ("Active inputs"), join_or_dash (names), _ ("Each sends a 1 along its traced links."));
}

static void
write_step (Explanation *out, const Snapshot *snapshot)
{
  MemoryMoment moment = memory_moment (snapshot->now);
  size_t n_neurons = traced_n_neurons (moment.network), n_outputs = moment.recall != NULL ? moment.recall->n_scored : 0;
  size_t neuron = memory_selected_unit (out->subject, 0, n_neurons, moment.phase == TRACING_SUM ? 0 : n_neurons);
  size_t output =
      memory_selected_unit (out->subject, 1, n_outputs, moment.phase == TRACING_COUNT ? moment.winner : n_outputs);

  out->subject = (Selection){ SELECTED_NOTHING };
  if (moment.phase == PHASE_NONE)
    memory_write_start (out->formula, &moment);
  else if (moment.recall == NULL)
    write_storing (out->formula, snapshot, &moment);
  else if (moment.phase != MEMORY_CUE && neuron < n_neurons)
    write_neuron (out, snapshot, &moment, neuron);
  else if (output < n_outputs)
    write_output (out, snapshot, &moment, output);
  else if (moment.phase == MEMORY_ANSWER)
    memory_write_answer (out->formula, snapshot, &moment);
  else
    write_cue (out->formula, snapshot, &moment);
}

/* Each step draws a little more, so the question is the step before; before a pattern's first, with nothing lit. */
static void
withhold (Snapshot *question)
{
  int phase = question->now->cursor.phase;

  if (question->before == NULL || phase == MEMORY_CUE || phase == MEMORY_ANSWER)
    return;
  shared_unref (question->now);
  question->now = observation_copy (question->before);
  if (phase == TRACING_STRIKE)
    {
      question->now->row = -1;
      question->now->cursor.phase = PHASE_NONE;
    }
}

static char *
describe_next (const Snapshot *snapshot, Grain grain)
{
  char *common = memory_describe_next (snapshot, grain);

  if (common != NULL || snapshot_cursor (snapshot)->finished)
    return common;
  return g_strdup (_ (tracing_learner.phases[MEMORY_ANSWER].action));
}

static gboolean
write_trace (TraceRow *row, const Snapshot *snapshot, Selection selection)
{
  MemoryMoment moment = memory_moment (snapshot->now);
  gboolean known = moment.phase == MEMORY_STORE;
  const Route *route = known ? route_of (&moment, moment.pattern) : NULL;
  g_autofree char *struck = known ? list_unexcited (snapshot, &moment) : NULL;
  g_autofree char *reused = known ? list_neurons (NULL, &moment, 0, route->n_reused) : NULL;
  g_autofree char *claimed = known ? list_neurons (snapshot, &moment, route->n_reused, route->n_neurons) : NULL;
  g_autofree char *output = known ? describe_route (route) : NULL;

  trace_row_add_text (row, TRACE_PLACE, _ ("Pattern"), known ? memory_pattern_name (snapshot, moment.pattern) : NULL);
  trace_row_add_text (row, TRACE_WORKED, _ ("Struck out"), struck);
  trace_row_add_text (row, TRACE_WORKED, _ ("Reused"), reused);
  trace_row_add_text (row, TRACE_WORKED, _ ("Claimed"), claimed);
  trace_row_add_text (row, TRACE_WORKED, "y", output);
  return known;
}

const Explainer tracing_explainer = {
  .write_code = write_code,
  .write_step = write_step,
  .write_probe = write_step,
  .withhold = withhold,
  .adviser = &memory_adviser,
  .describe_stop = memory_describe_stop,
  .has_succeeded = memory_has_recalled,
  .describe_status = memory_describe_status,
  .describe_next = describe_next,
  .write_trace = write_trace,
};
