#include "algorithms/memory/hopfield/hopfield.h"
#include "algorithms/memory/show/memory-explainers.h"

#include <math.h>

#define MAX_TRACED_STATES 8

static void
write_code (Explanation *out, const Snapshot *snapshot)
{
  static const MemoryCodeLine lines[] = {
    { 0, PHASE_NONE, N_ ("Start with all weights 0") },
    { 0, MEMORY_STORE, N_ ("Add each pattern to the weights") },
    { 0, MEMORY_CUE, N_ ("Set the units to the cue") },
    { 0, CODE_NEVER_LIT, N_ ("Until a sweep changes nothing:") },
    { 1, HOPFIELD_SUM, N_ ("Sum the next unit’s inputs") },
    { 1, HOPFIELD_SET, N_ ("Give it the sign of the sum") },
    { 0, MEMORY_ANSWER, N_ ("Find the state among the patterns") },
  };

  memory_write_code (out, snapshot, lines, G_N_ELEMENTS (lines));
}

static void
write_store (Explanation *out, const Snapshot *snapshot, const MemoryMoment *moment)
{
  size_t n = moment->network->base.n_inputs, i = memory_selected_unit (out->subject, 0, n, 0);
  gboolean has_edge = out->subject.kind == SELECTED_EDGE && (size_t) out->subject.input < n;
  size_t j = has_edge ? (size_t) out->subject.input : (i + 1) % n;
  const gint8 *cells = patterns_row (moment->network->patterns, moment->pattern);
  double weight = hopfield_weights (moment->network, i)[j], a = cells[i], b = cells[j];
  Symbol name = symbol_indexed_twice ("w", i + 1, j + 1);

  out->subject = (Selection){ SELECTED_EDGE, 0, (int) i, (int) j };
  formula_set_title (out->formula, _ ("Pattern “%s” is stored"), memory_pattern_name (snapshot, moment->pattern));
  if (i == j)
    {
      formula_add_equation (out->formula, (Quantity){ QUANTITY_NEW_WEIGHT, 0, (int) i, (int) j, name, 0 }, NULL, NULL);
      formula_add_remark (out->formula, _ ("No unit is linked to itself."));
      return;
    }
  formula_add_equation (out->formula,
                        (Quantity){ QUANTITY_NEW_WEIGHT, 0, (int) i, (int) j, symbol_after_step (name), weight },
                        arithmetic_new ("# + # · #", weight - a * b, a, b), "%s + %s · %s", name.text,
                        symbol_indexed ("s", i + 1).text, symbol_indexed ("s", j + 1).text);
  formula_add_remark (out->formula,
                      _ ("s is the pattern. A weight gains 1 if its two cells agree, and loses 1 if they differ."));
}

static void
add_energy (Formula *formula, const MemoryMoment *moment)
{
  Arithmetic *numbers = arithmetic_new ("−(");

  arithmetic_append_products (numbers, hopfield_states (moment->network, moment->recall),
                              hopfield_nets (moment->network, moment->recall), moment->network->base.n_inputs);
  arithmetic_append (numbers, ") / 2");
  formula_add_equation (formula, (Quantity){ QUANTITY_LOSS, .name = { "E" }, moment->recall->energy }, numbers,
                        "−Σ yᵢ · netᵢ / 2");
}

static void
write_sum (Formula *formula, const MemoryMoment *moment, size_t unit)
{
  size_t n = moment->network->base.n_inputs;
  g_autofree double *weights = g_new (double, n);
  Arithmetic *numbers = arithmetic_new ("");

  for (size_t j = 0; j < n; j++)
    weights[j] = hopfield_weights (moment->network, unit)[j];
  arithmetic_append_products (numbers, weights, hopfield_states (moment->network, moment->recall), n);
  formula_set_title (formula, _ ("Unit %s sums its inputs"), symbol_indexed ("y", unit + 1).text);
  formula_add_equation (formula,
                        (Quantity){ QUANTITY_NET, 0, (int) unit, 0, symbol_indexed ("net", unit + 1),
                                    hopfield_nets (moment->network, moment->recall)[unit] },
                        numbers, "Σ %sⱼ · yⱼ", symbol_indexed ("w", unit + 1).text);
}

static void
write_set (Formula *formula, const MemoryMoment *moment, size_t unit)
{
  double net = hopfield_nets (moment->network, moment->recall)[unit];
  double state = hopfield_states (moment->network, moment->recall)[unit];
  double change = moment->recall->flipped ? 2 * state : 0, energy = moment->recall->energy;
  Symbol y = symbol_indexed ("y", unit + 1), sum = symbol_indexed ("net", unit + 1);
  Quantity output = { QUANTITY_OUTPUT, 0, (int) unit, 0, y, state };

  formula_set_title (formula, _ ("Unit %s takes the sign of its sum"), y.text);
  if (net == 0)
    {
      formula_add_equation (formula, output, NULL, NULL);
      formula_add_remark (formula, _ ("The sum is 0, so the unit keeps its state."));
      return;
    }
  formula_add_equation (formula, output, arithmetic_new ("sign(#)", net), "sign(%s)", sum.text);
  formula_add_equation (formula, (Quantity){ QUANTITY_LOSS, .name = symbol_after_step ((Symbol){ "E" }), energy },
                        arithmetic_new ("# − # · #", energy + change * net, change, net), "E − Δ%s · %s", y.text,
                        sum.text);
}

