#include "model/trained-rows.h"

#include <math.h>

/* Another processor rounds the sums differently. */
#define SAME_ERROR 1e-9

static guint64
mix_in (guint64 hash, const double *values, size_t count)
{
  for (size_t i = 0; i < count; i++)
    {
      guint64 bits;

      memcpy (&bits, &(double){ values[i] + 0.0 }, sizeof bits);
      hash = (hash ^ bits ^ (bits >> 32)) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
      hash ^= hash >> 29;
    }
  return hash;
}

static gpointer
fingerprint (const Samples *rows, size_t row)
{
  guint64 hash = mix_in (1, samples_inputs (rows, row), rows->n_inputs);

  if (rows->levels != NULL)
    hash = mix_in (hash, &rows->levels[row], 1);
  return GSIZE_TO_POINTER (mix_in (hash, samples_targets (rows, row), rows->n_outputs));
}

void
mark_equal_rows (const Samples *rows, const Samples *trained, gboolean *is_trained)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);

  for (size_t row = 0; row < trained->n_rows; row++)
    {
      gpointer key = fingerprint (trained, row);

      g_hash_table_insert (counts, key, GSIZE_TO_POINTER (GPOINTER_TO_SIZE (g_hash_table_lookup (counts, key)) + 1));
    }
  for (size_t row = 0; row < rows->n_rows; row++)
    {
      gpointer key = fingerprint (rows, row);
      size_t count = GPOINTER_TO_SIZE (g_hash_table_lookup (counts, key));

      if (count == 0)
        continue;
      is_trained[rows->table_rows[row]] = TRUE;
      g_hash_table_insert (counts, key, GSIZE_TO_POINTER (count - 1));
    }
}

gboolean
mark_rows_of_saved_model (const Model *model, Table *table, gboolean *is_trained, Progress *progress)
{
  const Settings *saved = model->settings;
  g_autoptr (Settings) split = settings_new ();

  settings_set_number (split, "seed",
                       settings_get_number (saved, "split-seed", settings_get_number (saved, "seed", 1)));
  settings_set_number (split, "test",
                       model->test.n_rows > 0 ? settings_get_number (saved, "test", DEFAULT_TEST_SHARE) : 0);

  g_autoptr (Dataset) dataset = dataset_new_with_pipeline (table, model->pipeline, NULL, split, progress, NULL);
  if (dataset == NULL || dataset->train->n_rows != model->train.n_rows || dataset->test->n_rows != model->test.n_rows)
    return FALSE;

  double error = scores_measure (model->network, dataset->train, model->pipeline, progress).mse;
  if (!(fabs (error - model->train.mse) <= SAME_ERROR * model->train.mse))
    return FALSE;
  for (size_t row = 0; row < dataset->train->n_rows; row++)
    is_trained[dataset->train->table_rows[row]] = TRUE;
  return TRUE;
}
