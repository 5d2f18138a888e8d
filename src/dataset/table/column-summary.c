#include "dataset/table/column-summary.h"

#include "core/number-text.h"

#include <math.h>

static int
compare_numbers (const void *one, const void *other)
{
  double a = *(const double *) one, b = *(const double *) other;

  return (a > b) - (a < b);
}

static void
summarise_labels (ColumnSummary *self, const Column *column, size_t n_rows)
{
  self->n_values = column->n_labels;
  self->n_bins = MIN (column->n_labels, HISTOGRAM_BINS);
  for (size_t row = 0; row < n_rows; row++)
    if (column->codes[row] == TABLE_NO_LABEL)
      self->n_missing++;
    else if (column->codes[row] < HISTOGRAM_BINS)
      self->bins[column->codes[row]]++;
}

static void
measure_numbers (ColumnSummary *self, const double *numbers, size_t n_rows)
{
  double low = INFINITY, high = -INFINITY;
  long double sum = 0;
  size_t n_present = 0;

  for (size_t row = 0; row < n_rows; row++)
    if (!isnan (numbers[row]))
      {
        low = MIN (low, numbers[row]);
        high = MAX (high, numbers[row]);
        sum += numbers[row];
        n_present++;
      }
  self->n_missing = n_rows - n_present;
  self->is_whole = n_present > 0;
  for (size_t row = 0; row < n_rows && self->is_whole; row++)
    self->is_whole = isnan (numbers[row]) || numbers[row] == floor (numbers[row]);
  if (n_present > 0)
    {
      self->low = low;
      self->high = high;
      self->mean = CLAMP ((double) (sum / n_present), low, high);
    }
}

/* Gives each value a bin, and gives up when there are too many. */
static gboolean
count_values (ColumnSummary *self, const double *numbers, size_t n_rows)
{
  struct
  {
    double value;
    size_t count;
  } values[HISTOGRAM_BINS] = { 0 };

  for (size_t row = 0; row < n_rows; row++)
    {
      size_t i = 0;

      if (isnan (numbers[row]))
        continue;
      while (i < self->n_values && values[i].value != numbers[row])
        i++;
      if (i == self->n_values)
        {
          if (self->n_values++ == HISTOGRAM_BINS)
            return FALSE;
          values[i].value = numbers[row];
          values[i].count = 0;
        }
      values[i].count++;
    }
  qsort (values, self->n_values, sizeof values[0], compare_numbers);
  for (self->n_bins = 0; self->n_bins < self->n_values; self->n_bins++)
    self->bins[self->n_bins] = values[self->n_bins].count;
  return TRUE;
}

static void
count_ranges (ColumnSummary *self, const double *numbers, size_t n_rows)
{
  double half_low = self->low / 2, factor = HISTOGRAM_BINS / (self->high / 2 - half_low);

  self->n_bins = HISTOGRAM_BINS;
  for (size_t row = 0; row < n_rows; row++)
    if (!isnan (numbers[row]))
      {
        double place = (numbers[row] / 2 - half_low) * factor;

        self->bins[place < HISTOGRAM_BINS ? (int) place : HISTOGRAM_BINS - 1]++;
      }
}

ColumnSummary
column_summarise (const Column *column, size_t n_rows)
{
  ColumnSummary self = { .mean = NAN, .low = NAN, .high = NAN };

  if (column->type == COLUMN_TEXT)
    {
      summarise_labels (&self, column, n_rows);
      return self;
    }
  measure_numbers (&self, column->numbers, n_rows);
  if (!count_values (&self, column->numbers, n_rows))
    count_ranges (&self, column->numbers, n_rows);
  self.is_binary = column->type == COLUMN_NUMBER && self.is_whole && self.low >= -1 && self.high <= 1
                   && (self.n_values == 1 || (self.n_values == 2 && self.high == 1));
  return self;
}

GArray *
column_distinct_numbers (const Column *column, const guint32 *rows, size_t n_rows)
{
  GArray *array = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (double)), n_rows);
  double *values = (double *) array->data;
  size_t count = 0, n_distinct = 0;
  gboolean is_sorted = TRUE;

  for (size_t i = 0; i < n_rows; i++)
    {
      double value = column->numbers[rows != NULL ? rows[i] : i];
      gboolean is_known = isnan (value);

      /* A column of classes has few values, so most rows need no sorting. */
      for (size_t k = 0; k < count && count <= HISTOGRAM_BINS && !is_known; k++)
        is_known = values[k] == value;
      if (is_known)
        continue;
      is_sorted &= count == 0 || values[count - 1] <= value;
      values[count++] = value;
    }
  if (!is_sorted)
    qsort (values, count, sizeof (double), compare_numbers);
  for (size_t i = 0; i < count; i++)
    if (i == 0 || values[i] != values[n_distinct - 1])
      values[n_distinct++] = values[i];
  return g_array_set_size (array, n_distinct);
}

static char *
spell (const Column *column, double value)
{
  for (size_t i = 0; i < column->n_spellings; i++)
    if (column->spellings[i].value == value)
      return g_strdup (column->spellings[i].text);
  return g_strdup (number_exact (value).text);
}

static int
compare_labels (gconstpointer one, gconstpointer other)
{
  const char *a = *(char *const *) one, *b = *(char *const *) other;
  double x, y;
  gboolean a_is_number = number_parse (a, &x), b_is_number = number_parse (b, &y);

  if (a_is_number != b_is_number)
    return b_is_number - a_is_number;
  return a_is_number && x != y ? compare_numbers (&x, &y) : strcmp (a, b);
}

char **
column_categories (const Column *column, const guint32 *rows, size_t n_rows)
{
  GPtrArray *names = g_ptr_array_new ();

  if (column->type == COLUMN_TEXT)
    {
      g_autofree guint8 *seen = g_new0 (guint8, column->n_labels);

      for (size_t i = 0; i < n_rows; i++)
        {
          guint32 code = column->codes[rows != NULL ? rows[i] : i];

          if (code != TABLE_NO_LABEL && !seen[code])
            {
              seen[code] = TRUE;
              g_ptr_array_add (names, g_strdup (column->labels[code]));
            }
        }
      g_ptr_array_sort (names, compare_labels);
    }
  else
    {
      g_autoptr (GArray) values = column_distinct_numbers (column, rows, n_rows);

      for (guint i = 0; i < values->len; i++)
        g_ptr_array_add (names, spell (column, g_array_index (values, double, i)));
    }
  g_ptr_array_add (names, NULL);
  return (char **) g_ptr_array_free (names, FALSE);
}
