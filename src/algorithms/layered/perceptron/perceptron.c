/* Rosenblatt's Perceptron. For each sample, with inputs x and a target t of ±1:
 *
 *     respond   net = b + Σ wᵢxᵢ
 *               y = +1 if net > θ,  −1 if net < −θ,  else 0
 *     update    if y ≠ t:  wᵢ += α t xᵢ,  b += α t
 *
 * With --rule binary, the target is 0 or 1:
 *
 *     respond   y = 1 if net ≥ 0, else 0
 *     update    δ = t − y,  wᵢ += α δ xᵢ,  b += α δ
 *
 * On a mistake δ is +1 or −1 just as the bipolar target is, so the two share their update.
 *
 * Learning ends after an epoch without a mistake. perceptron-learner.c has the options and the stops. */
#include "algorithms/layered/perceptron/perceptron.h"

#include "algorithms/layered/row-kernels.h"

ALWAYS_INLINE double
coded (const LayerView *layer, double target)
{
  return layer->activation == ACTIVATION_STEP ? MAX (target, 0) : target;
}

ALWAYS_INLINE void
respond (Trainer *self, const LayerView *layer, size_t sample)
{
  const double *targets = sample_targets (self, sample);
  double *nets = trainer_signals (self, SIGNAL_NETS, 0), *outputs = trainer_signals (self, SIGNAL_OUTPUTS, 0);
  double squared_error = 0;

  for (size_t i = 0; i < vector_count (layer->n_units); i++)
    {
      Vector net = rows_dot (layer, i, sample_inputs (self, sample));

      ((Vector *) nets)[i] = net;
      ((Vector *) outputs)[i] = vector_activate (layer->activation, layer->theta, net);
    }
  for (size_t unit = 0; unit < layer->n_units; unit++)
    {
      double error = coded (layer, targets[unit]) - outputs[unit];

      squared_error += error * error;
    }
  tally (self->schedule.state, squared_error, squared_error > 0);
}

ALWAYS_INLINE void
update (Trainer *self, const LayerView *layer, size_t sample)
{
  const double *targets = sample_targets (self, sample), *outputs = trainer_signals (self, SIGNAL_OUTPUTS, 0);
  double *deltas = trainer_signals (self, SIGNAL_DELTAS, 0);

  for (size_t unit = 0; unit < layer->n_units; unit++)
    {
      deltas[unit] = 0;
      if (outputs[unit] == coded (layer, targets[unit]))
        continue;
      deltas[unit] = targets[unit];
      row_add (layer, unit, vector_splat (self->schedule.state->rate * targets[unit]), sample_inputs (self, sample));
    }
}

ALWAYS_INLINE void
learn_samples (Trainer *self, size_t n_units, Activation activation, size_t first, size_t end, guint phases)
{
  LayerView layer = self->layers[0];

  layer.n_units = n_units;
  layer.activation = activation;
  for (size_t sample = first; sample < end; sample++)
    {
      schedule_prefetch (&self->schedule, sample, PREFETCH_AHEAD);
      if (phases & PHASE_BIT (PERCEPTRON_RESPOND))
        respond (self, &layer, sample);
      if (phases & PHASE_BIT (PERCEPTRON_UPDATE))
        update (self, &layer, sample);
    }
}

/* The loop is compiled again for a single unit, which is the usual case. */
static void
learn (Schedule *schedule, size_t first, size_t end, guint phases)
{
  Trainer *self = (Trainer *) schedule;

  if (self->layers[0].activation == ACTIVATION_STEP)
    learn_samples (self, self->layers[0].n_units, ACTIVATION_STEP, first, end, phases);
  else if (self->layers[0].n_units == 1)
    learn_samples (self, 1, ACTIVATION_BAND, first, end, phases);
  else
    learn_samples (self, self->layers[0].n_units, ACTIVATION_BAND, first, end, phases);
}

const LearnKernel SIMD_NAME (perceptron_kernel) = learn;
