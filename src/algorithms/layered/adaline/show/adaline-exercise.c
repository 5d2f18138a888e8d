#include "teach/exercise/recipe.h"

/* AND, OR or one of their kin: one row differs from the other three. */
static void
invent_separable_gate (Rows *rows, Random *random)
{
  guint one_row = 1U << random_below (random, 4);

  invent_gate (rows, random, random_below (random, 2) ? one_row : ~one_row, -1);
}

const Recipe adaline_recipe = {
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
};
