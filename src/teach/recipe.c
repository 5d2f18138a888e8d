#include "teach/recipe.h"

#include "algorithms/gmdh/show/gmdh-exercise.h"
#include "algorithms/memory/tracing/tracing.h"
#include "explain/explanation.h"

#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

static double
whole_between (Random *random, int low, int high)
{
  return low + (int) random_below (random, high - low + 1);
}

/* Four different points of a small grid, on either side of a line. */
static void
invent_separable (Rows *rows, Random *random)
{
  guint32 cells[25];
  double normal[] = { random_normal (random), random_normal (random) }, bias = random_uniform (random, -0.5, 0.5);

  *rows = (Rows){ 4, 2 };
  for (guint32 i = 0; i < G_N_ELEMENTS (cells); i++)
    cells[i] = i;
  random_shuffle (random, cells, G_N_ELEMENTS (cells));
  for (size_t row = 0; row < rows->n_rows; row++)
    {
      int x = (int) cells[row] % 5 - 2, y = (int) cells[row] / 5 - 2;

      rows->inputs[row][0] = x;
      rows->inputs[row][1] = y;
      rows->targets[row] = bias + normal[0] * x + normal[1] * y > 0 ? 1 : -1;
    }
}

/* The gate whose outputs are the bits of @truth, with its rows in any order. */
static void
invent_gate (Rows *rows, Random *random, guint truth, double low)
{
  guint32 order[] = { 0, 1, 2, 3 };

  *rows = (Rows){ 4, 2 };
  random_shuffle (random, order, G_N_ELEMENTS (order));
  for (size_t row = 0; row < rows->n_rows; row++)
    {
      rows->inputs[row][0] = order[row] & 2 ? 1 : low;
      rows->inputs[row][1] = order[row] & 1 ? 1 : low;
      rows->targets[row] = truth >> order[row] & 1 ? 1 : low;
    }
}

/* AND, OR or one of their kin: one row differs from the other three. */
static void
invent_separable_gate (Rows *rows, Random *random)
{
  guint one_row = 1U << random_below (random, 4);

  invent_gate (rows, random, random_below (random, 2) ? one_row : ~one_row, -1);
}

static void
invent_bipolar_xor (Rows *rows, Random *random)
{
  invent_gate (rows, random, random_below (random, 2) ? 6 : 9, -1);
}

