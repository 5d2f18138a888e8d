#include "learn/scores.h"

#include "learn/roc.h"

#include <math.h>

#define MULTIPLICATIONS_BETWEEN_LOOKS 4000000

/* In the network's units, with a series' level put back, so that R² is that of the series itself. */
static double
whole_target (const Samples *samples, const Pipeline *pipeline, size_t row, size_t output)
{
  double target = samples_targets (samples, row)[output];

  if (samples->levels == NULL || pipeline == NULL)
    return target;
  return target + (samples->levels[row] - samples->levels[0]) / pipeline->targets[output].scale;
}

static double
variation_of_target (const Samples *samples, const Pipeline *pipeline, size_t output)
{
  double mean = 0, squares = 0;

  for (size_t row = 0; row < samples->n_rows; row++)
    mean += whole_target (samples, pipeline, row, output);
  mean /= (double) samples->n_rows;
  for (size_t row = 0; row < samples->n_rows; row++)
    squares += pow (whole_target (samples, pipeline, row, output) - mean, 2);
  return squares;
}

/* Unless the level is taken out, the last value is the first input. */
static double
naive_error (const Samples *samples, const Pipeline *pipeline)
{
  const Feature *last = &pipeline->features[0];
  double squares = 0;

  for (size_t row = 0; row < samples->n_rows; row++)
    {
      double error = pipeline_output_to_units (pipeline, 0, samples_targets (samples, row)[0]);

      if (!pipeline_is_relative (pipeline))
        error -= samples_inputs (samples, row)[0] * last->scale + last->offset;
      squares += error * error;
    }
  return sqrt (squares / (double) samples->n_rows);
}

/* Sums over the rows, for one output, in the network's units. */
typedef struct
{
  double plain, absolute, squared;
} ErrorSums;

static Scores
summarise (const Samples *samples, const Pipeline *pipeline, const ErrorSums *errors, size_t n_right)
{
  gboolean regresses = samples_task (samples) == TASK_REGRESS;
  Scores scores = scores_none ();

  scores.n_rows = samples->n_rows;
  scores.mse = 0;
  if (regresses)
    scores.r2 = scores.mae = 0;
  else
    scores.accuracy = (double) n_right / (double) samples->n_rows;
  for (size_t output = 0; output < samples->n_outputs; output++)
    {
      double scale = regresses && pipeline != NULL ? pipeline->targets[output].scale : 1;

      scores.mse += errors[output].squared * scale * scale / (double) (samples->n_rows * samples->n_outputs);
      if (regresses)
        {
          double variation = variation_of_target (samples, pipeline, output);
          double r2 = variation > 0 ? 1 - errors[output].squared / variation : errors[output].squared == 0;

          scores.r2 += r2 / (double) samples->n_outputs;
          scores.mae += errors[output].absolute * scale / (double) (samples->n_rows * samples->n_outputs);
        }
    }
  if (regresses)
    scores.rmse = sqrt (scores.mse);
  if (regresses && pipeline != NULL && pipeline->lags > 0)
    {
      scores.naive_rmse = naive_error (samples, pipeline);
      scores.bias = errors[0].plain * pipeline->targets[0].scale / (double) samples->n_rows;
    }
  return scores;
}

typedef struct
{
  size_t n_rows, n_answered, n_right;
} ClassCount;

static double
share (size_t part, size_t whole)
{
  return whole > 0 ? (double) part / (double) whole : 0;
}

/* Returns whether it is right. */
static gboolean
count_answer (ClassCount *counts, guint32 actual, int answer)
{
  counts[actual].n_rows++;
  counts[actual].n_right += answer == (int) actual;
  if (answer >= 0)
    counts[answer].n_answered++;
  return answer == (int) actual;
}

static double
mean_recall (const ClassCount *counts, size_t n_classes)
{
  size_t n_present = 0;
  double sum = 0;

  for (size_t i = 0; i < n_classes; i++)
    {
      n_present += counts[i].n_rows > 0;
      sum += share (counts[i].n_right, counts[i].n_rows);
    }
  return sum / (double) n_present;
}

