/* A GMDH exercise. It adds to the trace the selection rows, and each candidate's output on them. */
#include "algorithms/gmdh/show/gmdh-words.h"
#include "experiment/experiment.h"
#include "teach/exercise/posing.h"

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

static const Slip slip_no_constant = { "no-constant", N_ ("The constant c₀ is missing."),
                                       N_ ("The polynomial starts from c₀, as a neuron’s sum does from its bias.") };
static const Slip slip_negative_square = { "negative-square", N_ ("A square was taken as negative."),
                                           N_ ("The square of a negative number is positive.") };
static const Slip slip_swapped_inputs = { "swapped-inputs", N_ ("The two inputs have changed places."),
                                          N_ ("c₁ and c₄ belong to the first input, c₂ and c₅ to the second.") };
static const Slip slip_fitting_rows = { "fitting-rows", N_ ("That goes by the error on the fitting rows."),
                                        N_ ("A candidate is judged on the selection rows, which it has not seen.") };
static const Slip slip_no_mean = { "no-mean", N_ ("That is the sum, not the mean."),
                                   N_ ("Divide by the number of selection rows.") };
static const Slip slip_no_square = { "no-square", N_ ("The errors were not squared."),
                                     N_ ("Square each row’s error before you take the mean.") };
static const Slip slip_best_dies = { "best-dies", N_ ("That is the best candidate."),
                                     N_ ("A score is an error, so the lower it is the better.") };

/* The table has the candidates above, and below them the selection rows: inputs, target, then each one's output. */
#define N_CANDIDATES 3
#define N_INPUTS 3
#define N_SELECTING (MAX_EXERCISE_ROWS / SELECT_EVERY)
#define FIRST_SELECTING (N_CANDIDATES + 3)
#define FIRST_OUTPUT (N_INPUTS + 2)

typedef struct
{
  Problem *problem;
  GmdhStory story;
  int cells[N_SELECTING][N_INPUTS + 1];
  int fit_errors[N_CANDIDATES], scores[N_CANDIDATES];
  const char *names[N_CANDIDATES];
} Scoring;

static int
give (Problem *problem, Symbol name, double value, size_t row, size_t column)
{
  return pose_in_table (problem, pose_given (problem, (Quantity){ .name = name, value }), row, column);
}

static void
give_rows (Scoring *self, const Samples *train)
{
  for (size_t column = 0; column <= N_INPUTS; column++)
    {
      Symbol name = column < N_INPUTS ? symbol_indexed ("x", column + 1) : symbol_plain ("t");

      pose_heading (self->problem, name.text, FIRST_SELECTING - 1, column + 1);
      for (size_t i = 0, row = SELECT_EVERY - 1; i < N_SELECTING; i++, row += SELECT_EVERY)
        self->cells[i][column] =
            give (self->problem, column < N_INPUTS ? name : symbol_indexed ("t", row + 1),
                  column < N_INPUTS ? samples_inputs (train, row)[column] : samples_targets (train, row)[0],
                  FIRST_SELECTING + i, column + 1);
    }
  for (size_t i = 0; i < N_SELECTING; i++)
    pose_heading (self->problem, pose_printf (self->problem, _ ("Row %zu"), (i + 1) * SELECT_EVERY),
                  FIRST_SELECTING + i, 0);
  pose_heading (self->problem, _ ("score"), FIRST_SELECTING + N_SELECTING, FIRST_OUTPUT - 1);
}

static const char *
write_polynomial (Problem *problem, const int *c, int a, int b)
{
  return pose_printf (problem, "{%d} + {%d} · {%d} + {%d} · {%d} + {%d} · {%d} · {%d} + {%d} · {%d}² + {%d} · {%d}²",
                      c[0], c[1], a, c[2], b, c[3], a, b, c[4], a, c[5], b);
}

static int
ask_output (const Scoring *self, Signal candidate, const int *c, size_t selecting)
{
  Problem *problem = self->problem;
  const Samples *train = self->story.snapshot->setup->dataset->train;
  const PolynomialNeuron *neuron = polynomial_stack_neuron (self->story.growth.stack, candidate);
  const char *name = self->names[neuron->pair];
  size_t row = (selecting + 1) * SELECT_EVERY;
  int a = self->cells[selecting][neuron->inputs[0].signal.unit],
      b = self->cells[selecting][neuron->inputs[1].signal.unit];
  Term question = { { QUANTITY_OUTPUT, 0, (int) neuron->pair, 0, symbol_indexed ("y", row) },
                    .id = pose_printf (problem, "%s.y%zu", name, row),
                    .group = pose_printf (problem, _ ("Candidate %s"), name),
                    .formula = write_polynomial (problem, c, a, b),
                    .hint = _ ("Put this row’s two inputs into the candidate’s polynomial.") };

  polynomial_stack_evaluate (self->story.growth.stack, candidate, samples_inputs (train, row - 1), train->stride, 1,
                             &question.quantity.value);

  int term = pose_question (problem, &question);
  pose_swap (problem, &slip_no_constant, c[0], "0");
  pose_slip (problem, &slip_swapped_inputs, write_polynomial (problem, c, b, a));
  pose_slip (problem, &slip_negative_square,
             pose_printf (problem, "%s − 2 · ({%d} · {%d}² · ({%d} < 0) + {%d} · {%d}² · ({%d} < 0))", question.formula,
                          c[4], a, a, c[5], b, b));
  return pose_in_table (problem, term, FIRST_SELECTING + selecting, FIRST_OUTPUT + neuron->pair);
}

