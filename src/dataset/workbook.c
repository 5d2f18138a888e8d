#include "workbook.h"

#include "data-limits.h"
#include "formats.h"
#include "notes.h"
#include "table-builder.h"

gboolean
workbook_put_cell (Workbook *self, size_t column, size_t repeat, Cell cell)
{
  if (cell.length == 0)
    return TRUE;
  self->n_in_row += repeat;
  if (self->handler == NULL)
    return TRUE;
  if (!check_table_size (self->source.reading->name, 0, column + repeat, &self->error))
    return FALSE;

  if (cell.stored == STORED_TEXT)
    cell.text = g_string_chunk_insert_len (self->row_text, cell.text, cell.length);
  else
    cell = cell_from_value (cell.stored, cell.value);
  while (self->cells->len < column + repeat)
    g_array_append_vals (self->cells, &(Cell){ .text = "" }, 1);
  for (size_t i = 0; i < repeat; i++)
    g_array_index (self->cells, Cell, column + i) = cell;
  return self->n_in_row <= MAX_COLUMNS || fail_damaged_workbook (self->source.reading, &self->error);
}

gboolean
workbook_end_row (Workbook *self, size_t line, size_t repeat)
{
  gboolean goes_on = TRUE;

  self->n_filled += (double) self->n_in_row * (double) repeat;
  self->n_in_row = 0;
  if (self->cells->len == 0)
    return TRUE;
  /* A repeated row is refused before it is unrolled. */
  if (repeat > 1
      && !check_table_size (self->source.reading->name, self->n_rows + repeat, self->cells->len, &self->error))
    return FALSE;
  for (size_t i = 0; i < repeat && goes_on; i++)
    goes_on = self->handler (&(Row){ line + i, self->cells->len, (Cell *) self->cells->data }, self->handler_data)
              && !progress_is_cancelled (self->source.reading->progress);
  self->n_rows += repeat;
  g_array_set_size (self->cells, 0);
  g_string_chunk_clear (self->row_text);
  return goes_on;
}

static gboolean
scan (RowSource *source, RowHandler handler, gpointer data, GError **error)
{
  Workbook *self = (Workbook *) source;

  self->handler = handler;
  self->handler_data = data;
  self->n_in_row = self->n_rows = 0;
  g_array_set_size (self->cells, 0);
  if (!self->walk (self, error))
    return FALSE;
  if (self->error != NULL)
    return g_propagate_error (error, g_steal_pointer (&self->error)), FALSE;
  return progress_report (source->reading->progress, 1, error);
}

static gboolean
find_named_sheet (Workbook *self, const char *name, GError **error)
{
  NameList names = { 0 };
  guint index;
  guint64 position;

  if (g_ptr_array_find_with_equal_func (self->sheet_names, name, g_str_equal, &index))
    self->sheet = index;
  else if (g_ascii_string_to_unsigned (name, 10, 1, self->sheet_names->len, &position, NULL))
    self->sheet = position - 1;
  else
    {
      g_autofree char *shown = excerpt (name, -1);

      for (guint i = 0; i < self->sheet_names->len; i++)
        name_list_add (&names, self->sheet_names->pdata[i]);
      return fail (error, CHALKNET_ERROR_DATA, _ ("%s has no sheet “%s”. Its sheets are: %s."),
                   self->source.reading->name, shown, names.text);
    }
  return TRUE;
}

static gboolean
choose_sheet (Workbook *self, GError **error)
{
  const Reading *reading = self->source.reading;
  const char *name = settings_get (reading->settings, "sheet");
  const double *sizes = (double *) self->sheet_sizes->data;

  if (self->sheet_names->len == 0)
    return reading_fail_no_rows (reading, error);
  if (name != NULL)
    return find_named_sheet (self, name, error);
  self->sheet = 0;
  for (guint i = 1; i < MIN (self->sheet_sizes->len, self->sheet_names->len); i++)
    if (sizes[i] > sizes[self->sheet])
      self->sheet = i;
  if (self->sheet_names->len > 1)
    notes_add (reading->notes, _ ("The fullest sheet, “%s”, is read; --sheet chooses another."),
               (char *) self->sheet_names->pdata[self->sheet]);
  return TRUE;
}

Table *
workbook_build (Workbook *self, const char *format, GError **error)
{
  Table *table = choose_sheet (self, error) ? table_build_unknown (&self->source, error) : NULL;

  if (table != NULL)
    {
      table->dialect.format = format;
      table->dialect.sheet = g_strdup (self->sheet_names->pdata[self->sheet]);
      table->dialect.sheets = g_strdupv ((char **) self->sheet_names->pdata);
    }
  return table;
}

static void
workbook_clear (Workbook *self)
{
  g_clear_object (&self->zip);
  g_ptr_array_unref (self->sheet_names);
  g_array_unref (self->sheet_sizes);
  g_array_unref (self->cells);
  g_string_chunk_free (self->row_text);
  g_clear_error (&self->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Workbook, workbook_clear)

Table *
workbook_read (GsfInput *input, Reading *reading, GError **error)
{
  g_auto (Workbook) self = {
    .source = { .scan = scan, .reading = reading, .is_sheet = TRUE },
    .zip = gsf_infile_zip_new (input, NULL),
    .sheet_names = g_ptr_array_new_null_terminated (1, g_free, TRUE),
    .sheet_sizes = g_array_new (FALSE, TRUE, sizeof (double)),
    .cells = g_array_new (FALSE, FALSE, sizeof (Cell)),
    .row_text = g_string_chunk_new (4096),
  };

  if (self.zip == NULL)
    return fail_damaged_workbook (reading, error), NULL;

  g_autoptr (GsfInput) content = zip_member (self.zip, "content.xml");
  return content != NULL ? ods_read (&self, error) : xlsx_read (&self, error);
}