static void
write_step (Explanation *out, const Snapshot *snapshot)
{
  MemoryMoment moment = memory_moment (snapshot->now);
  size_t n = moment.network->base.n_inputs, unit = memory_selected_unit (out->subject, 0, n, n);

  if (moment.phase == MEMORY_STORE)
    {
      write_store (out, snapshot, &moment);
      return;
    }

  if (unit == n && (moment.phase == HOPFIELD_SUM || moment.phase == HOPFIELD_SET))
    unit = hopfield_unit (moment.network, moment.recall);
  out->subject = (Selection){ unit < n ? SELECTED_NEURON : SELECTED_NOTHING, 0, (int) (unit % n) };

  if (moment.phase == PHASE_NONE)
    memory_write_start (out->formula, &moment);
  else if (moment.phase == HOPFIELD_SET && unit == hopfield_unit (moment.network, moment.recall))
    write_set (out->formula, &moment, unit);
  else if (unit < n)
    write_sum (out->formula, &moment, unit);
  else if (moment.phase == MEMORY_ANSWER)
    memory_write_answer (out->formula, snapshot, &moment);
  else
    {
      memory_write_cue (out->formula, snapshot, &moment);
      add_energy (out->formula, &moment);
    }
}

static void
withhold (Snapshot *question)
{
  Recall *recall = memory_withhold (question);
  const MemoryNetwork *network = (const MemoryNetwork *) question->now->network;

  if (recall == NULL || recall->phase == MEMORY_ANSWER)
    return;
  if (recall->phase != MEMORY_CUE)
    (recall->phase == HOPFIELD_SUM ? hopfield_nets : hopfield_states) (network,
                                                                       recall)[hopfield_unit (network, recall)] = NAN;
  recall->flipped = FALSE;
  memory_withhold_history (question, recall->phase != HOPFIELD_SUM);
}

static char *
describe_status (const Snapshot *snapshot)
{
  MemoryMoment moment = memory_moment (snapshot->now);

  if (moment.phase < MEMORY_OWN_PHASES)
    return memory_describe_status (snapshot);
  return g_strdup_printf (_ ("Sweep %u · unit %u of %zu · %s"), moment.recall->round, moment.recall->turn,
                          moment.network->base.n_inputs, _ (hopfield_learner.phases[moment.phase].label));
}

static char *
describe_next (const Snapshot *snapshot, Grain grain)
{
  char *common = memory_describe_next (snapshot, grain);

  if (common != NULL || snapshot_cursor (snapshot)->finished)
    return common;
  return g_strdup (grain == GRAIN_SAMPLE ? _ ("Next unit") : _ ("Next sweep"));
}

static gboolean
write_trace (TraceRow *row, const Snapshot *snapshot, Selection selection)
{
  MemoryMoment moment = memory_moment (snapshot->now);
  gboolean known = moment.phase == HOPFIELD_SET;
  size_t n = moment.network->base.n_inputs, unit = known ? hopfield_unit (moment.network, moment.recall) : 0;
  const double *states = known ? hopfield_states (moment.network, moment.recall) : NULL;

  trace_row_add_number (row, TRACE_PLACE, _ ("Sweep"), known ? moment.recall->round : NAN);
  trace_row_add_number (row, TRACE_PLACE, _ ("Unit"), known ? (double) unit + 1 : NAN);
  trace_row_add_number (row, TRACE_WORKED, "net", known ? hopfield_nets (moment.network, moment.recall)[unit] : NAN);
  if (n <= MAX_TRACED_STATES)
    for (size_t i = 0; i < n; i++)
      trace_row_add_number (row, TRACE_WORKED, symbol_indexed ("y", i + 1).text, known ? states[i] : NAN);
  else
    {
      trace_row_add_number (row, TRACE_WORKED, "Δy", known ? (moment.recall->flipped ? 2 * states[unit] : 0) : NAN);
      trace_row_add_number (row, TRACE_WORKED, "y", known ? states[unit] : NAN);
    }
  trace_row_add_number (row, TRACE_WORKED, "E", known ? moment.recall->energy : NAN);
  return known;
}

const Explainer hopfield_explainer = {
  .write_code = write_code,
  .write_step = write_step,
  .write_probe = write_step,
  .withhold = withhold,
  .adviser = &memory_adviser,
  .describe_stop = memory_describe_stop,
  .has_succeeded = memory_has_recalled,
  .describe_status = describe_status,
  .describe_next = describe_next,
  .write_trace = write_trace,
};
