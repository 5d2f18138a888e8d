#include "session-prompts.h"

#include "window.h"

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
  gtk_window_set_transient_for (dialog, session_get_window (self));
  gtk_window_set_destroy_with_parent (dialog, TRUE);
  gtk_window_set_modal (dialog, TRUE);
  gtk_window_present (dialog);
}

typedef struct
{
  Session *session;
  FileChosen chosen;
  gpointer data;
  GDestroyNotify destroy;
} Choice;

static void
chooser_answered (GtkFileChooserNative *chooser, int response, Choice *choice)
{
  g_autoptr (GFile) file = gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser));
  const char *path = file != NULL ? g_file_peek_path (file) : NULL;

  if (response == GTK_RESPONSE_ACCEPT && path == NULL)
    session_warn (choice->session, _ ("Choose a file on this computer."));
  else if (response == GTK_RESPONSE_ACCEPT && session_get_window (choice->session) != NULL)
    choice->chosen (choice->session, path, choice->data);

  if (choice->destroy != NULL)
    choice->destroy (choice->data);
  g_object_unref (choice->session);
  g_free (choice);
  g_object_unref (chooser);
}

static void
add_filter (GtkFileChooser *chooser, const char *name, const char *const *suffixes)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, name);
  if (suffixes == NULL)
    gtk_file_filter_add_pattern (filter, "*");
  for (; suffixes != NULL && *suffixes != NULL; suffixes++)
    gtk_file_filter_add_suffix (filter, *suffixes);
  gtk_file_chooser_add_filter (chooser, filter);
}

void
session_choose_file (Session *self, const FileRequest *request, FileChosen chosen, gpointer data,
                     GDestroyNotify destroy)
{
  GtkFileChooserAction action = request->save_as ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN;
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new (request->title, session_get_window (self), action, NULL, NULL);
  Choice *choice = g_new (Choice, 1);

  *choice = (Choice){ g_object_ref (self), chosen, data, destroy };
  if (request->save_as != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), request->save_as);
  if (request->filter_name != NULL)
    {
      add_filter (GTK_FILE_CHOOSER (chooser), request->filter_name, request->suffixes);
      add_filter (GTK_FILE_CHOOSER (chooser), _ ("All Files"), NULL);
    }
  g_signal_connect (chooser, "response", G_CALLBACK (chooser_answered), choice);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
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
