#include "algorithms/layered/backprop/show/backprop-explainer.h"

#include "algorithms/layered/backprop/backprop.h"

#include <math.h>

#define MOST_WRITTEN_OUTPUTS 3

static const Settings *
settings_of (const Neuron *neuron)
{
  return neuron->snapshot->setup->settings;
}

static gboolean
uses_cross_entropy (const Neuron *neuron)
{
  return settings_is (settings_of (neuron), "loss", "cross-entropy");
}

static const char *
describe_loop (const Snapshot *snapshot)
{
  if (settings_is (snapshot->setup->settings, "stop", "never"))
    return _ ("Repeat up to the epoch limit:");
  return snapshot->setup->dataset->train->is_small ? _ ("Repeat until every output is close:")
                                                   : _ ("Repeat while the error falls:");
}

static void
write_code (Explanation *out, const Snapshot *snapshot)
{
  const Cursor *cursor = snapshot_cursor (snapshot);
  gboolean has_batches = settings_get_number (snapshot->setup->settings, "batch", 1) > 1;

  explanation_add_code (out, 0, cursor->phase == PHASE_NONE, _ ("Set the first weights"));
  explanation_add_code (out, 0, FALSE, describe_loop (snapshot));
  explanation_add_code (out, 1, FALSE, has_batches ? _ ("For each batch of samples:") : _ ("For each sample:"));
  explanation_add_code (out, 2, cursor->phase == BACKPROP_FORWARD, _ ("Send the signal forward"));
  explanation_add_code (out, 2, cursor->phase == BACKPROP_BACKWARD, _ ("Send the error back"));
  explanation_add_code (out, 2, cursor->phase == BACKPROP_UPDATE, _ ("Update the weights"));
  layered_add_closing_code (out, snapshot);
}

static void
write_cross_entropy (const Neuron *neuron, Quantity loss)
{
  int last = (int) neuron->network->n_layers - 1;
  size_t output = observed_largest (neuron->now, VALUE_TARGETS, 0);
  double value = observed (neuron->now, VALUE_OUTPUTS, last, output);
  gboolean is_on = observed (neuron->now, VALUE_TARGETS, 0, output) > 0;

  if (neuron->network->base.n_outputs > 1 && neuron->network->layers[last].activation != ACTIVATION_SOFTMAX)
    formula_add_equation (neuron->formula, loss, NULL, "−Σ (t · ln(y) + (1 − t) · ln(1 − y))");
  else
    formula_add_equation (neuron->formula, loss, arithmetic_new (is_on ? "−ln(#)" : "−ln(1 − #)", value),
                          is_on ? "−ln(%s)" : "−ln(1 − %s)", symbol_for_unit (neuron->network, last, output).text);
}

