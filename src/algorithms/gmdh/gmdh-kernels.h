/* GMDH's passes over columns of rows. Every column is aligned and can be read up to a whole number of vectors; what
 * lies past @count is ignored. With u and b two columns, v = sign × b − u, which is small when they are nearly equal
 * or nearly opposite. */
#pragma once

#include "algorithms/gmdh/polynomial-network.h"
#include "numeric/simd.h"

/* Σu, Σu², Σu³, Σu⁴, Σyu and Σyu². */
typedef struct
{
  double u, uu, uuu, uuuu, yu, yuu;
} ColumnSums;

/* The sums with v² in them. The other sums of a pair follow from these and its columns' own. */
typedef struct
{
  double vv, uvv, vvv, uuvv, uvvv, vvvv, yvv;
} PairSums;

typedef struct
{
  const double *u, *b, *y;
  double sign;
  size_t count;
} PairRows;

/* The arrays of a Factorisation (least-squares.h), for the terms 1, u, v, uv, u², v². */
typedef struct
{
  double upper[POLYNOMIAL_TERMS][POLYNOMIAL_TERMS];
  double inverse_pivots[POLYNOMIAL_TERMS];
} Factors;

/* @c are coefficients of 1, u, b, ub, u², b²; @d are those of 1, u, v, uv, u², v². Functions with @sums add to them. */
typedef struct
{
  void (*evaluate) (const double *u, const double *b, const double *c, size_t count, double *values);

  /* values = (values − offset) × factor, widening @range to hold them. */
  void (*rescale) (double *values, size_t count, double offset, double factor, double range[2]);

  /* Σ(x − offset) and Σ(x − offset)². */
  void (*sum_deviations) (const double *values, size_t count, double offset, double sums[2]);
  void (*sum_column) (const double *u, const double *y, size_t count, ColumnSums *sums);
  void (*sum_pair) (PairRows rows, PairSums *sums);

  /* Σ error × term, for each term of @d. */
  void (*sum_residuals) (PairRows rows, const double *d, double sums[POLYNOMIAL_TERMS]);
  double (*squared_error) (PairRows rows, const double *c);
  double (*squared_error_left_out) (PairRows rows, const double *d, const Factors *factors);
} GmdhKernels;

SIMD_DECLARE (const GmdhKernels, gmdh_kernels);
