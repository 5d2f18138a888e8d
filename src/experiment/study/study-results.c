#include "experiment/study/study-results.h"

#include <math.h>

/* Scores that differ by less differ by rounding. */
#define LEAST_SPREAD 1e-12

static void
study_results_clear (StudyResults *self)
{
  shared_unref (self->study);
  g_free (self->runs);
  g_free (self->cells);
}

/* Welford's method: until tally_finish(), `deviation` holds the sum of squares. */
static void
tally_add (Tally *self, double value)
{
  double step = value - self->mean;

  if (!isfinite (value))
    return;
  self->mean += step / (double) ++self->count;
  self->deviation += step * (value - self->mean);
}

static void
tally_finish (Tally *self)
{
  self->mean = self->count > 0 ? self->mean : NAN;
  self->deviation = self->count > 1 ? sqrt (self->deviation / (double) (self->count - 1)) : NAN;
}

static double
score_of (const Scores *scores, const ScoreKind *kind)
{
  return kind != NULL && scores->n_rows > 0 ? SCORE_OF (scores, kind) : NAN;
}

static const ScoreKind *
find_kind (Task task, const char *key)
{
  FOR_EACH_SCORE_KIND (kind, task)
    if (key == NULL || g_str_equal (kind->key, key))
      return kind;
  return NULL;
}

static double
counted_epochs (const StudyResults *self, const StudyRun *run)
{
  gboolean counts = self->judgement == JUDGE_BY_CONVERGENCE ? run->stop == STOP_CONVERGED : run->stop != STOP_DIVERGED;

  return counts ? (double) run->epochs : NAN;
}

/* A constant answer finds all of one class, and nothing of the others. */
static double
baseline_of (const StudyResults *self, const StudyRun *run)
{
  if (run->test.n_rows == 0 || run->n_tested_classes == 0)
    return NAN;
  return self->study->has_rare_class ? 1 / (double) run->n_tested_classes : run->test.baseline;
}

static void
sum_up (const StudyResults *self, StudyCell *cell, const StudyRun *const *runs)
{
  for (size_t i = 0; i < self->study->n_repeats; i++)
    if (runs[i] != NULL)
      {
        cell->n_ended++;
        cell->n_converged += runs[i]->stop == STOP_CONVERGED;
        cell->n_diverged += runs[i]->stop == STOP_DIVERGED;
        tally_add (&cell->epochs, counted_epochs (self, runs[i]));
        tally_add (&cell->train, score_of (&runs[i]->train, self->headline));
        tally_add (&cell->test, score_of (&runs[i]->test, self->headline));
        tally_add (&cell->baseline, baseline_of (self, runs[i]));
      }
  tally_finish (&cell->epochs);
  tally_finish (&cell->train);
  tally_finish (&cell->test);
  tally_finish (&cell->baseline);
}

double
study_results_rate_cell (const StudyResults *self, size_t index)
{
  const StudyCell *cell = &self->cells[index];

  if (self->judgement == JUDGE_BY_CONVERGENCE)
    return cell->n_ended > 0 ? (double) cell->n_converged / (double) cell->n_ended : NAN;
  return self->judgement == JUDGE_BY_TEST ? cell->test.mean : cell->train.mean;
}

double
study_results_rate_run (const StudyResults *self, const StudyRun *run)
{
  if (run == NULL)
    return NAN;
  if (self->judgement == JUDGE_BY_CONVERGENCE)
    return run->stop == STOP_CONVERGED;
  return score_of (self->judgement == JUDGE_BY_TEST ? &run->test : &run->train, self->headline);
}

static gboolean
beats (const StudyResults *self, size_t one, size_t other)
{
  if (other == NO_CELL)
    return TRUE;

  const StudyCell *a = &self->cells[one], *b = &self->cells[other];
  double lead = study_results_rate_cell (self, one) - study_results_rate_cell (self, other);

  if (self->judgement != JUDGE_BY_CONVERGENCE && a->n_diverged * b->n_ended != b->n_diverged * a->n_ended)
    return a->n_diverged * b->n_ended < b->n_diverged * a->n_ended;
  return lead != 0 ? lead > 0 : a->epochs.mean < b->epochs.mean;
}

/* Student's t that 5% of chance differences exceed in size; past the table it is right to 0.02. */
static double
critical_t (size_t freedom)
{
  static const double first[] = { 12.706, 4.303, 3.182, 2.776 };
  double n = (double) freedom;

  return freedom <= G_N_ELEMENTS (first) ? first[freedom - 1] : 1.96 + 2.4 / n + 3 / (n * n);
}

/* A paired t-test, as the two cells share seeds and folds. Splits of one table share rows, so their scores vary less
 * than fresh data's would: Nadeau and Bengio's correction adds test rows / training rows to 1 / n. */