/* Adds to @counts, which are NULL without classes. @kept, which may be NULL, gets each row's first output. */
static Scores
measure (const Network *network, const Samples *samples, const Pipeline *pipeline, ClassCount *counts, double *kept,
         const Progress *progress)
{
  if (samples->n_rows == 0)
    return scores_none ();

  size_t affordable = MULTIPLICATIONS_BETWEEN_LOOKS / (network_cost (network) + 1);
  size_t block = MIN (samples->n_rows, CLAMP (affordable, 32, 4096));
  size_t n_outputs = network->n_outputs, n_right = 0;
  gboolean classifies = counts != NULL;
  g_autofree double *outputs = g_new (double, block *n_outputs);
  g_autofree int *classes = g_new (int, block);
  g_autofree ErrorSums *errors = g_new0 (ErrorSums, n_outputs);

  for (size_t first = 0; first < samples->n_rows; first += block)
    {
      size_t count = MIN (block, samples->n_rows - first);

      if (progress_is_cancelled (progress))
        return scores_none ();
      network_respond (network, samples_inputs (samples, first), count, outputs, classifies ? classes : NULL);
      for (size_t row = 0; row < count; row++)
        {
          const double *targets = samples_targets (samples, first + row);

          if (kept != NULL)
            kept[first + row] = outputs[row * n_outputs];
          if (classifies)
            n_right += count_answer (counts, samples->classes[first + row], classes[row]);
          for (size_t output = 0; output < n_outputs; output++)
            {
              double target = classifies && targets[output] < 0 ? network->low_target : targets[output];
              double error = outputs[row * n_outputs + output] - target;

              errors[output].plain += error;
              errors[output].absolute += fabs (error);
              errors[output].squared += error * error;
            }
        }
    }

  Scores scores = summarise (samples, pipeline, errors, n_right);
  if (classifies)
    scores.balanced_accuracy = mean_recall (counts, samples->n_classes);
  return scores;
}

Scores
scores_measure (const Network *network, const Samples *samples, const Pipeline *pipeline, const Progress *progress)
{
  g_autofree ClassCount *counts = g_new0 (ClassCount, samples->n_classes);

  return measure (network, samples, pipeline, counts, NULL, progress);
}

/* The first of equally common ones. */
static size_t
commonest_class (const Samples *train)
{
  g_autofree size_t *counts = g_new0 (size_t, train->n_classes);
  size_t best = 0;

  for (size_t row = 0; row < train->n_rows; row++)
    counts[train->classes[row]]++;
  for (size_t i = 1; i < train->n_classes; i++)
    if (counts[i] > counts[best])
      best = i;
  return best;
}

static double
error_of_mean (const Samples *samples, const Samples *train, const Pipeline *pipeline)
{
  double squares = 0;

  for (size_t output = 0; output < samples->n_outputs; output++)
    {
      double mean = 0;

      for (size_t row = 0; row < train->n_rows; row++)
        mean += pipeline_answer (pipeline, train, row, output, samples_targets (train, row)[output]);
      mean /= (double) train->n_rows;
      for (size_t row = 0; row < samples->n_rows; row++)
        squares +=
            pow (pipeline_answer (pipeline, samples, row, output, samples_targets (samples, row)[output]) - mean, 2);
    }
  return sqrt (squares / (double) (samples->n_rows * samples->n_outputs));
}

ClassScores *
class_scores_new (size_t n_classes)
{
  ClassScores *self = shared_allocate (sizeof (ClassScores) + n_classes * sizeof (ClassScore), NULL);

  self->n_classes = n_classes;
  return self;
}

static ClassScores *
score_classes (const ClassCount *counts, size_t n_classes)
{
  ClassScores *self = class_scores_new (n_classes);

  for (const ClassCount *count = counts; count < counts + n_classes; count++)
    self->each[count - counts] =
        (ClassScore){ count->n_rows, share (count->n_right, count->n_answered), share (count->n_right, count->n_rows),
                      share (2 * count->n_right, count->n_rows + count->n_answered) };
  return self;
}

Scores
scores_judge (const Network *network, const Samples *samples, const Samples *train, const Pipeline *pipeline,
              ClassScores **classes, const Progress *progress)
{
  g_autofree ClassCount *counts = g_new0 (ClassCount, samples->n_classes);
  g_autofree double *outputs = samples->n_classes == 2 ? g_new (double, samples->n_rows) : NULL;
  Scores scores = measure (network, samples, pipeline, counts, outputs, progress);

  if (classes != NULL)
    *classes = scores.n_rows > 0 && counts != NULL ? score_classes (counts, samples->n_classes) : NULL;
  if (scores.n_rows == 0)
    return scores;

  g_autoptr (Roc) roc = outputs != NULL ? roc_new (outputs, samples->classes, samples->n_rows) : NULL;
  if (roc != NULL)
    scores.auc = roc_area (roc);
  if (counts != NULL)
    scores.baseline = share (counts[commonest_class (train)].n_rows, samples->n_rows);
  if (samples_task (samples) == TASK_REGRESS)
    scores.baseline_rmse = error_of_mean (samples, train, pipeline);
  return scores;
}
