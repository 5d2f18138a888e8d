#include "app/data/data-saving.h"

#include "app/run/loads.h"
#include "app/run/preferences.h"
#include "app/run/prompts.h"
#include "app/widgets/widgets.h"
#include "core/files.h"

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

static gboolean
write_csv (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  Saving *self = data;
  const Table *table = snapshot != NULL ? snapshot->setup->dataset->table : NULL;

  if (self->draft == NULL && table == NULL)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Open some data first."));
  self->snapshot = shared_ref (snapshot);

  g_autoptr (GString) csv = self->draft != NULL ? draft_to_csv (self->draft) : table_to_csv (table);
  return progress_report (progress, 1, error) && file_replace (self->path, csv->str, (gssize) csv->len, error);
}

static void
csv_written (Run *run, gpointer data, const GError *error)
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
    job_start (run, _ ("Saving…"), write_csv, csv_written, shared_ref (self), SHARED_UNREF);
}

static char *
suggest_name (const char *data_name)
{
  const char *dot = strrchr (data_name, '.');
  g_autofree char *stem = g_strndup (data_name, dot != NULL ? (size_t) (dot - data_name) : strlen (data_name));

  /* The file that the data came from may hold more than was read of it. */
  return g_strconcat (g_strdelimit (stem, "/", '-'), dot != NULL ? "-2" : "", ".csv", NULL);
}

static void
save (DataEditor *editor, Draft *draft, const char *path, gboolean then_closes)
{
  Run *run = data_editor_get_run (editor);
  const Setup *setup = run_get_setup (run);
  g_autofree char *data_name =
      draft != NULL ? data_editor_name_draft (editor, draft) : g_strdup (setup != NULL ? setup_data_name (setup) : "");
  g_autofree char *name = suggest_name (data_name);
  static const char *const suffixes[] = { "csv", NULL };
  Saving *saving = shared_new (Saving, saving_clear);

  *saving = (Saving){ g_object_ref (editor), shared_ref (draft), .then_closes = then_closes };
  if (path != NULL)
    save_to (run, path, saving);
  else
    prompt_choose_file (run, &(FileRequest){ _ ("Save Data as CSV"), name, "CSV", suffixes }, save_to,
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
