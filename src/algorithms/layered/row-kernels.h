/* Arithmetic on a first layer in LAYOUT_BIAS_IN_ROW, whose rows line up with a sample's. */
#pragma once

#include "algorithms/layered/activation-kernels.h"
#include "algorithms/layered/trainer.h"

ALWAYS_INLINE const Vector *
sample_inputs (const Trainer *self, size_t sample)
{
  return (const Vector *) samples_inputs (self->train, self->order[sample]);
}

ALWAYS_INLINE Vector *
unit_row (const LayerView *layer, size_t unit)
{
  return (Vector *) (layer->weights + unit * layer->unit_stride);
}

typedef enum
{
  SWEEP_UPDATE = 1 << 0,  /* w += step × the sample just learned */
  SWEEP_RESPOND = 1 << 1, /* then net = w · the next sample */
} Sweep;

ALWAYS_INLINE Vector
sweep_vector (Sweep sweep, Vector *weights, Vector step, const Vector *learned, const Vector *next, size_t i,
              Vector sum)
{
  Vector weight = weights[i];

  if (sweep & SWEEP_UPDATE)
    weights[i] = weight = vector_fma (step, learned[i], weight);
  return sweep & SWEEP_RESPOND ? vector_fma (weight, next[i], sum) : sum;
}

/* One pass over a unit's weights; doing both jobs in it halves the traffic. Returns the net in every lane. */
ALWAYS_INLINE Vector
sweep_row (Sweep sweep, Vector *weights, size_t n_vectors, Vector step, const Vector *learned, const Vector *next)
{
  Vector sums[4] = { 0 };
  size_t i = 0;

  for (; i + 4 <= n_vectors; i += 4)
    FOR_UNROLLED (j, 4)
      sums[j] = sweep_vector (sweep, weights, step, learned, next, i + j, sums[j]);
  FOR_UNROLLED (j, 3)
    if (i + j < n_vectors)
      sums[j] = sweep_vector (sweep, weights, step, learned, next, i + j, sums[j]);
  if (n_vectors == 1)
    return vector_total (sums[0]);
  return vector_total ((sums[0] + sums[1]) + (sums[2] + sums[3]));
}

/* The first layer's nets and outputs. @layer may be a copy, whose constants the compiler can see. */
ALWAYS_INLINE void
respond_first_layer (Trainer *self, const LayerView *layer, const Vector *inputs)
{
  Vector *nets = (Vector *) trainer_signals (self, SIGNAL_NETS, 0);
  Vector *outputs = (Vector *) trainer_signals (self, SIGNAL_OUTPUTS, 0);
  size_t n_vectors = vector_count (layer->n_inputs + 1), stride = layer->unit_stride / SIMD_LANES;

  for (size_t i = 0; i < vector_count (layer->n_units); i++)
    {
      Vector *rows = unit_row (layer, i * SIMD_LANES), net;

      if (layer->n_units == 1)
        net = sweep_row (SWEEP_RESPOND, rows, n_vectors, VECTOR_ZERO, NULL, inputs);
#if SIMD_LANES > UNIT_MULTIPLE
      else if (layer->n_units - i * SIMD_LANES <= UNIT_MULTIPLE)
        net = vector_dot_rows (rows, stride, UNIT_MULTIPLE, inputs, n_vectors);
#endif
      else
        net = vector_dot_rows (rows, stride, SIMD_LANES, inputs, n_vectors);
      nets[i] = net;
      outputs[i] = vector_activate (layer->activation, layer->theta, net);
    }
}

/* w += rate × delta × x, for each unit of the first layer that has a delta. */
ALWAYS_INLINE void
update_first_layer (Trainer *self, const Vector *inputs)
{
  const LayerView *layer = &self->layers[0];
  const double *deltas = trainer_signals (self, SIGNAL_DELTAS, 0);

  for (size_t unit = 0; unit < layer->n_units; unit++)
    if (deltas[unit] != 0)
      sweep_row (SWEEP_UPDATE, unit_row (layer, unit), vector_count (layer->n_inputs + 1),
                 vector_splat (self->state->rate * deltas[unit]), inputs, NULL);
}

/* Counts a response into the epoch's figures. */
ALWAYS_INLINE void
tally (TrainerState *state, double squared_error, gboolean is_wrong)
{
  state->squared_errors[0] += squared_error;
  state->is_wrong = is_wrong;
  state->mistakes += is_wrong;
}
