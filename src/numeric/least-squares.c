/* Adaline's destination, from the normal equations. */
#include "algorithms/layered/block.h"
#include "algorithms/layered/weighted-learners.h"

#define MOST_MULTIPLICATIONS 1e10

/* An input is taken to repeat those before it when they leave less than this of its squares unexplained. */
#define NEGLIGIBLE_PIVOT 1e-11

/* A row for each input: its products with every input, and then with every target. */
typedef struct
{
  size_t n_inputs, width, stride;
  double *means; /* of the inputs, then the targets */
  double *sums;
} Equations;

static double
read_cell (const Samples *train, size_t row, size_t column)
{
  return column < train->n_inputs ? samples_inputs (train, row)[column]
                                  : samples_targets (train, row)[column - train->n_inputs];
}

/* The columns are centred, which takes out the bias and keeps a large offset from swamping the sums. */
static gboolean
accumulate (Equations *self, const Samples *train, const Progress *progress)
{
  const BlockKernels *kernels = SIMD_SELECT (block_kernels);
  double *rows = simd_alloc0 (BLOCK_ROWS * self->stride * sizeof (double));

  for (size_t row = 0; row < train->n_rows; row++)
    for (size_t column = 0; column < self->width; column++)
      self->means[column] += (read_cell (train, row, column) - self->means[column]) / (double) (row + 1);
  for (size_t first = 0; first < train->n_rows && !progress_is_cancelled (progress); first += BLOCK_ROWS)
    {
      size_t count = MIN (BLOCK_ROWS, train->n_rows - first);

      for (size_t row = 0; row < count; row++)
        for (size_t column = 0; column < self->width; column++)
          rows[row * self->stride + column] = read_cell (train, first + row, column) - self->means[column];
      kernels->add_product (&(Product){ self->n_inputs, count, self->width, rows, 1, self->stride, rows, self->stride,
                                        self->sums, self->stride });
    }
  free (rows);
  return !progress_is_cancelled (progress);
}

/* Gaussian elimination on the upper triangle, which needs no exchanges as the sums are positive semidefinite.
 * A repeated input is left with a pivot of 0. */
static gboolean
eliminate (Equations *self, const Progress *progress)
{
  g_autofree double *squares = g_new (double, self->n_inputs);

  for (size_t i = 0; i < self->n_inputs; i++)
    squares[i] = self->sums[i * self->stride + i];
  for (size_t i = 0; i < self->n_inputs && !progress_is_cancelled (progress); i++)
    {
      double *pivot_row = self->sums + i * self->stride;

      if (pivot_row[i] <= NEGLIGIBLE_PIVOT * squares[i])
        pivot_row[i] = 0;
      for (size_t later = i + 1; later < self->n_inputs && pivot_row[i] > 0; later++)
        {
          double factor = pivot_row[later] / pivot_row[i];

          for (size_t column = later; column < self->width; column++)
            self->sums[later * self->stride + column] -= factor * pivot_row[column];
        }
    }
  return !progress_is_cancelled (progress);
}

static Network *
substitute (const Equations *self, const Samples *train)
{
  LayeredNetwork *network = layered_network_new (train->n_inputs, &train->n_outputs, 1, train->n_classes);
  Layer *layer = &network->layers[0];

  for (size_t unit = 0; unit < layer->n_units; unit++)
    {
      double *weights = layer->weights + unit * self->n_inputs;

      layer->biases[unit] = self->means[self->n_inputs + unit];
      for (size_t i = self->n_inputs; i-- > 0;)
        {
          const double *row = self->sums + i * self->stride;
          double rest = row[self->n_inputs + unit];

          for (size_t later = i + 1; later < self->n_inputs; later++)
            rest -= row[later] * weights[later];
          weights[i] = row[i] > 0 ? rest / row[i] : 0;
          layer->biases[unit] -= weights[i] * self->means[i];
        }
    }
  return &network->base;
}

Network *
adaline_least_squares (const Samples *train, const Progress *progress)
{
  size_t width = train->n_inputs + train->n_outputs;

  if ((double) (train->n_rows + train->n_inputs) * (double) train->n_inputs * (double) width > MOST_MULTIPLICATIONS)
    return NULL;

  g_autofree double *means = g_new0 (double, width);
  Equations equations = { train->n_inputs, width, simd_padded (width), means };
  Network *network = NULL;

  equations.sums = simd_alloc0 (equations.n_inputs * equations.stride * sizeof (double));
  if (accumulate (&equations, train, progress) && eliminate (&equations, progress))
    network = substitute (&equations, train);
  free (equations.sums);
  return network;
}
