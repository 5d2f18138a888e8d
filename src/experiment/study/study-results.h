/* What the runs of a Study that had ended at one moment say about each cell. Shared (shared.h) and immutable. */
#pragma once

#include "experiment/study/study.h"

#define NO_CELL G_MAXSIZE

/* NaN for what too few values cannot give. */
typedef struct
{
  size_t count;
  double mean, deviation;
} Tally;

typedef struct
{
  size_t n_ended, n_converged, n_diverged;
  Tally epochs;      /* of the runs that converged if the study is judged by that, else of those that did not diverge */
  Tally train, test; /* of the headline score */
  Tally baseline;    /* the headline test score of always answering the commonest class */
} StudyCell;

typedef enum
{
  JUDGE_BY_TEST,
  JUDGE_BY_CONVERGENCE, /* without test rows: by the share that converged, and then by their epochs */
  JUDGE_BY_TRAINING,    /* where none converged either */
} Judgement;

typedef enum
{
  LEAD_UNKNOWN,      /* there is no other cell, or no second run */
  LEAD_NEVER_VARIES, /* as on fixed test rows when the seed plays no part, so the noise was not measured */
  LEAD_IS_NOISE,
  LEAD_IS_CLEAR,
} Lead;

typedef struct
{
  Study *study;
  const StudyRun **runs; /* NULL for those that had not ended */
  size_t n_ended;
  StudyCell *cells;
  const ScoreKind *headline;
  Judgement judgement;
  size_t best, next; /* or NO_CELL. A cell in which more runs diverge comes after one in which fewer do */
  Lead lead;
} StudyResults;

StudyResults *study_results_new (Study *study);

/* What the study is judged by, where more is better. NaN where there is none, as for a NULL @run. */
double study_results_rate_cell (const StudyResults *self, size_t index);
double study_results_rate_run (const StudyResults *self, const StudyRun *run);

/* The errors of a cell's runs at one epoch. A run that has ended keeps its last error. */
typedef struct
{
  double epoch, lower_quartile, median, upper_quartile;
} BandPoint;

/* Medians are of a cell's first runs only, so that drawing stays quick. */
#define MAX_BAND_RUNS 200

/* The first @n_points, as BandPoint; none if the runs have no errors. */
GArray *study_results_list_band (const StudyResults *self, size_t cell, size_t n_points);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (StudyResults, shared_unref)
