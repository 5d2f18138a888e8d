#include "learn/scores.h"

#include <math.h>

#define MULTIPLICATIONS_BETWEEN_LOOKS 4000000

static double
variation_of_target (const Samples *samples, size_t output)
{
  double mean = 0, squares = 0;

  for (size_t row = 0; row < samples->n_rows; row++)
    mean += samples_targets (samples, row)[output];
  mean /= (double) samples->n_rows;
  for (size_t row = 0; row < samples->n_rows; row++)
    squares += pow (samples_targets (samples, row)[output] - mean, 2);
  return squares;
}

static Scores
summarise (const Samples *samples, const Pipeline *pipeline, const double *squared_errors, size_t n_right)
{
  gboolean regresses = samples_task (samples) == TASK_REGRESS;
  Scores scores = scores_none ();

  scores.n_rows = samples->n_rows;
  scores.mse = 0;
  if (regresses)
    scores.r2 = 0;
  else
    scores.accuracy = (double) n_right / (double) samples->n_rows;
  for (size_t output = 0; output < samples->n_outputs; output++)
    {
      double scale = regresses && pipeline != NULL ? pipeline->targets[output].scale : 1;

      scores.mse += squared_errors[output] * scale * scale / (double) (samples->n_rows * samples->n_outputs);
      if (regresses)
        {
          double variation = variation_of_target (samples, output);
          double r2 = variation > 0 ? 1 - squared_errors[output] / variation : squared_errors[output] == 0;

          scores.r2 += r2 / (double) samples->n_outputs;
        }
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
  g_autofree double *squared_errors = g_new0 (double, n_outputs);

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

              squared_errors[output] += pow (target - outputs[row * n_outputs + output], 2);
            }
        }
    }
  return summarise (samples, pipeline, squared_errors, n_right);
}
