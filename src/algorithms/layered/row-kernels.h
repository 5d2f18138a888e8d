/* Arithmetic on a first layer in LAYOUT_BIAS_IN_ROW, whose rows line up with a sample's. */
#pragma once

#include "algorithms/layered/activation-kernels.h"
#include "algorithms/layered/trainer.h"

ALWAYS_INLINE const double *
sample_targets (const Trainer *self, size_t sample)
{
  return samples_targets (self->schedule.train, self->schedule.order[sample]);
}

ALWAYS_INLINE Vector *
unit_row (const LayerView *layer, size_t unit)
{
  return (Vector *) (layer->weights + unit * layer->unit_stride);
}

ALWAYS_INLINE Vector
sweep_vector (Vector *weights, Vector step, const double *added, const double *inputs, size_t i, Vector sum)
{
  Vector weight = weights[i];

  if (added != NULL)
    weights[i] = weight = vector_fma (step, ((const Vector *) added)[i], weight);
  return inputs != NULL ? vector_fma (weight, ((const Vector *) inputs)[i], sum) : sum;
}

/* w += @step × @added, and then w · @inputs, in one pass over a unit's weights. Either may be NULL. The bias is the
 * weight of a last input of 1. The result is in every lane. */
ALWAYS_INLINE Vector
row_add_then_dot (const LayerView *layer, size_t unit, Vector step, const double *added, const double *inputs)
{
  Vector *weights = unit_row (layer, unit), sums[4] = { 0 };
  size_t n_vectors = vector_count (layer->n_inputs + 1), i = 0;

  for (; i + 4 <= n_vectors; i += 4)
    FOR_UNROLLED (j, 4)
      sums[j] = sweep_vector (weights, step, added, inputs, i + j, sums[j]);
  FOR_UNROLLED (j, 3)
    if (i + j < n_vectors)
      sums[j] = sweep_vector (weights, step, added, inputs, i + j, sums[j]);
  if (n_vectors == 1)
    return vector_total (sums[0]);
  return vector_total ((sums[0] + sums[1]) + (sums[2] + sums[3]));
}

ALWAYS_INLINE void
row_add (const LayerView *layer, size_t unit, Vector step, const double *added)
{
  row_add_then_dot (layer, unit, step, added, NULL);
}

ALWAYS_INLINE Vector
row_dot (const LayerView *layer, size_t unit, const double *inputs)
{
  return row_add_then_dot (layer, unit, VECTOR_ZERO, NULL, inputs);
}

/* w · @inputs for the units of the layer's @vector, one in each lane. */
ALWAYS_INLINE Vector
rows_dot (const LayerView *layer, size_t vector, const double *inputs)
{
  const Vector *rows = unit_row (layer, vector * SIMD_LANES);
  size_t n_vectors = vector_count (layer->n_inputs + 1), stride = layer->unit_stride / SIMD_LANES;

  if (layer->n_units == 1)
    return row_dot (layer, 0, inputs);
  if (SIMD_LANES > UNIT_MULTIPLE && layer->n_units - vector * SIMD_LANES <= UNIT_MULTIPLE)
    return vector_dot_rows (rows, stride, UNIT_MULTIPLE, (const Vector *) inputs, n_vectors);
  return vector_dot_rows (rows, stride, SIMD_LANES, (const Vector *) inputs, n_vectors);
}

/* Counts a response into the epoch's figures. */
ALWAYS_INLINE void
tally (ScheduleState *state, double squared_error, gboolean is_wrong)
{
  state->squared_errors[0] += squared_error;
  state->is_wrong = is_wrong;
  state->mistakes += is_wrong;
}
