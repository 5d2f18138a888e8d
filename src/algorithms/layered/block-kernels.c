#include "algorithms/layered/activation-kernels.h"
#include "algorithms/layered/block.h"

/* The lanes past the last row repeat it. */
static void
gather_inputs (Block *self, const double *const *rows, size_t n_rows)
{
  size_t n_inputs = self->layers[0].n_inputs;
  BlockSignal *inputs = self->inputs;

  for (size_t first = 0; first < n_rows; first += SIMD_LANES)
    {
      const Vector *lanes[SIMD_LANES];

      FOR_UNROLLED (lane, SIMD_LANES)
        lanes[lane] = (const Vector *) rows[MIN (first + lane, n_rows - 1)];
      for (size_t i = 0; i < vector_count (n_inputs); i++)
        {
          Vector square[SIMD_LANES];

          FOR_UNROLLED (lane, SIMD_LANES)
            square[lane] = vector_load_unaligned ((const double *) (lanes[lane] + i));
          vector_transpose (square);
          FOR_UNROLLED (lane, SIMD_LANES)
            *(Vector *) &inputs[i * SIMD_LANES + lane][first] = square[lane];
        }
    }
}

static void
softmax (const BlockSignal *nets, BlockSignal *outputs, size_t n_units, size_t first_row)
{
  Vector largest = *(const Vector *) &nets[0][first_row], total = VECTOR_ZERO;

  for (size_t unit = 1; unit < n_units; unit++)
    largest = vector_max (largest, *(const Vector *) &nets[unit][first_row]);
  for (size_t unit = 0; unit < n_units; unit++)
    total += *(Vector *) &outputs[unit][first_row] = vector_exp (*(const Vector *) &nets[unit][first_row] - largest);
  for (size_t unit = 0; unit < n_units; unit++)
    *(Vector *) &outputs[unit][first_row] /= total;
}

/* It is quicker when @activation is a constant. */
ALWAYS_INLINE void
activate (Activation activation, const LayerView *layer, const BlockSignal *nets, BlockSignal *outputs, size_t row)
{
  for (size_t unit = 0; unit < layer->n_units; unit++)
    *(Vector *) &outputs[unit][row] = vector_activate (activation, layer->theta, *(const Vector *) &nets[unit][row]);
}

static void
send_layer (const LayerView layer, const BlockSignal *inputs, BlockSignal *nets, BlockSignal *outputs, size_t n_rows)
{
  for (size_t unit = 0; unit < layer.n_units; unit++)
    for (size_t row = 0; row < n_rows; row += SIMD_LANES)
      *(Vector *) &nets[unit][row] = vector_splat (layer.biases[unit * layer.bias_stride]);
  SIMD_NAME (product_kernel)
  (&(Product){ layer.n_units, layer.n_inputs, n_rows, layer.weights, layer.unit_stride, layer.input_stride, inputs[0],
               BLOCK_ROWS, nets[0], BLOCK_ROWS });
  for (size_t row = 0; row < n_rows; row += SIMD_LANES)
    if (layer.activation == ACTIVATION_SOFTMAX)
      softmax (nets, outputs, layer.n_units, row);
    else if (layer.activation == ACTIVATION_LOGISTIC)
      activate (ACTIVATION_LOGISTIC, &layer, nets, outputs, row);
    else
      activate (layer.activation, &layer, nets, outputs, row);
}

static void
send_rows (Block *self, const double *const *rows, size_t n_rows)
{
  const BlockSignal *inputs = self->inputs;

  gather_inputs (self, rows, n_rows);
  for (const LayerView *layer = self->layers; layer < self->layers + self->n_layers; layer++)
    {
      send_layer (*layer, inputs, self->nets + layer->place, self->outputs + layer->place, n_rows);
      inputs = self->outputs + layer->place;
    }
}

const BlockKernel SIMD_NAME (block_kernel) = send_rows;
