#include "dataset/table/table.h"

#include "core/csv-text.h"
#include "core/number-text.h"
#include "dataset/sniff/date-text.h"
#include "dataset/table/notes.h"

#include <math.h>

static void
column_clear (Column *self)
{
  g_free (self->name);
  g_free (self->numbers);
  g_free (self->codes);
  g_strfreev (self->labels);
  g_strfreev (self->missing);
  for (size_t i = 0; i < self->n_spellings; i++)
    g_free (self->spellings[i].text);
  g_free (self->spellings);
  shared_unref (self->problem);
}

static void
table_clear (Table *self)
{
  for (size_t i = 0; i < self->n_columns; i++)
    column_clear (&self->columns[i]);
  g_free (self->columns);
  g_free (self->name);
  g_clear_pointer (&self->empty_rows, g_array_unref);
  g_free (self->dialect.encoding);
  g_free (self->dialect.delimiter);
  g_free (self->dialect.sheet);
  g_strfreev (self->dialect.sheets);
  g_ptr_array_unref (self->notes);
}

Table *
table_new (const char *name, size_t n_rows, size_t n_columns)
{
  Table *self = shared_new (Table, table_clear);

  self->name = g_strdup (name);
  self->n_rows = n_rows;
  self->n_columns = n_columns;
  self->columns = g_new0 (Column, n_columns);
  self->notes = notes_new ();
  return self;
}

gboolean
column_is_missing (const Column *self, size_t row)
{
  return self->type == COLUMN_TEXT ? self->codes[row] == TABLE_NO_LABEL : isnan (self->numbers[row]);
}

char *
column_cell_text (const Column *self, size_t row)
{
  if (column_is_missing (self, row))
    return g_strdup ("");
  if (self->type == COLUMN_TEXT)
    return g_strdup (self->labels[self->codes[row]]);
  return self->type == COLUMN_DATE ? date_text (self->numbers[row]) : g_strdup (number_exact (self->numbers[row]).text);
}

static void
append_cell (GString *out, const char *text, size_t column)
{
  if (column > 0)
    g_string_append_c (out, ',');
  /* Unquoted, this would begin a comment. */
  if (column == 0 && text[0] == '#' && strpbrk (text, ",;\t\"\r\n") == NULL)
    g_string_append_printf (out, "\"%s\"", text);
  else
    csv_append_text (out, text);
}

static void
append_row (GString *out, const Table *self, size_t row)
{
  gboolean is_empty = TRUE;

  for (size_t i = 0; i < self->n_columns && is_empty; i++)
    is_empty = column_is_missing (&self->columns[i], row);
  for (size_t i = 0; i < self->n_columns; i++)
    {
      g_autofree char *text = column_cell_text (&self->columns[i], row);

      /* An empty row would be skipped on reading. */
      append_cell (out, is_empty ? "?" : text, i);
    }
  g_string_append_c (out, '\n');
}

size_t
table_row_place (const Table *self, size_t row)
{
  size_t low = 0, high = self->empty_rows != NULL ? self->empty_rows->len : 0;

  while (low < high)
    {
      size_t middle = (low + high) / 2;

      if (g_array_index (self->empty_rows, guint32, middle) <= row)
        low = middle + 1;
      else
        high = middle;
    }
  return row + low;
}

GString *
table_to_csv (const Table *self)
{
  GString *out = g_string_new (NULL);

  for (size_t i = 0; i < self->n_columns; i++)
    append_cell (out, self->columns[i].is_unnamed ? "" : self->columns[i].name, i);
  g_string_append_c (out, '\n');
  for (size_t row = 0; row < self->n_rows; row++)
    append_row (out, self, row);
  return out;
}

static const ParameterChoice type_words[] = {
  [COLUMN_NUMBER] = { "number", N_ ("number") },
  [COLUMN_TEXT] = { "text", N_ ("text") },
  [COLUMN_DATE] = { "date", N_ ("date") },
};

const char *
column_type_name (ColumnType type)
{
  return type_words[type].value;
}

const char *
column_type_label (ColumnType type)
{
  return _ (type_words[type].label);
}
