/* The arithmetic of fitting GMDH's candidates. All of it works on standardised columns, and on one thread. */
#pragma once

#include "algorithms/gmdh/gmdh-kernels.h"
#include "algorithms/gmdh/gmdh.h"

/* A batch's columns stay in the cache for this many rows. Summing by blocks also keeps rounding errors small. */
#define FIT_BLOCK_ROWS 2048

typedef enum
{
  PART_FITTING,
  PART_SELECTION,
  N_PARTS,
} RowPart;

/* How the rows lie in every column. */
typedef struct
{
  const GmdhKernels *kernels;
  size_t start[N_PARTS], count[N_PARTS];
  size_t length;
  const double *zeros;
} Fitter;

/* One signal over all the training rows, with mean 0 and deviation 1 on the fitting rows. */
typedef struct
{
  double *values;
  Signal signal;
  Units units;     /* from `values` to the signal itself */
  double range[2]; /* of `values` */
  size_t far_row;  /* a fitting row where the value is far from 0 */
  gboolean is_constant, has_two_values;
  ColumnSums sums[N_PARTS]; /* with one target */
} FitColumn;

/* Its coefficients and errors are for the standardised columns. */
typedef struct
{
  guint32 first, second; /* its columns */
  guint32 pair;
  gboolean is_exact;
  double coefficients[POLYNOMIAL_TERMS];
  double fit_error, score, ridge;
} Candidate;

/* Fills `values` with what @neuron makes of its @columns. */
void column_evaluate (FitColumn *self, const Fitter *fitter, const FitColumn *columns, const Candidate *neuron);

/* Standardises `values`, which are in @units on entry. */
void column_standardise (FitColumn *self, const Fitter *fitter, Units units);

/* Fills `sums` and `has_two_values`. A target must be summed with itself. */
void column_sum (FitColumn *self, const Fitter *fitter, const FitColumn *target);

/* One candidate on one part of the rows. */
typedef struct
{
  PairSums sums;
  Factors factors;
  double d[POLYNOMIAL_TERMS], c[POLYNOMIAL_TERMS]; /* as in gmdh-kernels.h */
  double ridge, squared_error;
} PairFit;

typedef struct
{
  const FitColumn *a, *b, *target;
  double sign;
  PairFit fits[N_PARTS];
} ColumnPair;

typedef struct
{
  double matrix[POLYNOMIAL_TERMS][POLYNOMIAL_TERMS], right[POLYNOMIAL_TERMS];
  double yy, n;
} PairEquations;

static inline PairRows
pair_part (const Fitter *self, const ColumnPair *pair, RowPart part)
{
  size_t at = self->start[part];

  return (PairRows){ pair->a->values + at, pair->b->values + at, pair->target->values + at, pair->sign,
                     self->count[part] };
}

/* The block that begins at the part's row @first. */
static inline PairRows
pair_block (const Fitter *self, const ColumnPair *pair, RowPart part, size_t first)
{
  PairRows rows = pair_part (self, pair, part);

  return (PairRows){ rows.u + first, rows.b + first, rows.y + first, rows.sign,
                     MIN (FIT_BLOCK_ROWS, rows.count - first) };
}

/* The three steps of a fit, which fill in a pair's PairFit for @part. A pair's bits do not depend on the others. */
void pairs_sum (const Fitter *self, ColumnPair *pairs, size_t count, RowPart part);
void pair_set_up_equations (const Fitter *self, const ColumnPair *pair, RowPart part, PairEquations *equations);
void pair_solve (const Fitter *self, ColumnPair *pair, RowPart part, const PairEquations *equations, double ridge);
