#include "dataset/sniff/totals.h"

#include "dataset/sniff/labels.h"

#include <math.h>

#define LONGEST_LABEL_BYTES 20
#define FEWEST_SUMMED_ROWS 3
#define SUM_TOLERANCE 1e-9

static gboolean
is_labelled (const Row *row, const char *const *words)
{
  const Cell *cell = row_first_filled (row);
  size_t length = cell->length - (cell->text[cell->length - 1] == ':');
  gboolean is_ascii = (guchar) cell->text[0] < 0x80;

  if (length > LONGEST_LABEL_BYTES || (is_ascii && !g_ascii_isalpha (cell->text[0])))
    return FALSE;

  g_autofree char *typed = g_strndup (cell->text, length);
  g_autofree char *word = text_fold (typed);
  return g_strv_contains (words, word);
}

gboolean
row_is_total (const Row *row)
{
  static const char *const words[] = { "total",   "totals", "grand total", "sum",     "mean",
                                       "average", "celkem", "součet",      "suma",    "průměr",
                                       "итого",   "всего",  "сумма",       "среднее", NULL };

  return is_labelled (row, words);
}

gboolean
row_is_statistic (const Row *row)
{
  static const char *const words[] = { "min",     "max",      "minimum", "maximum", "median", "sd",
                                       "std",     "count",    "medián",  "počet",   "мин",    "макс",
                                       "минимум", "максимум", "медиана", NULL };

  return is_labelled (row, words);
}

static gboolean
ends_with_gap (const ColumnBuilder *column, size_t n_rows)
{
  if (!column->keeps_labels)
    return isnan (column->numbers[n_rows - 1]);
  return g_array_index (column->labels, SeenLabel, column->codes[n_rows - 1]).text[0] == '\0';
}

static gboolean
ends_with_sum (const double *numbers, size_t n_rows)
{
  double sum = 0, last = numbers[n_rows - 1];

  for (size_t row = 0; row + 1 < n_rows; row++)
    sum += isnan (numbers[row]) ? 0 : numbers[row];
  return fabs (sum - last) <= SUM_TOLERANCE * fabs (last);
}

gboolean
columns_end_with_sums (const ColumnBuilder *columns, size_t n_columns, size_t n_rows)
{
  gboolean has_sum = FALSE;

  if (n_rows <= FEWEST_SUMMED_ROWS || columns->counts[CELL_MISSING] != 1 || !ends_with_gap (columns, n_rows))
    return FALSE;
  for (const ColumnBuilder *column = columns + 1; column < columns + n_columns; column++)
    {
      if (ends_with_gap (column, n_rows))
        continue;
      if (column->keeps_labels || !ends_with_sum (column->numbers, n_rows))
        return FALSE;
      /* Zeros and ones add up by chance. */
      has_sum |= fabs (column->numbers[n_rows - 1]) > 1;
    }
  return has_sum;
}
