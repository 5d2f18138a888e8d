#include "app/shell/chooser.h"

#include "app/widgets/widget-scale.h"
#include "app/widgets/widgets.h"

static GFile *last_folder;

/* A chooser is used again and never freed. After a row was dragged, GTK 4.8 leaks the folder's model, which calls into
 * the chooser whenever that folder changes. */
static GHashTable *idle_choosers; /* from a kind of request to a GQueue of them */

void
dialog_present (GtkWindow *window, GtkWindow *dialog)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0), gtk_named_action_new ("window.close")));
  gtk_widget_add_controller (GTK_WIDGET (dialog), keys);
  widget_name_controls (GTK_WIDGET (dialog));
  widget_scale_share (window, dialog);
  gtk_window_set_transient_for (dialog, window);
  gtk_window_set_destroy_with_parent (dialog, TRUE);
  gtk_window_set_modal (dialog, TRUE);
  gtk_window_present (dialog);
}

static void
answered (AdwMessageDialog *dialog, const char *response, Reply *reply)
{
  reply_give (reply, response);
}

static void
release (gpointer shared, GClosure *closure)
{
  shared_unref (shared);
}

void
dialog_ask_to_save (GtkWindow *window, const char *heading, const char *body, Reply *reply)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (window, heading, body));

  adw_message_dialog_add_responses (dialog, "cancel", _ ("Cancel"), "discard", _ ("Discard"), "save", _ ("Save…"),
                                    NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect_data (dialog, "response", G_CALLBACK (answered), shared_ref (reply), release, 0);
  gtk_window_set_destroy_with_parent (GTK_WINDOW (dialog), TRUE);
  gtk_window_present (GTK_WINDOW (dialog));
}

/* Shared (shared.h), as it passes from dialog to dialog. */
typedef struct
{
  GtkWindow *window;
  Reply *reply;
  char *suggested; /* NULL when opening */
  char **suffixes;
  GQueue *home; /* of its chooser */
  char *path;
} Choice;

static void
choice_clear (Choice *self)
{
  shared_unref (self->reply);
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
  reply_give (self->reply, self->path);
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
  g_signal_connect_data (dialog, "response::replace", G_CALLBACK (accept_path), shared_ref (self), release,
                         G_CONNECT_SWAPPED);
  dialog_present (self->window, GTK_WINDOW (dialog));
}

static void
take_file (Choice *self, GFile *file)
{
  const char *path = file != NULL ? g_file_peek_path (file) : NULL;

  if (path == NULL)
    {
      prompt_warn (reply_get_run (self->reply), _ ("Choose a file on this computer."));
      return;
    }
  g_clear_object (&last_folder);
  last_folder = g_file_get_parent (file);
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

  if (response == GTK_RESPONSE_ACCEPT && !run_is_closed (reply_get_run (self->reply)))
    take_file (self, file);
  g_signal_handlers_disconnect_by_data (chooser, self);
  gtk_native_dialog_set_transient_for (GTK_NATIVE_DIALOG (chooser), NULL);
  g_queue_push_head (self->home, chooser);
  shared_unref (self);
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

static GtkFileChooserAction
chooser_action (const FileRequest *request)
{
  if (request->is_folder)
    return GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER;
  return request->save_as != NULL ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN;
}

static GtkFileChooser *
chooser_new (const FileRequest *request)
{
  GtkFileChooserAction action = chooser_action (request);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (gtk_file_chooser_native_new (NULL, NULL, action, NULL, NULL));

  if (request->filter_name != NULL)
    {
      add_filter (chooser, request->filter_name, request->suffixes);
      add_filter (chooser, _ ("All Files"), NULL);
    }
  return chooser;
}

/* Each filter has choosers of its own, because GTK 4.8 frees a filter twice when it is removed. */
static GQueue *
find_idle_choosers (const FileRequest *request)
{
  g_autofree char *kind = g_strdup_printf ("%d %s", chooser_action (request), request->filter_name ?: "");

  if (idle_choosers == NULL)
    idle_choosers = g_hash_table_new (g_str_hash, g_str_equal);
  if (!g_hash_table_contains (idle_choosers, kind))
    g_hash_table_insert (idle_choosers, g_strdup (kind), g_queue_new ());
  return g_hash_table_lookup (idle_choosers, kind);
}

void
dialog_choose_file (GtkWindow *window, const FileRequest *request, Reply *reply)
{
  GQueue *home = find_idle_choosers (request);
  GtkFileChooser *chooser = g_queue_pop_head (home) ?: chooser_new (request);
  Choice *choice = shared_new (Choice, choice_clear);

  *choice = (Choice){
    window, shared_ref (reply), g_strdup (request->save_as), g_strdupv ((char **) request->suffixes), home,
  };
  if (last_folder != NULL)
    gtk_file_chooser_set_current_folder (chooser, last_folder, NULL);
  if (request->save_as != NULL)
    gtk_file_chooser_set_current_name (chooser, request->save_as);
  g_signal_connect (chooser, "response", G_CALLBACK (chooser_answered), choice);
  g_object_set (chooser, "title", request->title, "transient-for", window, "modal", TRUE, NULL);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}
