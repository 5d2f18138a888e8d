#include "numeric/product.h"
#include "numeric/vector.h"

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

const ProductKernel SIMD_NAME (product_kernel) = add_product;
