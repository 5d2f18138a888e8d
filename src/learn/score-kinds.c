/* The scores' names and wording, for every front end. */
#include "learn/scores.h"

#include <glib/gi18n.h>
#include <math.h>

static NumberText
as_percentage (double share, int digits)
{
  NumberText percentage;

  /* Translators: a percentage. */
  g_snprintf (percentage.text, sizeof percentage.text, _ ("%s%%"), number_fixed (100 * share, 1).text);
  return percentage;
}

const ScoreKind score_kinds[] = {
  { "accuracy", N_ ("Accuracy"), TASK_CLASSIFY, offsetof (Scores, accuracy), as_percentage },
  /* Translators: the accuracy of always answering the commonest class. */
  { "baseline", N_ ("Baseline"), TASK_CLASSIFY, offsetof (Scores, baseline), as_percentage, TRUE },
  { "balanced_accuracy", N_ ("Balanced accuracy"), TASK_CLASSIFY, offsetof (Scores, balanced_accuracy), as_percentage,
    TRUE },
  { "auc", "AUC", TASK_CLASSIFY, offsetof (Scores, auc), number_fixed, TRUE },
  { "r2", "R²", TASK_REGRESS, offsetof (Scores, r2), number_fixed },
  { "mse", N_ ("Mean squared error"), TASK_CLASSIFY | TASK_REGRESS, offsetof (Scores, mse), number_rounded },
  /* Translators: the root mean squared error. */
  { "rmse", N_ ("RMSE"), TASK_REGRESS, offsetof (Scores, rmse), number_rounded },
  { "baseline_rmse", NULL, TASK_REGRESS, offsetof (Scores, baseline_rmse), number_rounded, TRUE },
  { "mae", NULL, TASK_REGRESS, offsetof (Scores, mae), number_rounded },
  /* Translators: the RMSE of the forecast that repeats the last value. */
  { "naive_rmse", N_ ("Naive RMSE"), TASK_REGRESS, offsetof (Scores, naive_rmse), number_rounded, TRUE },
  { "bias", NULL, TASK_REGRESS, offsetof (Scores, bias), number_rounded, TRUE },
  { NULL },
};

gboolean
score_is_shown (const ScoreKind *kind, const Scores *scores)
{
  return kind->label != NULL && !(kind->is_optional && isnan (SCORE_OF (scores, kind)));
}

Scores
scores_none (void)
{
  Scores self = { 0 };

  FOR_EACH_SCORE_KIND (kind, TASK_ANY)
    SCORE_OF (&self, kind) = NAN;
  return self;
}

gboolean
scores_rival_is_naive (const Scores *self)
{
  return !isnan (self->naive_rmse);
}

double
scores_rival_rmse (const Scores *self)
{
  return scores_rival_is_naive (self) ? self->naive_rmse : self->baseline_rmse;
}

gboolean
scores_beat_baseline (const Scores *self)
{
  return isnan (self->accuracy) ? self->rmse < scores_rival_rmse (self) : self->accuracy > self->baseline;
}

char *
scores_describe (const Scores *self)
{
  if (!isnan (self->accuracy))
    /* Translators: a percentage, then a count. */
    return g_strdup_printf (ngettext ("Accuracy %s%% on %zu row", "Accuracy %s%% on %zu rows", self->n_rows),
                            number_fixed (100 * self->accuracy, 1).text, self->n_rows);
  return g_strdup_printf (ngettext ("R² = %s on %zu row", "R² = %s on %zu rows", self->n_rows),
                          number_fixed (self->r2, 3).text, self->n_rows);
}

char *
scores_describe_briefly (const Scores *self)
{
  if (self->n_rows == 0)
    return g_strdup ("—");
  if (isnan (self->accuracy))
    return g_strdup_printf ("R² %s", number_fixed (self->r2, 3).text);
  /* Translators: the share of rows that are classified correctly. */
  return g_strdup_printf (_ ("%s%% right"), number_fixed (100 * self->accuracy, 1).text);
}
