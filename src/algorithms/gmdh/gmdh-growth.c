#include "algorithms/gmdh/gmdh.h"

Growth
growth_read (const Observation *observation, int output)
{
  const Cursor *cursor = &observation->cursor;
  const PolynomialNetwork *network = network_as_polynomial (observation->network);
  size_t index = (size_t) CLAMP (output, 0, (int) network->base.n_outputs - 1);
  const double *stops = observation_get (observation, GMDH_VALUE_STOPS, 0, NULL);
  Growth self = {
    .stack = &network->stacks[index],
    .phase = stops != NULL ? cursor->phase : GMDH_PRUNE,
    .done = cursor->sample,
    .is_model = stops == NULL,
  };

  if (stops != NULL)
    {
      self.stop = (StopReason) stops[index];
      self.criterion = (Criterion) observation_get_number (observation, GMDH_VALUE_CRITERION);
      self.reuses_inputs = observation_get_number (observation, GMDH_VALUE_REUSES_INPUTS) != 0;
    }
  if (self.stop != STOP_NONE)
    self.phase = MAX (self.phase, GMDH_DECIDE);
  self.ends_phase = self.phase >= GMDH_DECIDE || cursor->sample == cursor->n_samples;
  if (self.phase >= GMDH_CROWN && self.stack->n_kept > 0)
    self.ancestry = polynomial_stack_ancestry (self.stack, (Signal){ (int) self.stack->n_kept - 1, 0 });
  return self;
}

void
growth_clear (Growth *self)
{
  g_clear_pointer (&self->ancestry, g_array_unref);
}

static Fate
final_fate (const Growth *self, Signal neuron)
{
  for (guint i = 0; i < self->ancestry->len; i++)
    if (signal_equal (g_array_index (self->ancestry, Signal, i), neuron))
      return i + 1 == self->ancestry->len ? FATE_WINNER : FATE_ANCESTOR;
  return self->phase == GMDH_PRUNE ? FATE_PRUNED : FATE_UNUSED;
}

Fate
growth_fate (const Growth *self, Signal neuron)
{
  const PolynomialLayer *layer = self->stack->layers[neuron.layer];
  size_t rank = (size_t) neuron.unit;
  gboolean survives = rank < layer->n_survivors;

  if ((size_t) neuron.layer + 1 == self->stack->n_layers && self->phase < GMDH_DECIDE)
    {
      static const Fate before[] = { FATE_UNBORN, FATE_BORN, FATE_FITTED, FATE_SCORED };

      if (self->phase <= GMDH_SCORE)
        return before[self->phase
                      + (layer->neurons[rank].pair <= layer->neurons[layer->birth_order[self->done - 1]].pair)];
      if (self->phase == GMDH_SELECT)
        return rank >= self->done ? FATE_SCORED : survives ? FATE_SURVIVES : FATE_DIES;
      if (survives)
        return rank < self->done ? FATE_FROZEN : FATE_SURVIVES;
    }
  if (!survives)
    return FATE_DEAD;
  if ((size_t) neuron.layer >= self->stack->n_kept)
    return FATE_DROPPED;
  return self->ancestry != NULL ? final_fate (self, neuron) : FATE_FROZEN;
}

Signal
growth_current (const Growth *self)
{
  int last = (int) self->stack->n_layers - 1;

  if (self->phase >= GMDH_CROWN && self->stack->n_kept > 0)
    return (Signal){ (int) self->stack->n_kept - 1, 0 };
  if (self->phase >= GMDH_SCORE && self->ends_phase)
    return (Signal){ last, 0 };
  if (self->phase >= GMDH_SELECT)
    return (Signal){ last, (int) self->done - 1 };
  return (Signal){ last, (int) self->stack->layers[last]->birth_order[self->done - 1] };
}

Position
growth_phase_start (const Growth *self, size_t layer, GmdhPhase phase)
{
  PolynomialLayer *const *layers = self->stack->layers;
  Position position = phase * layers[layer]->n_neurons;

  for (size_t i = 0; i < layer; i++)
    position += GMDH_FREEZE * layers[i]->n_neurons + layers[i]->n_survivors + 1;
  return position;
}

double
growth_gain (const Growth *self, size_t layer)
{
  double before = self->stack->layers[layer - 1]->neurons[0].score;

  return before > 0 ? 1 - self->stack->layers[layer]->neurons[0].score / before : 0;
}
