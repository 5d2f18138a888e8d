#include "gmdh-kernels.h"

/* A row that alone decides a coefficient cannot be left out; its error counts as huge, not as 0 / 0. */
#define LEAST_SLACK 1e-8

#define INLINE static inline __attribute__ ((always_inline))

typedef gint64 Mask __attribute__ ((vector_size (sizeof (Vector))));

/* Runs the statement for each vector of rows, with `at` its first row and `valid` its lanes. The last, partial vector
 * has a copy of the statement to itself, so that the others pay nothing for the mask. */
#define FOR_EACH_VECTOR(count, ...)                                                                                    \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    size_t at = 0;                                                                                                     \
    for (const Mask valid = ~(Mask){ 0 }; at + SIMD_LANES <= (count); at += SIMD_LANES)                                \
      __VA_ARGS__;                                                                                                     \
    for (const Mask valid = first_lanes ((count) -at); at < (count); at += SIMD_LANES)                                 \
      __VA_ARGS__;                                                                                                     \
  }                                                                                                                    \
  G_STMT_END

INLINE Mask
first_lanes (size_t count)
{
  Mask mask = { 0 };

  for (size_t lane = 0; lane < SIMD_LANES; lane++)
    mask[lane] = lane < count ? -1 : 0;
  return mask;
}

INLINE Vector
only (Mask mask, Vector vector)
{
  return (Vector) (mask & (Mask) vector);
}

INLINE Vector
choose (Mask mask, Vector yes, Vector no)
{
  return (Vector) ((mask & (Mask) yes) | (~mask & (Mask) no));
}

INLINE Vector
load (const double *values, size_t at, Mask valid)
{
  return only (valid, *(const Vector *) (values + at));
}

INLINE Vector
spread (double value)
{
  return value - (Vector){ 0 };
}

INLINE double
total (Vector vector)
{
  double sum = 0;

  for (size_t lane = 0; lane < SIMD_LANES; lane++)
    sum += vector[lane];
  return sum;
}

INLINE Vector
minus_polynomial (Vector y, const double *c, Vector a, Vector b)
{
  return y - c[0] - a * (c[1] + c[4] * a + c[3] * b) - b * (c[2] + c[5] * b);
}

static void
evaluate (const double *u, const double *b, const double *coefficients, size_t count, double *values)
{
  const double *k = coefficients, c[] = { k[0], k[1], k[2], k[3], k[4], k[5] };

  FOR_EACH_VECTOR (count, {
    *(Vector *) (values + at) = -minus_polynomial (spread (0), c, load (u, at, valid), load (b, at, valid));
  });
}

static void
rescale (double *values, size_t count, double offset, double factor, double range[2])
{
  Vector low = spread (range[0]), high = spread (range[1]);

  FOR_EACH_VECTOR (count, {
    Vector value = (load (values, at, valid) - offset) * factor;

    *(Vector *) (values + at) = value;
    low = choose (valid & (Mask) (value < low), value, low);
    high = choose (valid & (Mask) (value > high), value, high);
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
    Vector deviation = only (valid, load (values, at, valid) - offset);

    plain += deviation;
    squared += deviation * deviation;
  });
  sums[0] += total (plain);
  sums[1] += total (squared);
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
  sums->u += total (s[0]);
  sums->uu += total (s[1]);
  sums->uuu += total (s[2]);
  sums->uuuu += total (s[3]);
  sums->yu += total (s[4]);
  sums->yuu += total (s[5]);
}

INLINE void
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
  sums->vv += total (s[0]);
  sums->uvv += total (s[1]);
  sums->vvv += total (s[2]);
  sums->uuvv += total (s[3]);
  sums->uvvv += total (s[4]);
  sums->vvvv += total (s[5]);
  sums->yvv += total (s[6]);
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
INLINE Vector
expand_rows (PairRows rows, size_t at, Mask valid, const double *d, Vector terms[POLYNOMIAL_TERMS])
{
  Vector u = load (rows.u, at, valid), v = rows.sign * load (rows.b, at, valid) - u;

  terms[0] = spread (1);
  terms[1] = u;
  terms[2] = v;
  terms[3] = u * v;
  terms[4] = u * u;
  terms[5] = v * v;
  return only (valid, minus_polynomial (load (rows.y, at, valid), d, u, v));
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
    sums[i] += total (s[i]);
}

static double
squared_error (PairRows rows, const double *c)
{
  Vector sum = { 0 }, other = { 0 };

  FOR_EACH_VECTOR (rows.count, {
    Vector y = load (rows.y, at, valid);
    Vector error = only (valid, minus_polynomial (y, c, load (rows.u, at, valid), load (rows.b, at, valid)));

    /* Two sums take turns, so that no addition waits for the one before. */
    Vector next = other + error * error;
    other = sum;
    sum = next;
  });
  return total (sum + other);
}

INLINE Vector
leverage (const Factors *factors, Vector terms[POLYNOMIAL_TERMS])
{
  Vector sum = { 0 };

  for (size_t i = 0; i < POLYNOMIAL_TERMS; i++)
    {
      for (size_t j = 0; j < i; j++)
        terms[i] -= factors->lower[i][j] * terms[j];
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

    error /= choose ((Mask) (slack > LEAST_SLACK), slack, spread (LEAST_SLACK));
    sum += error * error;
  });
  return total (sum);
}

const GmdhKernels SIMD_NAME (gmdh_kernels) = {
  evaluate, rescale, sum_deviations, sum_column, sum_pair, sum_residuals, squared_error, squared_error_left_out,
};
