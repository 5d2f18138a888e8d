#include "core/sheet-writer.h"

#include "core/csv-text.h"
#include "core/errors.h"
#include "core/workbook-writer.h"

#include <glib/gi18n.h>

#define PIECE_BYTES 65536

struct SheetWriter
{
  WorkbookWriter *workbook; /* NULL for CSV */
  Replacement *file;        /* CSV's, if it goes to a file */
  char *path;               /* the workbook's */
  TextSink sink;
  gpointer sink_data;
  GString *csv;
  size_t row, column;
  GError *error;
};

static _Atomic gboolean marks_csv_files;

void
sheet_writer_mark_csv_files (void)
{
  marks_csv_files = TRUE;
}

const char *
csv_file_mark (void)
{
  return marks_csv_files ? "\uFEFF" : "";
}

gboolean
path_is_workbook (const char *path)
{
  const char *suffix = path != NULL ? strrchr (path, '.') : NULL;

  return suffix != NULL && g_ascii_strcasecmp (suffix, ".xlsx") == 0;
}

SheetWriter *
sheet_writer_new_for_sink (TextSink sink, gpointer data)
{
  SheetWriter *self = g_new (SheetWriter, 1);

  *self = (SheetWriter){ .sink = sink, .sink_data = data, .csv = g_string_new (NULL) };
  return self;
}

SheetWriter *
sheet_writer_new (const char *path, const char *title, GError **error)
{
  if (!file_check_writable (path, error))
    return NULL;

  g_autoptr (SheetWriter) self = sheet_writer_new_for_sink (replacement_write, NULL);

  self->path = g_strdup (path);
  if (path_is_workbook (path))
    self->workbook = workbook_writer_new ();
  else if ((self->sink_data = self->file = replacement_new (path, error)) == NULL)
    return NULL;
  g_string_append (self->csv, csv_file_mark ());
  sheet_writer_next_sheet (self, title);
  return g_steal_pointer (&self);
}

gboolean
sheet_writer_next_sheet (SheetWriter *self, const char *title)
{
  if (self->workbook == NULL)
    return FALSE;
  workbook_writer_begin_sheet (self->workbook, title);
  self->row = self->column = 0;
  return TRUE;
}

static gboolean
fits_workbook (const SheetWriter *self, const WorkbookCell *cell)
{
  return self->row < WORKBOOK_MAX_ROWS && self->column < WORKBOOK_MAX_COLUMNS
         && (cell->text == NULL || g_utf8_strlen (cell->text, -1) <= WORKBOOK_MAX_CHARACTERS)
         && (cell->formula == NULL || strlen (cell->formula) <= WORKBOOK_MAX_FORMULA);
}

static void
add_cell (SheetWriter *self, const WorkbookCell *cell)
{
  if (self->error != NULL)
    return;
  if (self->workbook == NULL)
    {
      if (self->column > 0)
        g_string_append_c (self->csv, ',');
      if (cell->text != NULL)
        csv_append_text (self->csv, cell->text);
      else
        csv_append_number (self->csv, cell->number);
    }
  else if (fits_workbook (self, cell))
    workbook_writer_add (self->workbook, self->row, self->column, cell);
  else
    fail (&self->error, CHALKNET_ERROR_DATA,
          _ ("This table is too large for a workbook, whose limits are %d rows, %d columns, %d characters in a text "
             "and %d in a formula. Save it as CSV."),
          WORKBOOK_MAX_ROWS, WORKBOOK_MAX_COLUMNS, WORKBOOK_MAX_CHARACTERS, WORKBOOK_MAX_FORMULA);
  self->column++;
}

void
sheet_writer_text (SheetWriter *self, const char *text)
{
  add_cell (self, &(WorkbookCell){ .text = text ?: "" });
}

void
sheet_writer_heading (SheetWriter *self, const char *text)
{
  add_cell (self, &(WorkbookCell){ .text = text ?: "", .is_heading = TRUE });
}

void
sheet_writer_number (SheetWriter *self, double value)
{
  add_cell (self, &(WorkbookCell){ .number = value });
}

void
sheet_writer_formula (SheetWriter *self, const char *formula, double value)
{
  add_cell (self, &(WorkbookCell){ .number = value, .formula = formula });
}

void
sheet_writer_text_formula (SheetWriter *self, const char *formula, const char *value)
{
  add_cell (self, &(WorkbookCell){ .text = value ?: "", .formula = formula });
}

static void
flush_csv (SheetWriter *self)
{
  if (self->error == NULL)
    self->sink (self->csv, self->sink_data, &self->error);
  g_string_truncate (self->csv, 0);
}

gboolean
sheet_writer_end_row (SheetWriter *self)
{
  if (self->workbook == NULL)
    g_string_append_c (self->csv, '\n');
  if (self->csv->len >= PIECE_BYTES)
    flush_csv (self);
  self->row++;
  self->column = 0;
  return self->error == NULL;
}

gboolean
sheet_writer_finish (SheetWriter *self, GError **error)
{
  if (self->workbook == NULL)
    flush_csv (self);
  if (self->error != NULL)
    {
      g_propagate_error (error, g_error_copy (self->error));
      return FALSE;
    }
  if (self->workbook != NULL)
    return workbook_writer_save (self->workbook, self->path, error);
  return self->file == NULL || replacement_finish (self->file, error);
}

void
sheet_writer_free (SheetWriter *self)
{
  g_clear_pointer (&self->workbook, workbook_writer_free);
  g_clear_pointer (&self->file, replacement_free);
  g_string_free (self->csv, TRUE);
  g_clear_error (&self->error);
  g_free (self->path);
  g_free (self);
}
