#include "algorithms/memory/hamming/hamming.h"
#include "algorithms/memory/show/memory-explainers.h"

#include <math.h>

#define MAX_TRACED_PATTERNS 10

static void
write_code (Explanation *out, const Snapshot *snapshot)
{
  static const MemoryCodeLine lines[] = {
    { 0, PHASE_NONE, N_ ("Start with no neurons") },
    { 0, MEMORY_STORE, N_ ("Give each pattern a neuron") },
    { 0, MEMORY_CUE, N_ ("Present the cue") },
    { 0, HAMMING_MATCH, N_ ("Each neuron counts matching cells") },
    { 0, CODE_NEVER_LIT, N_ ("Until one is left (MAXNET):") },
    { 1, HAMMING_INHIBIT, N_ ("Each is lowered by the others") },
    { 0, MEMORY_ANSWER, N_ ("The one that is left answers") },
  };

  memory_write_code (out, snapshot, lines, G_N_ELEMENTS (lines));
}

static void
write_store (Formula *formula, const Snapshot *snapshot, const MemoryMoment *moment, size_t pattern)
{
  const MemoryNetwork *network = moment->network;

  formula_set_title (formula, _ ("Pattern “%s” is stored"), memory_pattern_name (snapshot, pattern));
  formula_add_equation (formula,
                        (Quantity){ QUANTITY_NEW_WEIGHT, 0, (int) pattern, 0,
                                    symbol_indexed_twice ("w", pattern + 1, 1), hamming_weight (network, pattern, 0) },
                        arithmetic_new ("# / 2", (double) patterns_row (network->patterns, pattern)[0]), "s₁ / 2");
  formula_add_equation (formula,
                        (Quantity){ QUANTITY_NEW_WEIGHT, 0, (int) pattern, EDIT_BIAS, symbol_indexed ("b", pattern + 1),
                                    hamming_bias (network) },
                        arithmetic_new ("# / 2", (double) network->base.n_inputs), "n / 2");
  formula_add_remark (formula, _ ("Every weight is half of its cell, so the weights look like the pattern."));
}

static void
write_match (Formula *formula, const Snapshot *snapshot, const MemoryMoment *moment, size_t pattern)
{
  const MemoryNetwork *network = moment->network;
  double count = recall_scores (moment->recall, network)[pattern], n = (double) network->base.n_inputs;

  formula_set_title (formula, _ ("The neuron of “%s” counts matching cells"), memory_pattern_name (snapshot, pattern));
  formula_add_equation (
      formula, (Quantity){ QUANTITY_SCORE, 0, (int) pattern, 0, symbol_indexed ("a", pattern + 1), count },
      arithmetic_new ("# + # · # − # · #", hamming_bias (network), count, 0.5, n - count, 0.5), "%s + Σ %sᵢ · xᵢ",
      symbol_indexed ("b", pattern + 1).text, symbol_indexed ("w", pattern + 1).text);
  formula_add_remark (formula, _ ("A cell that matches adds ½, and one that differs takes ½ away."));
}

static void
write_round (Formula *formula, const Snapshot *snapshot, const MemoryMoment *moment, size_t pattern)
{
  const MemoryNetwork *network = moment->network;
  const double *previous = hamming_previous (network, moment->recall);
  Symbol name = symbol_indexed ("a", pattern + 1);
  double others = 0;

  for (size_t other = 0; other < network->n_stored; other++)
    others += other != pattern ? previous[other] : 0;

  formula_set_title (formula, _ ("The others lower the neuron of “%s”"), memory_pattern_name (snapshot, pattern));
  formula_add_equation (formula,
                        (Quantity){ QUANTITY_OUTPUT, 0, (int) pattern, 0, symbol_after_step (name),
                                    hamming_activities (network, moment->recall)[pattern] },
                        arithmetic_new ("max(0; # − # · #)", previous[pattern], hamming_epsilon (network), others),
                        "max(0; %s − ε · Σ aₖ)", name.text);
  formula_add_remark (formula, _ ("The sum is over all the other neurons, before this round."));
}