static void
ask_score (Scoring *self, Signal candidate)
{
  Problem *problem = self->problem;
  PolynomialNeuron neuron = gmdh_story_neuron (&self->story, candidate);
  size_t place = neuron.pair;
  const char *name = pose_printf (problem, "%s%s", symbol_indexed ("x", neuron.inputs[0].signal.unit + 1).text,
                                  symbol_indexed ("x", neuron.inputs[1].signal.unit + 1).text);
  const char *squares = NULL, *sizes = NULL;
  double k[POLYNOMIAL_TERMS];
  int c[POLYNOMIAL_TERMS];

  self->names[place] = name;
  pose_heading (problem, name, place + 1, 0);
  pose_heading (problem, name, FIRST_SELECTING - 1, FIRST_OUTPUT + place);
  polynomial_neuron_expand (&neuron, k);
  for (size_t i = 0; i < POLYNOMIAL_TERMS; i++)
    c[i] = give (problem, symbol_indexed ("c", i), k[i], place + 1, i + 1);
  self->fit_errors[place] =
      give (problem, symbol_plain (_ ("fitting error")), neuron.fit_error, place + 1, POLYNOMIAL_TERMS + 1);
  for (size_t i = 0; i < N_SELECTING; i++)
    {
      int y = ask_output (self, candidate, c, i), t = self->cells[i][N_INPUTS];

      squares = pose_join (problem, squares, " + ", "({%d} − {%d})²", t, y);
      sizes = pose_join (problem, sizes, " + ", "abs({%d} − {%d})", t, y);
    }
  self->scores[place] =
      pose_question (problem, &(Term){ { QUANTITY_SCORE, 0, (int) place, 0, symbol_plain (_ ("score")), neuron.score },
                                       .id = pose_printf (problem, "%s.score", name),
                                       .group = pose_printf (problem, _ ("Candidate %s"), name),
                                       .formula = pose_printf (problem, "(%s) / %d", squares, N_SELECTING),
                                       .hint = _ ("Square the error in each selection row, and take the mean.") });
  pose_in_table (problem, self->scores[place], FIRST_SELECTING + N_SELECTING, FIRST_OUTPUT + place);
  pose_slip (problem, &slip_fitting_rows, pose_printf (problem, "{%d}", self->fit_errors[place]));
  pose_slip (problem, &slip_no_mean, squares);
  pose_slip (problem, &slip_no_square, pose_printf (problem, "(%s) / %d", sizes, N_SELECTING));
}

static void
pose (Problem *problem, const Snapshot *end)
{
  const PolynomialLayer *layer = ranked_candidates (end);
  Scoring self = { problem };

  if (layer->n_neurons != N_CANDIDATES || selection_stride (end) != SELECT_EVERY)
    return;
  self.story = gmdh_story_read (end, (Selection){ 0 });
  pose_step (problem, _ ("Selection"),
             _ ("Score each fitted candidate on the selection rows, and find the one that dies."));
  for (size_t i = 0; i < POLYNOMIAL_TERMS; i++)
    pose_heading (problem, symbol_indexed ("c", i).text, 0, i + 1);
  pose_heading (problem, _ ("fitting error"), 0, POLYNOMIAL_TERMS + 1);
  give_rows (&self, end->setup->dataset->train);

  /* In the order of their birth, as that of their rank is the answer. */
  for (guint32 pair = 0; pair < N_CANDIDATES; pair++)
    for (int rank = 0; rank < N_CANDIDATES; rank++)
      if (layer->neurons[rank].pair == pair)
        ask_score (&self, (Signal){ 0, rank });
  pose_question (problem, &(Term){ { QUANTITY_CHOICE, .value = 1 << layer->neurons[N_CANDIDATES - 1].pair },
                                   .id = "dies",
                                   .title = _ ("Who dies?"),
                                   .group = _ ("Selection"),
                                   .formula = pose_extreme (problem, self.scores, N_CANDIDATES, ">"),
                                   .rule = _ ("Two candidates survive. Which one dies?"),
                                   .hint = _ ("The two lowest scores survive."),
                                   .n_options = N_CANDIDATES,
                                   .options = self.names });
  pose_slip (problem, &slip_best_dies, pose_extreme (problem, self.scores, N_CANDIDATES, "<"));
  pose_slip (problem, &slip_fitting_rows, pose_extreme (problem, self.fit_errors, N_CANDIDATES, ">"));
  gmdh_story_clear (&self.story);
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
  pose,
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
