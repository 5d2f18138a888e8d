#include "algorithms/layered/activation-kernels.h"
#include "algorithms/layered/block.h"

/* As many sums as the registers hold, beside a row of B. */
#define TILE_ROWS 6
#define TILE_VECTORS (SIMD_LANES == 8 ? 4 : 2)

/* Each sum takes its terms in order, so its bits do not depend on the tile that it falls in. */
ALWAYS_INLINE void
add_tile (const Product *product, size_t first_row, size_t first_vector, size_t n_rows, size_t n_vectors)
{
  const double *a = product->a + first_row * product->a_row_stride;
  const Vector *b = (const Vector *) product->b + first_vector;
  Vector *c = (Vector *) (product->c + first_row * product->c_stride) + first_vector;
  size_t c_stride = product->c_stride / SIMD_LANES;
  Vector sums[TILE_ROWS][TILE_VECTORS];

  FOR_UNROLLED (row, n_rows)
    FOR_UNROLLED (i, n_vectors)
      sums[row][i] = c[row * c_stride + i];
  for (size_t term = 0; term < product->n_terms; term++)
    {
      FOR_UNROLLED (row, n_rows)
        FOR_UNROLLED (i, n_vectors)
          sums[row][i] = vector_fma (vector_splat (a[row * product->a_row_stride]), b[i], sums[row][i]);
      a += product->a_term_stride;
      b += product->b_stride / SIMD_LANES;
    }
  FOR_UNROLLED (row, n_rows)
    FOR_UNROLLED (i, n_vectors)
      c[row * c_stride + i] = sums[row][i];
}

ALWAYS_INLINE void
add_rows (const Product *product, size_t first_row, size_t n_rows)
{
  size_t n_vectors = vector_count (product->n_columns), first = 0;

  for (; first + TILE_VECTORS <= n_vectors; first += TILE_VECTORS)
    add_tile (product, first_row, first, n_rows, TILE_VECTORS);
  for (; first + 2 <= n_vectors; first += 2)
    add_tile (product, first_row, first, n_rows, 2);
  if (first < n_vectors)
    add_tile (product, first_row, first, n_rows, 1);
}

static void
add_product (const Product *given)
{
  const Product product = *given;
  size_t first = 0;

  /* Eight rows are quicker as four and four than as six and two. */
  for (; first + TILE_ROWS <= product.n_rows && first + 8 != product.n_rows; first += TILE_ROWS)
    add_rows (&product, first, TILE_ROWS);
  for (; first + 4 <= product.n_rows; first += 4)
    add_rows (&product, first, 4);
  for (; first < product.n_rows; first++)
    add_rows (&product, first, 1);
}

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
  add_product (&(Product){ layer.n_units, layer.n_inputs, n_rows, layer.weights, layer.unit_stride, layer.input_stride,
                           inputs[0], BLOCK_ROWS, nets[0], BLOCK_ROWS });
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

const BlockKernels SIMD_NAME (block_kernels) = { send_rows, add_product };
