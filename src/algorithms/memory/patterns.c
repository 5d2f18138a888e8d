#include "algorithms/memory/patterns.h"

#include "core/errors.h"

#include <glib/gi18n.h>

static void
patterns_clear (Patterns *self)
{
  g_free (self->cells);
  g_free (self->classes);
}

Patterns *
patterns_new (size_t n_patterns, size_t n_cells, size_t n_classes)
{
  Patterns *self = shared_new (Patterns, patterns_clear);

  self->n_patterns = n_patterns;
  self->n_cells = n_cells;
  self->n_classes = n_classes;
  self->cells = g_malloc0_n (n_patterns, n_cells);
  self->classes = g_new0 (guint32, n_patterns);
  return self;
}

static gboolean
column_is_two_valued (const Samples *samples, size_t column)
{
  gboolean has_zero = FALSE, has_minus_one = FALSE;

  for (size_t row = 0; row < samples->n_rows; row++)
    {
      double value = samples_inputs (samples, row)[column];

      if (value != 1 && value != 0 && value != -1)
        return FALSE;
      has_zero |= value == 0;
      has_minus_one |= value == -1;
    }
  return !(has_zero && has_minus_one);
}

gboolean
patterns_check_samples (const Samples *samples, GError **error)
{
  for (size_t column = 0; column < samples->n_inputs; column++)
    if (!column_is_two_valued (samples, column))
      {
        g_autofree char *number = g_strdup_printf ("%zu", column + 1);

        return fail (error, CHALKNET_ERROR_DATA,
                     _ ("Column “%s” is not two-valued. This algorithm needs only 0 and 1, or only −1 and 1, and no "
                        "empty cells. Recode or ignore the column, or open a set of patterns."),
                     samples->input_names != NULL ? samples->input_names[column] : number);
      }

  if (samples->n_rows > MAX_PATTERNS)
    return fail (error, CHALKNET_ERROR_DATA,
                 _ ("Every row is stored as a pattern, and the limit is %d. Keep fewer rows."), MAX_PATTERNS);
  return TRUE;
}

Patterns *
patterns_from_samples (const Samples *samples)
{
  Patterns *self = patterns_new (samples->n_rows, samples->n_inputs, samples->n_classes);

  for (size_t row = 0; row < self->n_patterns; row++)
    {
      const double *inputs = samples_inputs (samples, row);

      self->classes[row] = samples->classes[row];
      for (size_t cell = 0; cell < self->n_cells; cell++)
        patterns_row (self, row)[cell] = inputs[cell] > CELL_THRESHOLD ? 1 : -1;
    }
  return self;
}

size_t
patterns_count_matches (const Patterns *self, size_t pattern, const double *cells)
{
  const gint8 *stored = patterns_row (self, pattern);
  size_t count = 0;

  for (size_t cell = 0; cell < self->n_cells; cell++)
    count += stored[cell] == cells[cell];
  return count;
}

double *
patterns_copy_row (const Patterns *self, size_t pattern)
{
  double *cells = g_new (double, self->n_cells);

  for (size_t cell = 0; cell < self->n_cells; cell++)
    cells[cell] = patterns_row (self, pattern)[cell];
  return cells;
}

size_t
patterns_find_nearest (const Patterns *self, const double *cells)
{
  size_t nearest = 0, most = 0;

  for (size_t pattern = 0; pattern < self->n_patterns; pattern++)
    {
      size_t count = patterns_count_matches (self, pattern, cells);

      if (count > most)
        {
          most = count;
          nearest = pattern;
        }
    }
  return nearest;
}
