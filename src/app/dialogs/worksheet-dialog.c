#include "app/dialogs/worksheet-dialog.h"

#include "app/dialogs/exercise-files.h"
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

static char *
name_key (const char *path, int attempt)
{
  char *key_path = worksheet_key_path (path);

  while (--attempt > 0)
    {
      g_autofree char *taken = key_path;

      key_path = worksheet_key_path (taken);
    }
  return key_path;
}

static gboolean
write_worksheets (ExerciseFiles *files, const ExerciseOrder *order, Progress *progress, GError **error)
{
  return worksheet_save (order, files->path, files->companion_path, &files->remark, progress, error);
}

static const ExerciseFormat format = { name_key, write_worksheets, N_ ("Saved %s, and the answers in %s") };

void
worksheet_export (Run *run, const char *path)
{
  g_autoptr (ExerciseFiles) files = exercise_files_new (&format, 1);

  exercise_files_save (run, path, files);
}

static void
choose_file (WorksheetDialog *self)
{
  static const char *const suffixes[] = { "pdf", NULL };
  Run *run = self->run;
  g_autofree char *name = g_strdup_printf ("worksheet-%s.pdf", run_get_setup (run)->type->name);
  ExerciseFiles *files = exercise_files_read (&format, self->variants, self->seed, self->uses_data);

  gtk_window_close (GTK_WINDOW (self));
  prompt_choose_file (run, &(FileRequest){ _ ("Worksheets"), name, "PDF", suffixes }, exercise_files_save, files,
                      SHARED_UNREF);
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
