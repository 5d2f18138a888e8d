#include "algorithms/gmdh/polynomial-format.h"

/* The coefficients, then each input's centre, low and high. */
#define ROW_WIDTH (POLYNOMIAL_TERMS + 6)

static void
append_row (GArray *table, const PolynomialNeuron *neuron)
{
  g_array_append_vals (table, neuron->coefficients, POLYNOMIAL_TERMS);
  for (const PolynomialInput *input = neuron->inputs; input < neuron->inputs + 2; input++)
    g_array_append_vals (table, (double[]){ input->centre, input->low, input->high }, 3);
}

static char *
name_signal (const PolynomialNetwork *self, size_t output, Signal signal)
{
  if (signal.layer == POLYNOMIAL_INPUTS)
    return g_strdup_printf ("x[%d]", signal.unit);
  return g_strdup_printf ("y%zu_%s", output, polynomial_stack_neuron (&self->stacks[output], signal)->name);
}

/* Writes the calls for one output, and adds their neurons to @table. */
static void
add_chain (CodeWriter *calls, GArray *table, const PolynomialNetwork *self, size_t output)
{
  const PolynomialStack *stack = &self->stacks[output];
  Signal winner = { (int) stack->n_kept - 1, 0 };
  g_autoptr (GArray) ancestry = polynomial_stack_ancestry (stack, winner);
  g_autofree char *result = name_signal (self, output, winner);

  for (guint i = 0; i < ancestry->len; i++)
    {
      Signal signal = g_array_index (ancestry, Signal, i);
      const PolynomialNeuron *neuron = polynomial_stack_neuron (stack, signal);
      g_autofree char *name = name_signal (self, output, signal);
      g_autofree char *p = name_signal (self, output, neuron->inputs[0].signal);
      g_autofree char *q = name_signal (self, output, neuron->inputs[1].signal);

      code_append (calls, "  double %s = neuron (NEURONS[%u], %s, %s);\n", "    %s = neuron(NEURONS[%u], %s, %s)\n",
                   name, table->len / ROW_WIDTH, p, q);
      append_row (table, neuron);
    }
  code_append (calls, "  y[%zu] = %s;\n", "    y[%zu] = %s\n", output, result);
}

void
polynomial_write_code (const Network *network, CodeWriter *code)
{
  g_autoptr (GArray) table = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GString) calls = g_string_new (NULL);

  for (size_t output = 0; output < network->n_outputs; output++)
    add_chain (&(CodeWriter){ code->language, calls }, table, network_as_polynomial (network), output);

  code_append (code, "/* %s */\n", "# %s\n", "A neuron's six coefficients, then each input's centre and limits.");
  code_add_matrix (code, "NEURONS", (const double *) table->data, table->len / ROW_WIDTH, ROW_WIDTH);
  code_append (code,
               "\nstatic double\nneuron (const double *c, double p, double q)\n{\n"
               "  double a = p - c[6], held_a = fmin (fmax (a, c[7]), c[8]);\n"
               "  double b = q - c[9], held_b = fmin (fmax (b, c[10]), c[11]);\n"
               "  return c[0] + c[1] * a + c[2] * b + c[3] * held_a * held_b + c[4] * held_a * held_a\n"
               "         + c[5] * held_b * held_b;\n}\n"
               "\nstatic int\nrespond (const double *x, double *y)\n{\n%s",
               "\n\ndef neuron(c, p, q):\n"
               "    a, b = p - c[6], q - c[9]\n"
               "    held_a, held_b = min(max(a, c[7]), c[8]), min(max(b, c[10]), c[11])\n"
               "    return (c[0] + c[1] * a + c[2] * b + c[3] * held_a * held_b + c[4] * held_a * held_a\n"
               "            + c[5] * held_b * held_b)\n"
               "\n\ndef respond(x):\n"
               "    y = [0.0] * N_OUTPUTS\n%s",
               calls->str);
  code_end_with_class (code, network, "y", 0);
}
