/* The first layer of backpropagation, one sample at a time. It has a row of weights for each input. */
#pragma once

#include "algorithms/layered/backprop/pass-kernels.h"

/* The layer is swept in strips of up to this many vectors of units. */
#define STRIP (SIMD_LANES == 8 ? 8 : 4)

/* A wide layer is taken a band of inputs at a time, so that memory is read nearly in order. Odd samples take the bands
 * backwards, and so begin with the weights that are still in the cache. */
#define WIDEST_IN_ONE_BAND 64
#define BAND 32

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

/* net = b + Σ wᵢxᵢ */
ALWAYS_INLINE void
first_layer_sum (const Pass *pass, size_t sample)
{
  sweep_first_layer (pass, (Sweep){ .next = sample_inputs (&pass->self->base, sample), .goes_back = sample % 2 });
}

ALWAYS_INLINE void
first_layer_descend (const Pass *pass, size_t sample)
{
  sweep_first_layer (pass, (Sweep){ .learned = sample_inputs (&pass->self->base, sample) });
}

/* Descends for the sample before, and sums for this one of those from @first to before @end.
 * @in_pairs, which needs a plain descent, stores the weights only for every second sample. */
ALWAYS_INLINE void
first_layer_descend_then_sum (const Pass *pass, size_t sample, size_t first, size_t end, gboolean in_pairs)
{
  const Trainer *base = &pass->self->base;
  const double *learned = sample_inputs (base, sample - 1), *next = sample_inputs (base, sample);

  if (in_pairs && (sample - first) % 2 == 1)
    sweep_first_layer (
        pass, (Sweep){ learned, next, .goes_back = sample % 2, .postponed = sample_inputs (base, sample - 2) });
  else if (in_pairs && sample + 1 < end)
    sweep_first_layer (pass, (Sweep){ learned, next, .goes_back = sample % 2, .postpones = TRUE });
  else
    sweep_first_layer (pass, (Sweep){ learned, next, .goes_back = sample % 2 });
}
