/* A GMDH exercise. It adds to the trace the selection rows, and each candidate's output on them. */
#include "algorithms/gmdh/show/gmdh-words.h"
#include "experiment/experiment.h"
#include "teach/exercise/recipe.h"

/* The candidates of the only layer, the best first. */
#define SELECT_EVERY 4

static const PolynomialLayer *
ranked_candidates (const Snapshot *end)
{
  return network_as_polynomial (end->now->network)->stacks[0].layers[0];
}

static gboolean
has_clear_loser (const Snapshot *end)
{
  const PolynomialLayer *layer = ranked_candidates (end);

  return layer->n_neurons == 3 && layer->neurons[2].score > 1.05 * layer->neurons[1].score + 0.01;
}

static char *
describe_loser (const Snapshot *end)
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
  return SELECT_EVERY;
}

static void
describe_selection (GString *text, const Snapshot *end)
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

static void
add_outputs (Trace *trace, const Snapshot *end)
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

static double
whole_between (Random *random, int low, int high)
{
  return low + (int) random_below (random, high - low + 1);
}

/* The fitting rows are a Latin square, in which each pair of inputs takes all nine values of a 3 × 3 grid. Least
 * squares then gives every candidate coefficients that are multiples of ¼. */
static void
invent_law (Rows *rows, Random *random)
{
  guint32 cells[] = { 0, 1, 2, 3, 4, 5, 6, 7, 8 }, slopes[] = { 1, 2, 3 }, shift = random_below (random, 3);
  size_t squared = random_below (random, 3), n_fitting = 0;
  double constant = whole_between (random, -2, 2), sign = random_below (random, 2) ? 1 : -1;

  *rows = (Rows){ MAX_EXERCISE_ROWS, 3, .is_regression = TRUE };
  random_shuffle (random, cells, G_N_ELEMENTS (cells));
  random_shuffle (random, slopes, G_N_ELEMENTS (slopes));
  for (size_t row = 0; row < rows->n_rows; row++)
    {
      gboolean selects = (row + 1) % SELECT_EVERY == 0;
      guint32 cell = selects ? random_below (random, 9) : cells[n_fitting++];
      guint32 levels[] = { cell / 3, cell % 3, (cell / 3 + cell + shift + selects) % 3 };
      double *x = rows->inputs[row];

      rows->targets[row] = constant + (selects ? whole_between (random, -1, 1) : 0);
      for (size_t input = 0; input < G_N_ELEMENTS (levels); input++)
        {
          x[input] = (double) levels[input] - 1;
          rows->targets[row] += (input == 1 ? sign : 1) * slopes[input] * x[input];
        }
      rows->targets[row] += 3 * sign * x[squared] * x[squared];
    }
}

const Recipe gmdh_recipe = {
  N_ ("The candidates of the first layer are already fitted. Score each on the selection rows, and cross out "
      "the one that dies."),
  N_ ("A neuron with inputs a and b gives y = c₀ + c₁ · a + c₂ · b + c₃ · a · b + c₄ · a² + c₅ · b²\n"
      "Its score is the mean of (t − y)² on the selection rows\n"
      "The two lowest scores survive"),
  WORDS ("criterion", "regularity", "select-every", G_STRINGIFY (SELECT_EVERY), "survivors", "2", "layers", "1",
         "ridge", "0", "hold", "off"),
  invent_law,
  .max_rows = MAX_EXERCISE_ROWS,
  .max_inputs = 3,
  .max_classes = 2,
  .n_trace_rows = 3,
  .needs_most = TRUE,
  .pictured_phase = "populate",
  .is_clear = has_clear_loser,
  .describe_answer = describe_loser,
  .describe_givens = describe_selection,
  .add_columns = add_outputs,
};
