/* The rule of backprop.c for batches, where δ x is averaged over the samples before the weights move. Every sum is then
 * a product of matrices, taken a Block of samples at a time. */
#include "algorithms/layered/backprop/descent-kernels.h"

#define SIGNAL_VECTORS (BLOCK_ROWS / SIMD_LANES)

/* Up to BLOCK_ROWS samples. */
typedef struct
{
  const guint32 *rows;
  size_t n_rows;
  const double *inputs[BLOCK_ROWS];
  union
  {
    gint64 rows[BLOCK_ROWS];
    VectorMask vectors[SIGNAL_VECTORS];
  } is_used;
} Chunk;

static void
derive_deltas (Backprop *self, const LayerView *layer, Activation slope, size_t n_rows)
{
  const BlockSignal *outputs = self->base.block->outputs + layer->place, *sums = self->sums + layer->place;
  BlockSignal *deltas = self->deltas + layer->place;

  for (size_t unit = 0, n_units = layer->n_units; unit < n_units; unit++)
    for (size_t row = 0; row < n_rows; row += SIMD_LANES)
      *(Vector *) &deltas[unit][row] =
          *(const Vector *) &sums[unit][row] * vector_derivative (slope, *(const Vector *) &outputs[unit][row]);
}

/* Leaves t − y as the last layer's sums. */
static void
compare (Backprop *self, const LayerView *layer, const Chunk *chunk)
{
  const Trainer *base = &self->base;
  BlockSignal *sums = self->sums + layer->place;

  for (size_t row = 0; row < chunk->n_rows; row++)
    for (size_t unit = 0; unit < layer->n_units; unit++)
      sums[unit][row] = samples_targets (base->schedule.train, chunk->rows[row])[unit];
  for (size_t unit = 0; unit < layer->n_units; unit++)
    for (size_t i = 0; i < vector_count (chunk->n_rows); i++)
      {
        Vector target = vector_max (((Vector *) sums[unit])[i], vector_splat (base->least_target));

        ((Vector *) sums[unit])[i] =
            vector_keep (chunk->is_used.vectors[i], target - ((const Vector *) block_outputs (base->block, unit))[i]);
      }
}

/* Forward and backward. The lanes past the last row get deltas of 0. */
static void
propagate (Backprop *self, size_t first, size_t end, Chunk *chunk)
{
  Trainer *base = &self->base;
  const LayerView *layer = &base->layers[base->plan.n_layers - 1];

  chunk->rows = base->schedule.order + first;
  chunk->n_rows = MIN (end - first, BLOCK_ROWS);
  for (size_t row = 0; row < BLOCK_ROWS; row++)
    chunk->is_used.rows[row] = -(gint64) (row < chunk->n_rows);
  for (size_t row = 0; row < chunk->n_rows; row++)
    {
      chunk->inputs[row] = samples_inputs (base->schedule.train, chunk->rows[row]);
      schedule_prefetch (&base->schedule, first + row, chunk->n_rows);
    }
  base->block->send (base->block, chunk->inputs, chunk->n_rows);
  compare (self, layer, chunk);
  derive_deltas (self, layer, self->output_slope, chunk->n_rows);
  for (; layer > base->layers; layer--)
    {
      BlockSignal *sums = self->sums + layer[-1].place;

      memset (sums, 0, layer->n_inputs * sizeof (BlockSignal));
      SIMD_NAME (product_kernel)
      (&(Product){ layer->n_inputs, layer->n_units, chunk->n_rows, layer->weights, 1, layer->unit_stride,
                   self->deltas[layer->place], BLOCK_ROWS, sums[0], BLOCK_ROWS });
      derive_deltas (self, layer - 1, layer[-1].activation, chunk->n_rows);
    }
}

/* Puts a layer's inputs in Backprop.transposed, a row for each sample, with zeros after them. */
static void
gather_layer_inputs (Backprop *self, size_t index, const Chunk *chunk, size_t stride)
{
  size_t n_inputs = self->base.layers[index].n_inputs;

  if (index == 0)
    {
      for (size_t row = 0; row < chunk->n_rows; row++)
        memcpy (self->transposed + row * stride, chunk->inputs[row], simd_padded (n_inputs) * sizeof (double));
      for (size_t row = 0; row < chunk->n_rows && n_inputs < stride; row++)
        self->transposed[row * stride + n_inputs] = 0;
      return;
    }

  const BlockSignal *outputs = self->base.block->outputs + self->base.layers[index - 1].place;

  for (size_t row = 0; row < chunk->n_rows; row += SIMD_LANES)
    for (size_t input = 0; input < n_inputs; input += SIMD_LANES)
      {
        Vector square[SIMD_LANES];

        FOR_UNROLLED (lane, SIMD_LANES)
          square[lane] = *(const Vector *) &outputs[input + lane][row];
        vector_transpose (square);
        FOR_UNROLLED (lane, SIMD_LANES)
          *(Vector *) &self->transposed[(row + lane) * stride + input] = square[lane];
      }
}

