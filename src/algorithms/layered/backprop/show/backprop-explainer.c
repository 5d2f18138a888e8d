#include "algorithms/layered/backprop/backprop.h"
#include "algorithms/layered/show/descent-words.h"

#include <math.h>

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

  if (activation == ACTIVATION_LINEAR || (neuron_is_output (neuron) && descent_uses_cross_entropy (neuron)))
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
      weights[unit] = network_weight (neuron->network, next, unit, neuron->unit);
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
                              symbol_for_target (neuron->network, neuron->unit).text, neuron_name (neuron).text);
      arithmetic_append (numbers, is_alone ? "# − #" : "(# − #)", neuron_output_value (neuron, VALUE_TARGETS),
                         neuron_value (neuron, VALUE_OUTPUTS));
    }
  else
    append_returning_errors (neuron, symbols, numbers);
  formula_add_equation (neuron->formula, neuron_quantity (neuron, QUANTITY_DELTA, neuron_value (neuron, VALUE_DELTAS)),
                        numbers, "%s", symbols->str);
  formula_last_line (neuron->formula)->builds_on_results =
      !neuron_is_output (neuron) && neuron->snapshot->turn.number == 0;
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

static void
write_step (Explanation *out, const Snapshot *snapshot)
{
  const Network *network = snapshot->now->network;
  gboolean was_selected = network_has_selection (network, out->subject);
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
    descent_write_update (&neuron);

  if (phase == BACKPROP_FORWARD && neuron_is_output (&neuron))
    descent_write_loss (&neuron);
  if (batch > 1 && phase != BACKPROP_UPDATE)
    formula_add_remark (
        out->formula,
        ngettext ("This is the last of the batch’s %lu sample.", "This is the last of the batch’s %lu samples.", batch),
        batch);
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
  .row_loss = descent_row_loss,
  .adviser = &layered_adviser,
  .describe_stop = descent_describe_stop,
  .write_trace = write_trace,
};
