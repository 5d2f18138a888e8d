#include "app/run/prompts.h"

#include "app/shell/window.h"
#include "app/widgets/widgets.h"

static Window *
window_of (Session *self)
{
  return CHALKNET_WINDOW (session_get_window (self));
}

void
session_tell (Session *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  if (window_of (self) != NULL)
    window_show_toast (window_of (self), message);
}

void
session_tell_saved (Session *self, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);

  /* Translators: a file's name. */
  session_tell (self, _ ("Saved %s"), name);
}

void
session_warn (Session *self, const char *message)
{
  if (window_of (self) != NULL)
    window_show_warning (window_of (self), message);
}

void
session_show_error (Session *self, const GError *error)
{
  if (!g_error_matches (error, CHALKNET_ERROR, CHALKNET_ERROR_CANCELLED))
    session_warn (self, error->message);
}

void
session_show_side_panel (Session *self, GtkWidget *panel)
{
  if (window_of (self) != NULL)
    window_show_guest_panel (window_of (self), panel);
}

void
session_point_at (Session *self, const char *part)
{
  if (window_of (self) != NULL)
    window_point_at (window_of (self), part);
}

void
session_present (Session *self, GtkWindow *dialog)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0), gtk_named_action_new ("window.close")));
  gtk_widget_add_controller (GTK_WIDGET (dialog), keys);
  widget_name_controls (GTK_WIDGET (dialog));
  gtk_window_set_transient_for (dialog, session_get_window (self));
  gtk_window_set_destroy_with_parent (dialog, TRUE);
  gtk_window_set_modal (dialog, TRUE);
  gtk_window_present (dialog);
}

typedef struct
{
  char *path;
  FileWriter write;
  gpointer data;
  GDestroyNotify destroy;
} Writing;

static void
writing_free (gpointer data)
{
  Writing *self = data;

  if (self->destroy != NULL)
    self->destroy (self->data);
  g_free (self->path);
  g_free (self);
}

static gboolean
write_file (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  Writing *self = data;

  if (snapshot == NULL)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Open some data first."));
  return self->write (snapshot, self->path, self->data, progress, error);
}

static void
file_written (Session *session, gpointer data, const GError *error)
{
  if (error == NULL)
    session_tell_saved (session, ((Writing *) data)->path);
}

void
session_write_file (Session *self, const char *path, FileWriter write, gpointer data, GDestroyNotify destroy)
{
  Writing *writing = g_new (Writing, 1);

  *writing = (Writing){ g_strdup (path), write, data, destroy };
  session_run_job (self, _ ("Saving…"), write_file, file_written, writing, writing_free);
}

char *
session_suggest_name (Session *self, const char *suffix)
{
  const Setup *setup = session_get_setup (self);

  if (setup == NULL)
    return g_strconcat ("chalknet", suffix, NULL);

  g_autofree char *stem = g_strdup (setup_data_name (setup));
  char *dot = strrchr (stem, '.');
  if (dot != NULL && dot != stem)
    *dot = '\0';
  return g_strconcat (g_strdelimit (stem, "/", '-'), "-", setup->type->name, suffix, NULL);
}
