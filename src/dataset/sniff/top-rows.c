#include "dataset/sniff/top-rows.h"

void
top_rows_start_at (TopRows *self, size_t start)
{
  self->start = start;
  self->n_numeric = 0;
  for (size_t column = 0; column < self->width; column++)
    {
      size_t n_values = 0, n_words = 0;

      for (size_t i = start + 1; i < self->n_rows; i++)
        if (cell_is_value (row_cell (self->rows[i], column)))
          n_values++;
        else
          n_words += cell_is_word (row_cell (self->rows[i], column));
      self->numeric[column] = n_values > n_words;
      self->n_numeric += self->numeric[column];
    }
}

size_t
top_rows_count_above_numbers (const TopRows *self, const Row *row, gboolean (*test) (const Cell *))
{
  size_t count = 0;

  for (size_t column = 0; column < self->width; column++)
    count += self->numeric[column] && test (row_cell (row, column));
  return count;
}

gboolean
top_rows_cell_recurs (const TopRows *self, size_t index, size_t column)
{
  const Cell *cell = row_cell (self->rows[index], column);

  for (size_t i = index + 1; i < self->n_rows; i++)
    {
      const Cell *other = row_cell (self->rows[i], column);

      if (cell->value == other->value && cell->length == other->length
          && memcmp (cell->text, other->text, cell->length) == 0)
        return TRUE;
    }
  return FALSE;
}

gboolean
top_rows_is_followed_by_gap (const TopRows *self, size_t index)
{
  return index + 1 < self->n_rows && self->rows[index + 1]->line > self->rows[index]->line + 1;
}

gboolean
row_has_value (const Row *row)
{
  for (size_t i = 0; i < row->n_cells; i++)
    if (cell_is_value (&row->cells[i]))
      return TRUE;
  return FALSE;
}
