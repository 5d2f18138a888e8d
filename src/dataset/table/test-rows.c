#include "dataset/table/test-rows.h"

#include "core/number-text.h"
#include "dataset/table/data-limits.h"
#include "dataset/table/marks.h"

#include <math.h>

static void
copy_column (Column *copy, const Column *column, size_t first, size_t count, size_t room)
{
  *copy = *column;
  copy->name = g_strdup (column->name);
  copy->labels = g_strdupv (column->labels);
  copy->missing = g_strdupv (column->missing);
  copy->problem = shared_ref (column->problem);
  copy->spellings = g_new (Spelling, column->n_spellings);
  for (size_t i = 0; i < column->n_spellings; i++)
    copy->spellings[i] = (Spelling){ column->spellings[i].value, g_strdup (column->spellings[i].text) };
  copy->codes = column->type == COLUMN_TEXT ? g_new (guint32, room) : NULL;
  copy->numbers = column->type != COLUMN_TEXT ? g_new (double, room) : NULL;
  if (column->type == COLUMN_TEXT)
    memcpy (copy->codes, column->codes + first, count * sizeof (guint32));
  else
    memcpy (copy->numbers, column->numbers + first, count * sizeof (double));
}

/* Copies the empty rows of @from that lie among its @count rows from @first on, which are @self's from @start on. */
static void
copy_empty_rows (Table *self, size_t start, const Table *from, size_t first, size_t count)
{
  for (guint i = 0; from->empty_rows != NULL && i < from->empty_rows->len; i++)
    {
      size_t row = g_array_index (from->empty_rows, guint32, i);

      if (row < first || row >= first + count)
        continue;
      self->empty_rows = self->empty_rows ?: g_array_new (FALSE, FALSE, sizeof (guint32));
      g_array_append_vals (self->empty_rows, &(guint32){ row - first + start }, 1);
    }
}

/* It has @n_rows, of which those past @count are still to be filled. */
static Table *
copy_rows (const Table *self, size_t first, size_t count, size_t n_rows)
{
  Table *copy = table_new (self->name, n_rows, self->n_columns);

  copy->has_header = self->has_header;
  copy->grid_width = self->grid_width;
  copy->dialect = self->dialect;
  copy->dialect.encoding = g_strdup (self->dialect.encoding);
  copy->dialect.delimiter = g_strdup (self->dialect.delimiter);
  copy->dialect.sheet = g_strdup (self->dialect.sheet);
  copy->dialect.sheets = g_strdupv (self->dialect.sheets);
  g_ptr_array_unref (copy->notes);
  copy->notes = notes_copy (self->notes);
  copy_empty_rows (copy, 0, self, first, count);
  for (size_t i = 0; i < self->n_columns; i++)
    copy_column (&copy->columns[i], &self->columns[i], first, count, n_rows);
  return copy;
}

/* Labels are listed as they first occur, so those that only the test rows have are the last. */
static void
drop_later_labels (Column *column, size_t n_rows)
{
  size_t n_used = 0;

  for (size_t row = 0; row < n_rows; row++)
    if (column->codes[row] != TABLE_NO_LABEL)
      n_used = MAX (n_used, (size_t) column->codes[row] + 1);
  while (column->n_labels > n_used)
    g_free (g_steal_pointer (&column->labels[--column->n_labels]));
}

Table *
table_training_part (Table *self)
{
  size_t count = self->n_rows - self->n_test_rows;
  Table *part = self->n_test_rows > 0 ? copy_rows (self, 0, count, count) : shared_ref (self);

  for (size_t i = 0; part != self && i < part->n_columns; i++)
    if (part->columns[i].type == COLUMN_TEXT)
      drop_later_labels (&part->columns[i], count);
  return part;
}

Table *
table_test_part (const Table *self)
{
  return copy_rows (self, self->n_rows - self->n_test_rows, self->n_test_rows, self->n_test_rows);
}

static const Column *
find_twin (const Table *self, size_t index, const Table *test)
{
  g_autofree char *wanted = g_utf8_casefold (self->columns[index].name, -1);

  if (!self->has_header || !test->has_header)
    return self->n_columns == test->n_columns ? &test->columns[index] : NULL;
  for (size_t i = 0; i < test->n_columns; i++)
    {
      const Column *column = &test->columns[(index + i) % test->n_columns];
      g_autofree char *name = g_utf8_casefold (column->name, -1);

      if (g_str_equal (name, wanted))
        return column;
    }
  return NULL;
}

static void
append_labels (Column *self, size_t start, const Column *twin, size_t count)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (g_str_hash, g_str_equal);

  self->labels = g_renew (char *, self->labels, self->n_labels + count + 1);
  for (size_t i = 0; i < self->n_labels; i++)
    g_hash_table_insert (numbers, self->labels[i], GSIZE_TO_POINTER (i + 1));
  for (size_t row = 0; row < count; row++)
    {
      g_autofree char *text = column_cell_text (twin, row);
      size_t number = GPOINTER_TO_SIZE (g_hash_table_lookup (numbers, text));

      if (number == 0 && text[0] != '\0' && !marks_have (self->missing, text, strlen (text)))
        {
          number = ++self->n_labels;
          g_hash_table_insert (numbers, text, GSIZE_TO_POINTER (number));
          self->labels[number - 1] = g_steal_pointer (&text);
        }
      self->codes[start + row] = number > 0 ? number - 1 : TABLE_NO_LABEL;
    }
  self->labels[self->n_labels] = NULL;
}

/* A code for a missing value means the same in both files, however seldom the test file has it. */
static gboolean
append_numbers (Column *self, size_t start, const Column *twin, const Table *test, GError **error)
{
  g_autoptr (GArray) codes = marks_get_codes (self->missing);

  for (size_t row = 0; row < test->n_rows; row++)
    {
      g_autofree char *text = twin->type != self->type ? column_cell_text (twin, row) : NULL;
      double value = text == NULL ? twin->numbers[row] : NAN;

      if (text != NULL && text[0] != '\0' && !marks_have (self->missing, text, strlen (text))
          && !(self->type == COLUMN_NUMBER && number_parse (text, &value)))
        return fail (error, CHALKNET_ERROR_DATA,
                     _ ("%s, row %zu, column “%s”: this is another kind of value than the training data has."),
                     test->name, table_row_place (test, row) + 1, twin->name);
      for (guint i = 0; i < codes->len; i++)
        value = value == g_array_index (codes, double, i) ? NAN : value;
      self->numbers[start + row] = value;
    }
  return twin->problem == NULL || self->problem != NULL || note_fail (twin->problem, error);
}

Table *
table_join_test_rows (const Table *self, const Table *test, GError **error)
{
  if (!check_table_size (test->name, self->n_rows + test->n_rows, self->n_columns, error))
    return NULL;

  g_autoptr (Table) joined = copy_rows (self, 0, self->n_rows, self->n_rows + test->n_rows);
  joined->n_test_rows = test->n_rows;
  copy_empty_rows (joined, self->n_rows, test, 0, test->n_rows);
  for (size_t i = 0; i < self->n_columns; i++)
    {
      const Column *twin = find_twin (self, i, test);

      if (twin == NULL)
        return fail (error, CHALKNET_ERROR_DATA, _ ("%s must have the columns of %s, and “%s” was not found."),
                     test->name, self->name, self->columns[i].name),
               NULL;
      if (self->columns[i].type == COLUMN_TEXT)
        append_labels (&joined->columns[i], self->n_rows, twin, test->n_rows);
      else if (!append_numbers (&joined->columns[i], self->n_rows, twin, test, error))
        return NULL;
    }
  return g_steal_pointer (&joined);
}
