/* Backpropagation, one sample at a time.
 *
 * Each sample waits for the one before, so a small network's speed is the length of that chain. The same functions
 * are therefore compiled again for the common small shapes, where the signals stay in registers. */
#include "algorithms/layered/backprop/sweep-kernels.h"

#include <math.h>

/* Enough for the signals of any of SMALL_SHAPES. */
#define SMALL_LENGTH (40 / SIMD_LANES)

/* A layer above the first. */
typedef struct
{
  size_t n_rows, n_vectors, place;
  size_t n_below, below, stride; /* in vectors, as is `place` */
  Vector *weights, *biases;
} Upper;

ALWAYS_INLINE Upper
upper_layer (const Pass *pass, size_t layer)
{
  const LayerView *view = &pass->self->base.layers[layer];
  Upper upper = {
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
delta_of_row (const Pass *pass, const Upper *layer, size_t row)
{
  const Vector *deltas = pass->deltas + layer->place;

  return layer->n_rows == 1 ? deltas[0] : vector_splat (((const double *) deltas)[row]);
}

ALWAYS_INLINE Vector
sum_rows (const Pass *pass, const Upper *layer, size_t vector)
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

ALWAYS_INLINE void
forward_layer (const Pass *pass, size_t index)
{
  Upper layer = upper_layer (pass, index);
  Activation activation = pass->self->base.layers[index].activation;

  for (size_t i = 0; i < layer.n_vectors; i++)
    {
      Vector net = sum_rows (pass, &layer, i);

      pass->nets[layer.place + i] = net;
      pass->outputs[layer.place + i] = vector_activate_smooth (activation, net);
    }
}

static void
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
misclassifies (const Pass *pass, const Upper *layer, const double *targets)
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

/* Leaves t − y as the last layer's sums. */
ALWAYS_INLINE void
compare (const Pass *pass, const Upper *layer, size_t row)
{
  const Trainer *base = &pass->self->base;
  const double *targets = samples_targets (base->train, row);
  TrainerState *state = base->state;
  Vector squares = VECTOR_ZERO;

  for (size_t i = 0; i < layer->n_vectors; i++)
    {
      Vector target = layer->n_rows == 1 ? vector_splat (targets[0]) : vector_load_unaligned (targets + i * SIMD_LANES);
      Vector error = vector_max (target, vector_splat (base->least_target)) - pass->outputs[layer->place + i];

      pass->sums[layer->place + i] = error;
      squares += without_padding (pass, layer->place + i, error * error);
    }
  *(Vector *) state->squared_errors += squares;
  if (base->train->n_classes > 0)
    {
      state->is_wrong = misclassifies (pass, layer, targets);
      state->mistakes += state->is_wrong;
    }
}

/* From the first layer's nets on. */
ALWAYS_INLINE void
forward (const Pass *pass, size_t row)
{
  size_t last = pass->n_layers - 1;
  const LayerView *view = &pass->self->base.layers[last];
  Upper output = upper_layer (pass, last);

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

/* Σ δₖ wₖ over UNIT_MULTIPLE rows. */
ALWAYS_INLINE Vector
sum_back (const Upper *layer, const Vector *deltas, const Vector *weights)
{
  size_t stride = layer->stride;

  return vector_fma (deltas[1], weights[stride], deltas[0] * weights[0])
         + vector_fma (deltas[3], weights[3 * stride], deltas[2] * weights[2 * stride]);
}

/* The deltas of the layer below @index: f′(net) × Σ δₖ wₖ */
ALWAYS_INLINE void
backward_layer (const Pass *pass, size_t index)
{
  Upper layer = upper_layer (pass, index);
  Activation activation = pass->self->base.layers[index - 1].activation;
  Vector *sums = pass->sums + layer.below;

  for (size_t first = 0; first < layer.n_rows; first += UNIT_MULTIPLE)
    {
      const Vector *weights = layer.weights + first * layer.stride;
      Vector deltas[UNIT_MULTIPLE];

      FOR_UNROLLED (row, UNIT_MULTIPLE)
        deltas[row] = delta_of_row (pass, &layer, first + row);
      for (size_t i = 0; i < layer.n_below; i++)
        {
          Vector sum = deltas[0] * weights[i];

          if (layer.n_rows > 1)
            sum = sum_back (&layer, deltas, weights + i);
          if (first > 0)
            sum += sums[i];
          sums[i] = sum;
          if (first + UNIT_MULTIPLE >= layer.n_rows)
            pass->deltas[layer.below + i] = sum * vector_derivative (activation, pass->outputs[layer.below + i]);
        }
    }
}

ALWAYS_INLINE void
backward (const Pass *pass)
{
  size_t last = pass->n_layers - 1;
  Upper output = upper_layer (pass, last);

  for (size_t i = output.place; i < output.place + output.n_vectors; i++)
    {
      Vector derivative = vector_derivative (pass->self->output_slope, pass->outputs[i]);

      pass->deltas[i] = pass->sums[i] * (output.n_rows == 1 ? derivative : without_padding (pass, i, derivative));
    }
  backward_layer (pass, last);
  for (size_t layer = last - 1; layer > 0; layer--)
    backward_layer (pass, layer);
}

ALWAYS_INLINE void
update_rows (const Pass *pass, const Upper *layer, size_t first, size_t n_rows)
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

ALWAYS_INLINE void
update_layer (const Pass *pass, size_t index)
{
  Upper layer = upper_layer (pass, index);

  if (layer.n_rows == 1)
    update_rows (pass, &layer, 0, 1);
  else
    for (size_t first = 0; first < layer.n_rows; first += UNIT_MULTIPLE)
      update_rows (pass, &layer, first, UNIT_MULTIPLE);
  for (size_t i = 0; i < layer.n_vectors; i++)
    descend (pass, &layer.biases[i], TRUE, pass->deltas[layer.place + i],
             without_padding (pass, layer.place + i, vector_splat (pass->descent.bias_rate)));
}

ALWAYS_INLINE void
update_upper_layers (const Pass *pass)
{
  for (size_t layer = 1; layer + 1 < pass->n_layers; layer++)
    update_layer (pass, layer);
  update_layer (pass, pass->n_layers - 1);
}

ALWAYS_INLINE const double *
inputs_of (const Trainer *self, size_t sample)
{
  const double *inputs = samples_inputs (self->train, self->order[sample]);

  if (inputs == NULL)
    __builtin_unreachable ();
  return inputs;
}

/* Whole samples. Each begins by giving the first layer the update of the one before, and leaves its own undone.
 * @in_pairs, which needs a plain descent, stores that layer only for every second sample. */
ALWAYS_INLINE void
learn_samples (const Pass *pass, size_t first, size_t end, gboolean in_pairs)
{
  const Trainer *base = &pass->self->base;

  for (size_t sample = first; sample < end; sample++)
    {
      const double *learned = inputs_of (base, sample - 1), *next = inputs_of (base, sample);

      trainer_prefetch (base, sample, PREFETCH_AHEAD);
      if (in_pairs && (sample - first) % 2 == 1)
        sweep_first_layer (
            pass, (Sweep){ learned, next, .goes_back = sample % 2, .postponed = inputs_of (base, sample - 2) });
      else if (in_pairs && sample + 1 < end)
        sweep_first_layer (pass, (Sweep){ learned, next, .goes_back = sample % 2, .postpones = TRUE });
      else
        sweep_first_layer (pass, (Sweep){ learned, next, .goes_back = sample % 2 });
      forward (pass, base->order[sample]);
      backward (pass);
      update_upper_layers (pass);
    }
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

/* Only the first layer's deltas pass from one sample to the next, so the other signals need not reach the state. */
ALWAYS_INLINE void
learn_small (Backprop *self, const size_t *n_rows, size_t n_layers, gboolean is_plain, size_t first, size_t end)
{
  Vector nets[SMALL_LENGTH] = { 0 }, outputs[SMALL_LENGTH] = { 0 }, sums[SMALL_LENGTH] = { 0 },
         deltas[SMALL_LENGTH] = { 0 };
  Vector *kept = (Vector *) trainer_signals (&self->base, SIGNAL_DELTAS, 0);
  Pass pass = { self, n_layers, n_rows, is_plain, FALSE, descent_now (self), nets, outputs, sums, deltas };

  FOR_UNROLLED (i, vector_count (n_rows[0]))
    deltas[i] = kept[i];
  learn_samples (&pass, first, end, FALSE);
  FOR_UNROLLED (i, vector_count (n_rows[0]))
    kept[i] = deltas[i];
}

/* A network takes the first of these that it can be padded to. */
#define SMALL_SHAPES(X)                                                                                                \
  X (4, 1)                                                                                                             \
  X (8, 1)                                                                                                             \
  X (16, 1)                                                                                                            \
  X (8, 4) X (16, 4) X (8, 8) X (16, 8) X (4, 4, 1) X (8, 8, 1) X (8, 8, 4) X (16, 8, 1) X (16, 8, 4) X (8, 8, 8, 1)

#define SHAPE_NAME(a, b, c, d, ...) learn_##a##_##b##_##c##_##d

#define DEFINE_SHAPE(...)                                                                                              \
  static void SHAPE_NAME (__VA_ARGS__, 0, 0) (Backprop * self, size_t first, size_t end)                               \
  {                                                                                                                    \
    static const size_t n_rows[] = { __VA_ARGS__ };                                                                    \
                                                                                                                       \
    if (self->is_plain)                                                                                                \
      learn_small (self, n_rows, G_N_ELEMENTS (n_rows), TRUE, first, end);                                             \
    else                                                                                                               \
      learn_small (self, n_rows, G_N_ELEMENTS (n_rows), FALSE, first, end);                                            \
  }

#define LIST_SHAPE(...) { { __VA_ARGS__ }, SHAPE_NAME (__VA_ARGS__, 0, 0) },

SMALL_SHAPES (DEFINE_SHAPE)

static const struct
{
  size_t n_rows[5]; /* ends with 0 */
  void (*learn) (Backprop *self, size_t first, size_t end);
} small_shapes[] = { SMALL_SHAPES (LIST_SHAPE) };

static gboolean
fits_shape (const Backprop *self, const size_t *n_rows)
{
  for (size_t i = 0; i < self->base.plan.n_layers; i++)
    if (n_rows[i] < self->n_rows[i] || stride_of (n_rows[i]) != stride_of (self->n_rows[i]))
      return FALSE;
  return n_rows[self->base.plan.n_layers] == 0;
}

static void
choose_shape (Backprop *self)
{
  size_t last = self->base.plan.n_layers - 1;
  const LayerView *layers = self->base.layers;

  for (size_t i = 0; i <= last; i++)
    self->n_rows[i] = i == last && layers[i].n_units == 1 ? 1 : padded_units (layers[i].n_units);
  for (size_t i = 0; i < G_N_ELEMENTS (small_shapes) && layers[last].activation != ACTIVATION_SOFTMAX; i++)
    if (fits_shape (self, small_shapes[i].n_rows))
      {
        memcpy (self->n_rows, small_shapes[i].n_rows, sizeof small_shapes[i].n_rows);
        self->learn_small = small_shapes[i].learn;
        return;
      }
}

static void
learn_any_shape (Backprop *self, size_t first, size_t end)
{
  Pass plain = pass_in_state (self, TRUE), drifting = pass_in_state (self, FALSE);

  if (self->is_plain)
    learn_samples (&plain, first, end, TRUE);
  else
    learn_samples (&drifting, first, end, FALSE);
}

/* The last sample is left to the general code, whose signals are in the state. */
static void
learn_rest (Backprop *self, size_t first, size_t end)
{
  if (self->learn_small != NULL && first + 1 < end)
    {
      self->learn_small (self, first, end - 1);
      first = end - 1;
    }
  learn_any_shape (self, first, end);
}

static void
learn (Trainer *base, size_t first, size_t end, guint phases)
{
  Backprop *self = (Backprop *) base;
  Pass pass = pass_in_state (self, self->is_plain);

  if (phases & PHASE_BIT (BACKPROP_FORWARD))
    {
      sweep_first_layer (&pass, (Sweep){ .next = inputs_of (base, first), .goes_back = first % 2 });
      forward (&pass, base->order[first]);
    }
  if (phases & PHASE_BIT (BACKPROP_BACKWARD))
    backward (&pass);
  if (phases & PHASE_BIT (BACKPROP_UPDATE))
    {
      update_upper_layers (&pass);
      learn_rest (self, first + 1, end);
      sweep_first_layer (&pass, (Sweep){ .learned = inputs_of (base, end - 1) });
    }
}

static void
derive (Activation activation, const double *outputs, size_t n_units, double *derivatives)
{
  for (size_t i = 0; i < vector_count (n_units); i++)
    ((Vector *) derivatives)[i] = vector_derivative (activation, ((const Vector *) outputs)[i]);
}

const SampleKernels SIMD_NAME (sample_kernels) = { choose_shape, learn, derive };
