#include "algorithms/memory/show/memory-explainers.h"

#define MAX_LISTED 10

void
memory_write_code (Explanation *out, const Snapshot *snapshot, const MemoryCodeLine *lines, size_t count)
{
  for (size_t i = 0; i < count; i++)
    explanation_add_code (out, lines[i].indent, lines[i].phase == snapshot_cursor (snapshot)->phase, _ (lines[i].text));
}

const char *
memory_pattern_name (const Snapshot *snapshot, size_t pattern)
{
  const MemoryNetwork *network = (const MemoryNetwork *) snapshot->now->network;

  return snapshot->setup->dataset->pipeline->classes[network->patterns->classes[pattern]];
}

const char *
memory_answer_text (const Snapshot *snapshot, const MemoryMoment *moment)
{
  if (moment->answer >= 0)
    return memory_pattern_name (snapshot, moment->winner);
  return moment->answer == CLASS_TIE ? _ ("tie") : _ ("spurious");
}

size_t
memory_selected_unit (Selection selection, int layer, size_t count, size_t otherwise)
{
  return selection.kind != SELECTED_NOTHING && selection.layer == layer && (size_t) selection.unit < count
             ? (size_t) selection.unit
             : otherwise;
}

char *
memory_join (const GPtrArray *items)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (items->len, MAX_LISTED + 1); i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", i < MAX_LISTED ? (const char *) items->pdata[i] : "…");
  return g_string_free (text, FALSE);
}

Recall *
memory_withhold (Snapshot *question)
{
  Observation *now = question->now;

  if (now->row >= 0 && question->before != NULL)
    {
      shared_unref (now->network);
      now->network = shared_ref (question->before->network);
    }
  return (Recall *) memory_moment (now).recall;
}

void
memory_withhold_history (Snapshot *question, size_t count)
{
  MemoryMoment moment = memory_moment (question->now);

  observation_add (question->now, VALUE_HISTORY, 0, moment.history, moment.n_history - MIN (count, moment.n_history));
}

void
memory_write_start (Formula *formula, const MemoryMoment *moment)
{
  const Patterns *patterns = moment->network->patterns;

  formula_set_title (formula, _ ("Nothing is stored yet"));
  formula_add_remark (formula, _ ("Patterns to store: %zu. Cells in each: %zu."), patterns->n_patterns,
                      patterns->n_cells);
  formula_add_remark (formula, _ ("Click the cue’s cells at any time to change what is recalled."));
}

void
memory_write_cue (Formula *formula, const Snapshot *snapshot, const MemoryMoment *moment)
{
  const Patterns *patterns = moment->network->patterns;
  size_t nearest = patterns_find_nearest (patterns, moment->cue);
  size_t fewest = patterns->n_cells - patterns_count_matches (patterns, nearest, moment->cue);

  formula_set_title (formula, _ ("The cue is presented"));
  formula_add_remark (formula,
                      ngettext ("It differs in %zu cell from the nearest pattern, “%s”.",
                                "It differs in %zu cells from the nearest pattern, “%s”.", fewest),
                      fewest, memory_pattern_name (snapshot, nearest));
}

static char *
list_best (const Snapshot *snapshot, const MemoryMoment *moment)
{
  const double *scores = recall_scores (moment->recall, moment->network);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (size_t pattern = 0; pattern < moment->network->n_stored; pattern++)
    if (scores[pattern] == scores[moment->winner])
      g_ptr_array_add (names, (gpointer) memory_pattern_name (snapshot, pattern));
  return memory_join (names);
}

/* The pattern whose negative the state is, or −1. */
static gssize
find_negated (const MemoryMoment *moment)
{
  for (size_t pattern = 0; moment->answer == CLASS_SPURIOUS && pattern < moment->network->n_stored; pattern++)
    if (recall_scores (moment->recall, moment->network)[pattern] == 0)
      return (gssize) pattern;
  return -1;
}

