/* Least squares by the normal equations, which are factorised as LDLᵀ. A term that adds nothing to those before it is
 * dropped, and its coefficient is 0. */
#pragma once

#include "core/progress.h"
#include "numeric/vector.h"

typedef struct
{
  size_t n_rows, n_terms, n_targets;
  const double *terms; /* a row every `stride` */
  size_t stride;
  const double *targets; /* rows of n_targets */
  double ridge;          /* added to the diagonal of the sums; never to a bias's */
} LeastSquares;

/* Fills in a row of n_terms @coefficients for each target, and its bias unless @biases is NULL. It takes about
 * rows × terms² multiplications. Returns FALSE if @progress is cancelled. */
gboolean least_squares_fit (const LeastSquares *problem, double *coefficients, double *biases,
                            const Progress *progress);

/* ---- For a caller that has the sums already. These are inline, so that a small, constant system is unrolled. ---- */

typedef struct
{
  size_t n_terms, stride;
  double *upper;          /* Lᵀ, above the diagonal */
  double *inverse_pivots; /* 0 for a dropped term */
} Factorisation;

/* A term is dropped when what it adds to the earlier ones is lost in the rounding of its own sum or of sums of
 * @magnitude, or is so small that its coefficient would amplify the rounding of the inputs. */
static inline gboolean
pivot_is_negligible (double pivot, double diagonal, double magnitude)
{
  double excess = pivot - 1e-11 * diagonal - 1e-20 * magnitude;

  return !(excess > 0 && excess * excess >= 1e-26 * magnitude * diagonal);
}

/* Factorises @sums + @ridge × @penalty, reading their upper triangles. Both are laid out as `upper`, which may be
 * @sums; a NULL @penalty is the identity. @magnitude is that of the sums from which these were derived, or 0. */
ALWAYS_INLINE gboolean
least_squares_factorise (Factorisation self, const double *sums, double ridge, const double *penalty, double magnitude,
                         const Progress *progress)
{
  size_t n = self.n_terms, stride = self.stride;

  FOR_UNROLLED (i, n)
    {
      FOR_UNROLLED (j, n - i)
        self.upper[i * stride + i + j] =
            sums[i * stride + i + j] + ridge * (penalty != NULL ? penalty[i * stride + i + j] : j == 0);
      self.inverse_pivots[i] = self.upper[i * stride + i];
    }
  FOR_UNROLLED (i, n)
    {
      double *row = self.upper + i * stride;

      if (progress_is_cancelled (progress))
        return FALSE;
      self.inverse_pivots[i] = pivot_is_negligible (row[i], self.inverse_pivots[i], magnitude) ? 0 : 1 / row[i];
      FOR_UNROLLED (past, n - i - 1)
        {
          size_t later = i + 1 + past;
          double factor = row[later] * self.inverse_pivots[i];

          FOR_UNROLLED (j, n - later)
            self.upper[later * stride + later + j] -= row[later + j] * factor;
          row[later] = factor;
        }
    }
  return TRUE;
}

/* @right holds each term's sum of products with the target. It may be @solution. */
ALWAYS_INLINE void
least_squares_solve (Factorisation self, const double *right, double *solution)
{
  size_t last = self.n_terms - 1;

  FOR_UNROLLED (i, self.n_terms)
    {
      double rest = right[i];

      FOR_UNROLLED (j, i)
        rest -= self.upper[j * self.stride + i] * solution[j];
      solution[i] = rest;
    }
  FOR_UNROLLED (n_solved, self.n_terms)
    {
      size_t i = last - n_solved;
      double rest = solution[i] * self.inverse_pivots[i];

      FOR_UNROLLED (j, n_solved)
        rest -= self.upper[i * self.stride + last - j] * solution[last - j];
      solution[i] = rest;
    }
}
