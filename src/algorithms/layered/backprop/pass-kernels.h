/* The vector work behind backprop.c, for the layers above the first. They have a row of weights for each unit. */
#pragma once

#include "algorithms/layered/backprop/descent-kernels.h"

/* A network's shape, and where its signals are. */
typedef struct
{
  Backprop *self;
  size_t n_layers;
  const size_t *n_rows;
  gboolean is_plain, may_be_softmax;
  Descent descent;
  Vector *nets, *outputs, *sums, *deltas;
} Pass;

ALWAYS_INLINE size_t
stride_of (size_t n_rows)
{
  return simd_padded (n_rows) / SIMD_LANES;
}

/* In backprop.c. */
ALWAYS_INLINE Vector descend (const Pass *pass, Vector *weights, gboolean are_biases, Vector delta, Vector input);

/* A layer above the first. */
typedef struct
{
  size_t n_rows, n_vectors, place;
  size_t n_below, below, stride; /* in vectors, as is `place` */
  Vector *weights, *biases;
} UpperLayer;

ALWAYS_INLINE UpperLayer
upper_layer (const Pass *pass, size_t layer)
{
  const LayerView *view = &pass->self->base.layers[layer];
  UpperLayer upper = {
    .n_rows = pass->n_rows[layer],
    .n_vectors = vector_count (pass->n_rows[layer]),
    .n_below = vector_count (pass->n_rows[layer - 1]),
    .stride = stride_of (pass->n_rows[layer - 1]),
    .weights = (Vector *) view->weights,
    .biases = (Vector *) view->biases,
  };

  for (size_t i = 0; i + 1 < layer; i++)
    upper.below += stride_of (pass->n_rows[i]);
  upper.place = upper.below + upper.stride;
  return upper;
}

/* Padding computes like a unit, but must neither learn nor be counted. */
ALWAYS_INLINE Vector
without_padding (const Pass *pass, size_t place, Vector signal)
{
  return vector_keep (((const VectorMask *) pass->self->is_unit)[place], signal);
}

/* A single output has its signals in every lane already. */
ALWAYS_INLINE Vector
delta_of_row (const Pass *pass, const UpperLayer *layer, size_t row)
{
  const Vector *deltas = pass->deltas + layer->place;

  return layer->n_rows == 1 ? deltas[0] : vector_splat (((const double *) deltas)[row]);
}

/* b + Σ wᵢxᵢ for a vector of units. */
ALWAYS_INLINE Vector
layer_sum (const Pass *pass, const UpperLayer *layer, size_t vector)
{
  const Vector *rows = layer->weights + vector * SIMD_LANES * layer->stride, *inputs = pass->outputs + layer->below;

  if (layer->n_rows == 1)
    {
      Vector sum = layer->biases[0];

      for (size_t i = 0; i < layer->n_below; i++)
        sum = vector_fma (rows[i], inputs[i], sum);
      return vector_total (sum);
    }
  if (SIMD_LANES > UNIT_MULTIPLE && layer->n_rows - vector * SIMD_LANES == UNIT_MULTIPLE)
    return layer->biases[vector] + vector_dot_rows (rows, layer->stride, UNIT_MULTIPLE, inputs, layer->n_below);
  return layer->biases[vector] + vector_dot_rows (rows, layer->stride, SIMD_LANES, inputs, layer->n_below);
}

static inline void
softmax (const Vector *nets, const VectorMask *is_unit, size_t n_units, Vector *outputs)
{
  double largest = nets[0][0];
  Vector total = VECTOR_ZERO;

  for (size_t unit = 1; unit < n_units; unit++)
    largest = MAX (largest, ((const double *) nets)[unit]);
  for (size_t i = 0; i < vector_count (n_units); i++)
    total += outputs[i] = vector_keep (is_unit[i], vector_exp (nets[i] - largest));
  for (size_t i = 0; i < vector_count (n_units); i++)
    outputs[i] /= vector_total (total);
}

/* Whether a net is above that of the sample's own class. */
ALWAYS_INLINE gboolean
misclassifies (const Pass *pass, const UpperLayer *layer, const double *targets)
{
  const Vector *nets = pass->nets + layer->place;
  Vector own = VECTOR_ZERO, above = VECTOR_ZERO;

  if (layer->n_rows == 1)
    return (nets[0][0] >= pass->self->base.block->threshold) != (targets[0] > 0);
  for (size_t i = 0; i < layer->n_vectors; i++)
    own += without_padding (pass, layer->place + i,
                            vector_keep (vector_load_unaligned (targets + i * SIMD_LANES) > 0, nets[i]));
  own = vector_total (own);
  for (size_t i = 0; i < layer->n_vectors; i++)
    above += without_padding (pass, layer->place + i, vector_max (nets[i] - own, VECTOR_ZERO));
  return vector_total (above)[0] > 0;
}

