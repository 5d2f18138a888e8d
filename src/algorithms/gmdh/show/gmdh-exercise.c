#include "algorithms/gmdh/show/gmdh-exercise.h"

#include "algorithms/gmdh/show/gmdh-words.h"
#include "experiment/experiment.h"

/* The candidates of the only layer, the best first. */
static const PolynomialLayer *
ranked_candidates (const Snapshot *end)
{
  return network_as_polynomial (end->now->network)->stacks[0].layers[0];
}

gboolean
gmdh_exercise_has_clear_loser (const Snapshot *end)
{
  const PolynomialLayer *layer = ranked_candidates (end);

  return layer->n_neurons == 3 && layer->neurons[2].score > 1.05 * layer->neurons[1].score + 0.01;
}

char *
gmdh_exercise_describe_loser (const Snapshot *end)
{
  const PolynomialLayer *layer = ranked_candidates (end);
  g_auto (GmdhStory) story = gmdh_story_read (end, (Selection){ 0 });

  if (layer->n_survivors == layer->n_neurons)
    return g_strdup (_ ("There is room for every candidate, so none dies."));
  return g_strdup_printf (_ ("Neuron %s has the highest score, and dies."),
                          gmdh_story_pair (&story, (Signal){ 0, (int) layer->n_neurons - 1 }).text);
}

/* The distance between the rows that score a candidate: all do, where they are too few to split. */
static size_t
selection_stride (const Snapshot *end)
{
  if (observation_get_number (end->now, GMDH_VALUE_CRITERION) != CRITERION_REGULARITY)
    return 1;
  return GMDH_EXERCISE_SELECT_EVERY;
}

void
gmdh_exercise_describe_selection (GString *text, const Snapshot *end)
{
  const Samples *train = end->setup->dataset->train;
  size_t stride = selection_stride (end);

  g_string_append_printf (text, "\n%s", _ ("Selection rows:"));
  for (size_t row = stride - 1; row < train->n_rows; row += stride)
    g_string_append_printf (text, "%s %zu (t = %s)", row >= stride ? ";" : "", row + 1,
                            number_rounded (samples_targets (train, row)[0], 6).text);
}

/* Puts a cell for each selection row before the score, which is the last. @stack is NULL for the header. */
static void
insert_outputs (TraceRow *row, const Snapshot *end, const PolynomialStack *stack, Signal candidate)
{
  const Samples *train = end->setup->dataset->train;
  size_t stride = selection_stride (end);

  g_array_index (row->cells, TraceCell, row->cells->len - 1).group = 1;
  for (size_t i = stride - 1; i < train->n_rows; i += stride)
    {
      /* Translators: a neuron's output on the row with this number. */
      TraceCell cell = { g_strdup_printf (_ ("y in row %zu"), i + 1), TRACE_WORKED, NAN, .group = 1 };

      if (stack != NULL)
        polynomial_stack_evaluate (stack, candidate, samples_inputs (train, i), train->stride, 1, &cell.number);
      g_array_insert_val (row->cells, row->cells->len - 1, cell);
    }
}

void
gmdh_exercise_add_outputs (Trace *trace, const Snapshot *end)
{
  g_autoptr (Experiment) replay = experiment_new_like (end, HISTORY_NONE);

  insert_outputs (trace->header, end, NULL, (Signal){ 0 });
  for (guint i = 0; i < trace->rows->len; i++)
    {
      TraceRow *row = trace->rows->pdata[i];

      experiment_seek (replay, row->position, NULL);

      g_autoptr (Snapshot) step = experiment_snapshot (replay, 0, NULL);
      g_auto (Growth) growth = growth_read (step->now, 0);
      int last = (int) growth.stack->n_layers - 1;

      insert_outputs (row, end, growth.stack,
                      (Signal){ last, (int) growth.stack->layers[last]->birth_order[growth.done - 1] });
    }
}
