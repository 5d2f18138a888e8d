/* Fits and scores GMDH's candidates. All of it works on standardised columns, and on one thread. */
#pragma once

#include "algorithms/gmdh/gmdh-kernels.h"
#include "algorithms/gmdh/gmdh.h"

#define FIT_BATCH 64

typedef enum
{
  PART_FITTING,
  PART_SELECTION,
  N_PARTS,
} Part;

/* How the rows lie in every column, and how candidates are judged. */
typedef struct
{
  const GmdhKernels *kernels;
  size_t start[N_PARTS], count[N_PARTS];
  size_t length;
  Criterion criterion;
  double ridge; /* NaN for automatic */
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
} Column;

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
void column_evaluate (Column *self, const Fitter *fitter, const Column *columns, const Candidate *neuron);

/* Standardises `values`, which are in @units on entry. */
void column_standardise (Column *self, const Fitter *fitter, Units units);

/* Fills `sums` and `has_two_values`. A target must be summed with itself. */
void column_sum (Column *self, const Fitter *fitter, const Column *target);

/* Completes at most FIT_BATCH @candidates whose columns are chosen. A candidate's bits do not depend on the others. */
void fit_candidates (const Fitter *self, const Column *columns, const Column *target, Candidate *candidates,
                     size_t count);
