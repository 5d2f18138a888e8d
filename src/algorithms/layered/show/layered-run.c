/* What is said of a layered network outside a sample: the start, the steps between epochs, a tried input, the end. */
#include "algorithms/layered/show/layered-words.h"
#include "algorithms/layered/weighted-learners.h"

#include <math.h>

void
neuron_write_weights (const Neuron *self)
{
  g_autofree char *list = symbols_list_weights (self->network, self->layer, self->unit);

  formula_add_values (self->formula, list);
}

static void
write_start (const Neuron *neuron)
{
  formula_set_title (neuron->formula, _ ("The first weights of neuron %s"), neuron_name (neuron).text);
  neuron_write_weights (neuron);
  formula_add_remark (neuron->formula, _ ("The learning rate is α = %s."),
                      symbol_for_number (observation_get_number (neuron->now, VALUE_RATE), 4).text);
  formula_add_remark (neuron->formula, _ ("Click any neuron or wire to follow its arithmetic here."));
}

static void
write_settle (const Neuron *neuron)
{
  formula_set_title (neuron->formula, _ ("Settling with smaller steps"));
  formula_add_remark (neuron->formula,
                      ngettext ("The validation rows join the others for %d more epoch.",
                                "The validation rows join the others for %d more epochs.", SETTLING_EPOCHS),
                      SETTLING_EPOCHS);
  neuron_write_rate (neuron);
}

static void
write_restart (const Neuron *neuron)
{
  unsigned long patience = (unsigned long) observation_get_number (neuron->now, VALUE_PATIENCE);

  formula_set_title (neuron->formula, _ ("Starting again from new random weights"));
  formula_add_remark (neuron->formula,
                      ngettext ("The accuracy has not improved for %lu epoch.",
                                "The accuracy has not improved for %lu epochs.", patience),
                      patience);
  neuron_write_weights (neuron);
}

static void
write_keep_best (const Neuron *neuron)
{
  formula_set_title (neuron->formula, _ ("Keeping the best epoch"));
  formula_add_remark (neuron->formula, _ ("The weights go back to those of epoch %lu, which scored best."),
                      (unsigned long) neuron->now->cursor.best_epoch);
  neuron_write_weights (neuron);
}

gboolean
layered_write_interlude (Explanation *out, const Snapshot *snapshot)
{
  void (*write) (const Neuron *) = snapshot_cursor (snapshot)->phase == PHASE_NONE ? write_start
                                   : snapshot_phase_is (snapshot, "keep-best")     ? write_keep_best
                                   : snapshot_phase_is (snapshot, "restart")       ? write_restart
                                   : snapshot_phase_is (snapshot, "settle")        ? write_settle
                                                                                   : NULL;
  Neuron neuron;

  if (write == NULL)
    return FALSE;
  neuron = neuron_choose (out, snapshot, 0, 0);
  write (&neuron);
  return TRUE;
}

static void
write_value_in_units (const Neuron *output)
{
  const Pipeline *pipeline = output->snapshot->setup->dataset->pipeline;
  const PipelineTarget *target = &pipeline->targets[output->unit];
  double value = neuron_value (output, VALUE_OUTPUTS);
  const char *own_name = pipeline_output_name (pipeline, output->unit);
  const char *name = g_str_equal (own_name, neuron_name (output).text) ? _ ("answer") : own_name;
  Arithmetic *numbers = NULL;

  if (target->scale != 1 || target->offset != 0)
    numbers = arithmetic_new ("# · # + #", value, target->scale, target->offset);
  /* Translators: undoes the scaling of an output; %s is its symbol. */
  formula_add_equation (output->formula,
                        (Quantity){ QUANTITY_ANSWER, 0, output->unit, 0, symbol_plain (name),
                                    pipeline_output_to_units (pipeline, output->unit, value) },
                        numbers, numbers != NULL ? _ ("%s · spread + mean") : "%s", neuron_name (output).text);
}

static int
classify_probe (const Observation *probe)
{
  const Network *network = probe->network;
  g_autoptr (Samples) row = samples_new (1, network->n_inputs, network->n_outputs, network->n_classes);
  int class_index;

  memcpy (row->inputs, observation_get (probe, VALUE_INPUTS, 0, NULL), network->n_inputs * sizeof (double));
  network_respond (network, row->inputs, 1, row->targets, &class_index);
  return class_index;
}

void
layered_write_probe (Explanation *out, const Snapshot *snapshot)
{
  const Network *network = snapshot->now->network;
  int last = (int) network->n_layers - 1;
  int class_index = network->n_classes > 0 ? classify_probe (snapshot->now) : 0;
  Neuron neuron = neuron_choose (out, snapshot, last, network->n_outputs > 1 ? MAX (class_index, 0) : 0);

  neuron_write_response (&neuron);
  if (network->n_classes > 0 && class_index >= 0)
    formula_add_remark (out->formula, _ ("The network answers “%s”."),
                        snapshot->setup->dataset->pipeline->classes[class_index]);
  else if (network->n_classes == 0 && neuron_is_output (&neuron))
    write_value_in_units (&neuron);
}

char *
layered_describe_stop (const Snapshot *snapshot)
{
  const Cursor *cursor = snapshot_cursor (snapshot);
  unsigned long best = cursor->best_epoch, epochs = cursor->epochs;

  if (cursor->stop == STOP_NO_GAIN && best > 0)
    return g_strdup_printf (_ ("Learning brought no more gain after epoch %lu, so its weights were kept."), best);
  if (cursor->stop == STOP_LIMIT && snapshot_phase_is (snapshot, "keep-best"))
    return g_strdup_printf (ngettext ("Training reached its limit of %lu epoch, and kept the weights of epoch %lu.",
                                      "Training reached its limit of %lu epochs, and kept the weights of epoch %lu.",
                                      epochs),
                            epochs, best);
  return NULL;
}

char *
layered_describe_faultless_epoch (const Snapshot *snapshot)
{
  return g_strdup_printf (_ ("Epoch %lu passed without a mistake: every training row is classified correctly."),
                          (unsigned long) snapshot_cursor (snapshot)->epochs);
}

void
layered_add_closing_code (Explanation *out, const Snapshot *snapshot)
{
  if (snapshot_phase_is (snapshot, "restart"))
    explanation_add_code (out, 1, TRUE, _ ("If stuck, start again"));
  else if (snapshot_phase_is (snapshot, "settle"))
    explanation_add_code (out, 0, TRUE, _ ("Settle at a smaller rate"));
  else if (snapshot_phase_is (snapshot, "keep-best"))
    explanation_add_code (out, 0, TRUE, _ ("Keep the best epoch"));
}