static void
write_step (Explanation *out, const Snapshot *snapshot)
{
  MemoryMoment moment = memory_moment (snapshot->now);
  size_t count = moment.recall != NULL ? moment.recall->n_scored : moment.network->n_stored;
  size_t usual = moment.phase == HAMMING_INHIBIT ? moment.winner : moment.phase == MEMORY_ANSWER ? count : count - 1;
  size_t pattern = memory_selected_unit (out->subject, 0, count, usual);

  out->subject = pattern < count ? (Selection){ SELECTED_NEURON, 0, (int) pattern } : (Selection){ SELECTED_NOTHING };
  if (moment.phase == PHASE_NONE)
    memory_write_start (out->formula, &moment);
  else if (moment.phase == MEMORY_STORE)
    write_store (out->formula, snapshot, &moment, pattern);
  else if (moment.phase == MEMORY_CUE)
    memory_write_cue (out->formula, snapshot, &moment);
  else if (moment.phase == HAMMING_INHIBIT)
    write_round (out->formula, snapshot, &moment, pattern);
  else if (pattern < count)
    write_match (out->formula, snapshot, &moment, pattern);
  else
    memory_write_answer (out->formula, snapshot, &moment);
}

static void
withhold (Snapshot *question)
{
  Recall *recall = memory_withhold (question);
  const MemoryNetwork *network = (const MemoryNetwork *) question->now->network;

  if (recall == NULL || recall->phase < MEMORY_OWN_PHASES)
    return;
  recall->n_scored -= recall->phase == HAMMING_MATCH;
  for (size_t pattern = 0; recall->phase == HAMMING_INHIBIT && pattern < network->n_stored; pattern++)
    hamming_activities (network, recall)[pattern] = NAN;
  memory_withhold_history (question, network->n_stored + 1);
}

static char *
describe_status (const Snapshot *snapshot)
{
  MemoryMoment moment = memory_moment (snapshot->now);

  if (moment.phase == HAMMING_INHIBIT)
    return g_strdup_printf (_ ("MAXNET · round %u"), moment.recall->round);
  if (moment.phase == HAMMING_MATCH)
    return g_strdup_printf (_ ("Pattern %zu of %zu · %s"), (size_t) moment.recall->turn, moment.network->n_stored,
                            _ (hamming_learner.phases[moment.phase].label));
  return memory_describe_status (snapshot);
}

static char *
describe_next (const Snapshot *snapshot, Grain grain)
{
  const Cursor *cursor = snapshot_cursor (snapshot);
  char *common = memory_describe_next (snapshot, grain);

  if (common != NULL || cursor->finished)
    return common;
  if (grain == GRAIN_EPOCH && cursor->next_phase == HAMMING_INHIBIT)
    return g_strdup (_ ("Next: all the rounds"));
  return memory_describe_next (snapshot, GRAIN_PHASE);
}

static gboolean
write_trace (TraceRow *row, const Snapshot *snapshot, Selection selection)
{
  MemoryMoment moment = memory_moment (snapshot->now);
  size_t n_patterns = moment.network->patterns->n_patterns, count = MIN (n_patterns, MAX_TRACED_PATTERNS);
  size_t first = MIN (memory_selected_unit (selection, 0, n_patterns, 0), n_patterns - count);
  gboolean known = moment.phase >= MEMORY_OWN_PHASES;

  trace_row_add_number (row, TRACE_PLACE, _ ("Round"), known ? moment.recall->round : NAN);
  for (size_t pattern = first; pattern < first + count; pattern++)
    {
      g_autofree char *heading =
          g_strdup_printf ("%s (%s)", symbol_indexed ("a", pattern + 1).text, memory_pattern_name (snapshot, pattern));

      trace_row_add_number (row, TRACE_WORKED, heading,
                            known ? hamming_activities (moment.network, moment.recall)[pattern] : NAN);
    }
  return known;
}

const Explainer hamming_explainer = {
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
