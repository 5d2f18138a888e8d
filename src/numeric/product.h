#pragma once

#include "numeric/simd.h"

/* C += A × B. The rows of B and C are aligned, and are read and written in whole vectors. */
typedef struct
{
  size_t n_rows, n_terms, n_columns;
  const double *a;
  size_t a_row_stride, a_term_stride;
  const double *b;
  size_t b_stride;
  double *c;
  size_t c_stride;
} Product;

typedef void (*ProductKernel) (const Product *product);

SIMD_DECLARE (const ProductKernel, product_kernel);