/* Leaves t − y as the last layer's sums, and counts it into the epoch's figures. */
ALWAYS_INLINE void
compare (const Pass *pass, const UpperLayer *layer, size_t row)
{
  const Trainer *base = &pass->self->base;
  const double *targets = samples_targets (base->schedule.train, row);
  ScheduleState *state = base->schedule.state;
  Vector squares = VECTOR_ZERO;

  for (size_t i = 0; i < layer->n_vectors; i++)
    {
      Vector target = layer->n_rows == 1 ? vector_splat (targets[0]) : vector_load_unaligned (targets + i * SIMD_LANES);
      Vector error = vector_max (target, vector_splat (base->least_target)) - pass->outputs[layer->place + i];

      pass->sums[layer->place + i] = error;
      squares += without_padding (pass, layer->place + i, error * error);
    }
  *(Vector *) state->squared_errors += squares;
  if (base->schedule.train->n_classes > 0)
    {
      state->is_wrong = misclassifies (pass, layer, targets);
      state->mistakes += state->is_wrong;
    }
}

/* Σ δₖ wₖ over UNIT_MULTIPLE rows. */
ALWAYS_INLINE Vector
sum_back (const UpperLayer *layer, const Vector *deltas, const Vector *weights)
{
  size_t stride = layer->stride;

  return vector_fma (deltas[1], weights[stride], deltas[0] * weights[0])
         + vector_fma (deltas[3], weights[3 * stride], deltas[2] * weights[2 * stride]);
}

/* Leaves Σ δₖ wₖ as the sums of the layer below. */
ALWAYS_INLINE void
layer_sum_back (const Pass *pass, const UpperLayer *layer)
{
  Vector *sums = pass->sums + layer->below;

  for (size_t first = 0; first < layer->n_rows; first += UNIT_MULTIPLE)
    {
      const Vector *weights = layer->weights + first * layer->stride;
      Vector deltas[UNIT_MULTIPLE];

      FOR_UNROLLED (row, UNIT_MULTIPLE)
        deltas[row] = delta_of_row (pass, layer, first + row);
      for (size_t i = 0; i < layer->n_below; i++)
        {
          Vector sum = deltas[0] * weights[i];

          if (layer->n_rows > 1)
            sum = sum_back (layer, deltas, weights + i);
          if (first > 0)
            sum += sums[i];
          sums[i] = sum;
        }
    }
}

ALWAYS_INLINE void
descend_rows (const Pass *pass, const UpperLayer *layer, size_t first, size_t n_rows)
{
  Vector deltas[UNIT_MULTIPLE];

  FOR_UNROLLED (row, n_rows)
    deltas[row] = delta_of_row (pass, layer, first + row);
  for (size_t i = 0; i < layer->n_below; i++)
    {
      Vector step = without_padding (pass, layer->below + i, pass->descent.rate * pass->outputs[layer->below + i]);

      FOR_UNROLLED (row, n_rows)
        descend (pass, &layer->weights[(first + row) * layer->stride + i], FALSE, deltas[row], step);
    }
}

/* Gives each weight and bias to descend(). */
ALWAYS_INLINE void
layer_descend (const Pass *pass, size_t index)
{
  UpperLayer layer = upper_layer (pass, index);

  if (layer.n_rows == 1)
    descend_rows (pass, &layer, 0, 1);
  else
    for (size_t first = 0; first < layer.n_rows; first += UNIT_MULTIPLE)
      descend_rows (pass, &layer, first, UNIT_MULTIPLE);
  for (size_t i = 0; i < layer.n_vectors; i++)
    descend (pass, &layer.biases[i], TRUE, pass->deltas[layer.place + i],
             without_padding (pass, layer.place + i, vector_splat (pass->descent.bias_rate)));
}

ALWAYS_INLINE Pass
pass_in_state (Backprop *self, gboolean is_plain)
{
  const Trainer *base = &self->base;

  return (Pass){
    .self = self,
    .n_layers = base->plan.n_layers,
    .n_rows = self->n_rows,
    .is_plain = is_plain,
    .may_be_softmax = TRUE,
    .descent = descent_now (self),
    .nets = (Vector *) trainer_signals (base, SIGNAL_NETS, 0),
    .outputs = (Vector *) trainer_signals (base, SIGNAL_OUTPUTS, 0),
    .sums = (Vector *) trainer_signals (base, SIGNAL_SUMS, 0),
    .deltas = (Vector *) trainer_signals (base, SIGNAL_DELTAS, 0),
  };
}
