#include "numeric/least-squares.h"

#include "numeric/product.h"

#define ROWS_AT_ONCE 32

static double
read_cell (const LeastSquares *problem, size_t row, size_t column)
{
  return column < problem->n_terms ? problem->terms[row * problem->stride + column]
                                   : problem->targets[row * problem->n_targets + column - problem->n_terms];
}

/* A row of @sums for each term: its products with every term, and then with every target. */
static void
sum_products (const LeastSquares *problem, const double *centres, double *sums, size_t stride, const Progress *progress)
{
  size_t width = problem->n_terms + problem->n_targets;
  double *rows = simd_alloc0 (ROWS_AT_ONCE * stride * sizeof (double));

  for (size_t first = 0; first < problem->n_rows && !progress_is_cancelled (progress); first += ROWS_AT_ONCE)
    {
      size_t count = MIN (ROWS_AT_ONCE, problem->n_rows - first);

      for (size_t row = 0; row < count; row++)
        for (size_t column = 0; column < width; column++)
          rows[row * stride + column] = read_cell (problem, first + row, column) - centres[column];
      (*SIMD_SELECT (product_kernel)) (
          &(Product){ problem->n_terms, count, width, rows, 1, stride, rows, stride, sums, stride });
    }
  g_aligned_free (rows);
}

gboolean
least_squares_fit (const LeastSquares *problem, double *coefficients, double *biases, const Progress *progress)
{
  size_t n = problem->n_terms, width = n + problem->n_targets, stride = simd_padded (width);
  g_autofree double *centres = g_new0 (double, width);
  g_autofree double *inverse_pivots = g_new (double, n);
  double *sums = simd_alloc0 (n * stride * sizeof (double));
  Factorisation factors = { n, stride, sums, inverse_pivots };

  /* Centred columns take out the bias, and keep a large offset from swamping the sums. */
  for (size_t row = 0; biases != NULL && row < problem->n_rows; row++)
    for (size_t column = 0; column < width; column++)
      centres[column] += (read_cell (problem, row, column) - centres[column]) / (double) (row + 1);
  sum_products (problem, centres, sums, stride, progress);

  gboolean is_done = least_squares_factorise (factors, sums, problem->ridge, NULL, 0, progress);

  for (size_t target = 0; is_done && target < problem->n_targets; target++)
    {
      double *solution = coefficients + target * n, bias = centres[n + target];

      for (size_t i = 0; i < n; i++)
        solution[i] = sums[i * stride + n + target];
      least_squares_solve (factors, solution, solution);
      for (size_t i = 0; i < n; i++)
        bias -= solution[i] * centres[i];
      if (biases != NULL)
        biases[target] = bias;
    }
  g_aligned_free (sums);
  return is_done;
}
