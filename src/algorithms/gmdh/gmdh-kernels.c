#include "algorithms/gmdh/gmdh-kernels.h"

#include "numeric/vector.h"

/* A row that alone decides a coefficient cannot be left out; its error counts as huge, not as 0 / 0. */
#define LEAST_SLACK 1e-8

/* Runs the statement for each vector of rows, with `at` its first row and `valid` its lanes. The last, partial vector
 * has a copy of the statement to itself, so that the others pay nothing for the mask. */
#define FOR_EACH_VECTOR(count, ...)                                                                                    \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    size_t at = 0;                                                                                                     \
    for (const VectorMask valid = first_lanes (SIMD_LANES); at + SIMD_LANES <= (count); at += SIMD_LANES)              \
      __VA_ARGS__;                                                                                                     \
    for (const VectorMask valid = first_lanes ((count) -at); at < (count); at += SIMD_LANES)                           \
      __VA_ARGS__;                                                                                                     \
  }                                                                                                                    \
  G_STMT_END

ALWAYS_INLINE VectorMask
first_lanes (size_t count)
{
  Vector lanes = VECTOR_ZERO;

  for (size_t lane = 0; lane < SIMD_LANES; lane++)
    lanes[lane] = (double) lane;
  return lanes < (double) count;
}

ALWAYS_INLINE Vector
load (const double *values, size_t at, VectorMask valid)
{
  return vector_keep (valid, *(const Vector *) (values + at));
}

ALWAYS_INLINE Vector
minus_polynomial (Vector y, const double *c, Vector a, Vector b)
{
  return y - c[0] - a * (c[1] + c[4] * a + c[3] * b) - b * (c[2] + c[5] * b);
}

static void
evaluate (const double *u, const double *b, const double *coefficients, size_t count, double *values)
{
  const double *k = coefficients, c[] = { k[0], k[1], k[2], k[3], k[4], k[5] };

  FOR_EACH_VECTOR (count, {
    *(Vector *) (values + at) = -minus_polynomial (vector_splat (0), c, load (u, at, valid), load (b, at, valid));
  });
}

static void
rescale (double *values, size_t count, double offset, double factor, double range[2])
{
  Vector low = vector_splat (range[0]), high = vector_splat (range[1]);

  FOR_EACH_VECTOR (count, {
    Vector value = (load (values, at, valid) - offset) * factor;

    *(Vector *) (values + at) = value;
    low = vector_select (valid & (value < low), value, low);
    high = vector_select (valid & (value > high), value, high);
  });
  for (size_t lane = 0; lane < SIMD_LANES; lane++)
    {
      range[0] = MIN (range[0], low[lane]);
      range[1] = MAX (range[1], high[lane]);
    }
}

static void
sum_deviations (const double *values, size_t count, double offset, double sums[2])
{
  Vector plain = { 0 }, squared = { 0 };

  FOR_EACH_VECTOR (count, {
    Vector deviation = vector_keep (valid, load (values, at, valid) - offset);

    plain += deviation;
    squared += deviation * deviation;
  });
  sums[0] += vector_total (plain)[0];
  sums[1] += vector_total (squared)[0];
}

static void
sum_column (const double *values, const double *targets, size_t count, ColumnSums *sums)
{
  Vector s[6] = { 0 };

  FOR_EACH_VECTOR (count, {
    Vector u = load (values, at, valid), y = load (targets, at, valid), uu = u * u;

    s[0] += u;
    s[1] += uu;
    s[2] += uu * u;
    s[3] += uu * uu;
    s[4] += y * u;
    s[5] += y * uu;
  });
  sums->u += vector_total (s[0])[0];
  sums->uu += vector_total (s[1])[0];
  sums->uuu += vector_total (s[2])[0];
  sums->uuuu += vector_total (s[3])[0];
  sums->yu += vector_total (s[4])[0];
  sums->yuu += vector_total (s[5])[0];
}

