#include "teach/exercise/recipe.h"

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

const Recipe backprop_recipe = {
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
};
