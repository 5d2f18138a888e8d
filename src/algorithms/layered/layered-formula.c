/* The inputs' and the targets' scaling is multiplied into the first and the last layer. */
#include "algorithms/layered/layered-format.h"

#include <glib/gi18n.h>

static const char *
apply_activation (FormulaWriter *formula, const Layer *layer, const char *net)
{
  if (layer->activation == ACTIVATION_LINEAR)
    return net;
  if (layer->activation == ACTIVATION_BAND)
    return formula_symbol (formula, "band(%s, %s)", net, formula_number (formula, layer->theta));
  return formula_symbol (formula, "%s(%s)", activation_name (layer->activation), net);
}

/* A unit's net, in the units of @result. */
static const char *
net_sum (FormulaWriter *formula, const Layer *layer, size_t unit, const ScaledSymbol *inputs, ScaledSymbol result)
{
  g_autofree double *weights = g_new (double, layer->n_inputs);
  g_autofree const char **symbols = g_new (const char *, layer->n_inputs);
  double constant = layer->biases[unit] * result.scale + result.offset;

  for (size_t i = 0; i < layer->n_inputs; i++)
    {
      weights[i] = layer->weights[unit * layer->n_inputs + i] / inputs[i].scale * result.scale;
      symbols[i] = inputs[i].symbol;
      constant -= weights[i] * inputs[i].offset;
    }
  return formula_sum (formula, constant, weights, symbols, layer->n_inputs);
}

static void
define_result (FormulaWriter *formula, ScaledSymbol result, const char *value)
{
  formula_add_math (formula, "%s = %s", result.symbol, formula_sum (formula, result.offset, &result.scale, &value, 1));
}

static const ScaledSymbol unscaled = { NULL, 0, 1 };

static void
write_plain_layer (FormulaWriter *formula, const Layer *layer, const ScaledSymbol *inputs, const ScaledSymbol *results)
{
  for (size_t unit = 0; unit < layer->n_units; unit++)
    if (layer->activation == ACTIVATION_LINEAR)
      formula_add_math (formula, "%s = %s", results[unit].symbol,
                        net_sum (formula, layer, unit, inputs, results[unit]));
    else
      define_result (formula, results[unit],
                     apply_activation (formula, layer, net_sum (formula, layer, unit, inputs, unscaled)));
}

/* For a layer whose nets are needed by name: by softmax, or by the rule for the class. */
static void
write_layer_with_nets (FormulaWriter *formula, const Layer *layer, const ScaledSymbol *inputs, const char *const *nets,
                       const ScaledSymbol *results)
{
  g_autoptr (GString) powers = g_string_new (NULL);
  const char *total = NULL;

  for (size_t unit = 0; unit < layer->n_units; unit++)
    {
      formula_add_math (formula, "%s = %s", nets[unit], net_sum (formula, layer, unit, inputs, unscaled));
      g_string_append_printf (powers, "%sexp(%s)", unit > 0 ? " + " : "", nets[unit]);
    }
  if (layer->activation == ACTIVATION_SOFTMAX)
    total = formula_define (formula, "%s", powers->str);
  for (size_t unit = 0; unit < layer->n_units; unit++)
    define_result (formula, results[unit],
                   total != NULL ? formula_symbol (formula, "exp(%s) / %s", nets[unit], total)
                                 : apply_activation (formula, layer, nets[unit]));
}

void
layered_write_formula (const Network *network, FormulaWriter *formula)
{
  g_autofree ScaledSymbol *inputs = g_new (ScaledSymbol, network->n_inputs);
  size_t n_earlier_units = 0;

  for (size_t i = 0; i < network->n_inputs; i++)
    inputs[i] = formula_input (formula, i);

  for (size_t depth = 0; depth < network->n_layers; depth++)
    {
      const Layer *layer = &network->layers[depth];
      gboolean is_last = depth + 1 == network->n_layers, decides = is_last && network->n_classes > 0;
      g_autofree char *heading = is_last ? g_strdup (_ ("Output")) : g_strdup_printf (_ ("Layer %zu"), depth + 1);
      g_autofree const char **nets = g_new (const char *, layer->n_units);
      ScaledSymbol *results = g_new (ScaledSymbol, layer->n_units);

      for (size_t unit = 0; unit < layer->n_units; unit++)
        {
          nets[unit] = formula_symbol (formula, "n_{%zu}", ++n_earlier_units);
          results[unit] = is_last ? formula_output (formula, unit)
                                  : (ScaledSymbol){ formula_symbol (formula, "h_{%zu}", n_earlier_units), 0, 1 };
        }

      formula_add_heading (formula, heading);
      if (decides || layer->activation == ACTIVATION_SOFTMAX)
        write_layer_with_nets (formula, layer, inputs, nets, results);
      else
        write_plain_layer (formula, layer, inputs, results);
      if (decides)
        formula_add_class_rule (formula, nets, layered_network_threshold (network));
      g_free (inputs);
      inputs = results;
    }
  if (network->n_groups > 1)
    formula_add_sentence (formula, _ ("Of equal values, the one wins whose neurons have the larger sum of nets."));
}
