#include "algorithms/layered/perceptron/perceptron.h"
#include "algorithms/layered/show/layered-words.h"

static gboolean
is_binary (const Snapshot *snapshot)
{
  return settings_is (snapshot->setup->settings, "rule", "binary");
}

static void
write_binary_update (const Neuron *neuron, double target)
{
  g_autofree char *error =
      g_strdup_printf ("(%s − %s)", symbol_for_target (neuron->network, neuron->unit).text, neuron_name (neuron).text);

  neuron_write_update (neuron, &(UpdateRule){ error, "(# − #)", { target, neuron_value (neuron, VALUE_OUTPUTS) } });
}

static void
write_code (Explanation *out, const Snapshot *snapshot)
{
  const Cursor *cursor = snapshot_cursor (snapshot);

  explanation_add_code (out, 0, cursor->phase == PHASE_NONE, _ ("Set the first weights"));
  explanation_add_code (out, 0, FALSE, _ ("Repeat until an epoch has no mistake:"));
  explanation_add_code (out, 1, FALSE, _ ("For each sample:"));
  explanation_add_code (out, 2, cursor->phase == PERCEPTRON_RESPOND,
                        is_binary (snapshot) ? _ ("y = 1 if net ≥ 0, else 0") : _ ("Compare net with θ to get y"));
  explanation_add_code (out, 2, cursor->phase == PERCEPTRON_UPDATE,
                        is_binary (snapshot) ? _ ("With δ = t − y, add α · δ · x to the weights")
                                             : _ ("If y ≠ t, add α · t · x to the weights"));
  layered_add_closing_code (out, snapshot);
}

static void
write_step (Explanation *out, const Snapshot *snapshot)
{
  Neuron neuron;
  double target;

  if (layered_write_interlude (out, snapshot))
    return;
  neuron = neuron_choose (out, snapshot, 0, observed_largest (snapshot->now, VALUE_ERRORS, 0));
  target = neuron_output_value (&neuron, VALUE_TARGETS);

  if (snapshot_cursor (snapshot)->phase == PERCEPTRON_RESPOND)
    {
      neuron_write_response (&neuron);
      neuron_write_verdict (&neuron);
    }
  else if (neuron_value (&neuron, VALUE_CHOSEN) != 0 && is_binary (snapshot))
    write_binary_update (&neuron, target);
  else if (neuron_value (&neuron, VALUE_CHOSEN) != 0)
    neuron_write_update (&neuron,
                         &(UpdateRule){ symbol_for_target (neuron.network, neuron.unit).text, "#", { target } });
  else
    {
      neuron_write_no_update (&neuron);
      neuron_write_verdict (&neuron);
    }
}

static char *
describe_stop (const Snapshot *snapshot)
{
  const Cursor *cursor = snapshot_cursor (snapshot);
  gboolean is_alone = snapshot->now->network->n_outputs == 1;

  if (cursor->stop == STOP_CONVERGED)
    {

      return layered_describe_faultless_epoch (snapshot);
    }
  if (cursor->stop == STOP_CYCLE)
    return g_strdup (is_alone ? _ ("The weights came back to earlier values and would cycle for ever: no line "
                                   "separates the classes.")
                              : _ ("The weights came back to earlier values and would cycle for ever: no line "
                                   "separates one of the classes from the rest."));
  return layered_describe_stop (snapshot);
}

static gboolean
write_trace (TraceRow *row, const Snapshot *snapshot, Selection selection)
{
  return layered_write_trace (row, snapshot, selection, NULL);
}

const Explainer perceptron_explainer = {
  .write_code = write_code,
  .write_step = write_step,
  .write_probe = layered_write_probe,
  .withhold = layered_withhold,
  .adviser = &layered_adviser,
  .describe_stop = describe_stop,
  .write_trace = write_trace,
};
