/* A phase, neuron by neuron. The kernels compute a whole phase at once; a turn takes back what is still to come. */
#include "algorithms/layered/trainer.h"

#include <math.h>

/* A forward phase that is not a sample's first is a vote, which has only the last layer left to compute. */
static gboolean
has_turns (const Observation *now, size_t layer)
{
  if (now->flow == FLOW_BACKWARD)
    return observation_get (now, VALUE_DELTAS, layer, NULL) != NULL;
  return now->flow == FLOW_FORWARD && observation_get (now, VALUE_OUTPUTS, layer, NULL) != NULL
         && (now->cursor.phase == 0 || layer + 1 == now->network->n_layers);
}

static void
keep_first (Observation *now, const char *name, size_t index, size_t n_kept)
{
  size_t count;
  double *numbers = (double *) observation_get (now, name, index, &count);

  for (size_t i = n_kept; i < count; i++)
    numbers[i] = NAN;
  if (n_kept == 0)
    observation_remove (now, name, index);
}

static void
take_back (Observation *now, size_t layer, size_t n_done)
{
  /* Softmax has no output until it has every net. */
  size_t n_outputs = now->network->layers[layer].activation == ACTIVATION_SOFTMAX ? 0 : n_done;

  if (now->flow == FLOW_BACKWARD)
    {
      keep_first (now, VALUE_DELTAS, layer, n_done);
      return;
    }
  keep_first (now, VALUE_NETS, layer, n_done);
  keep_first (now, VALUE_OUTPUTS, layer, n_outputs);
  if (layer + 1 < now->network->n_layers)
    return;
  keep_first (now, VALUE_ERRORS, 0, n_outputs);
  keep_first (now, VALUE_VOTES, 0, n_outputs);
  observation_remove (now, VALUE_LOSS, 0);
}

Turn
trainer_take_turn (Observation *now, size_t number)
{
  size_t n_layers = now->network->n_layers;
  Turn turn = { number };

  for (size_t i = 0; i < n_layers; i++)
    {
      size_t layer = now->flow == FLOW_BACKWARD ? n_layers - 1 - i : i;
      size_t n_units = has_turns (now, layer) ? now->network->layers[layer].n_units : 0;
      size_t n_done = number > turn.count ? number - turn.count : 0;

      if (n_done > 0 && n_done <= n_units)
        {
          turn.layer = (int) layer;
          turn.unit = (int) n_done - 1;
        }
      if (number > 0 && n_done < n_units)
        take_back (now, layer, n_done);
      turn.count += n_units;
    }
  return turn;
}
