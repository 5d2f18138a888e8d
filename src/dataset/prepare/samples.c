#include "dataset/prepare/samples.h"

#include "numeric/simd.h"

static void
samples_clear (Samples *self)
{
  g_aligned_free (self->inputs);
  g_aligned_free (self->targets);
  g_free (self->levels);
  g_free (self->classes);
  g_free (self->table_rows);
  g_strfreev (self->input_names);
}

Samples *
samples_new (size_t n_rows, size_t n_inputs, size_t n_outputs, size_t n_classes)
{
  Samples *self = shared_new (Samples, samples_clear);

  self->n_rows = n_rows;
  self->n_inputs = n_inputs;
  self->n_outputs = n_outputs;
  self->n_classes = n_classes;
  self->is_small = n_rows <= SMALL_TABLE_ROWS;
  self->stride = simd_padded (n_inputs + 1);
  self->inputs = simd_alloc0 (n_rows * self->stride * sizeof (double));
  /* The spare vector lets a kernel load the last row's targets whole. */
  self->targets = simd_alloc0 (n_rows * n_outputs * sizeof (double) + SIMD_ALIGNMENT);
  self->classes = n_classes > 0 ? g_new0 (guint32, n_rows) : NULL;
  self->table_rows = g_new (guint32, n_rows);
  for (size_t row = 0; row < n_rows; row++)
    {
      samples_inputs (self, row)[n_inputs] = 1;
      self->table_rows[row] = row;
    }
  return self;
}

Samples *
samples_without (const Samples *self, const gboolean *is_left_out)
{
  size_t n_kept = 0;

  for (size_t row = 0; row < self->n_rows; row++)
    n_kept += !is_left_out[self->table_rows[row]];

  Samples *rest = samples_new (n_kept, self->n_inputs, self->n_outputs, self->n_classes);
  rest->levels = self->levels != NULL ? g_new (double, n_kept) : NULL;
  for (size_t row = 0, place = 0; row < self->n_rows; row++)
    {
      if (is_left_out[self->table_rows[row]])
        continue;
      memcpy (samples_inputs (rest, place), samples_inputs (self, row), self->n_inputs * sizeof (double));
      memcpy (samples_targets (rest, place), samples_targets (self, row), self->n_outputs * sizeof (double));
      if (self->classes != NULL)
        rest->classes[place] = self->classes[row];
      if (self->levels != NULL)
        rest->levels[place] = self->levels[row];
      rest->table_rows[place++] = self->table_rows[row];
    }
  return rest;
}

void
samples_set_class (Samples *self, size_t row, guint32 class_index)
{
  size_t high_output = self->n_classes == 2 ? (size_t) class_index - 1 : class_index;

  self->classes[row] = class_index;
  for (size_t output = 0; output < self->n_outputs; output++)
    samples_targets (self, row)[output] = output == high_output ? 1 : -1;
}
