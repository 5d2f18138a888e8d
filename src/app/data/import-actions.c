/* The ways into the import view. */
#include "app/data/data-actions.h"

#include "app/run/data-setup.h"
#include "app/data/import-dialog.h"
#include "app/run/loads.h"
#include "app/run/prompts.h"
#include "app/shell/actions.h"
#include "app/widgets/widgets.h"
#include "dataset/table/builtin.h"
#include "teach/lesson.h"

/* With NULL @given, the present algorithm and its parameters carry over. */
static void
import_data (Session *session, const char *path, GBytes *bytes, const Settings *given)
{
  g_autofree char *name = path != NULL ? g_filename_display_basename (path) : g_strdup (_ ("Pasted cells"));
  g_autoptr (Settings) settings = given != NULL ? settings_copy (given) : session_carried_settings (session);

  settings_suggest (settings, "algorithm", DEFAULT_ALGORITHM);

  g_autoptr (Preview) first = preview_new (path, bytes, name, settings);
  import_dialog_present (session, first);
}

void
open_chosen_file (Session *session, const char *path, gpointer unused)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  if (path_is_saved_work (path) || g_str_has_suffix (lower, LESSON_SUFFIX))
    session_open (session, path, NULL);
  else
    import_data (session, path, NULL, NULL);
}

static void
import_file (GSimpleAction *action, GVariant *path, gpointer session)
{
  open_chosen_file (session, g_variant_get_string (path, NULL), NULL);
}

static void
review_data (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  const Setup *setup = session_get_setup (session);

  if (setup == NULL || setup->dataset->table == NULL)
    {
      session_warn (session, _ ("Open some data first."));
      return;
    }

  g_autoptr (Preview) first = preview_new (setup->source, NULL, setup_data_name (setup), setup->given);
  settings_set (first->given, "algorithm", setup->type->name);
  first->table = shared_ref (setup->dataset->table);
  import_dialog_present (session, first);
}

static void
clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (Session) session = data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  if (text == NULL || text[0] == '\0')
    session_tell (session, _ ("Copy some cells in a spreadsheet first."));
  else if (session_get_window (session) != NULL)
    {
      g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

      import_data (session, NULL, bytes, NULL);
    }
  session_release (session);
}

static void
paste_data (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  session_hold (session);
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (session_get_window (session))), NULL,
                                 clipboard_read, g_object_ref (session));
}

static void
offer_remedy (Session *session)
{
  FailedOpen *failed = session_take_failed_open (session);

  if (failed != NULL && session_get_window (session) != NULL && builtin_for_source (failed->source) == NULL
      && message_find_remedy (failed->cause) != NULL)
    import_data (session, failed->source, NULL, failed->given);
  shared_unref (failed);
}

void
import_actions_install (GActionMap *window, Session *session)
{
  static const GActionEntry entries[] = {
    { "import", import_file, "s" },
    { "review-data", review_data },
    { "paste-data", paste_data },
  };

  g_action_map_add_action_entries (window, entries, G_N_ELEMENTS (entries), session);
  g_signal_connect (session, "refused", G_CALLBACK (offer_remedy), NULL);
}
