#include "algorithms/gmdh/gmdh-fit.h"

#include "numeric/vector.h"

#include <string.h>

/* A batch's columns stay in the cache for this many rows. Summing by blocks also keeps rounding errors small. */
#define BLOCK_ROWS 2048

#define EXACT 1e-20         /* RSS / TSS of an exact fit */
#define NEARLY_EXACT 1e-7   /* below this, RSS from the sums is mostly rounding error, so the rows are read again */
#define NEGLIGIBLE 1e-12    /* a standardised coefficient */
#define LEAST_SPREAD 1e-100 /* its square must be a normal number */
#define AUTOMATIC_RIDGE 10

#define TERMS POLYNOMIAL_TERMS

/* One candidate on one part of the rows. */
typedef struct
{
  PairSums sums;
  Factors factors;
  double d[TERMS], c[TERMS]; /* as in gmdh-kernels.h */
  double ridge, squared_error;
} Fit;

typedef struct
{
  const Column *a, *b, *target;
  double sign;
  Fit fits[N_PARTS];
} Pair;

typedef struct
{
  double matrix[TERMS][TERMS], right[TERMS];
  double yy, n;
} Equations;

static size_t
block_size (const Fitter *self, Part part, size_t first)
{
  return MIN (BLOCK_ROWS, self->count[part] - first);
}

void
column_evaluate (Column *self, const Fitter *fitter, const Column *columns, const Candidate *neuron)
{
  for (Part part = 0; part < N_PARTS; part++)
    {
      size_t at = fitter->start[part];

      fitter->kernels->evaluate (columns[neuron->first].values + at, columns[neuron->second].values + at,
                                 neuron->coefficients, fitter->count[part], self->values + at);
    }
}

void
column_standardise (Column *self, const Fitter *fitter, Units units)
{
  const GmdhKernels *kernels = fitter->kernels;
  size_t count = fitter->count[PART_FITTING];
  double rough[2] = { 0 }, fine[2] = { 0 };

  kernels->sum_deviations (self->values, count, self->values[0], rough);
  double mean = self->values[0] + rough[0] / (double) count;
  kernels->sum_deviations (self->values, count, mean, fine);
  double deviation = sqrt (fine[1] / (double) count);

  self->is_constant = deviation < LEAST_SPREAD;
  if (self->is_constant)
    deviation = 1;
  self->units = (Units){ mean * units.scale + units.offset, deviation * units.scale };
  self->range[0] = self->range[1] = 0;
  for (Part part = 0; part < N_PARTS; part++)
    kernels->rescale (self->values + fitter->start[part], fitter->count[part], mean, 1 / deviation, self->range);

  self->far_row = 0;
  while (!self->is_constant && self->far_row + 1 < count && fabs (self->values[self->far_row]) < 0.9)
    self->far_row++;
}

void
column_sum (Column *self, const Fitter *fitter, const Column *target)
{
  double low = self->range[0], high = self->range[1];
  double inside = 0, n = 0; /* Σ (u − low)(high − u), to which only values between the extremes add */

  for (Part part = 0; part < N_PARTS; part++)
    {
      ColumnSums sums = { 0 };

      for (size_t first = 0; first < fitter->count[part]; first += BLOCK_ROWS)
        {
          size_t at = fitter->start[part] + first;

          fitter->kernels->sum_column (self->values + at, target->values + at, block_size (fitter, part, first), &sums);
        }
      self->sums[part] = sums;
      inside += (low + high) * sums.u - sums.uu - (double) fitter->count[part] * low * high;
      n += (double) fitter->count[part];
    }
  self->has_two_values = inside <= NEGLIGIBLE * n;
}

static PairRows
pair_rows (const Pair *pair, size_t at, size_t count)
{
  return (PairRows){ pair->a->values + at, pair->b->values + at, pair->target->values + at, pair->sign, count };
}

static PairRows
whole_part (const Fitter *self, const Pair *pair, Part part)
{
  return pair_rows (pair, self->start[part], self->count[part]);
}

/* sign × b = u + v, so the binomial theorem gives each sum that has v only once from the sums of b's powers. */
static void
set_up_equations (const Fitter *self, const Pair *pair, Part part, Equations *equations)
{
  const ColumnSums *a = &pair->a->sums[part], *b = &pair->b->sums[part], *y = &pair->target->sums[part];
  const PairSums *s = &pair->fits[part].sums;
  double sign = pair->sign, n = (double) self->count[part];
  double v = sign * b->u - a->u;
  double uv = (b->uu - a->uu - s->vv) / 2;
  double uuv = (sign * b->uuu - a->uuu - 3 * s->uvv - s->vvv) / 3;
  double uuuv = (b->uuuu - a->uuuu - 6 * s->uuvv - 4 * s->uvvv - s->vvvv) / 4;

  *equations = (Equations){
    .matrix = {
      { n, a->u, v, uv, a->uu, s->vv },
      { a->u, a->uu, uv, uuv, a->uuu, s->uvv },
      { v, uv, s->vv, s->uvv, uuv, s->vvv },
      { uv, uuv, s->uvv, s->uuvv, uuuv, s->uvvv },
      { a->uu, a->uuu, uuv, uuuv, a->uuuu, s->uuvv },
      { s->vv, s->uvv, s->vvv, s->uvvv, s->uuvv, s->vvvv },
    },
    .right = { y->u, a->yu, sign * b->yu - a->yu, (b->yuu - a->yuu - s->yvv) / 2, a->yuu, s->yvv },
    .yy = y->uu,
    .n = n,
  };
}

