/* What a step of a layered network works out, and how it looks before the class has answered. */
#include "algorithms/layered/show/layered-words.h"
#include "explain/question.h"

#include <math.h>

Quantity
layered_quantity (const Network *network, QuantityKind kind, int layer, int unit, int input, double value)
{
  static const char *const letters[] = { [QUANTITY_NET] = "net", [QUANTITY_ERROR] = "e", [QUANTITY_DELTA] = "δ" };
  Quantity self = { kind, layer, unit, input, .value = value };
  Symbol weight = symbol_for_weight (network, layer, unit, input);

  if (kind == QUANTITY_OUTPUT)
    self.name = symbol_for_unit (network, layer, unit);
  else if (kind <= QUANTITY_DELTA)
    self.name = symbol_of_unit (letters[kind], network, layer, unit);
  else if (kind == QUANTITY_CHANGE)
    g_snprintf (self.name.text, sizeof self.name.text, "Δ%.60s", weight.text);
  else
    self.name = kind == QUANTITY_NEW_WEIGHT ? symbol_after_step (weight) : weight;
  return self;
}

gboolean
layered_step_computed (const Snapshot *snapshot, const char *name, size_t layer)
{
  const Observation *now = snapshot->now, *before = snapshot->before;

  if (observation_get (now, name, layer, NULL) == NULL
      || (snapshot->turn.number > 0 && (size_t) snapshot->turn.layer != layer))
    return FALSE;
  if (snapshot->is_probe || before == NULL)
    return now->flow
           == (g_str_equal (name, VALUE_OUTPUTS) || g_str_equal (name, VALUE_NETS) ? FLOW_FORWARD : FLOW_BACKWARD);
  return (before->cursor.boundaries & GRAIN_SAMPLE) != 0 || observation_get (before, name, layer, NULL) == NULL
         || (now->flow == FLOW_BACKWARD && g_str_equal (name, VALUE_CHOSEN));
}

/* In a turn, the class has seen what the neurons before computed. */
static void
withhold_units (Snapshot *question, const char *name, size_t index)
{
  size_t count;
  double *numbers = (double *) observation_get (question->now, name, index, &count);

  for (size_t unit = (size_t) question->turn.unit; unit < count; unit++)
    numbers[unit] = NAN;
}

void
layered_withhold (Snapshot *question)
{
  Observation *now = question->now;
  size_t n_layers = now->network->n_layers;

  for (size_t layer = 0; layer < n_layers; layer++)
    {
      if (now->flow == FLOW_FORWARD && layered_step_computed (question, VALUE_NETS, layer))
        {
          withhold_units (question, VALUE_NETS, layer);
          withhold_units (question, VALUE_OUTPUTS, layer);
          withhold_units (question, VALUE_VOTES, 0);
          if (now->network->layers[layer].activation == ACTIVATION_SOFTMAX)
            question_replace (now, VALUE_OUTPUTS, layer, NAN);
        }
      if (layered_step_computed (question, VALUE_DELTAS, layer))
        withhold_units (question, VALUE_DELTAS, layer);
      if (layered_step_computed (question, VALUE_CHOSEN, layer))
        question_replace (now, VALUE_CHOSEN, layer, 0);
    }
  question_replace (now, VALUE_TRIAL_FLIPS, 0, 0);
  if (now->flow != FLOW_UPDATE || question->before == NULL)
    return;
  shared_unref (now->network);
  shared_unref (question->result);
  now->network = shared_ref (question->before->network);
  question->result = shared_ref (now->network);
}
