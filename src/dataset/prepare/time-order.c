#include "dataset/prepare/time-order.h"

#include "dataset/table/notes.h"

static gboolean
counts_down (const Column *column, size_t n_rows)
{
  for (size_t row = 1; row < n_rows; row++)
    if (column->numbers[row] != column->numbers[row - 1] - 1)
      return FALSE;
  return n_rows > 2;
}

static gboolean
dates_fall (const Column *column, size_t n_rows, GPtrArray *notes)
{
  size_t n_rises = 0, n_falls = 0;

  for (size_t row = 1; row < n_rows; row++)
    {
      n_rises += column->numbers[row] > column->numbers[row - 1];
      n_falls += column->numbers[row] < column->numbers[row - 1];
    }
  if (n_rises > 0 && n_falls > 0)
    notes_add (notes, _ ("The dates in “%s” are not all in order, and the rows are not sorted by them."), column->name);
  return n_falls > n_rises;
}

gboolean
table_runs_newest_first (const Table *table, size_t target, GPtrArray *notes)
{
  const Column *column = table->columns, *end = column + table->n_columns;

  while (column < end && column->type != COLUMN_DATE)
    column++;

  gboolean is_reversed = column < end ? dates_fall (column, table->n_rows, notes)
                                      : target != 0 && table->columns->type == COLUMN_NUMBER
                                            && counts_down (table->columns, table->n_rows);
  if (is_reversed)
    notes_add (notes, _ ("The newest row is first, so the rows are taken from the last."));
  return is_reversed;
}