/* A term is dropped when what it adds to the earlier ones is lost in the rounding of its own sum or of the derived
 * sums, or is so small that its coefficient would amplify the rounding of the inputs. */
static gboolean
is_negligible (double pivot, double diagonal, double n)
{
  double excess = pivot - 1e-11 * diagonal - 1e-20 * n;

  return !(excess > 0 && excess * excess > 1e-26 * n * diagonal);
}

static void
factorise (const Equations *equations, double ridge, Factors *restrict factors)
{
  /* c₁² + … + c₅², written in the coefficients d. */
  static const double penalty[TERMS][TERMS] = {
    { 0 }, { 0, 1 }, { 0, -1, 2 }, { 0, 0, 0, 2 }, { 0, 0, 0, -1, 1 }, { 0, 0, 0, -3, 1, 6 },
  };

  FOR_UNROLLED (i, TERMS)
    {
      double row[TERMS];

      FOR_UNROLLED (j, i + 1)
        {
          row[j] = equations->matrix[i][j] + ridge * penalty[i][j];
          FOR_UNROLLED (k, j)
            row[j] -= row[k] * factors->lower[j][k];
          factors->lower[i][j] = j < i ? row[j] * factors->inverse_pivots[j] : 1;
        }
      double diagonal = equations->matrix[i][i] + ridge * penalty[i][i];
      factors->inverse_pivots[i] = is_negligible (row[i], diagonal, equations->n) ? 0 : 1 / row[i];
    }
}

static void
solve (const Factors *factors, const double *right, double *restrict solution)
{
  FOR_UNROLLED (i, TERMS)
    {
      solution[i] = right[i];
      FOR_UNROLLED (j, i)
        solution[i] -= factors->lower[i][j] * solution[j];
    }
  FOR_UNROLLED (n_solved, TERMS)
    {
      size_t i = TERMS - 1 - n_solved;

      solution[i] *= factors->inverse_pivots[i];
      FOR_UNROLLED (j, n_solved)
        solution[i] -= factors->lower[TERMS - 1 - j][i] * solution[TERMS - 1 - j];
    }
}

static double
squared_error_from_sums (const Equations *equations, const double *d)
{
  double sum = equations->yy;

  FOR_UNROLLED (i, TERMS)
    {
      double row = -2 * equations->right[i];

      FOR_UNROLLED (j, TERMS)
        row += equations->matrix[i][j] * d[j];
      sum += row * d[i];
    }
  return sum;
}

/* Removes the terms that say nothing new about one input: all of a constant, and the square of a 0/1 input. */
static void
simplify (const Column *column, Part part, size_t linear, size_t square, double *c)
{
  if (column->is_constant && part == PART_FITTING)
    c[linear] = c[square] = c[3] = 0;
  else if (column->has_two_values)
    {
      c[0] -= c[square] * column->range[0] * column->range[1];
      c[linear] += c[square] * (column->range[0] + column->range[1]);
      c[square] = 0;
    }
}

static void
change_basis (Pair *pair, Part part)
{
  const double *d = pair->fits[part].d;
  double c[] = { d[0], d[1] - d[2], pair->sign * d[2], pair->sign * (d[3] - 2 * d[5]), d[4] - d[3] + d[5], d[5] };

  simplify (pair->a, part, 1, 4, c);
  simplify (pair->b, part, 2, 5, c);
  for (size_t i = 0; i < TERMS; i++)
    pair->fits[part].c[i] = fabs (c[i]) < NEGLIGIBLE ? 0 : c[i];
}

/* One step of iterative refinement, which is what lets an exact law in nearly equal inputs come out exact. */
static void
refine (const Fitter *self, Pair *pair, Part part)
{
  Fit *fit = &pair->fits[part];
  double residuals[TERMS] = { 0 }, correction[TERMS];

  self->kernels->sum_residuals (whole_part (self, pair, part), fit->d, residuals);
  solve (&fit->factors, residuals, correction);
  for (size_t i = 0; i < TERMS; i++)
    fit->d[i] += correction[i];
}

