#include "app/data/data-saving.h"

#include "app/run/loads.h"
#include "app/run/preferences.h"
#include "app/run/prompts.h"
#include "app/widgets/widgets.h"
#include "core/number-text.h"
#include "core/sheet-writer.h"

/* Shared (shared.h), as it passes from the file chooser to the job. */
typedef struct
{
  DataEditor *editor;
  Draft *draft; /* NULL for the data of `snapshot` */
  Snapshot *snapshot;
  char *path;
  gboolean then_closes;
} Saving;

static void
saving_clear (Saving *self)
{
  g_object_unref (self->editor);
  shared_unref (self->draft);
  shared_unref (self->snapshot);
  g_free (self->path);
}

/* A label such as 007 stays as it was typed. */
static void
write_draft_cell (SheetWriter *sheet, const char *text)
{
  double number;

  if (number_parse (text, &number) && !(text[0] == '0' && g_ascii_isdigit (text[1])))
    sheet_writer_number (sheet, number);
  else
    sheet_writer_text (sheet, text);
}

static void
write_table_cell (SheetWriter *sheet, const Column *column, size_t row)
{
  g_autofree char *text = column->type != COLUMN_NUMBER ? column_cell_text (column, row) : NULL;

  if (text != NULL)
    sheet_writer_text (sheet, text);
  else
    sheet_writer_number (sheet, column->numbers[row]);
}

/* Of @draft or, if that is NULL, of @table. */
static gboolean
write_workbook (const Draft *draft, const Table *table, const char *path, Progress *progress, GError **error)
{
  size_t n_rows = draft != NULL ? draft_n_rows (draft) : table->n_rows;
  size_t n_columns = draft != NULL ? draft_n_columns (draft) : table->n_columns;
  g_autoptr (SheetWriter) sheet = sheet_writer_new (path, _ ("Data"), error);

  if (sheet == NULL)
    return FALSE;
  for (size_t i = 0; i < n_columns; i++)
    sheet_writer_heading (sheet, draft != NULL                  ? draft_cell (draft, DRAFT_HEADER, i)
                                 : table->columns[i].is_unnamed ? NULL
                                                                : table->columns[i].name);
  for (size_t row = 0; sheet_writer_end_row (sheet) && row < n_rows; row++)
    {
      if (!progress_report (progress, (double) row / (double) n_rows, error))
        return FALSE;
      for (size_t i = 0; i < n_columns; i++)
        if (draft != NULL)
          write_draft_cell (sheet, draft_cell (draft, row + 1, i));
        else
          write_table_cell (sheet, &table->columns[i], row);
    }
  return sheet_writer_finish (sheet, error);
}

static gboolean
write_data (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  Saving *self = data;
  const Table *table = snapshot != NULL ? snapshot->setup->dataset->table : NULL;

  if (self->draft == NULL && table == NULL)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Open some data first."));
  self->snapshot = shared_ref (snapshot);
  if (path_is_workbook (self->path))
    return write_workbook (self->draft, table, self->path, progress, error);

  g_autoptr (GString) csv = self->draft != NULL ? draft_to_csv (self->draft) : table_to_csv (table);
  g_string_prepend (csv, csv_file_mark ());
  return progress_report (progress, 1, error) && file_replace (self->path, csv->str, (gssize) csv->len, error);
}

static void
data_written (Run *run, gpointer data, const GError *error)
{
  Saving *self = data;

  if (error != NULL)
    return;
  if (self->draft != NULL)
    data_editor_mark_saved (self->editor, self->draft);
  else
    run_mark_saved (run, self->snapshot, LOSES_DATA);
  preferences_add_recent (self->path);
  prompt_tell_saved (run, self->path);
  if (self->then_closes)
    gtk_window_close (stage_get_window (data_editor_get_stage (self->editor)));
}

static void
save_to (Run *run, const char *path, gpointer data)
{
  Saving *self = data;

  self->path = g_strdup (path);
  if (run_may_write (run, path, N_SOURCES))
    job_start (run, _ ("Saving…"), write_data, data_written, shared_ref (self), SHARED_UNREF);
}

static char *
suggest_name (const char *data_name)
{
  const char *dot = strrchr (data_name, '.');
  g_autofree char *stem = g_strndup (data_name, dot != NULL ? (size_t) (dot - data_name) : strlen (data_name));

  /* The file that the data came from may hold more than was read of it. */
  return g_strconcat (g_strdelimit (stem, "/\\*?:<>|\"", '-'), dot != NULL ? "-2" : "", ".xlsx", NULL);
}

static void
save (DataEditor *editor, Draft *draft, const char *path, gboolean then_closes)
{
  Run *run = data_editor_get_run (editor);
  const Setup *setup = run_get_setup (run);
  g_autofree char *data_name =
      draft != NULL ? data_editor_name_draft (editor, draft) : g_strdup (setup != NULL ? setup_data_name (setup) : "");
  g_autofree char *name = suggest_name (data_name);
  Saving *saving = shared_new (Saving, saving_clear);

  *saving = (Saving){ g_object_ref (editor), shared_ref (draft), .then_closes = then_closes };
  if (path != NULL)
    save_to (run, path, saving);
  else
    prompt_choose_file (run, &(FileRequest){ _ ("Save Data"), name, _ ("Workbooks and CSV"), TABLE_SUFFIXES }, save_to,
                        shared_ref (saving), SHARED_UNREF);
  shared_unref (saving);
}

void
data_save (DataEditor *editor, const char *path)
{
  save (editor, data_editor_is_open (editor) ? data_editor_get_draft (editor) : NULL, path, FALSE);
}

static void
answered (Run *run, const char *response, gpointer editor)
{
  g_autoptr (Draft) draft = shared_ref (data_editor_get_stranded (editor));

  if (g_str_equal (response, "save"))
    save (editor, draft, NULL, TRUE);
  if (!g_str_equal (response, "discard"))
    return;
  if (draft != NULL)
    data_editor_mark_saved (editor, draft);
  gtk_window_close (stage_get_window (data_editor_get_stage (editor)));
}

gboolean
data_ask_before_closing (DataEditor *editor)
{
  const Draft *draft = data_editor_get_stranded (editor);

  if (draft == NULL)
    return FALSE;
  prompt_ask_to_save (data_editor_get_run (editor), _ ("Save the Data?"),
                      draft == data_editor_get_draft (editor)
                          ? _ ("The data that you made is not saved, and would be lost.")
                          : _ ("Data that you made earlier, and then replaced, is not saved and would be lost."),
                      answered, editor, NULL);
  return TRUE;
}
