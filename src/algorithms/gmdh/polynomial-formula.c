/* GMDH's chain of polynomials. Every neuron estimates the target, so every neuron is written in the target's units. */
#include "algorithms/gmdh/polynomial-format.h"

#include <glib/gi18n.h>

typedef struct
{
  FormulaWriter *formula;
  const PolynomialStack *stack;
  ScaledSymbol output;
  const char *suffix; /* tells apart the neurons of several outputs */
} Chain;

static ScaledSymbol
signal_quantity (const Chain *self, Signal signal)
{
  if (signal.layer == POLYNOMIAL_INPUTS)
    return formula_input (self->formula, signal.unit);

  const char *name = polynomial_stack_neuron (self->stack, signal)->name;
  return (ScaledSymbol){ formula_symbol (self->formula, "%s%s", name, self->suffix), self->output.offset,
                         self->output.scale };
}

static Units
units_of (ScaledSymbol quantity)
{
  return (Units){ quantity.offset, quantity.scale };
}

static const char *
define_held (FormulaWriter *formula, const char *symbol, const PolynomialInput *input)
{
  return formula_define (formula, "clamp(%s, %s, %s)", formula_difference (formula, symbol, input->centre),
                         formula_number (formula, input->low), formula_number (formula, input->high));
}

static void
write_neuron (const Chain *self, Signal signal)
{
  FormulaWriter *formula = self->formula;
  PolynomialNeuron neuron = *polynomial_stack_neuron (self->stack, signal);
  ScaledSymbol p = signal_quantity (self, neuron.inputs[0].signal), q = signal_quantity (self, neuron.inputs[1].signal);
  const char *a = p.symbol, *b = q.symbol;
  double k[POLYNOMIAL_TERMS];

  neuron = polynomial_neuron_in_units (&neuron, units_of (p), units_of (q), units_of (self->output));
  if (polynomial_neuron_is_held (&neuron))
    {
      a = define_held (formula, p.symbol, &neuron.inputs[0]);
      b = define_held (formula, q.symbol, &neuron.inputs[1]);
      memcpy (k, neuron.coefficients, sizeof k);
      k[0] -= k[1] * neuron.inputs[0].centre + k[2] * neuron.inputs[1].centre;
    }
  else
    polynomial_neuron_expand (&neuron, k);

  const char *terms[] = { p.symbol, q.symbol, formula_symbol (formula, "%s * %s", a, b),
                          formula_symbol (formula, "%s^2", a), formula_symbol (formula, "%s^2", b) };
  formula_add_math (formula, "%s = %s", signal_quantity (self, signal).symbol,
                    formula_sum (formula, k[0], k + 1, terms, G_N_ELEMENTS (terms)));
}

void
polynomial_write_formula (const Network *network, FormulaWriter *formula)
{
  g_autofree const char **outputs = g_new (const char *, network->n_outputs);

  for (size_t output = 0; output < network->n_outputs; output++)
    {
      Chain chain = { formula, &network_as_polynomial (network)->stacks[output], formula_output (formula, output),
                      network->n_outputs > 1 ? formula_symbol (formula, "_{%zu}", output + 1) : "" };
      Signal winner = { (int) chain.stack->n_kept - 1, 0 };
      g_autoptr (GArray) ancestry = polynomial_stack_ancestry (chain.stack, winner);
      g_autofree char *heading =
          g_strdup_printf (_ ("Polynomials for %s"), pipeline_output_name (formula_pipeline (formula), output));

      formula_add_heading (formula, heading);
      for (guint i = 0; i < ancestry->len; i++)
        write_neuron (&chain, g_array_index (ancestry, Signal, i));
      outputs[output] = chain.output.symbol;
      formula_add_math (formula, "%s = %s", outputs[output], signal_quantity (&chain, winner).symbol);
    }
  if (network->n_classes > 0)
    formula_add_class_rule (formula, outputs, 0);
}