static void
solve_with_ridge (const Fitter *self, Pair *pair, Part part, const Equations *equations, double ridge)
{
  Fit *fit = &pair->fits[part];

  fit->ridge = ridge;
  factorise (equations, ridge, &fit->factors);
  solve (&fit->factors, equations->right, fit->d);
  fit->squared_error = squared_error_from_sums (equations, fit->d);

  gboolean is_nearly_exact = fit->squared_error < NEARLY_EXACT * equations->n;
  if (is_nearly_exact && ridge == 0)
    refine (self, pair, part);
  change_basis (pair, part);
  if (is_nearly_exact)
    fit->squared_error = self->kernels->squared_error (whole_part (self, pair, part), fit->c);
}

static void
fit_pair (const Fitter *self, Pair *pair, Part part)
{
  Equations equations;

  set_up_equations (self, pair, part, &equations);
  solve_with_ridge (self, pair, part, &equations, isnan (self->ridge) ? 0 : self->ridge);

  double residual = pair->fits[part].squared_error;
  double variation = equations.yy - equations.right[0] * equations.right[0] / equations.n;
  if (isnan (self->ridge) && residual > EXACT * equations.n && variation > 0)
    solve_with_ridge (self, pair, part, &equations, AUTOMATIC_RIDGE * residual / variation);
}

static void
fit_pairs (const Fitter *self, Pair *pairs, size_t count, Part part)
{
  for (size_t i = 0; i < count; i++)
    pairs[i].fits[part].sums = (PairSums){ 0 };
  for (size_t first = 0; first < self->count[part]; first += BLOCK_ROWS)
    for (size_t i = 0; i < count; i++)
      self->kernels->sum_pair (pair_rows (&pairs[i], self->start[part] + first, block_size (self, part, first)),
                               &pairs[i].fits[part].sums);
  for (size_t i = 0; i < count; i++)
    fit_pair (self, &pairs[i], part);
}

/* The sum of squares that the criterion averages, over some rows. */
static double
judge_rows (const Fitter *self, const Pair *pair, PairRows rows)
{
  const Fit *fit = &pair->fits[PART_FITTING];
  double difference[TERMS];

  if (self->criterion == CRITERION_PRESS)
    return self->kernels->squared_error_left_out (rows, fit->d, &fit->factors);
  if (self->criterion != CRITERION_BIAS)
    return self->kernels->squared_error (rows, fit->c);

  for (size_t i = 0; i < TERMS; i++)
    difference[i] = fit->c[i] - pair->fits[PART_SELECTION].c[i];
  rows.y = self->zeros;
  return self->kernels->squared_error (rows, difference);
}

static void
score_pairs (const Fitter *self, const Pair *pairs, Candidate *candidates, size_t count)
{
  Part first_part = self->criterion == CRITERION_REGULARITY ? PART_SELECTION : PART_FITTING;
  size_t n_rows = 0;

  for (Part part = first_part; part < N_PARTS; part++)
    {
      n_rows += self->count[part];
      for (size_t first = 0; first < self->count[part]; first += BLOCK_ROWS)
        for (size_t i = 0; i < count; i++)
          candidates[i].score += judge_rows (
              self, &pairs[i], pair_rows (&pairs[i], self->start[part] + first, block_size (self, part, first)));
    }
  for (size_t i = 0; i < count; i++)
    candidates[i].score = isnan (candidates[i].score) ? INFINITY : candidates[i].score / (double) n_rows;
}

/* On the selection rows too: a few fitting rows can be met by luck. */
static gboolean
is_exact (const Fitter *self, const Pair *pair)
{
  const Fit *fit = &pair->fits[PART_FITTING];

  return fit->squared_error <= EXACT * (double) self->count[PART_FITTING]
         && self->kernels->squared_error (whole_part (self, pair, PART_SELECTION), fit->c)
                <= EXACT * (double) self->count[PART_SELECTION];
}

void
fit_candidates (const Fitter *self, const Column *columns, const Column *target, Candidate *candidates, size_t count)
{
  Pair pairs[FIT_BATCH];

  for (size_t i = 0; i < count; i++)
    {
      const Column *a = &columns[candidates[i].first], *b = &columns[candidates[i].second];

      pairs[i].a = a;
      pairs[i].b = b;
      pairs[i].target = target;
      /* The sign matters only if b is nearly ±a, and then one row tells which. */
      pairs[i].sign = a->values[a->far_row] * b->values[a->far_row] < 0 ? -1 : 1;
      candidates[i].score = 0;
    }
  fit_pairs (self, pairs, count, PART_FITTING);
  if (self->criterion == CRITERION_BIAS)
    fit_pairs (self, pairs, count, PART_SELECTION);
  score_pairs (self, pairs, candidates, count);

  for (size_t i = 0; i < count; i++)
    {
      const Fit *fit = &pairs[i].fits[PART_FITTING];
      Candidate *candidate = &candidates[i];

      memcpy (candidate->coefficients, fit->c, sizeof fit->c);
      candidate->ridge = fit->ridge;
      candidate->fit_error = fit->squared_error / (double) self->count[PART_FITTING];
      candidate->is_exact = is_exact (self, &pairs[i]);
      if (candidate->is_exact)
        candidate->fit_error = candidate->score = 0;
    }
}
