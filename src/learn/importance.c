#include "learn/importance.h"

#include "core/random.h"

static double
loss (const Network *network, const Samples *rows, const Pipeline *pipeline, const Progress *progress)
{
  Scores scores = scores_measure (network, rows, pipeline, progress);

  return samples_task (rows) == TASK_CLASSIFY ? 1 - scores.balanced_accuracy : scores.rmse;
}

static double *
decode_rows (const Samples *rows, const Pipeline *pipeline)
{
  double *raw = g_new (double, rows->n_rows * pipeline->n_columns);

  for (size_t row = 0; row < rows->n_rows; row++)
    {
      pipeline_decode (pipeline, samples_inputs (rows, row), raw + row * pipeline->n_columns);
      if (rows->levels != NULL)
        pipeline_set_level (pipeline, raw + row * pipeline->n_columns, rows->levels[row]);
    }
  return raw;
}

/* Each row of @shuffled gets @column from the row that @donors names. */
static void
swap_column (Samples *shuffled, const Samples *rows, const Pipeline *pipeline, double *raw, size_t column,
             const guint32 *donors)
{
  for (size_t row = 0; row < rows->n_rows; row++)
    {
      double *cells = raw + row * pipeline->n_columns, own = cells[column];

      cells[column] = raw[donors[row] * pipeline->n_columns + column];
      pipeline_encode (pipeline, cells, samples_inputs (shuffled, row));
      /* The true value stays, so from another level it is another difference. */
      if (rows->levels != NULL)
        samples_targets (shuffled, row)[0] =
            samples_targets (rows, row)[0]
            + (rows->levels[row] - pipeline_level (pipeline, cells)) / pipeline->targets[0].scale;
      cells[column] = own;
    }
}

double *
importance_measure (const Network *network, const Samples *rows, const Pipeline *pipeline, size_t n_shuffles,
                    const Progress *progress)
{
  g_autofree double *losses = g_new0 (double, pipeline->n_columns), *raw = decode_rows (rows, pipeline);
  g_autoptr (Samples) shuffled = samples_new (rows->n_rows, rows->n_inputs, rows->n_outputs, rows->n_classes);
  g_autofree guint32 *donors = g_memdup2 (shuffled->table_rows, rows->n_rows * sizeof (guint32));

  memcpy (shuffled->targets, rows->targets, rows->n_rows * rows->n_outputs * sizeof (double));
  if (rows->classes != NULL)
    memcpy (shuffled->classes, rows->classes, rows->n_rows * sizeof (guint32));
  /* Decoded and encoded like the others, so that a column which plays no part comes to exactly 0. */
  swap_column (shuffled, rows, pipeline, raw, 0, donors);

  double intact = loss (network, shuffled, pipeline, progress);
  for (size_t shuffle = 0; shuffle < n_shuffles; shuffle++)
    {
      Random random = random_new (0, RANDOM_ORDER, shuffle);

      random_shuffle (&random, donors, rows->n_rows);
      for (size_t column = 0; column < pipeline->n_columns; column++)
        {
          if (progress_is_cancelled (progress))
            return NULL;
          swap_column (shuffled, rows, pipeline, raw, column, donors);
          losses[column] += (loss (network, shuffled, pipeline, progress) - intact) / (double) n_shuffles;
        }
    }
  return g_steal_pointer (&losses);
}
