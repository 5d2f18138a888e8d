#include "dataset/formats/workbook.h"

#include "dataset/formats/formats.h"
#include "dataset/sniff/table-builder.h"
#include "dataset/table/data-limits.h"
#include "dataset/table/notes.h"

#define MAX_MERGES 1000000

typedef struct
{
  Row *row; /* of the one cell */
  size_t last_line;
} HeldCell;

static void
held_cell_clear (gpointer held)
{
  g_free (((HeldCell *) held)->row);
}

static gpointer
place_of (size_t column, size_t line)
{
  return GSIZE_TO_POINTER (line * (MAX_COLUMNS + 1) + column);
}

void
workbook_merge_down (Workbook *self, size_t column, size_t first_line, size_t last_line)
{
  if (self->handler != NULL && last_line > first_line && column < MAX_COLUMNS
      && g_hash_table_size (self->merges) < MAX_MERGES)
    g_hash_table_insert (self->merges, place_of (column, first_line), GSIZE_TO_POINTER (last_line));
}

static Cell *
cell_at (Workbook *self, size_t column)
{
  while (self->cells->len <= column)
    g_array_append_vals (self->cells, &(Cell){ .text = "" }, 1);
  return &g_array_index (self->cells, Cell, column);
}

static void
fill_merged_cells (Workbook *self, size_t line)
{
  g_array_set_size (self->held, MAX (self->held->len, self->cells->len));
  for (guint column = 0; column < self->held->len; column++)
    {
      HeldCell *held = &g_array_index (self->held, HeldCell, column);
      size_t last_line = GPOINTER_TO_SIZE (g_hash_table_lookup (self->merges, place_of (column, line)));

      if (last_line > 0 && column < self->cells->len)
        {
          held_cell_clear (held);
          *held = (HeldCell){ row_copy (&(Row){ line, 1, cell_at (self, column) }), last_line };
        }
      else if (held->row != NULL && line <= held->last_line)
        *cell_at (self, column) = held->row->cells[0];
    }
}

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

  self->n_row_bytes += repeat * cell.length;
  if (self->n_row_bytes > MAX_LINE_BYTES)
    return fail_line_length (self->source.reading->name, &self->error);
  if (cell.stored == STORED_TEXT)
    cell.text = g_string_chunk_insert_len (self->row_text, cell.text, cell.length);
  else
    cell = cell_from_value (cell.stored, cell.value);
  for (size_t i = 0; i < repeat; i++)
    *cell_at (self, column + i) = cell;
  return self->n_in_row <= MAX_COLUMNS || fail_damaged_workbook (self->source.reading, &self->error);
}

gboolean
workbook_end_row (Workbook *self, size_t line, size_t repeat)
{
  gboolean goes_on = TRUE;

  self->size.n_cells += (double) self->n_in_row * (double) repeat;
  self->size.n_rows += self->n_in_row > 0 ? (double) repeat : 0;
  self->n_text_bytes += (double) self->n_row_bytes * (double) repeat;
  self->n_in_row = self->n_row_bytes = 0;
  if (self->n_text_bytes > MAX_FILE_BYTES)
    return fail_unpacked_size (self->source.reading->name, &self->error);
  if (self->cells->len == 0)
    return TRUE;
  if (g_hash_table_size (self->merges) > 0)
    fill_merged_cells (self, line);
  for (size_t i = 0; i < repeat && goes_on; i++)
    goes_on = self->handler (&(Row){ line + i, self->cells->len, (Cell *) self->cells->data }, self->handler_data)
              && !progress_is_cancelled (self->source.reading->progress);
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
  self->n_in_row = self->n_row_bytes = 0;
  self->n_text_bytes = 0;
  self->size = (SheetSize){ 0 };
  g_array_set_size (self->cells, 0);
  g_array_set_size (self->held, 0);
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
      return fail (error, CHALKNET_ERROR_DATA, _ ("%s has no sheet “%s” (--sheet). Its sheets are: %s."),
                   self->source.reading->name, shown, names.text);
    }
  return TRUE;
}

static gboolean
choose_sheet (Workbook *self, GError **error)
{
  const Reading *reading = self->source.reading;
  const char *name = settings_get (reading->settings, "sheet");
  const SheetSize *sizes = (SheetSize *) self->sheet_sizes->data;

  if (self->sheet_names->len == 0)
    return reading_fail_no_rows (reading, error);
  if (name != NULL)
    return find_named_sheet (self, name, error);
  self->sheet = 0;
  for (guint i = 1; i < MIN (self->sheet_sizes->len, self->sheet_names->len); i++)
    if (sizes[i].n_cells > sizes[self->sheet].n_cells)
      self->sheet = i;
  if (self->sheet_names->len > 1)
    notes_add (reading->notes, _ ("The fullest sheet, “%s”, is read; --sheet chooses another."),
               (char *) self->sheet_names->pdata[self->sheet]);
  return TRUE;
}

static void
expect_rows (Workbook *self, const SheetSize *size)
{
  self->source.expected_rows = (size_t) MIN (size->n_rows, 2 * MAX_ROWS);
}

/* Knowing the rows lets a table past a limit be refused before it is stored. Counting them takes a scan, which is
 * worth it only where gaps let a small file stand for a huge table. */
static Table *
build_table (Workbook *self, GError **error)
{
  if (self->sheet < self->sheet_sizes->len)
    expect_rows (self, &g_array_index (self->sheet_sizes, SheetSize, self->sheet));
  if (!check_expected_size (self->source.reading->name, self->source.expected_rows, 1, error))
    return NULL;

  g_autoptr (Layout) layout = layout_find (&self->source, error);
  if (layout == NULL)
    return NULL;
  if (self->source.expected_rows == 0 && 2 * self->size.n_cells < self->size.n_rows * layout->headings->len)
    {
      if (!scan (&self->source, NULL, NULL, error))
        return NULL;
      expect_rows (self, &self->size);
    }
  return table_build (&self->source, layout, error);
}

/* An xlsx lists its merged cells after its rows, so a sheet that turns out to have any is read again. */
static Table *
build_sheet (Workbook *self, GError **error)
{
  GPtrArray *notes = self->source.reading->notes;
  guint n_notes = notes->len;
  Table *table = build_table (self, error);

  if (g_hash_table_size (self->merges) == 0)
    return table;
  shared_unref (table);
  g_clear_error (error);
  g_ptr_array_set_size (notes, n_notes);
  notes_add (notes, _ ("A cell that is merged over several rows counts in each of them."));
  return build_table (self, error);
}

Table *
workbook_build (Workbook *self, const char *format, GError **error)
{
  Table *table = choose_sheet (self, error) ? build_sheet (self, error) : NULL;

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
  g_array_unref (self->held);
  g_hash_table_unref (self->merges);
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
    .sheet_sizes = g_array_new (FALSE, TRUE, sizeof (SheetSize)),
    .cells = g_array_new (FALSE, FALSE, sizeof (Cell)),
    .row_text = g_string_chunk_new (4096),
    .merges = g_hash_table_new (NULL, NULL),
    .held = g_array_new (FALSE, TRUE, sizeof (HeldCell)),
  };

  g_array_set_clear_func (self.held, held_cell_clear);
  if (self.zip == NULL)
    return fail_damaged_workbook (reading, error), NULL;

  g_autoptr (GsfInput) content = zip_member (self.zip, "content.xml");
  return content != NULL ? ods_read (&self, error) : xlsx_read (&self, error);
}
