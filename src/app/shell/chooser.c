/* Asking for a file. */
#include "app/run/prompts.h"

/* Shared (shared.h), as it passes from dialog to dialog. */
typedef struct
{
  Session *session;
  FileChosen chosen;
  gpointer data;
  GDestroyNotify destroy;
  char *suggested; /* NULL when opening */
  char **suffixes;
  char *path;
} Choice;

static void
choice_clear (Choice *self)
{
  if (self->destroy != NULL)
    self->destroy (self->data);
  g_object_unref (self->session);
  g_free (self->suggested);
  g_strfreev (self->suffixes);
  g_free (self->path);
}

/* What a typed name lacks: the suffix is how a file is known when it is opened again. */
static const char *
missing_suffix (const Choice *self, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  const char *dot = strrchr (name, '.');
  g_autofree char *suffix = dot != NULL ? g_ascii_strdown (dot + 1, -1) : NULL;

  if (self->suggested == NULL
      || (suffix != NULL && (self->suffixes == NULL || g_strv_contains ((const char *const *) self->suffixes, suffix))))
    return "";
  return strrchr (self->suggested, '.') ?: "";
}

static void
accept_path (Choice *self)
{
  if (session_get_window (self->session) != NULL)
    self->chosen (self->session, self->path, self->data);
}

/* The chooser asked only about the name as it was typed. */
static void
ask_to_replace (Choice *self)
{
  g_autofree char *name = g_filename_display_basename (self->path);
  g_autofree char *body = g_strdup_printf (_ ("“%s” already exists. Its contents would be lost."), name);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (NULL, _ ("Replace the File?"), body));

  adw_message_dialog_add_responses (dialog, "close", _ ("Cancel"), "replace", _ ("Replace"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
  g_object_set_data_full (G_OBJECT (dialog), "choice", shared_acquire (self), SHARED_UNREF);
  g_signal_connect_swapped (dialog, "response::replace", G_CALLBACK (accept_path), self);
  session_present (self->session, GTK_WINDOW (dialog));
}

static void
take_file (Choice *self, GFile *file)
{
  const char *path = file != NULL ? g_file_peek_path (file) : NULL;

  if (path == NULL)
    {
      session_warn (self->session, _ ("Choose a file on this computer."));
      return;
    }
  g_object_set_data_full (G_OBJECT (self->session), "last-folder", g_file_get_parent (file), g_object_unref);
  self->path = g_strconcat (path, missing_suffix (self, path), NULL);
  if (!g_str_equal (self->path, path) && g_file_test (self->path, G_FILE_TEST_EXISTS))
    ask_to_replace (self);
  else
    accept_path (self);
}

static void
chooser_answered (GtkFileChooser *chooser, int response, Choice *self)
{
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL;

  if (response == GTK_RESPONSE_ACCEPT && session_get_window (self->session) != NULL)
    take_file (self, file);
  shared_unref (self);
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
  GtkFileChooser *chooser =
      GTK_FILE_CHOOSER (gtk_file_chooser_native_new (request->title, session_get_window (self), action, NULL, NULL));
  GFile *folder = g_object_get_data (G_OBJECT (self), "last-folder");
  Choice *choice = shared_new (Choice, choice_clear);

  *choice = (Choice){
    g_object_ref (self), chosen, data, destroy, g_strdup (request->save_as), g_strdupv ((char **) request->suffixes),
  };
  if (folder != NULL)
    gtk_file_chooser_set_current_folder (chooser, folder, NULL);
  if (request->save_as != NULL)
    gtk_file_chooser_set_current_name (chooser, request->save_as);
  if (request->filter_name != NULL)
    {
      add_filter (chooser, request->filter_name, request->suffixes);
      add_filter (chooser, _ ("All Files"), NULL);
    }
  g_signal_connect (chooser, "response", G_CALLBACK (chooser_answered), choice);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}
