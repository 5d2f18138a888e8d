#include "app/dialogs/export-dialog.h"

#include "app/run/prompts.h"
#include "app/widgets/widgets.h"
#include "core/files.h"

/* A text view takes too long over more. */
#define PREVIEW_BYTES 30000

struct _ExportDialog
{
  AdwWindow parent_instance;

  Run *run;
  const ExportFormat *format;
  Model *model; /* the same for every format, though the run may be playing on */
  GBytes *text; /* in `format`; NULL while it is being written */

  GtkBox *formats;
  GtkTextBuffer *preview;
  GtkLabel *message;
};

G_DEFINE_FINAL_TYPE (ExportDialog, export_dialog, ADW_TYPE_WINDOW)

typedef struct
{
  ExportDialog *dialog; /* a weak pointer */
  const ExportFormat *format;
  Model *model;
  GBytes *text;
} Request;

static void
request_free (gpointer data)
{
  Request *self = data;

  g_clear_weak_pointer (&self->dialog);
  shared_unref (self->model);
  g_bytes_unref (self->text);
  g_free (self);
}

static gboolean
write_text (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  Request *self = data;

  if (self->model == NULL && (self->model = snapshot_to_model (snapshot, progress, error)) == NULL)
    return FALSE;
  self->text = g_string_free_to_bytes (self->format->write (self->model));
  return TRUE;
}

static void
show_message (ExportDialog *self, const char *message)
{
  gtk_label_set_text (self->message, message != NULL ? message : "");
  gtk_widget_set_visible (GTK_WIDGET (self->message), message != NULL);
}

/* Takes @text, which may be NULL. */
static void
show_text (ExportDialog *self, GBytes *text)
{
  size_t length = 0;
  const char *start = text != NULL ? g_bytes_get_data (text, &length) : "", *end;

  g_bytes_unref (self->text);
  self->text = text;
  g_utf8_validate_len (start, MIN (length, PREVIEW_BYTES), &end);
  gtk_text_buffer_set_text (self->preview, start, (int) (end - start));
  show_message (self, length > PREVIEW_BYTES ? _ ("This is only the beginning. Copy and Save take all of it.") : NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "export.copy", text != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "export.save", text != NULL);
}

static void
text_written (Run *run, gpointer data, const GError *error)
{
  Request *request = data;
  ExportDialog *self = request->dialog;

  if (self == NULL || self->run == NULL || self->format != request->format)
    return;
  if (self->model == NULL)
    self->model = shared_ref (request->model);
  show_text (self, g_steal_pointer (&request->text));
  if (error != NULL)
    show_message (self, error->message);
}

static void
format_toggled (GtkToggleButton *button, ExportDialog *self)
{
  if (!gtk_toggle_button_get_active (button))
    return;

  Request *request = g_new0 (Request, 1);
  request->format = self->format = g_object_get_data (G_OBJECT (button), "format");
  request->model = shared_ref (self->model);
  g_set_weak_pointer (&request->dialog, self);
  show_text (self, NULL);
  job_start (self->run, NULL, write_text, text_written, request, request_free);
}

static void
copy (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ExportDialog *self = CHALKNET_EXPORT_DIALOG (widget);
  g_autofree char *text = g_strndup (g_bytes_get_data (self->text, NULL), g_bytes_get_size (self->text));

  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
  show_message (self, _ ("Copied"));
}

static gboolean
write_file (Snapshot *snapshot, const char *path, gpointer text, Progress *progress, GError **error)
{
  return file_replace (path, g_bytes_get_data (text, NULL), g_bytes_get_size (text), error);
}

static void
save_to (Run *run, const char *path, gpointer text)
{
  run_write_file (run, path, write_file, g_bytes_ref (text), (GDestroyNotify) g_bytes_unref);
}

/* The dialog closes, because the file chooser and the outcome belong to the window behind it. */
static void
save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ExportDialog *self = CHALKNET_EXPORT_DIALOG (widget);
  g_autofree char *suffix = g_strconcat (".", self->format->suffix, NULL);
  g_autofree char *name = run_suggest_name (self->run, suffix);

  /* Python cannot import a module with a hyphen in its name. */
  prompt_choose_file (self->run, &(FileRequest){ _ ("Export Model"), g_strdelimit (name, "- ", '_') }, save_to,
                      g_bytes_ref (self->text), (GDestroyNotify) g_bytes_unref);
  gtk_window_close (GTK_WINDOW (self));
}

void
export_dialog_present (Run *run, const ExportFormat *chosen)
{
  if (run_get_snapshot (run) == NULL)
    return;

  ExportDialog *self = g_object_new (CHALKNET_TYPE_EXPORT_DIALOG, NULL);
  GtkWidget *button = NULL;

  self->run = g_object_ref (run);
  for (const ExportFormat *format = export_formats; format->name != NULL; format++)
    {
      button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", _ (format->label), "group", button, NULL);
      g_object_set_data (G_OBJECT (button), "format", (gpointer) format);
      g_signal_connect (button, "toggled", G_CALLBACK (format_toggled), self);
      gtk_box_append (self->formats, button);
      if (format == chosen)
        {
          gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button), TRUE);
          gtk_window_set_focus (GTK_WINDOW (self), button);
        }
    }
  prompt_present (run, GTK_WINDOW (self));
}

static void
export_dialog_dispose (GObject *object)
{
  ExportDialog *self = CHALKNET_EXPORT_DIALOG (object);

  g_clear_object (&self->run);
  g_clear_pointer (&self->model, shared_unref);
  g_clear_pointer (&self->text, g_bytes_unref);
  G_OBJECT_CLASS (export_dialog_parent_class)->dispose (object);
}

static void
export_dialog_class_init (ExportDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = export_dialog_dispose;
  gtk_widget_class_install_action (widget_class, "export.copy", NULL, copy);
  gtk_widget_class_install_action (widget_class, "export.save", NULL, save);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("export-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, ExportDialog, formats);
  gtk_widget_class_bind_template_child (widget_class, ExportDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, ExportDialog, message);
}

static void
export_dialog_init (ExportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