ALWAYS_INLINE void
sum_pair_with_sign (PairRows rows, double sign, PairSums *sums)
{
  Vector s[7] = { 0 };

  FOR_EACH_VECTOR (rows.count, {
    Vector u = load (rows.u, at, valid), v = sign * load (rows.b, at, valid) - u;
    Vector vv = v * v, uvv = u * vv;

    s[0] += vv;
    s[1] += uvv;
    s[2] += v * vv;
    s[3] += u * uvv;
    s[4] += v * uvv;
    s[5] += vv * vv;
    s[6] += load (rows.y, at, valid) * vv;
  });
  sums->vv += vector_total (s[0])[0];
  sums->uvv += vector_total (s[1])[0];
  sums->vvv += vector_total (s[2])[0];
  sums->uuvv += vector_total (s[3])[0];
  sums->uvvv += vector_total (s[4])[0];
  sums->vvvv += vector_total (s[5])[0];
  sums->yvv += vector_total (s[6])[0];
}

static void
sum_pair (PairRows rows, PairSums *sums)
{
  /* Deep layers' inputs all follow the target, so their sign is 1, which as a constant saves a multiplication. */
  if (rows.sign > 0)
    sum_pair_with_sign (rows, 1, sums);
  else
    sum_pair_with_sign (rows, rows.sign, sums);
}

/* Fills @terms and returns the error. */
ALWAYS_INLINE Vector
expand_rows (PairRows rows, size_t at, VectorMask valid, const double *d, Vector terms[POLYNOMIAL_TERMS])
{
  Vector u = load (rows.u, at, valid), v = rows.sign * load (rows.b, at, valid) - u;

  terms[0] = vector_splat (1);
  terms[1] = u;
  terms[2] = v;
  terms[3] = u * v;
  terms[4] = u * u;
  terms[5] = v * v;
  return vector_keep (valid, minus_polynomial (load (rows.y, at, valid), d, u, v));
}

static void
sum_residuals (PairRows rows, const double *d, double sums[POLYNOMIAL_TERMS])
{
  Vector s[POLYNOMIAL_TERMS] = { 0 }, terms[POLYNOMIAL_TERMS];

  FOR_EACH_VECTOR (rows.count, {
    Vector error = expand_rows (rows, at, valid, d, terms);

    for (size_t i = 0; i < POLYNOMIAL_TERMS; i++)
      s[i] += error * terms[i];
  });
  for (size_t i = 0; i < POLYNOMIAL_TERMS; i++)
    sums[i] += vector_total (s[i])[0];
}

static double
squared_error (PairRows rows, const double *c)
{
  Vector sum = { 0 }, other = { 0 };

  FOR_EACH_VECTOR (rows.count, {
    Vector y = load (rows.y, at, valid);
    Vector error = vector_keep (valid, minus_polynomial (y, c, load (rows.u, at, valid), load (rows.b, at, valid)));

    /* Two sums take turns, so that no addition waits for the one before. */
    Vector next = other + error * error;
    other = sum;
    sum = next;
  });
  return vector_total (sum + other)[0];
}

ALWAYS_INLINE Vector
leverage (const Factors *factors, Vector terms[POLYNOMIAL_TERMS])
{
  Vector sum = { 0 };

  for (size_t i = 0; i < POLYNOMIAL_TERMS; i++)
    {
      for (size_t j = 0; j < i; j++)
        terms[i] -= factors->upper[j][i] * terms[j];
      sum += terms[i] * terms[i] * factors->inverse_pivots[i];
    }
  return sum;
}

static double
squared_error_left_out (PairRows rows, const double *d, const Factors *factors)
{
  Vector sum = { 0 }, terms[POLYNOMIAL_TERMS];

  FOR_EACH_VECTOR (rows.count, {
    Vector error = expand_rows (rows, at, valid, d, terms);
    Vector slack = 1 - leverage (factors, terms);

    error /= vector_max (slack, vector_splat (LEAST_SLACK));
    sum += error * error;
  });
  return vector_total (sum)[0];
}

const GmdhKernels SIMD_NAME (gmdh_kernels) = {
  evaluate, rescale, sum_deviations, sum_column, sum_pair, sum_residuals, squared_error, squared_error_left_out,
};
