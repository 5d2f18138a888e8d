/* The Perceptron's and Adaline's rules. */
#include "algorithms/layered/single-layer-kernels.h"

#include "algorithms/layered/row-kernels.h"

#include <math.h>

ALWAYS_INLINE void
perceptron_respond (Trainer *self, const LayerView *layer, size_t sample)
{
  const double *targets = samples_targets (self->train, self->order[sample]);
  const double *outputs = trainer_signals (self, SIGNAL_OUTPUTS, 0);
  double *deltas = trainer_signals (self, SIGNAL_DELTAS, 0);
  double squared_error = 0;

  respond_first_layer (self, layer, sample_inputs (self, sample));
  for (size_t unit = 0; unit < layer->n_units; unit++)
    {
      double error = targets[unit] - outputs[unit];

      squared_error += error * error;
      deltas[unit] = error != 0 ? targets[unit] : 0;
    }
  tally (self->state, squared_error, squared_error > 0);
}

/* Rosenblatt: where y ≠ t, w += rate × t × x */
ALWAYS_INLINE void
perceptron_sweep (Trainer *self, size_t n_units, size_t first, size_t end, guint phases)
{
  LayerView layer = self->layers[0];

  layer.n_units = n_units;
  layer.activation = ACTIVATION_BAND;
  for (size_t sample = first; sample < end; sample++)
    {
      trainer_prefetch (self, sample, PREFETCH_AHEAD);
      if (phases & PHASE_BIT (PERCEPTRON_RESPOND))
        perceptron_respond (self, &layer, sample);
      if ((phases & PHASE_BIT (PERCEPTRON_UPDATE)) && self->state->is_wrong)
        update_first_layer (self, sample_inputs (self, sample));
    }
}

static void
perceptron_learn (Trainer *self, size_t first, size_t end, guint phases)
{
  if (self->layers[0].n_units == 1)
    perceptron_sweep (self, 1, first, end, phases);
  else
    perceptron_sweep (self, self->layers[0].n_units, first, end, phases);
}

/* Responds to the samples from @first to before @end, with SWEEP_UPDATE learning the one before each on the way.
 * With a constant @n_units of 1, the delta stays in a register from one sample to the next. */
ALWAYS_INLINE void
adaline_sweep (Trainer *self, Sweep sweep, size_t n_units, size_t first, size_t end)
{
  const LayerView layer = self->layers[0];
  const gboolean classifies = self->train->n_classes > 0;
  const Vector rate = vector_splat (self->state->rate);
  double *nets = trainer_signals (self, SIGNAL_NETS, 0), *outputs = trainer_signals (self, SIGNAL_OUTPUTS, 0);
  double *deltas = trainer_signals (self, SIGNAL_DELTAS, 0);
  Vector delta = vector_splat (deltas[0]);

  for (size_t sample = first; sample < end; sample++)
    {
      const Vector *learned = sweep & SWEEP_UPDATE ? sample_inputs (self, sample - 1) : NULL;
      const Vector *inputs = sample_inputs (self, sample);
      const double *targets = samples_targets (self->train, self->order[sample]);
      double squared_error = 0, own_net = -INFINITY, rival_net = -INFINITY;

      trainer_prefetch (self, sample, PREFETCH_AHEAD);
      for (size_t unit = 0; unit < n_units; unit++)
        {
          Vector step = rate * (n_units == 1 ? delta : vector_splat (deltas[unit]));
          Vector net =
              sweep_row (sweep, unit_row (&layer, unit), vector_count (layer.n_inputs + 1), step, learned, inputs);

          delta = targets[unit] - net;
          nets[unit] = outputs[unit] = net[0];
          deltas[unit] = delta[0];
          squared_error += delta[0] * delta[0];
        }
      if (classifies && n_units > 1)
        {
          own_net = nets[self->train->classes[self->order[sample]]];
          for (size_t unit = 0; unit < n_units; unit++)
            rival_net = MAX (rival_net, nets[unit]);
        }
      tally (self->state, squared_error,
             classifies && (n_units == 1 ? (nets[0] >= 0) != (targets[0] > 0) : own_net < rival_net));
    }
}

/* Widrow and Hoff: w += rate × (t − net) × x */
static void
adaline_learn (Trainer *self, size_t first, size_t end, guint phases)
{
  size_t n_units = self->layers[0].n_units;

  if (phases & PHASE_BIT (ADALINE_RESPOND))
    adaline_sweep (self, SWEEP_RESPOND, n_units, first, first + 1);
  if (n_units == 1)
    adaline_sweep (self, SWEEP_UPDATE | SWEEP_RESPOND, 1, first + 1, end);
  else
    adaline_sweep (self, SWEEP_UPDATE | SWEEP_RESPOND, n_units, first + 1, end);
  if (phases & PHASE_BIT (ADALINE_UPDATE))
    update_first_layer (self, sample_inputs (self, end - 1));
}

const LearnKernel SIMD_NAME (perceptron_kernel) = perceptron_learn;
const LearnKernel SIMD_NAME (adaline_kernel) = adaline_learn;
