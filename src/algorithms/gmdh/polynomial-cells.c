#include "algorithms/gmdh/polynomial-format.h"

/* @columns has the column of each of @ancestry's neurons so far. */
static size_t
find_column (const CellWriter *cells, const GArray *ancestry, const size_t *columns, Signal signal)
{
  for (guint i = 0; i < ancestry->len; i++)
    if (signal_equal (g_array_index (ancestry, Signal, i), signal))
      return columns[i];
  return cells->inputs + signal.unit;
}

/* Sets the input's formula once it is centred, and once it is also held within its limits. */
static void
express_input (CellWriter *cells, const PolynomialNeuron *neuron, size_t side, size_t column, char **centred,
               char **held)
{
  const PolynomialInput *input = &neuron->inputs[side];
  size_t row = cells_add_constants (cells, g_strdup_printf ("%s: centre, limits %zu", neuron->name, side + 1),
                                    (double[]){ input->centre, input->low, input->high }, 3, NULL);

  *centred = g_strdup_printf ("(%s-%s)", cells_own (column, 1).text, cells_constant (row, 0, 1).text);
  *held = g_strdup_printf (isfinite (input->low) ? "MEDIAN(%s,%s)" : "%s", *centred, cells_constant (row, 1, 2).text);
}

static size_t
add_neuron (CellWriter *cells, const PolynomialNeuron *neuron, size_t p, size_t q)
{
  size_t row = cells_add_constants (cells, g_strdup (neuron->name), neuron->coefficients, POLYNOMIAL_TERMS, NULL);
  g_autofree char *a = NULL, *b = NULL, *held_a = NULL, *held_b = NULL;
  CellRange c[POLYNOMIAL_TERMS];

  for (size_t i = 0; i < POLYNOMIAL_TERMS; i++)
    c[i] = cells_constant (row, i, 1);
  express_input (cells, neuron, 0, p, &a, &held_a);
  express_input (cells, neuron, 1, q, &b, &held_b);
  return cells_add_column (cells, g_strdup (neuron->name), "%s+%s*%s+%s*%s+%s*%s*%s+%s*%s^2+%s*%s^2", c[0].text,
                           c[1].text, a, c[2].text, b, c[3].text, held_a, held_b, c[4].text, held_a, c[5].text, held_b);
}

/* Returns the column of the stack's output. */
static size_t
add_stack (CellWriter *cells, const PolynomialStack *stack)
{
  Signal winner = { (int) stack->n_kept - 1, 0 };
  g_autoptr (GArray) ancestry = polynomial_stack_ancestry (stack, winner);
  g_autofree size_t *columns = g_new0 (size_t, ancestry->len);

  for (guint i = 0; i < ancestry->len; i++)
    {
      const PolynomialNeuron *neuron = polynomial_stack_neuron (stack, g_array_index (ancestry, Signal, i));

      columns[i] = add_neuron (cells, neuron, find_column (cells, ancestry, columns, neuron->inputs[0].signal),
                               find_column (cells, ancestry, columns, neuron->inputs[1].signal));
    }
  return find_column (cells, ancestry, columns, winner);
}

void
polynomial_write_cells (const Network *network, CellWriter *cells)
{
  for (size_t i = 0; i < network->n_outputs; i++)
    cells->outputs[i] = g_strdup (cells_own (add_stack (cells, &network_as_polynomial (network)->stacks[i]), 1).text);

  size_t outputs = cells_next_column (cells);
  for (size_t i = 0; i < network->n_outputs; i++)
    cells_add_column (cells, g_strdup_printf ("output %zu", i + 1), "%s", cells->outputs[i]);
  cells_choose_class (cells, network, outputs, 0);
}
