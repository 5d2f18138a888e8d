/* How well a network does on some rows. Files, tables and lessons name and format the scores by `score_kinds`. */
#pragma once

#include "core/number-text.h"
#include "dataset/prepare/pipeline.h"
#include "learn/network.h"

typedef struct
{
  size_t n_rows;            /* 0 when nothing was measured */
  double mse;               /* the mean over rows and outputs; a regression's is in the target's units */
  double accuracy;          /* a fraction; NaN for a regression */
  double r2;                /* the mean over the targets; NaN for a classification */
  double rmse, mae;         /* for a regression: the root of `mse`, and the mean size of an error */
  double naive_rmse;        /* for a series of numbers: that of repeating the last value */
  double bias;              /* for the same: the mean of the predictions less that of the values */
  double balanced_accuracy; /* the mean recall of the classes that have rows */

  /* Only scores_judge() gives these. */
  double baseline;      /* the accuracy of always answering the commonest training class */
  double baseline_rmse; /* that of always answering the training mean */
  double auc;           /* for two classes: the area under the ROC curve */
} Scores;

/* A share of no rows is 0. */
typedef struct
{
  size_t n_rows;
  double precision, recall, f1;
} ClassScore;

/* Shared (shared.h) and immutable. */
typedef struct
{
  size_t n_classes;
  ClassScore each[];
} ClassScores;

ClassScores *class_scores_new (size_t n_classes);

typedef struct
{
  const char *key;   /* in files, and in a lesson's claims */
  const char *label; /* marked with N_(); NULL keeps it out of tables for people */
  Task tasks;        /* those that have it */
  size_t offset;     /* in Scores */
  NumberText (*format) (double value, int digits);
  gboolean is_optional; /* only some data has it, so it is left out where it is NaN */
} ScoreKind;

/* Ends with an empty one. A task's first is its headline. */
extern const ScoreKind score_kinds[];

/* NOLINTBEGIN(bugprone-macro-parentheses): `kind` is declared here. */
#define FOR_EACH_SCORE_KIND(kind, task)                                                                                \
  for (const ScoreKind *kind = score_kinds; (kind)->key != NULL; (kind)++)                                             \
    if ((kind)->tasks & (task))
/* NOLINTEND(bugprone-macro-parentheses) */

#define SCORE_OF(scores, kind) G_STRUCT_MEMBER (double, scores, (kind)->offset)

/* Whether it has a place in tables for people. */
gboolean score_is_shown (const ScoreKind *kind, const Scores *scores);

/* No rows, and NaN for every score. */
Scores scores_none (void);

/* The headline: "Accuracy 93.3% on 30 rows", and for a table's cell "93.3% right". */
char *scores_describe (const Scores *self);
char *scores_describe_briefly (const Scores *self);

/* The RMSE to beat: that of the training mean, or for a series that of the naive forecast. */
gboolean scores_rival_is_naive (const Scores *self);
double scores_rival_rmse (const Scores *self);
gboolean scores_beat_baseline (const Scores *self);

/* With a NULL @pipeline a regression's `mse` stays in the network's scaled units, as the error curve has it.
 * Gives no rows if @progress is cancelled. */
Scores scores_measure (const Network *network, const Samples *samples, const Pipeline *pipeline,
                       const Progress *progress);

/* The same for a report, which takes longer: with the baselines, which @train decides, and the AUC. @classes, which may
 * be NULL, gets each class's scores, or NULL if there are no classes or no rows. */
Scores scores_judge (const Network *network, const Samples *samples, const Samples *train, const Pipeline *pipeline,
                     ClassScores **classes, const Progress *progress);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClassScores, shared_unref)
