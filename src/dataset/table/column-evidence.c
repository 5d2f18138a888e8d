#include "dataset/table/column-evidence.h"

#include "dataset/table/column-summary.h"

#include <math.h>

#define SAMPLED_ROWS 2000

gboolean
column_never_repeats (const Column *self, size_t n_rows)
{
  for (size_t n_tried = 0, n_present = 0; n_tried < n_rows;)
    {
      for (size_t end = MIN (4 * n_tried + 64, n_rows); n_tried < end; n_tried++)
        n_present += !isnan (self->numbers[n_tried]);

      g_autoptr (GArray) values = column_distinct_numbers (self, NULL, n_tried);
      if (values->len < n_present)
        return FALSE;
    }
  return TRUE;
}

double
column_step (const Column *self, size_t n_rows)
{
  double step = n_rows > 1 ? self->numbers[1] - self->numbers[0] : NAN;

  for (size_t row = 2; row < n_rows; row++)
    if (self->numbers[row] - self->numbers[row - 1] != step)
      return NAN;
  return step;
}

gboolean
column_is_sorted (const Column *self, size_t n_rows)
{
  gboolean rises = FALSE, falls = FALSE;

  for (size_t row = 1; row < n_rows && !(rises && falls); row++)
    {
      rises |= self->numbers[row] > self->numbers[row - 1];
      falls |= self->numbers[row] < self->numbers[row - 1];
    }
  return !(rises && falls);
}

static size_t
sample_stride (size_t n_rows)
{
  return (n_rows / SAMPLED_ROWS) | 1;
}

/* Welford's updates, which keep the small differences between large numbers. */
double
columns_correlation (const Column *one, const Column *other, size_t shift, size_t n_rows)
{
  double count = 0, mean_x = 0, mean_y = 0, xx = 0, xy = 0, yy = 0;

  for (size_t row = 0; row + shift < n_rows; row += sample_stride (n_rows))
    {
      double x = one->numbers[row], y = other->numbers[row + shift], dx = x - mean_x, dy = y - mean_y;

      if (isnan (x) || isnan (y))
        continue;
      count++;
      mean_x += dx / count;
      mean_y += dy / count;
      xx += dx * (x - mean_x);
      xy += dx * (y - mean_y);
      yy += dy * (y - mean_y);
    }
  return xx > 0 && yy > 0 ? xy / sqrt (xx) / sqrt (yy) : NAN;
}

typedef struct
{
  size_t count;
  double values[HISTOGRAM_BINS];
} SeenValues;

/* HISTOGRAM_BINS when the cell is missing, or its value came too late to get a place. */
static size_t
place_of (SeenValues *seen, const Column *column, size_t row)
{
  if (column_is_missing (column, row))
    return HISTOGRAM_BINS;

  double value = column->type == COLUMN_TEXT ? column->codes[row] : column->numbers[row];
  size_t place = 0;

  while (place < seen->count && seen->values[place] != value)
    place++;
  if (place == seen->count && place < HISTOGRAM_BINS)
    seen->values[seen->count++] = value;
  return place;
}

static size_t
count_mistakes (const size_t rows_each[HISTOGRAM_BINS])
{
  size_t sum = 0, most = 0;

  for (size_t i = 0; i < HISTOGRAM_BINS; i++)
    {
      sum += rows_each[i];
      most = MAX (most, rows_each[i]);
    }
  return sum - most;
}

double
columns_agreement (const Column *input, const Column *target, size_t n_rows)
{
  size_t pairs[HISTOGRAM_BINS][HISTOGRAM_BINS] = { 0 }, totals[HISTOGRAM_BINS] = { 0 }, n_left = 0;
  SeenValues inputs = { 0 }, targets = { 0 };

  for (size_t row = 0; row < n_rows; row += sample_stride (n_rows))
    {
      size_t given = place_of (&inputs, input, row), wanted = place_of (&targets, target, row);

      if (given < HISTOGRAM_BINS && wanted < HISTOGRAM_BINS)
        {
          pairs[given][wanted]++;
          totals[wanted]++;
        }
    }
  for (size_t i = 0; i < inputs.count; i++)
    n_left += count_mistakes (pairs[i]);
  return count_mistakes (totals) > 0 ? 1 - (double) n_left / (double) count_mistakes (totals) : NAN;
}

size_t
table_one_hot_width (const Table *table, size_t last)
{
  g_autofree guint8 *is_on = g_new0 (guint8, table->n_rows);
  size_t n_on = 0;

  for (size_t width = 1; width <= last + 1 && table->columns[last + 1 - width].type == COLUMN_NUMBER; width++)
    {
      const double *numbers = table->columns[last + 1 - width].numbers;

      for (size_t row = 0; row < table->n_rows; row++)
        if (numbers[row] == 1 && !is_on[row])
          {
            is_on[row] = TRUE;
            n_on++;
          }
        else if (numbers[row] != 0 && numbers[row] != -1)
          return 0;
      if (n_on == table->n_rows)
        return width;
    }
  return 0;
}
