#include "dataset/formats/workbook.h"

#include "dataset/formats/formats.h"
#include "dataset/sniff/column-names.h"
#include "dataset/sniff/table-builder.h"
#include "dataset/table/data-limits.h"
#include "dataset/table/notes.h"

#define MAX_MERGES 1000000
#define MAX_OFFERED_SHEETS 2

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
    self->is_read_too_soon |=
        g_hash_table_insert (self->merges, place_of (column, first_line), GSIZE_TO_POINTER (last_line));
}

static gboolean
skips_hidden_cells (const Workbook *self)
{
  /* A saved model names its columns, and its answers must line up with the file's rows. */
  return self->source.reading->pipeline == NULL
         && !settings_is (self->source.reading->settings, "hidden-cells", "read");
}

void
workbook_hide_columns (Workbook *self, size_t first, size_t count)
{
  size_t known = self->hidden_columns->len, end = MIN (first + count, MAX_COLUMNS);

  /* Ranges come from left to right, and again in each scan. */
  if (self->handler == NULL || first < known || first >= end || !skips_hidden_cells (self))
    return;
  g_byte_array_set_size (self->hidden_columns, end);
  memset (self->hidden_columns->data + known, FALSE, first - known);
  memset (self->hidden_columns->data + first, TRUE, end - first);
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
workbook_end_row (Workbook *self, size_t line, size_t repeat, gboolean is_hidden)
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
  if (is_hidden && skips_hidden_cells (self))
    {
      self->n_hidden_rows += repeat;
      repeat = 0;
    }
  for (size_t i = 0; i < repeat && goes_on; i++)
    goes_on = self->handler (&(Row){ line + i, self->cells->len, (Cell *) self->cells->data, self->n_hidden_rows },
                             self->handler_data)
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
  self->n_hidden_rows = 0;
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
      return fail (error, CHALKNET_ERROR_DATA, _ ("%s has no sheet “%s”. Its sheets are: %s."),
                   self->source.reading->name, shown, names.text)
             || error_point_at (error, "sheet");
    }
  return TRUE;
}

static void
note_fullest_sheet (const Workbook *self)
{
  const SheetSize *sizes = (SheetSize *) self->sheet_sizes->data;
  Note *note = notes_add (self->source.reading->notes, _ ("The fullest sheet, “%s”, is read."),
                          (char *) self->sheet_names->pdata[self->sheet]);

  for (guint i = 0; i < MIN (self->sheet_sizes->len, self->sheet_names->len); i++)
    if (i != self->sheet && sizes[i].n_cells > 0 && note->remedies->len < MAX_OFFERED_SHEETS)
      {
        g_autofree char *name = excerpt (self->sheet_names->pdata[i], -1);
        g_autofree char *label = g_strdup_printf (_ ("Read “%s”"), name);

        note_offer (note, label, "sheet", self->sheet_names->pdata[i], NULL);
      }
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
    note_fullest_sheet (self);
  return TRUE;
}

static void
expect_rows (Workbook *self, const SheetSize *size)
{
  self->source.expected_rows = (size_t) MIN (size->n_rows, 2 * MAX_ROWS);
}

static void
offer_hidden_cells (Note *note)
{
  note_offer (note, _ ("Read hidden cells"), "hidden-cells", "read", NULL);
}

static void
ignore_hidden_columns (const Workbook *self, Layout *layout)
{
  NameList hidden = { 0 };

  for (size_t i = 0; i < layout->headings->len && layout->first_column + i < self->hidden_columns->len; i++)
    if (self->hidden_columns->data[layout->first_column + i])
      {
        Heading *heading = layout_heading (layout, i);
        g_autofree char *automatic = column_name_for_position (i);

        heading->declared = DECLARED_IGNORED;
        name_list_add (&hidden, heading->name[0] != '\0' ? heading->name : automatic);
      }
  if (hidden.count > 0)
    offer_hidden_cells (notes_add (self->source.reading->notes,
                                   _ ("Columns that are hidden in the sheet are ignored: %s."), hidden.text));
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
  ignore_hidden_columns (self, layout);
  if (self->source.expected_rows == 0 && 2 * self->size.n_cells < self->size.n_rows * layout->headings->len)
    {
      if (!scan (&self->source, NULL, NULL, error))
        return NULL;
      expect_rows (self, &self->size);
    }
  return table_build (&self->source, layout, error);
}

/* An xlsx lists its merged cells after its rows, and shows only by and by whether its formulas were computed. */
static Table *
build_sheet (Workbook *self, GError **error)
{
  GPtrArray *notes = self->source.reading->notes;
  guint n_notes = notes->len;
  Table *table = build_table (self, error);

  if (self->is_read_too_soon)
    {
      shared_unref (table);
      g_clear_error (error);
      g_ptr_array_set_size (notes, n_notes);
      table = build_table (self, error);
    }
  if (g_hash_table_size (self->merges) > 0)
    notes_add (notes, _ ("A cell that is merged over several rows counts in each of them."));
  if (self->n_hidden_rows > 0)
    offer_hidden_cells (notes_add (notes,
                                   ngettext ("%zu row that is hidden or filtered out in the sheet was skipped.",
                                             "%zu rows that are hidden or filtered out in the sheet were skipped.",
                                             self->n_hidden_rows),
                                   self->n_hidden_rows));
  return table;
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
  g_clear_pointer (&self->archive, archive_free);
  g_byte_array_unref (self->hidden_columns);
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
    .archive = archive_new (input),
    .hidden_columns = g_byte_array_new (),
    .sheet_names = g_ptr_array_new_null_terminated (1, g_free, TRUE),
    .sheet_sizes = g_array_new (FALSE, TRUE, sizeof (SheetSize)),
    .cells = g_array_new (FALSE, FALSE, sizeof (Cell)),
    .row_text = g_string_chunk_new (4096),
    .merges = g_hash_table_new (NULL, NULL),
    .held = g_array_new (FALSE, TRUE, sizeof (HeldCell)),
  };

  g_array_set_clear_func (self.held, held_cell_clear);
  if (self.archive == NULL)
    return fail_damaged_workbook (reading, error), NULL;
  return archive_find (self.archive, "content.xml") != NULL ? ods_read (&self, error) : xlsx_read (&self, error);
}
