/* Backpropagation. For each sample, with inputs x and targets t, it descends E = ½ Σ (t − y)²:
 *
 *     forward    layer by layer:        net = b + Σ wᵢxᵢ,  y = f(net)
 *     backward   an output neuron:      δ = (t − y) f′(net)
 *                a hidden neuron:       δ = f′(net) Σ δₖ wₖ,  over the neurons k that read it
 *     update     every weight and bias: Δw = α δ x + μ Δw_previous
 *
 * A Vector holds the numbers of several neurons. activation-kernels.h has f and f′, backprop-settings.c the options,
 * and backprop-batches.c the same rule for many samples at once. */
#include "algorithms/layered/backprop/shape-kernels.h"
#include "algorithms/layered/backprop/sweep-kernels.h"

/* net = b + Σ wᵢxᵢ,  y = f(net) */
ALWAYS_INLINE void
forward_layer (const Pass *pass, size_t index)
{
  UpperLayer layer = upper_layer (pass, index);
  Activation activation = pass->self->base.layers[index].activation;

  for (size_t i = 0; i < layer.n_vectors; i++)
    {
      Vector net = layer_sum (pass, &layer, i);

      pass->nets[layer.place + i] = net;
      pass->outputs[layer.place + i] = vector_activate_smooth (activation, net);
    }
}

/* It begins with the first layer's nets, and ends with t − y. */
ALWAYS_INLINE void
forward (const Pass *pass, size_t row)
{
  size_t last = pass->n_layers - 1;
  const LayerView *view = &pass->self->base.layers[last];
  UpperLayer output = upper_layer (pass, last);

  for (size_t i = 0; i < vector_count (pass->n_rows[0]); i++)
    pass->outputs[i] = vector_activate_smooth (pass->self->base.layers[0].activation, pass->nets[i]);
  for (size_t layer = 1; layer < last; layer++)
    forward_layer (pass, layer);
  forward_layer (pass, last);
  if (pass->may_be_softmax && view->activation == ACTIVATION_SOFTMAX)
    softmax (pass->nets + output.place, (const VectorMask *) pass->self->is_unit + output.place, view->n_units,
             pass->outputs + output.place);
  compare (pass, &output, row);
}

/* For the layer below @index: δ = f′(net) Σ δₖ wₖ */
ALWAYS_INLINE void
backward_layer (const Pass *pass, size_t index)
{
  UpperLayer layer = upper_layer (pass, index);
  Activation activation = pass->self->base.layers[index - 1].activation;

  layer_sum_back (pass, &layer);
  for (size_t i = layer.below; i < layer.below + layer.n_below; i++)
    pass->deltas[i] = pass->sums[i] * vector_derivative (activation, pass->outputs[i]);
}

/* δ = (t − y) f′(net) for the outputs, and then the hidden layers from the last to the first. */
ALWAYS_INLINE void
backward (const Pass *pass)
{
  size_t last = pass->n_layers - 1;
  UpperLayer output = upper_layer (pass, last);

  for (size_t i = output.place; i < output.place + output.n_vectors; i++)
    {
      Vector derivative = vector_derivative (pass->self->output_slope, pass->outputs[i]);

      pass->deltas[i] = pass->sums[i] * (output.n_rows == 1 ? derivative : without_padding (pass, i, derivative));
    }
  backward_layer (pass, last);
  for (size_t layer = last - 1; layer > 0; layer--)
    backward_layer (pass, layer);
}

/* Δw = α δ x + drift, where the drift is μ Δw_previous less any decay. The caller has multiplied @delta or @input by α.
 * Returns the new weights. */
ALWAYS_INLINE Vector
descend (const Pass *pass, Vector *weights, gboolean are_biases, Vector delta, Vector input)
{
  if (G_LIKELY (pass->is_plain))
    return *weights = vector_fma (delta, input, *weights);

  Vector change = vector_fma (delta, input, descent_drift (&pass->descent, weights, are_biases));

  weights[pass->descent.to_changes] = change;
  return *weights += change;
}

/* All layers but the first. */
ALWAYS_INLINE void
update (const Pass *pass)
{
  for (size_t layer = 1; layer + 1 < pass->n_layers; layer++)
    layer_descend (pass, layer);
  layer_descend (pass, pass->n_layers - 1);
}

/* The samples after a span's first. The first layer has most of the weights, so its update waits for the next sample's
 * sums, and both take one pass over them. */
ALWAYS_INLINE void
learn_samples (const Pass *pass, size_t first, size_t end, gboolean in_pairs)
{
  const Schedule *schedule = &pass->self->base.schedule;

  for (size_t sample = first; sample < end; sample++)
    {
      schedule_prefetch (schedule, sample, PREFETCH_AHEAD);
      first_layer_descend_then_sum (pass, sample, first, end, in_pairs);
      forward (pass, schedule->order[sample]);
      backward (pass);
      update (pass);
    }
}

static void
learn (Schedule *schedule, size_t first, size_t end, guint phases)
{
  Backprop *self = (Backprop *) schedule;
  Pass pass = pass_in_state (self, self->is_plain);

  if (phases & PHASE_BIT (BACKPROP_FORWARD))
    {
      first_layer_sum (&pass, first);
      forward (&pass, schedule->order[first]);
    }
  if (phases & PHASE_BIT (BACKPROP_BACKWARD))
    backward (&pass);
  if (phases & PHASE_BIT (BACKPROP_UPDATE))
    {
      update (&pass);
      learn_samples_by_shape (self, first + 1, end);
      first_layer_descend (&pass, end - 1);
    }
}

static void
derive (Activation activation, const double *outputs, size_t n_units, double *derivatives)
{
  for (size_t i = 0; i < vector_count (n_units); i++)
    ((Vector *) derivatives)[i] = vector_derivative (activation, ((const Vector *) outputs)[i]);
}

const SampleKernels SIMD_NAME (sample_kernels) = { choose_shape, learn, derive };