/* No input is 0, so that every weight has something to learn. */
static void
invent_two_samples (Rows *rows, Random *random)
{
  static const double values[] = { -1, -0.5, 0.5, 1 };
  guint32 first_target = random_below (random, 2);

  *rows = (Rows){ 2, 2 };
  for (size_t row = 0; row < rows->n_rows; row++)
    {
      for (size_t input = 0; input < rows->n_inputs; input++)
        rows->inputs[row][input] = values[random_below (random, G_N_ELEMENTS (values))];
      rows->targets[row] = (double) ((first_target + row) % 2);
    }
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
      gboolean selects = (row + 1) % GMDH_EXERCISE_SELECT_EVERY == 0;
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

static void
invent_patterns (Rows *rows, Random *random, size_t n_patterns, size_t n_cells)
{
  static const char *const names[] = { "A", "B", "C" };

  *rows = (Rows){ n_patterns, n_cells };
  for (size_t row = 0; row < n_patterns; row++)
    {
      for (size_t cell = 0; cell < n_cells; cell++)
        rows->inputs[row][cell] = random_below (random, 2);
      rows->labels[row] = names[row];
    }
}

static void
invent_two_patterns (Rows *rows, Random *random)
{
  invent_patterns (rows, random, 2, 5);
}

static void
invent_three_patterns (Rows *rows, Random *random)
{
  invent_patterns (rows, random, 3, 6);
}

static gboolean
recalls_a_pattern (const Snapshot *end)
{
  return memory_moment (end->now).answer >= 0;
}

static gboolean
lowers_the_energy (const Snapshot *end)
{
  MemoryMoment moment = memory_moment (end->now);

  return recalls_a_pattern (end) && moment.recall->energy < moment.history[0];
}

/* Every reference has at least two neurons, and the last one reuses some. */
static gboolean
shows_reuse (const Snapshot *end)
{
  const Routes *routes = traced_routes (memory_moment (end->now).network);

  for (size_t i = 0; i < routes->n_routes; i++)
    if (routes->routes[i].n_neurons < 2)
      return FALSE;
  return recalls_a_pattern (end) && routes->routes[routes->n_routes - 1].n_reused > 0;
}

static void
describe_cue (GString *text, const Snapshot *end)
{
  MemoryMoment moment = memory_moment (end->now);
  const char *off = moment.network->scores_count_active ? "0" : "−1";

  g_string_append_printf (text, "\n%s", _ ("Cue:"));
  for (size_t cell = 0; cell < moment.network->base.n_inputs; cell++)
    g_string_append_printf (text, "  %s", moment.cue[cell] > 0 ? "1" : off);
}

static char *
describe_recall (const Snapshot *end)
{
  return explain_stop (end, NULL);
}

static const Recipe recipes[] = {
  {
      "perceptron",
      N_ ("Take the samples in order, and fill in a row for each. Then draw the samples and the last dividing line."),
      N_ ("net = b + Σ wᵢ · xᵢ\ny = 1 if net > θ, −1 if net < −θ, else 0\n"
          "If y ≠ t: Δwᵢ = α · t · xᵢ and Δb = α · t"),
      WORDS ("rate", "1", "theta", "0.5", "epochs", "2"),
      invent_separable,
      .network_options = WORDS ("theta"),
      .max_rows = 4,
      .max_inputs = 2,
      .max_classes = 2,
      .n_trace_rows = 8,
      .weight_step = 1,
      .weight_steps = 2,
  },
  {
      "adaline",
      N_ ("Take the samples in order, and fill in a row for each. Round to four decimals. Which sample changed the "
          "weights most, and why?"),
      N_ ("y = b + Σ wᵢ · xᵢ\ne = t − y\nΔwᵢ = α · e · xᵢ and Δb = α · e"),
      WORDS ("rate", "0.1", "epochs", "1"),
      invent_separable_gate,
      .max_rows = 8,
      .max_inputs = 3,
      .max_classes = 2,
      .n_trace_rows = 8,
      .weight_step = 0.1,
      .weight_steps = 5,
      .limits_rate = TRUE,
  },
  {
      "madaline",
      N_ ("Take the samples in order, and fill in a row for each. Round to four decimals. After each mistake, ring "
          "the Adalines that learn."),
      N_ ("net = b + Σ wᵢ · xᵢ; a neuron says 1 if net ≥ 0, else −1\n"
          "The output y takes the Adalines’ answers h through the weights v, which never change\n"
          "If y ≠ t, take just enough Adalines that disagree with t to turn the vote, those with net nearest 0 first\n"
          "For these: Δwᵢ = α · (t − net) · xᵢ and Δb = α · (t − net)"),
      WORDS ("rule", "mri", "vote", "or", "hidden", "2", "rate", "0.5", "epochs", "1"),
      invent_bipolar_xor,
      .network_options = WORDS ("rule", "hidden", "vote"),
      .free_options = WORDS ("hidden", "vote"),
      .max_rows = 4,
      .max_inputs = 3,
      .max_classes = 2,
      .n_trace_rows = 4,
      .weight_step = 0.1,
      .weight_steps = 5,
  },
  {
      "madaline",
      N_ ("Take the samples in order, and fill in a row for each. Round to four decimals. After each mistake, ring "
          "the Adalines that learn."),
      N_ ("net = b + Σ wᵢ · xᵢ; a neuron says 1 if net ≥ 0, else −1\n"
          "The output y takes h₁ and h₂ through the weights v\n"
          "If y ≠ t, try flipping the answer h of the Adaline whose net is nearest 0\n"
          "If that mends y, only this Adaline learns: Δb = α · (−h − net) / (1 + Σ xᵢ²) and Δwᵢ = Δb · xᵢ\n"
          "If not, only the output learns: Δb = α · (t − net) / 3 and Δvⱼ = Δb · hⱼ"),
      WORDS ("rule", "mrii", "hidden", "2", "rate", "0.5", "epochs", "1"),
      invent_bipolar_xor,
      .network_options = WORDS ("rule", "hidden", "vote"),
      .max_rows = 4,
      .max_inputs = 3,
      .max_classes = 2,
      .n_trace_rows = 4,
      .weight_step = 0.1,
      .weight_steps = 5,
  },
  {
      "backprop",
      N_ ("For each sample, send the signal forward, send the error back, and only then update the weights. Round to "
          "four decimals."),
      N_ ("net = b + Σ wᵢ · xᵢ; a neuron gives 1 / (1 + exp(−net))\n"
          "The output y takes h₁ and h₂ through the weights v\nAt the output: δ = y · (1 − y) · (t − y)\n"
          "At a hidden neuron: δⱼ = hⱼ · (1 − hⱼ) · δ · vⱼ\nEvery weight changes by α · δ · its input, and a bias by α "
          "· δ"),
      WORDS ("hidden", "2", "activation", "logistic", "output", "logistic", "rate", "0.5", "epochs", "1"),
      invent_two_samples,
      .network_options = WORDS ("hidden", "activation", "output"),
      .takes_any_option = TRUE,
      .max_rows = 2,
      .max_inputs = 2,
      .max_classes = 2,
      .n_trace_rows = 2,
      .weight_step = 0.1,
      .weight_steps = 9,
  },
  {
      "gmdh",
      N_ ("The candidates of the first layer are already fitted. Score each on the selection rows, and cross out "
          "the one that dies."),
      N_ ("A neuron with inputs a and b gives y = c₀ + c₁ · a + c₂ · b + c₃ · a · b + c₄ · a² + c₅ · b²\n"
          "Its score is the mean of (t − y)² on the selection rows\n"
          "The two lowest scores survive"),
      WORDS ("criterion", "regularity", "select-every", G_STRINGIFY (GMDH_EXERCISE_SELECT_EVERY), "survivors", "2",
             "layers", "1", "ridge", "0", "hold", "off"),
      invent_law,
      .max_rows = MAX_EXERCISE_ROWS,
      .max_inputs = 3,
      .max_classes = 2,
      .n_trace_rows = 3,
      .needs_most = TRUE,
      .pictured_phase = "populate",
      .is_clear = gmdh_exercise_has_clear_loser,
      .describe_answer = gmdh_exercise_describe_loser,
      .describe_givens = gmdh_exercise_describe_selection,
      .add_columns = gmdh_exercise_add_outputs,
  },
  {
      "hopfield",
      N_ ("Write down the weights that store the patterns. Then start from the cue and update one unit at a time. "
          "Where does the network end?"),
      N_ ("wᵢⱼ = Σ xᵢ · xⱼ over the patterns, and wᵢᵢ = 0\nnetᵢ = Σ wᵢⱼ · yⱼ and E = −Σ yᵢ · netᵢ / 2\n"
          "yᵢ becomes 1 if netᵢ > 0 and −1 if netᵢ < 0; else it stays"),
      WORDS ("cue-noise", "0.2"),
      invent_two_patterns,
      .max_rows = 2,
      .max_inputs = 6,
      .max_classes = 2,
      .n_trace_rows = 12,
      .has_cells = TRUE,
      .cell_off = -1,
      .is_clear = lowers_the_energy,
      .describe_answer = describe_recall,
      .describe_givens = describe_cue,
  },
  {
      "hamming",
      N_ ("Count the cells in which the cue matches each pattern. Then run MAXNET until one score is left. Round to "
          "four decimals."),
      N_ ("In round 0, a pattern’s score a is its number of matching cells\n"
          "In each round, all scores at once lose ε times the sum of the others, but stop at 0"),
      WORDS ("cue-noise", "0.2", "epsilon", "0.25"),
      invent_three_patterns,
      .max_rows = 3,
      .max_inputs = 6,
      .max_classes = 3,
      .n_trace_rows = 12,
      .has_cells = TRUE,
      .cell_off = -1,
      .is_clear = recalls_a_pattern,
      .describe_answer = describe_recall,
      .describe_givens = describe_cue,
  },
  {
      "tracing",
      N_ ("Trace the patterns into the network one by one. Then present the cue. Which output wins?"),
      N_ ("Strike out the inputs that are 0 in the pattern\n"
          "From h₁ on, reuse each neuron whose inputs are all 1 and not yet covered\n"
          "Give the remaining inputs, in order, to free neurons, three at most to each\n"
          "The pattern’s output y is the sum of these neurons, and the largest output wins"),
      WORDS ("cue-noise", "0.2"),
      invent_three_patterns,
      .max_rows = 3,
      .max_inputs = 6,
      .max_classes = 3,
      .n_trace_rows = 14,
      .has_cells = TRUE,
      .is_clear = shows_reuse,
      .describe_answer = describe_recall,
      .describe_givens = describe_cue,
  },
};

gboolean
recipe_sets (const Recipe *self, const char *name, const char *value)
{
  for (const char *const *pair = self->settings; *pair != NULL; pair += 2)
    if (g_str_equal (pair[0], name))
      return g_strcmp0 (pair[1], value) == 0;
  return FALSE;
}

const Recipe *
recipe_find (const char *learner, const Settings *options)
{
  const Recipe *found = NULL;

  for (const Recipe *recipe = recipes; recipe < recipes + G_N_ELEMENTS (recipes); recipe++)
    if (g_str_equal (recipe->learner, learner)
        && (found == NULL || recipe_sets (recipe, "rule", settings_get (options, "rule"))))
      found = recipe;
  return found;
}
