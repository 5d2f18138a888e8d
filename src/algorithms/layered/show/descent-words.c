#include "algorithms/layered/show/descent-words.h"

#include <math.h>

gboolean
descent_uses_cross_entropy (const Neuron *neuron)
{
  return settings_is (neuron->snapshot->setup->settings, "loss", "cross-entropy");
}

static void
write_cross_entropy (const Neuron *neuron, Quantity loss)
{
  int last = (int) neuron->network->n_layers - 1;
  size_t output = observed_largest (neuron->now, VALUE_TARGETS, 0);
  double value = observed (neuron->now, VALUE_OUTPUTS, last, output);
  gboolean is_on = observed (neuron->now, VALUE_TARGETS, 0, output) > 0;

  if (neuron->network->n_outputs > 1 && neuron->network->layers[last].activation != ACTIVATION_SOFTMAX)
    formula_add_equation (neuron->formula, loss, NULL, "−Σ (t · ln(y) + (1 − t) · ln(1 − y))");
  else
    formula_add_equation (neuron->formula, loss, arithmetic_new (is_on ? "−ln(#)" : "−ln(1 − #)", value),
                          is_on ? "−ln(%s)" : "−ln(1 − %s)", symbol_for_unit (neuron->network, last, output).text);
}

void
descent_write_loss (const Neuron *neuron)
{
  size_t count = neuron->network->n_outputs;
  Quantity loss = { QUANTITY_LOSS, .name = { "E" }, observation_get_number (neuron->now, VALUE_LOSS) };
  Arithmetic *numbers = NULL;

  if (snapshot_is_midway (neuron->snapshot))
    return;
  if (descent_uses_cross_entropy (neuron))
    {
      write_cross_entropy (neuron, loss);
      return;
    }
  if (count <= MOST_WRITTEN_OUTPUTS)
    {
      numbers = arithmetic_new (count > 1 ? "(" : "");
      for (size_t output = 0; output < count; output++)
        arithmetic_append (numbers, output == 0 ? "(# − #)²" : " + (# − #)²",
                           observed (neuron->now, VALUE_TARGETS, 0, output),
                           observed (neuron->now, VALUE_OUTPUTS, neuron->network->n_layers - 1, output));
      arithmetic_append (numbers, count > 1 ? ") / 2" : " / 2");
    }
  formula_add_equation (neuron->formula, loss, numbers, count > 1 ? "Σ (t − y)² / 2" : "(t − y)² / 2");
}

double
descent_row_loss (const Snapshot *snapshot, const double *outputs, const double *targets)
{
  const Network *network = snapshot->now->network;
  gboolean is_squared = !settings_is (snapshot->setup->settings, "loss", "cross-entropy");
  double loss = 0;

  for (size_t i = 0; i < network->n_outputs; i++)
    if (is_squared)
      loss += pow (targets[i] - outputs[i], 2) / 2;
    else if (targets[i] > 0 || network->layers[network->n_layers - 1].activation != ACTIVATION_SOFTMAX)
      loss -= log (fmax (targets[i] > 0 ? outputs[i] : 1 - outputs[i], G_MINDOUBLE));
  return loss;
}

/* Its place in a value that has a row for each unit, with the bias last. */
static size_t
weight_index (const Neuron *neuron, int input)
{
  size_t n_inputs = neuron->network->layers[neuron->layer].n_inputs;

  return neuron->unit * (n_inputs + 1) + (input == EDIT_BIAS ? n_inputs : (size_t) input);
}

static void
append_gradient (const Neuron *neuron, int input, GString *symbols, Arithmetic *numbers)
{
  gboolean is_mean = settings_get_number (neuron->snapshot->setup->settings, "batch", 1) > 1;
  g_autoptr (GString) product = g_string_new (neuron_symbol (neuron, "δ").text);

  if (input != EDIT_BIAS)
    g_string_append_printf (product, " · %s", symbol_for_unit (neuron->network, neuron->layer - 1, input).text);
  /* Translators: the mean over a batch, as in "mean(δ · x₁)". */
  g_string_append_printf (symbols, is_mean ? _ ("mean(%s)") : "%s", product->str);

  if (is_mean)
    arithmetic_append (
        numbers, "#",
        observed (neuron->snapshot->before, VALUE_GRADIENTS, neuron->layer, weight_index (neuron, input)));
  else
    arithmetic_append (numbers, input == EDIT_BIAS ? "#" : "# · #", neuron_value (neuron, VALUE_DELTAS),
                       observed_input (neuron->now, neuron->layer, input));
}

void
descent_write_update (const Neuron *neuron)
{
  const Settings *settings = neuron->snapshot->setup->settings;
  const Observation *before = neuron->snapshot->before;
  int input = neuron_choose_input (neuron);
  Symbol weight = symbol_for_weight (neuron->network, neuron->layer, neuron->unit, input);
  gboolean is_l1 = settings_is (settings, "decay", "l1");
  gboolean decays = input != EDIT_BIAS && (is_l1 || settings_is (settings, "decay", "l2"));
  double momentum = settings_get_number (settings, "momentum", 0);
  g_autoptr (GString) symbols = g_string_new (NULL);
  Arithmetic *numbers;

  if (input == EDIT_BIAS && settings_is (settings, "freeze-bias", "on"))
    {
      neuron_write_no_update (neuron);
      formula_set_title (neuron->formula, _ ("The bias %s is frozen"), weight.text);
      return;
    }

  numbers = arithmetic_new ("");
  g_string_printf (symbols, decays ? "%s · (" : "%s · ", neuron_append_rate (neuron, numbers));
  arithmetic_append (numbers, decays ? "(" : "");
  append_gradient (neuron, input, symbols, numbers);
  if (decays)
    {
      g_string_append_printf (symbols, is_l1 ? " − λ · sign(%s))" : " − λ · %s)", weight.text);
      arithmetic_append (numbers, is_l1 ? " − # · sign(#))" : " − # · #)",
                         settings_get_number (settings, "decay-rate", 0), neuron_old_weight (neuron, input));
    }
  if (momentum > 0)
    {
      g_string_append (symbols, " + μ · ");
      /* Translators: the change that the update before made, as in "last Δw₁". */
      g_string_append_printf (symbols, _ ("last Δ%s"), weight.text);
      arithmetic_append (numbers, " + # · #", momentum,
                         observed (before, VALUE_CHANGES, neuron->layer, weight_index (neuron, input)));
    }
  formula_set_title (neuron->formula, _ ("Weight %s moves down the slope of the error"), weight.text);
  neuron_write_change (neuron, input, numbers, symbols->str);
  neuron_write_rate (neuron);
}

char *
descent_describe_stop (const Snapshot *snapshot)
{
  const Cursor *cursor = snapshot_cursor (snapshot);

  if (cursor->stop == STOP_CONVERGED)
    return g_strdup_printf (_ ("After epoch %lu every output is close to its target."), (unsigned long) cursor->epochs);
  if (cursor->stop == STOP_NO_GAIN && observation_get_number (snapshot->now, VALUE_STAGE) == STAGE_SETTLING)
    return g_strdup_printf (_ ("The error on the validation rows stopped falling, so training went back to epoch "
                               "%lu and settled from there."),
                            (unsigned long) cursor->best_epoch);
  return layered_describe_stop (snapshot);
}
