#include "app/dialogs/worksheet-dialog.h"

#include "app/run/prompts.h"
#include "app/widgets/widgets.h"
#include "teach/exercise/worksheet.h"

struct _WorksheetDialog
{
  AdwWindow parent_instance;

  Run *run;
  AdwPreferencesGroup *group;
  GtkSpinButton *variants, *seed;
  GtkSwitch *uses_data;
  GtkWidget *save;
};

G_DEFINE_FINAL_TYPE (WorksheetDialog, worksheet_dialog, ADW_TYPE_WINDOW)

/* Shared (shared.h), as it passes from the file chooser to the job. */
typedef struct
{
  size_t n_variants;
  double seed;
  gboolean uses_data;
  char *path, *key_path, *remark;
} Request;

static void
request_clear (Request *self)
{
  g_free (self->path);
  g_free (self->key_path);
  g_free (self->remark);
}

static Request *
request_new (size_t n_variants, double seed, gboolean uses_data)
{
  Request *self = shared_new (Request, request_clear);

  *self = (Request){ n_variants, seed, uses_data };
  return self;
}

/* The file chooser has asked only about the sheet itself, so an older key is replaced only along with its sheet. */
static char *
choose_key_path (const char *path)
{
  char *key_path = worksheet_key_path (path);

  while (!g_file_test (path, G_FILE_TEST_EXISTS) && g_file_test (key_path, G_FILE_TEST_EXISTS))
    {
      g_autofree char *taken = key_path;

      key_path = worksheet_key_path (taken);
    }
  return key_path;
}

static gboolean
write_worksheets (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  Request *request = data;
  g_autoptr (Settings) options = settings_new ();

  if (snapshot == NULL || (request->uses_data && snapshot->setup->dataset->train->n_rows == 0))
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Open some data first."));

  const Setup *setup = snapshot->setup;
  ExerciseOrder order = { setup->algorithm, request->uses_data ? setup->dataset : NULL, options, request->n_variants,
                          snapshot };

  settings_set_number (options, "seed", request->seed);
  return worksheet_save (&order, request->path, request->key_path, &request->remark, progress, error);
}

static void
tell_written (Run *run, gpointer data, const GError *error)
{
  const Request *request = data;

  if (error != NULL)
    return;

  g_autofree char *sheet = g_filename_display_basename (request->path);
  g_autofree char *key = g_filename_display_basename (request->key_path);
  prompt_tell (run, _ ("Saved %s, and the answers in %s"), sheet, key);
  if (request->remark != NULL)
    prompt_warn (run, request->remark);
}

static void
save_to (Run *run, const char *path, gpointer data)
{
  Request *request = data;

  request->path = g_strdup (path);
  request->key_path = choose_key_path (path);
  if (run_may_write (run, path, N_SOURCES) && run_may_write (run, request->key_path, N_SOURCES))
    job_start (run, _ ("Saving…"), write_worksheets, tell_written, shared_ref (request), SHARED_UNREF);
}

void
worksheet_export (Run *run, const char *path)
{
  Request *request = request_new (1, 1, FALSE);

  save_to (run, path, request);
  shared_unref (request);
}

static void
choose_file (WorksheetDialog *self)
{
  static const char *const suffixes[] = { "pdf", NULL };
  Run *run = self->run;
  g_autofree char *name = g_strdup_printf ("worksheet-%s.pdf", run_get_setup (run)->type->name);
  Request *request;

  gtk_spin_button_update (self->variants);
  gtk_spin_button_update (self->seed);
  request = request_new (gtk_spin_button_get_value_as_int (self->variants), gtk_spin_button_get_value (self->seed),
                         gtk_switch_get_active (self->uses_data));
  gtk_window_close (GTK_WINDOW (self));
  prompt_choose_file (run, &(FileRequest){ _ ("Worksheets"), name, "PDF", suffixes }, save_to, request, SHARED_UNREF);
}

void
worksheet_dialog_present (Run *run)
{
  const Setup *setup = run_get_setup (run);

  if (setup == NULL)
    return;

  WorksheetDialog *self = g_object_new (CHALKNET_TYPE_WORKSHEET_DIALOG, NULL);
  g_autofree char *title = g_markup_escape_text (_ (setup->type->label), -1);

  self->run = run;
  adw_preferences_group_set_title (self->group, title);
  gtk_spin_button_set_range (self->variants, 1, MAX_VARIANTS);
  follow (self->save, "clicked", choose_file, self);
  prompt_present (run, GTK_WINDOW (self));
}

static void
worksheet_dialog_class_init (WorksheetDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("worksheet-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, WorksheetDialog, group);
  gtk_widget_class_bind_template_child (widget_class, WorksheetDialog, variants);
  gtk_widget_class_bind_template_child (widget_class, WorksheetDialog, seed);
  gtk_widget_class_bind_template_child (widget_class, WorksheetDialog, uses_data);
  gtk_widget_class_bind_template_child (widget_class, WorksheetDialog, save);
}

static void
worksheet_dialog_init (WorksheetDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
