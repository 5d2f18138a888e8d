#include "teach/exercise/recipe.h"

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

const Recipe perceptron_recipe = {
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
  .is_close_call = has_close_net,
};