void
memory_write_answer (Formula *formula, const Snapshot *snapshot, const MemoryMoment *moment)
{
  g_autofree char *best = list_best (snapshot, moment);
  size_t score = (size_t) recall_scores (moment->recall, moment->network)[moment->winner];
  g_autofree char *remark = moment->network->scores_count_active
                                ? g_strdup_printf (_ ("Best match: %s. Active inputs counted: %zu."), best, score)
                                : g_strdup_printf (_ ("Best match: %s. Matching cells: %zu of %zu."), best, score,
                                                   moment->network->base.n_inputs);

  formula_set_title (formula, _ ("The network answers"));
  formula_add_line (formula, &(FormulaLine){ .name = _ ("answer"),
                                             .result = (char *) memory_answer_text (snapshot, moment),
                                             .shows = { QUANTITY_ANSWER, .value = NAN },
                                             .remark = find_negated (moment) < 0 ? remark : NULL });
}

enum
{
  SPURIOUS = FIRST_OWN_FACT << 0,
  NEGATIVE = FIRST_OWN_FACT << 1,
};

static guint
find_facts (const Snapshot *end)
{
  MemoryMoment moment = memory_moment (end->now);

  return (moment.answer == CLASS_SPURIOUS ? SPURIOUS : 0) | (find_negated (&moment) >= 0 ? NEGATIVE : 0);
}

static const AdviceRule advice_rules[] = {
  { "negative", NEGATIVE, 0, N_ ("A negative is as stable as its pattern. Put less noise in the cue.") },
  { "spurious", SPURIOUS, 0, N_ ("Store fewer or less similar patterns, or try the Hamming network."), "algorithm",
    "hamming" },
  { "recalled", 0, 0, N_ ("Change the cue and recall again.") },
};

const Adviser memory_adviser = { find_facts, advice_rules };

char *
memory_describe_stop (const Snapshot *snapshot)
{
  MemoryMoment moment = memory_moment (snapshot->now);

  if (find_negated (&moment) >= 0)
    return g_strdup_printf (_ ("Recall settled in a spurious state: the negative of “%s”."),
                            memory_pattern_name (snapshot, (size_t) find_negated (&moment)));
  if (moment.answer == CLASS_SPURIOUS)
    return g_strdup (_ ("Recall settled in a spurious state: it is stable, but it was never stored."));

  if (moment.answer != CLASS_TIE)
    return g_strdup_printf (_ ("The cue recalls “%s”."), memory_answer_text (snapshot, &moment));

  g_autofree char *best = list_best (snapshot, &moment);
  return g_strdup_printf (_ ("It is a tie. These fit the cue equally well: %s."), best);
}

char *
memory_describe_status (const Snapshot *snapshot)
{
  MemoryMoment moment = memory_moment (snapshot->now);

  if (moment.phase == PHASE_NONE)
    return g_strdup (_ ("Nothing is stored yet"));

  const char *phase = _ (snapshot->setup->type->phases[moment.phase].label);
  if (moment.recall != NULL)
    /* Translators: %s is the phase, such as “cue” or “answer”. */
    return g_strdup_printf (_ ("Recall · %s"), phase);
  return g_strdup_printf (_ ("Pattern %zu of %zu · %s"), (size_t) moment.pattern + 1,
                          moment.network->patterns->n_patterns, phase);
}

char *
memory_describe_next (const Snapshot *snapshot, Grain grain)
{
  const Cursor *cursor = snapshot_cursor (snapshot);

  if (cursor->finished)
    return NULL;
  if (grain == GRAIN_PHASE || cursor->next_phase == MEMORY_CUE || cursor->next_phase == MEMORY_ANSWER)
    return g_strdup (_ (snapshot->setup->type->phases[cursor->next_phase].action));
  if (cursor->epochs == 0)
    return g_strdup (grain == GRAIN_SAMPLE ? _ ("Next: store a pattern") : _ ("Next: store them all"));
  return NULL;
}

gboolean
memory_has_recalled (const Snapshot *end)
{
  return memory_moment (end->now).answer >= 0;
}
