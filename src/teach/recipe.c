#include "recipe.h"

#include "gmdh-exercise.h"
#include "tracing.h"

#define SETTINGS(...) ((const char *const[]){ __VA_ARGS__, NULL })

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

/* Two of three inputs explain nearly all of the target. */
static void
invent_law (Rows *rows, Random *random)
{
  size_t a = random_below (random, 3), b = (a + 1) % 3;
  double slope = whole_between (random, 1, 3), product = random_below (random, 2) ? 1 : -1;

  *rows = (Rows){ MAX_EXERCISE_ROWS, 3, .is_regression = TRUE };
  for (size_t row = 0; row < rows->n_rows; row++)
    {
      double *x = rows->inputs[row];

      for (size_t input = 0; input < rows->n_inputs; input++)
        x[input] = whole_between (random, -2, 2);
      rows->targets[row] = slope * x[a] + product * x[a] * x[b] + whole_between (random, -1, 1);
    }
}

static void
invent_patterns (Rows *rows, Random *random, size_t n_patterns, size_t n_cells, double low)
{
  static const char *const names[] = { "A", "B", "C" };

  *rows = (Rows){ n_patterns, n_cells };
  for (size_t row = 0; row < n_patterns; row++)
    {
      for (size_t cell = 0; cell < n_cells; cell++)
        rows->inputs[row][cell] = random_below (random, 2) ? 1 : low;
      rows->labels[row] = names[row];
    }
}

static void
invent_two_patterns (Rows *rows, Random *random)
{
  invent_patterns (rows, random, 2, 5, -1);
}

static void
invent_three_patterns (Rows *rows, Random *random)
{
  invent_patterns (rows, random, 3, 6, -1);
}

static void
invent_references (Rows *rows, Random *random)
{
  invent_patterns (rows, random, 3, 6, 0);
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

static const Recipe recipes[] = {
  {
      "perceptron",
      N_ ("Take the samples in order, and fill in a row for each. Then draw the samples and the last dividing line."),
      N_ ("net = b + Σ wᵢ · xᵢ\ny = 1 if net > θ, −1 if net < −θ, else 0\n"
          "If y ≠ t: Δwᵢ = α · t · xᵢ and Δb = α · t"),
      SETTINGS ("rate", "1", "theta", "0.5", "epochs", "2"),
      invent_separable,
      .max_rows = 8,
      .max_inputs = 3,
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
      SETTINGS ("rate", "0.1", "epochs", "1"),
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
          "If y ≠ t, take just enough Adalines that disagree with t to turn the vote, those with net nearest 0 first\n"
          "For these: Δwᵢ = α · (t − net) · xᵢ and Δb = α · (t − net)"),
      SETTINGS ("rule", "mri", "vote", "or", "hidden", "2", "rate", "0.5", "epochs", "1"),
      invent_bipolar_xor,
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
      N_ ("net = b + Σ wᵢ · xᵢ; a neuron gives 1 / (1 + exp(−net))\nAt the output: δ = y · (1 − y) · (t − y)\n"
          "At a hidden neuron: δⱼ = hⱼ · (1 − hⱼ) · δ · vⱼ\nEvery weight changes by α · δ · its input"),
      SETTINGS ("hidden", "2", "activation", "logistic", "output", "logistic", "rate", "0.5", "epochs", "1"),
      invent_two_samples,
      .max_rows = 4,
      .max_inputs = 3,
      .max_classes = 2,
      .n_trace_rows = 2,
      .weight_step = 0.1,
      .weight_steps = 9,
  },
  {
      "gmdh",
      N_ ("The candidates of the first layer are already fitted. Score each on the selection rows, and cross out "
          "those that die."),
      N_ ("A neuron with inputs a and b gives y = c₀ + c₁ · a + c₂ · b + c₃ · a · b + c₄ · a² + c₅ · b²\n"
          "Its score E is the mean of (t − y)² on the selection rows\n"
          "The two lowest scores survive"),
      SETTINGS ("criterion", "regularity", "select-every", G_STRINGIFY (GMDH_EXERCISE_SELECT_EVERY), "survivors", "2",
                "layers", "1", "ridge", "0", "hold", "off"),
      invent_law,
      .max_rows = MAX_EXERCISE_ROWS,
      .max_inputs = 3,
      .max_classes = 2,
      .n_trace_rows = 3,
      .pictured_phase = "populate",
      .describe_givens = gmdh_exercise_describe_selection,
      .add_columns = gmdh_exercise_add_outputs,
  },
  {
      "hopfield",
      N_ ("Write down the weights that store the patterns. Then start from the cue and update one unit at a time. "
          "Where does the network end?"),
      N_ ("wᵢⱼ = Σ sᵢ · sⱼ over the patterns as ±1, and wᵢᵢ = 0\nnetᵢ = Σ wᵢⱼ · yⱼ and E = −Σ yᵢ · netᵢ / 2\n"
          "The unit becomes 1 if net > 0 and −1 if net < 0; else it stays"),
      SETTINGS ("cue-noise", "0.2"),
      invent_two_patterns,
      .max_rows = 2,
      .max_inputs = 6,
      .max_classes = 2,
      .n_trace_rows = 12,
      .is_clear = lowers_the_energy,
      .describe_givens = describe_cue,
  },
  {
      "hamming",
      N_ ("Count the cells in which the cue matches each pattern. Then run MAXNET until one score is left."),
      N_ ("A pattern’s first score is its number of matching cells\n"
          "In each round, a score loses ε times the sum of the others, and stops at 0"),
      SETTINGS ("cue-noise", "0.2", "epsilon", "0.25"),
      invent_three_patterns,
      .max_rows = 3,
      .max_inputs = 6,
      .max_classes = 3,
      .n_trace_rows = 12,
      .is_clear = recalls_a_pattern,
      .describe_givens = describe_cue,
  },
  {
      "tracing",
      N_ ("Trace the patterns into the network one by one. Then present the cue. Which output wins?"),
      N_ ("Reuse each neuron whose inputs are all on and not yet covered\n"
          "Give the remaining inputs to free neurons, three at most to each\n"
          "A neuron sums its inputs, and the largest output wins"),
      SETTINGS ("cue-noise", "0.2"),
      invent_references,
      .max_rows = 3,
      .max_inputs = 6,
      .max_classes = 3,
      .n_trace_rows = 14,
      .is_clear = shows_reuse,
      .describe_givens = describe_cue,
  },
};

const Recipe *
recipe_find (const char *learner)
{
  for (size_t i = 0; i < G_N_ELEMENTS (recipes); i++)
    if (g_str_equal (recipes[i].learner, learner))
      return &recipes[i];
  return NULL;
}