static Lead
weigh_lead (const StudyResults *self)
{
  size_t n_repeats = self->study->n_repeats;
  gboolean by_epochs = self->judgement == JUDGE_BY_CONVERGENCE
                       && study_results_rate_cell (self, self->best) == study_results_rate_cell (self, self->next);
  Tally lead = { 0 }, overlap = { 0 };

  for (size_t i = 0; i < n_repeats; i++)
    {
      const StudyRun *best = self->runs[self->best * n_repeats + i], *next = self->runs[self->next * n_repeats + i];

      if (best == NULL || next == NULL)
        continue;
      tally_add (&lead, by_epochs ? counted_epochs (self, next) - counted_epochs (self, best)
                                  : study_results_rate_run (self, best) - study_results_rate_run (self, next));
      tally_add (&overlap, (double) best->test.n_rows / (double) MAX (best->train.n_rows, 1));
    }
  tally_finish (&lead);
  if (lead.count < 2)
    return LEAD_UNKNOWN;
  if (self->judgement == JUDGE_BY_TEST && lead.mean > LEAST_SPREAD && lead.deviation < LEAST_SPREAD)
    return LEAD_NEVER_VARIES;

  /* Every seed has the same folds of a series, so more seeds are no more evidence about the rows. */
  size_t n_folds = self->study->base->dataset->series != NULL ? self->study->plan->n_folds : 0;
  return lead.mean > critical_t ((n_folds > 0 ? MIN (lead.count, n_folds) : lead.count) - 1) * lead.deviation
                         * sqrt (1.0 / (double) lead.count + overlap.mean)
             ? LEAD_IS_CLEAR
             : LEAD_IS_NOISE;
}

static void
rank (StudyResults *self)
{
  self->best = self->next = NO_CELL;
  for (size_t cell = 0; cell < self->study->n_cells; cell++)
    if (isnan (study_results_rate_cell (self, cell)))
      continue;
    else if (beats (self, cell, self->best))
      {
        self->next = self->best;
        self->best = cell;
      }
    else if (beats (self, cell, self->next))
      self->next = cell;
  self->lead = self->next != NO_CELL ? weigh_lead (self) : LEAD_UNKNOWN;
}

StudyResults *
study_results_new (Study *study)
{
  StudyResults *self = shared_new (StudyResults, study_results_clear);
  gboolean has_test = FALSE, has_converged = FALSE;

  self->study = shared_ref (study);
  self->runs = g_new0 (const StudyRun *, study->n_runs);
  self->cells = g_new0 (StudyCell, study->n_cells);
  self->headline =
      find_kind (pipeline_task (study->base->dataset->pipeline), study->has_rare_class ? "balanced_accuracy" : NULL)
          ?: score_kinds;
  for (size_t i = 0; i < study->n_runs; i++)
    if ((self->runs[i] = study_get_run (study, i)) != NULL)
      {
        self->n_ended++;
        has_test |= self->runs[i]->test.n_rows > 0;
        has_converged |= self->runs[i]->stop == STOP_CONVERGED;
      }
  self->judgement = has_test ? JUDGE_BY_TEST : has_converged ? JUDGE_BY_CONVERGENCE : JUDGE_BY_TRAINING;
  for (size_t cell = 0; cell < study->n_cells; cell++)
    sum_up (self, &self->cells[cell], self->runs + cell * study->n_repeats);
  rank (self);
  return self;
}

static int
compare_errors (const void *one, const void *other)
{
  return (*(const float *) one > *(const float *) other) - (*(const float *) one < *(const float *) other);
}

static double
quantile (const float *sorted, size_t count, double share)
{
  double place = share * (double) (count - 1), rest = place - floor (place);
  size_t below = (size_t) place;

  return rest > 0 ? (1 - rest) * sorted[below] + rest * sorted[below + 1] : sorted[below];
}

GArray *
study_results_list_band (const StudyResults *self, size_t cell, size_t n_points)
{
  const StudyRun *const *runs = self->runs + cell * self->study->n_repeats;
  GArray *band = g_array_new (FALSE, FALSE, sizeof (BandPoint));
  guint64 epoch = 1;

  for (size_t point = 0; point < n_points; point++, epoch = study_next_epoch (epoch))
    {
      float errors[MAX_BAND_RUNS];
      size_t count = 0;

      for (size_t i = 0; i < MIN (self->study->n_repeats, MAX_BAND_RUNS); i++)
        if (runs[i] != NULL && runs[i]->n_errors > 0)
          {
            errors[count] = runs[i]->errors[MIN (point, runs[i]->n_errors - 1)];
            count += !isnan (errors[count]);
          }
      if (count == 0)
        continue;
      qsort (errors, count, sizeof (float), compare_errors);
      g_array_append_vals (band,
                           &(BandPoint){ (double) epoch, quantile (errors, count, 0.25), quantile (errors, count, 0.5),
                                         quantile (errors, count, 0.75) },
                           1);
    }
  return band;
}
