#include "dataset/formats/row-source.h"

#define PEEKED_CELLS 50000
#define PEEKED_BYTES (4 << 20)
#define FEWEST_PEEKED_ROWS 12

size_t
row_count_filled (const Row *self)
{
  size_t count = 0;

  for (size_t i = 0; i < self->n_cells; i++)
    count += self->cells[i].length > 0;
  return count;
}

size_t
row_extent (const Row *self)
{
  size_t extent = self->n_cells;

  while (extent > 0 && self->cells[extent - 1].length == 0)
    extent--;
  return extent;
}

gboolean
row_is_empty (const Row *self)
{
  return row_extent (self) == 0;
}

const Cell *
row_first_filled (const Row *self)
{
  const Cell *cell = self->cells;

  while (cell->length == 0)
    cell++;
  return cell;
}

const Cell *
row_cell (const Row *self, size_t index)
{
  static const Cell empty = { .text = "" };

  return index < self->n_cells ? &self->cells[index] : &empty;
}

static size_t
count_bytes (const Row *self)
{
  size_t n_bytes = 0;

  for (size_t i = 0; i < self->n_cells; i++)
    n_bytes += self->cells[i].length + 1;
  return n_bytes;
}

Row *
row_copy (const Row *self)
{
  Row *copy = g_malloc (sizeof (Row) + self->n_cells * sizeof (Cell) + count_bytes (self));
  Cell *cells = (Cell *) (copy + 1);
  char *text = (char *) (cells + self->n_cells);

  *copy = (Row){ .line = self->line, .n_cells = self->n_cells, .cells = cells, .n_other_lines = self->n_other_lines };
  for (size_t i = 0; i < self->n_cells; i++)
    {
      cells[i] = self->cells[i];
      cells[i].text = text;
      if (cells[i].length > 0)
        memcpy (text, self->cells[i].text, cells[i].length);
      text += cells[i].length;
      *text++ = '\0';
    }
  return copy;
}

typedef struct
{
  GPtrArray *rows;
  size_t limit, n_cells, n_bytes;
} Peek;

static gboolean
keep_row (const Row *row, gpointer data)
{
  Peek *peek = data;

  if (row_is_empty (row))
    return TRUE;
  g_ptr_array_add (peek->rows, row_copy (row));
  peek->n_cells += row->n_cells;
  peek->n_bytes += count_bytes (row);
  return peek->rows->len < peek->limit
         && (peek->rows->len < FEWEST_PEEKED_ROWS || (peek->n_cells < PEEKED_CELLS && peek->n_bytes < PEEKED_BYTES));
}

GPtrArray *
row_source_peek (RowSource *self, size_t limit, GError **error)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (g_free);
  Peek peek = { .rows = rows, .limit = limit };

  return self->scan (self, keep_row, &peek, error) ? g_steal_pointer (&rows) : NULL;
}

gboolean
reading_lists (const Reading *self, const char *setting, const char *item)
{
  g_auto (GStrv) items = g_strsplit_set (settings_get (self->settings, setting) ?: "", ", ", -1);

  return g_strv_contains ((const char *const *) items, item);
}

void
reading_offer_to_keep (const Reading *self, Note *note, const char *rows)
{
  note_offer_item (note, _ ("Do not skip"), self->settings, "keep", rows);
}

gboolean
reading_fail_at (const Reading *self, size_t line, GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  /* Translators: a file, a line of it, and a sentence on what is wrong there. */
  return fail (error, CHALKNET_ERROR_DATA, _ ("%s, line %zu: %s"), self->name, line, cause);
}

gboolean
reading_fail_no_rows (const Reading *self, GError **error)
{
  return fail (error, CHALKNET_ERROR_DATA, _ ("%s has no rows of data."), self->name);
}