/* Adds @scale × Σ delta × x to @total, which is laid out as the weights. */
static void
add_gradient (Backprop *self, const Chunk *chunk, double scale, gboolean skips_biases, double *total)
{
  Trainer *base = &self->base;

  for (size_t index = 0; index < base->plan.n_layers; index++)
    {
      const LayerView *layer = &base->layers[index];
      size_t stride = backprop_transposed_stride (layer->n_inputs);
      double *biases = total + (layer->biases - base->weights);

      for (size_t unit = 0; unit < layer->n_units; unit++)
        {
          Vector sum = VECTOR_ZERO;

          for (size_t i = 0; i < vector_count (chunk->n_rows); i++)
            sum += ((Vector *) self->steps[unit])[i] = scale * ((const Vector *) self->deltas[layer->place + unit])[i];
          if (!skips_biases)
            biases[unit] += vector_total (sum)[0];
        }
      gather_layer_inputs (self, index, chunk, stride);
      SIMD_NAME (product_kernel)
      (&(Product){ layer->n_units, chunk->n_rows, layer->n_inputs, self->steps[0], BLOCK_ROWS, 1, self->transposed,
                   stride, total + (layer->weights - base->weights), layer->unit_stride });
    }
}

static void
tally (Backprop *self, const Chunk *chunk)
{
  Trainer *base = &self->base;
  const LayerView *last = &base->layers[base->plan.n_layers - 1];
  Vector squares = VECTOR_ZERO;
  int classes[BLOCK_ROWS];
  size_t mistakes = 0;

  for (size_t unit = 0; unit < last->n_units; unit++)
    for (size_t i = 0; i < vector_count (chunk->n_rows); i++)
      {
        Vector error = ((const Vector *) self->sums[last->place + unit])[i];

        squares += error * error;
      }
  *(Vector *) base->schedule.state->squared_errors += squares;
  if (base->schedule.train->n_classes == 0)
    return;
  block_decide (base->block, chunk->n_rows, classes);
  for (size_t row = 0; row < chunk->n_rows; row++)
    mistakes += classes[row] != (int) base->schedule.train->classes[chunk->rows[row]];
  base->schedule.state->mistakes += mistakes;
  base->schedule.state->is_wrong |= mistakes > 0;
}

static void
keep_last_signals (Backprop *self, const Chunk *chunk)
{
  const BlockSignal *arrays[N_BACKPROP_SIGNALS] = {
    [SIGNAL_NETS] = self->base.block->nets,
    [SIGNAL_OUTPUTS] = self->base.block->outputs,
    [SIGNAL_DELTAS] = self->deltas,
    [SIGNAL_SUMS] = self->sums,
  };

  for (size_t array = 0; array < N_BACKPROP_SIGNALS; array++)
    for (size_t place = 0; place < self->base.signals_length; place++)
      trainer_signals (&self->base, array, 0)[place] = arrays[array][place][chunk->n_rows - 1];
}

static void
begin_changes (Backprop *self)
{
  Descent descent = descent_now (self);

  for (const LayerView *layer = self->base.layers; layer < self->base.layers + self->base.plan.n_layers; layer++)
    {
      Vector *weights = (Vector *) layer->weights, *biases = (Vector *) layer->biases;

      for (; weights < biases + vector_count (layer->n_units); weights++)
        weights[descent.to_changes] = descent_drift (&descent, weights, weights >= biases);
    }
}

static void
apply_changes (Trainer *self)
{
  Vector *weights = (Vector *) self->weights;
  const Vector *changes = (const Vector *) self->changes;

  for (size_t i = 0, n = self->weights_length / SIMD_LANES; i < n; i++)
    weights[i] += changes[i];
}

/* A plain batch that fits one chunk goes straight into the weights. */
static void
learn (Schedule *schedule, size_t first, size_t end, guint phases)
{
  Backprop *self = (Backprop *) schedule;
  Trainer *base = &self->base;
  size_t batch = schedule->plan.batch;
  Chunk chunk;

  /* Until the update nothing changes, and only the last sample is on show. */
  if ((phases & PHASE_BIT (BACKPROP_UPDATE)) == 0)
    {
      propagate (self, end - 1, end, &chunk);
      keep_last_signals (self, &chunk);
      return;
    }
  do
    {
      size_t batch_first = first / batch * batch,
             batch_end = MIN (batch_first + batch, schedule->state->cursor.n_samples);

      if (first == batch_first)
        schedule->state->is_wrong = FALSE;
      if (first == batch_first && base->changes != NULL)
        begin_changes (self);
      propagate (self, first, batch_end, &chunk);
      tally (self, &chunk);
      add_gradient (self, &chunk, schedule->state->rate / (double) (batch_end - batch_first), self->freezes_biases,
                    base->changes != NULL ? base->changes : base->weights);
      first += chunk.n_rows;
      if (first == batch_end && base->changes != NULL)
        apply_changes (base);
    }
  while (first < end);
  keep_last_signals (self, &chunk);
}

static void
measure_gradient (Backprop *self, size_t first, size_t end, double *gradient)
{
  Chunk chunk;

  for (size_t sample = first; sample < end; sample += BLOCK_ROWS)
    {
      propagate (self, sample, end, &chunk);
      add_gradient (self, &chunk, 1 / (double) (end - first), FALSE, gradient);
    }
}

const LearnKernel SIMD_NAME (batch_kernel) = learn;
const GradientKernel SIMD_NAME (gradient_kernel) = measure_gradient;
