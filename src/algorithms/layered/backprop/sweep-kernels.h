/* The first layer of backpropagation, one sample at a time. It has a row of weights for each input. */
#pragma once

#include "algorithms/layered/backprop/descent-kernels.h"

/* The layer is swept in strips of up to this many vectors of units. */
#define STRIP (SIMD_LANES == 8 ? 8 : 4)

/* A wide layer is taken a band of inputs at a time, so that memory is read nearly in order. Odd samples take the bands
 * backwards, and so begin with the weights that are still in the cache. */
#define WIDEST_IN_ONE_BAND 64
#define BAND 32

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

/* Moves weights by delta × input, one of which the caller has multiplied by the rate. Returns the new weights. */
ALWAYS_INLINE Vector
descend (const Pass *pass, Vector *weights, gboolean are_biases, Vector delta, Vector input)
{
  if (G_LIKELY (pass->is_plain))
    return *weights = vector_fma (delta, input, *weights);

  Vector change = vector_fma (delta, input, descent_drift (&pass->descent, weights, are_biases));

  weights[pass->descent.to_changes] = change;
  return *weights += change;
}

/* One pass over the first layer's weights. It updates them for the inputs just @learned, and computes the nets for the
 * @next; either may be NULL. Storing the weights takes longer than the arithmetic, so a sweep may use its update and
 * leave it @postponed, for the next sweep to make again. */
typedef struct
{
  const double *learned, *next, *postponed;
  gboolean postpones;
  gboolean goes_back; /* takes the bands from the last */

  /* The band in hand. */
  size_t first, end;
  gboolean opens;
} Sweep;

/* The deltas of a strip's units. The rate goes with them in a full strip, which saves a multiplication for each input.
 * In a narrow one it goes with the inputs, which are known sooner. */
typedef struct
{
  Vector learned[STRIP], postponed[STRIP];
  double input_rate;
} Steps;

ALWAYS_INLINE Vector
splat_input (const double *inputs, size_t input, double factor)
{
  return vector_splat (inputs != NULL ? factor * inputs[input] : 0);
}

ALWAYS_INLINE void
sweep_input (const Pass *pass, const Sweep *sweep, size_t input, Vector *weights, size_t n_vectors, const Steps *steps,
             Vector *nets)
{
  Vector learned = splat_input (sweep->learned, input, steps->input_rate), next = splat_input (sweep->next, input, 1);
  Vector postponed = splat_input (sweep->postponed, input, steps->input_rate);

  FOR_UNROLLED (i, n_vectors)
    {
      Vector weight = weights[i];

      if (sweep->postpones)
        weight = vector_fma (steps->learned[i], learned, weight);
      else if (sweep->postponed != NULL)
        weights[i] = weight =
            vector_fma (steps->learned[i], learned, vector_fma (steps->postponed[i], postponed, weight));
      else if (sweep->learned != NULL)
        weight = descend (pass, &weights[i], FALSE, steps->learned[i], learned);
      nets[i] = vector_fma (weight, next, nets[i]);
    }
}

ALWAYS_INLINE void
sweep_strip (const Pass *pass, const Sweep *sweep, size_t first, size_t n_vectors)
{
  const LayerView *layer = &pass->self->base.layers[0];
  size_t stride = stride_of (pass->n_rows[0]), input = sweep->first;
  Vector *weights = (Vector *) layer->weights + input * stride + first, *biases = (Vector *) layer->biases + first;
  Vector *postponed = (Vector *) pass->self->postponed_steps + first;
  Vector nets[STRIP], odd[STRIP];
  Steps steps;

  steps.input_rate = n_vectors < STRIP ? pass->descent.rate : 1;
  FOR_UNROLLED (i, n_vectors)
    {
      steps.learned[i] = (n_vectors < STRIP ? 1 : pass->descent.rate) * pass->deltas[first + i];
      steps.postponed[i] = sweep->postponed != NULL ? postponed[i] : VECTOR_ZERO;
      if (sweep->postpones)
        postponed[i] = steps.learned[i];
      odd[i] = VECTOR_ZERO;
      if (!sweep->opens)
        nets[i] = pass->nets[first + i];
      else if (sweep->learned != NULL)
        nets[i] = descend (pass, &biases[i], TRUE, pass->deltas[first + i], vector_splat (pass->descent.bias_rate));
      else
        nets[i] = biases[i];
    }

  /* A narrow strip has a second sum for the odd inputs, so that no addition waits for the one before. */
  for (; n_vectors < STRIP && input + 2 <= sweep->end; input += 2, weights += 2 * stride)
    {
      sweep_input (pass, sweep, input, weights, n_vectors, &steps, nets);
      sweep_input (pass, sweep, input + 1, weights + stride, n_vectors, &steps, odd);
    }
  for (; input < sweep->end; input++, weights += stride)
    sweep_input (pass, sweep, input, weights, n_vectors, &steps, nets);
  if (n_vectors < STRIP)
    FOR_UNROLLED (i, n_vectors)
      nets[i] += odd[i];
  if (sweep->next != NULL)
    FOR_UNROLLED (i, n_vectors)
      pass->nets[first + i] = nets[i];
}

ALWAYS_INLINE void
sweep_first_layer (const Pass *pass, Sweep sweep)
{
  size_t n_inputs = pass->self->base.layers[0].n_inputs, n_vectors = vector_count (pass->n_rows[0]);
  size_t n_bands = pass->n_rows[0] > WIDEST_IN_ONE_BAND ? MAX ((n_inputs + BAND - 1) / BAND, 1) : 1;

  for (size_t band = 0; band < n_bands; band++)
    {
      size_t first = 0;

      sweep.opens = band == 0;
      sweep.first = (sweep.goes_back ? n_bands - 1 - band : band) * BAND;
      sweep.end = n_bands > 1 ? MIN (sweep.first + BAND, n_inputs) : n_inputs;
      for (; first + STRIP <= n_vectors; first += STRIP)
        sweep_strip (pass, &sweep, first, STRIP);
      if (STRIP > 4 && (n_vectors & 4))
        sweep_strip (pass, &sweep, first, 4);
      if (n_vectors & 2)
        sweep_strip (pass, &sweep, n_vectors & ~3U, 2);
      if (n_vectors & 1)
        sweep_strip (pass, &sweep, n_vectors - 1, 1);
    }
}
