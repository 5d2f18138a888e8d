#include "algorithms/gmdh/gmdh-fit.h"

#include "numeric/least-squares.h"

#define NEARLY_EXACT 1e-7   /* below this, RSS from the sums is mostly rounding error, so the rows are read again */
#define NEGLIGIBLE 1e-12    /* a standardised coefficient */
#define LEAST_SPREAD 1e-100 /* its square must be a normal number */

#define TERMS POLYNOMIAL_TERMS

void
column_evaluate (FitColumn *self, const Fitter *fitter, const FitColumn *columns, const Candidate *neuron)
{
  for (RowPart part = 0; part < N_PARTS; part++)
    {
      size_t at = fitter->start[part];

      fitter->kernels->evaluate (columns[neuron->first].values + at, columns[neuron->second].values + at,
                                 neuron->coefficients, fitter->count[part], self->values + at);
    }
}

void
column_standardise (FitColumn *self, const Fitter *fitter, Units units)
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
  for (RowPart part = 0; part < N_PARTS; part++)
    kernels->rescale (self->values + fitter->start[part], fitter->count[part], mean, 1 / deviation, self->range);

  self->far_row = 0;
  while (!self->is_constant && self->far_row + 1 < count && fabs (self->values[self->far_row]) < 0.9)
    self->far_row++;
}

void
column_sum (FitColumn *self, const Fitter *fitter, const FitColumn *target)
{
  double low = self->range[0], high = self->range[1];
  double inside = 0, n = 0; /* Σ (u − low)(high − u), to which only values between the extremes add */

  for (RowPart part = 0; part < N_PARTS; part++)
    {
      ColumnSums sums = { 0 };

      for (size_t first = 0; first < fitter->count[part]; first += FIT_BLOCK_ROWS)
        {
          size_t at = fitter->start[part] + first;

          fitter->kernels->sum_column (self->values + at, target->values + at,
                                       MIN (FIT_BLOCK_ROWS, fitter->count[part] - first), &sums);
        }
      self->sums[part] = sums;
      inside += (low + high) * sums.u - sums.uu - (double) fitter->count[part] * low * high;
      n += (double) fitter->count[part];
    }
  self->has_two_values = inside <= NEGLIGIBLE * n;
}

/* sign × b = u + v, so the binomial theorem gives each sum that has v only once from the sums of b's powers. */
void
pair_set_up_equations (const Fitter *self, const ColumnPair *pair, RowPart part, PairEquations *equations)
{
  const ColumnSums *a = &pair->a->sums[part], *b = &pair->b->sums[part], *y = &pair->target->sums[part];
  const PairSums *s = &pair->fits[part].sums;
  double sign = pair->sign, n = (double) self->count[part];
  double v = sign * b->u - a->u;
  double uv = (b->uu - a->uu - s->vv) / 2;
  double uuv = (sign * b->uuu - a->uuu - 3 * s->uvv - s->vvv) / 3;
  double uuuv = (b->uuuu - a->uuuu - 6 * s->uuvv - 4 * s->uvvv - s->vvvv) / 4;

  *equations = (PairEquations){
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

static Factorisation
factorisation_of (PairFit *fit)
{
  return (Factorisation){ TERMS, TERMS, (double *) fit->factors.upper, fit->factors.inverse_pivots };
}

static double
squared_error_from_sums (const PairEquations *equations, const double *d)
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
simplify (const FitColumn *column, RowPart part, size_t linear, size_t square, double *c)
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
change_basis (ColumnPair *pair, RowPart part)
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
refine (const Fitter *self, ColumnPair *pair, RowPart part)
{
  PairFit *fit = &pair->fits[part];
  double residuals[TERMS] = { 0 }, correction[TERMS];

  self->kernels->sum_residuals (pair_part (self, pair, part), fit->d, residuals);
  least_squares_solve (factorisation_of (fit), residuals, correction);
  for (size_t i = 0; i < TERMS; i++)
    fit->d[i] += correction[i];
}

void
pair_solve (const Fitter *self, ColumnPair *pair, RowPart part, const PairEquations *restrict equations, double ridge)
{
  /* c₁² + … + c₅², written in the coefficients d. */
  static const double penalty[TERMS][TERMS] = {
    { 0 }, { 0, 1, -1 }, { 0, 0, 2 }, { 0, 0, 0, 2, -1, -3 }, { 0, 0, 0, 0, 1, 1 }, { 0, 0, 0, 0, 0, 6 },
  };
  PairFit *fit = &pair->fits[part];

  fit->ridge = ridge;
  least_squares_factorise (factorisation_of (fit), (const double *) equations->matrix, ridge, (const double *) penalty,
                           equations->n, NULL);
  least_squares_solve (factorisation_of (fit), equations->right, fit->d);
  fit->squared_error = squared_error_from_sums (equations, fit->d);

  gboolean is_nearly_exact = fit->squared_error < NEARLY_EXACT * equations->n;
  if (is_nearly_exact && ridge == 0)
    refine (self, pair, part);
  change_basis (pair, part);
  if (is_nearly_exact)
    fit->squared_error = self->kernels->squared_error (pair_part (self, pair, part), fit->c);
}

void
pairs_sum (const Fitter *self, ColumnPair *pairs, size_t count, RowPart part)
{
  for (size_t i = 0; i < count; i++)
    pairs[i].fits[part].sums = (PairSums){ 0 };
  for (size_t first = 0; first < self->count[part]; first += FIT_BLOCK_ROWS)
    for (size_t i = 0; i < count; i++)
      self->kernels->sum_pair (pair_block (self, &pairs[i], part, first), &pairs[i].fits[part].sums);
}
