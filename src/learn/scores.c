#include "learn/scores.h"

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

Scores
scores_measure (const Network *network, const Samples *samples, const Pipeline *pipeline, const Progress *progress)
{
  if (samples->n_rows == 0)
    return scores_none ();

  size_t affordable = MULTIPLICATIONS_BETWEEN_LOOKS / (network_cost (network) + 1);
  size_t block = MIN (samples->n_rows, CLAMP (affordable, 32, 4096));
  size_t n_outputs = network->n_outputs, n_right = 0;
  gboolean classifies = samples_task (samples) == TASK_CLASSIFY;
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

          n_right += classifies && classes[row] == (int) samples->classes[first + row];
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
  return summarise (samples, pipeline, errors, n_right);
}