void
backprop_write_loss (const Neuron *neuron)
{
  size_t count = neuron->network->base.n_outputs;
  Quantity loss = { QUANTITY_LOSS, .name = { "E" }, observation_get_number (neuron->now, VALUE_LOSS) };
  Arithmetic *numbers = NULL;

  if (uses_cross_entropy (neuron))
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
backprop_row_loss (const Snapshot *snapshot, const double *outputs, const double *targets)
{
  const LayeredNetwork *network = network_as_layered (snapshot->now->network);
  gboolean is_squared = !settings_is (snapshot->setup->settings, "loss", "cross-entropy");
  double loss = 0;

  for (size_t i = 0; i < network->base.n_outputs; i++)
    if (is_squared)
      loss += pow (targets[i] - outputs[i], 2) / 2;
    else if (targets[i] > 0 || network->layers[network->n_layers - 1].activation != ACTIVATION_SOFTMAX)
      loss -= log (fmax (targets[i] > 0 ? outputs[i] : 1 - outputs[i], G_MINDOUBLE));
  return loss;
}

/* Appends f′(net) and the dot after it, written with the neuron's own output where the textbooks do. */
static void
append_derivative (const Neuron *neuron, GString *symbols, Arithmetic *numbers)
{
  static const struct
  {
    const char *symbols, *pattern;
  } slopes[N_ACTIVATIONS] = {
    [ACTIVATION_LOGISTIC] = { "%s · (1 − %s) · ", "# · (1 − #) · " },
    [ACTIVATION_BIPOLAR] = { "(1 − %s²) / 2 · ", "(1 − #²) / 2 · " },
    [ACTIVATION_TANH] = { "(1 − %s²) · ", "(1 − #²) · " },
  };
  Activation activation = neuron->network->layers[neuron->layer].activation;
  double output = neuron_value (neuron, VALUE_OUTPUTS), slope = neuron_value (neuron, VALUE_DERIVATIVES);
  Symbol name = neuron_name (neuron);

  if (activation == ACTIVATION_LINEAR || (neuron_is_output (neuron) && uses_cross_entropy (neuron)))
    return;
  if (slopes[activation].symbols != NULL)
    {
      g_string_append_printf (symbols, slopes[activation].symbols, name.text, name.text);
      arithmetic_append (numbers, slopes[activation].pattern, output, output);
    }
  else
    {
      g_string_append_printf (symbols, "f′(%s) · ", neuron_symbol (neuron, "net").text);
      arithmetic_append (numbers, "# · ", slope);
    }
}

static void
append_returning_errors (const Neuron *neuron, GString *symbols, Arithmetic *numbers)
{
  int next = neuron->layer + 1;
  size_t count;
  const double *deltas = observation_get (neuron->now, VALUE_DELTAS, next, &count);
  g_autofree double *weights = g_new (double, count);

  for (size_t unit = 0; unit < count; unit++)
    {
      weights[unit] = layered_weight (neuron->network, next, unit, neuron->unit);
      if (unit == 0 || unit == count - 1)
        g_string_append_printf (symbols, "%s%s · %s",
                                count == 1   ? ""
                                : unit == 0  ? "("
                                : count == 2 ? " + "
                                             : " + … + ",
                                symbol_of_unit ("δ", neuron->network, next, unit).text,
                                symbol_for_weight (neuron->network, next, unit, neuron->unit).text);
    }
  g_string_append (symbols, count > 1 ? ")" : "");
  arithmetic_append (numbers, count > 1 ? "(" : "");
  arithmetic_append_products (numbers, deltas, weights, count);
  arithmetic_append (numbers, count > 1 ? ")" : "");
}

static void
write_delta (const Neuron *neuron)
{
  g_autoptr (GString) symbols = g_string_new (NULL);
  Arithmetic *numbers = arithmetic_new ("");

  append_derivative (neuron, symbols, numbers);
  if (neuron_is_output (neuron))
    {
      gboolean is_alone = symbols->len == 0;

      g_string_append_printf (symbols, is_alone ? "%s − %s" : "(%s − %s)",
                              symbol_for_target (&neuron->network->base, neuron->unit).text, neuron_name (neuron).text);
      arithmetic_append (numbers, is_alone ? "# − #" : "(# − #)", neuron_output_value (neuron, VALUE_TARGETS),
                         neuron_value (neuron, VALUE_OUTPUTS));
    }
  else
    append_returning_errors (neuron, symbols, numbers);
  formula_add_equation (neuron->formula, neuron_quantity (neuron, QUANTITY_DELTA, neuron_value (neuron, VALUE_DELTAS)),
                        numbers, "%s", symbols->str);
  formula_last_line (neuron->formula)->builds_on_results = !neuron_is_output (neuron);
}

static void
write_backward (const Neuron *neuron, gboolean was_selected)
{
  formula_set_title (neuron->formula,
                     neuron_is_output (neuron) ? _ ("The error starts back from neuron %s")
                                               : _ ("Neuron %s takes its share of the error"),
                     neuron_name (neuron).text);
  write_delta (neuron);
  if (!was_selected && neuron->layer > 0)
    {
      Neuron hidden =
          neuron_beside (neuron, neuron->layer - 1, observed_largest (neuron->now, VALUE_DELTAS, neuron->layer - 1));

      write_delta (&hidden);
    }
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
  gboolean is_mean = settings_get_number (settings_of (neuron), "batch", 1) > 1;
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
backprop_write_update (const Neuron *neuron)
{
  const Settings *settings = settings_of (neuron);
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

static void
write_step (Explanation *out, const Snapshot *snapshot)
{
  const LayeredNetwork *network = network_as_layered (snapshot->now->network);
  gboolean was_selected = layered_has_selection (network, out->subject);
  int phase = snapshot_cursor (snapshot)->phase;
  unsigned long batch;
  Neuron neuron;

  if (layered_write_interlude (out, snapshot))
    return;
  neuron =
      neuron_choose (out, snapshot, (int) network->n_layers - 1, observed_largest (snapshot->now, VALUE_ERRORS, 0));
  batch = (unsigned long) fmax (1, observation_get_number (snapshot->now, VALUE_BATCH_SIZE));

  if (phase == BACKPROP_FORWARD)
    neuron_write_response (&neuron);
  else if (phase == BACKPROP_BACKWARD)
    write_backward (&neuron, was_selected);
  else
    backprop_write_update (&neuron);

  if (phase == BACKPROP_FORWARD && neuron_is_output (&neuron))
    backprop_write_loss (&neuron);
  if (batch > 1 && phase != BACKPROP_UPDATE)
    formula_add_remark (
        out->formula,
        ngettext ("This is the last of the batch’s %lu sample.", "This is the last of the batch’s %lu samples.", batch),
        batch);
}

char *
backprop_describe_stop (const Snapshot *snapshot)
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

static gboolean
write_trace (TraceRow *row, const Snapshot *snapshot, Selection selection)
{
  return layered_write_trace (row, snapshot, selection, "δ");
}

const Explainer backprop_explainer = {
  .write_code = write_code,
  .write_step = write_step,
  .write_probe = layered_write_probe,
  .withhold = layered_withhold,
  .row_loss = backprop_row_loss,
  .adviser = &layered_adviser,
  .describe_stop = backprop_describe_stop,
  .write_trace = write_trace,
};
