#include "app/data/import-actions.h"

#include "app/data/formula-dialog.h"
#include "app/data/import-dialog.h"
#include "app/run/data-setup.h"
#include "app/run/loads.h"
#include "app/run/prompts.h"
#include "app/widgets/widgets.h"
#include "dataset/table/builtin.h"
#include "teach/homework/assignment.h"
#include "teach/lesson.h"

/* With NULL @given, the present algorithm carries over. */
static void
import_data (Run *run, const char *path, GBytes *bytes, const Settings *given)
{
  g_autofree char *name = path != NULL ? g_filename_display_basename (path) : g_strdup (_ ("Pasted cells"));
  g_autoptr (Settings) settings = given != NULL ? settings_copy (given) : run_carried_settings (run);

  settings_suggest (settings, "algorithm", algorithm_default_name (FALSE));

  g_autoptr (Preview) first = preview_new (path, bytes, name, settings);
  import_dialog_present (run, first);
}

void
open_chosen_file (Run *run, const char *path, gpointer unused)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  if (path_is_saved_work (path) || path_is_assignment (path) || g_str_has_suffix (lower, LESSON_SUFFIX))
    run_open (run, path, NULL);
  else
    import_data (run, path, NULL, NULL);
}

static void
import_file (GSimpleAction *action, GVariant *path, gpointer run)
{
  open_chosen_file (run, g_variant_get_string (path, NULL), NULL);
}

static void
review_data (GSimpleAction *action, GVariant *parameter, gpointer run)
{
  const Setup *setup = run_get_setup (run);

  if (setup == NULL || setup->dataset->table == NULL)
    {
      prompt_warn (run, _ ("Open some data first."));
      return;
    }

  g_autoptr (Preview) first = preview_new (setup->source, NULL, setup_data_name (setup), setup->given);
  settings_set (first->given, "algorithm", setup->type->name);
  first->table = shared_ref (setup->dataset->table);
  import_dialog_present (run, first);
}

static void
clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (Run) run = data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  if (text == NULL || text[0] == '\0')
    prompt_tell (run, _ ("Copy some cells in a spreadsheet first."));
  else if (!run_is_closed (run))
    {
      g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

      import_data (run, NULL, bytes, NULL);
    }
  run_release (run);
}

static void
paste_data (GSimpleAction *action, GVariant *parameter, gpointer run)
{
  run_hold (run);
  gdk_clipboard_read_text_async (gdk_display_get_clipboard (gdk_display_get_default ()), NULL, clipboard_read,
                                 g_object_ref (run));
}

static void
type_formula (GSimpleAction *action, GVariant *parameter, gpointer run)
{
  formula_dialog_present (run);
}

static void
use_test_file (Run *run, const char *path, gpointer unused)
{
  run_set_setting (run, "test-file", path);
}

static void
choose_test_file (GSimpleAction *action, GVariant *path, gpointer run)
{
  if (path != NULL)
    use_test_file (run, g_variant_get_string (path, NULL), NULL);
  else
    prompt_choose_file (run, &(FileRequest){ _ ("Open a Test File") }, use_test_file, NULL, NULL);
}

/* The menu offers to drop a test file only while there is one. */
static void
follow_test_file (Run *run, GAction *drop)
{
  const Setup *setup = run_get_setup (run);

  g_simple_action_set_enabled (G_SIMPLE_ACTION (drop),
                               setup != NULL && settings_get (setup->given, "test-file") != NULL);
}

static void
drop_test_file (GSimpleAction *action, GVariant *parameter, gpointer run)
{
  run_set_setting (run, "test-file", NULL);
}

static void
offer_choices (Run *run)
{
  FailedOpen *failed = run_take_failed_open (run);

  if (failed != NULL && !run_is_closed (run) && builtin_for_source (failed->source) == NULL)
    {
      if (failed->cause == NULL)
        review_data (NULL, NULL, run);
      else if (problem_find_control (failed->cause) != NULL || error_remedy (failed->cause, 0) != NULL)
        import_data (run, failed->source, NULL, failed->given);
    }
  shared_unref (failed);
}

void
import_actions_install (GActionMap *window, Run *run)
{
  static const GActionEntry entries[] = {
    { "import", import_file, "s" },         { "review-data", review_data },
    { "paste-data", paste_data },           { "formula-dialog", type_formula },
    { "test-file", choose_test_file, "s" }, { "test-file-dialog", choose_test_file },
    { "drop-test-file", drop_test_file },
  };

  g_action_map_add_action_entries (window, entries, G_N_ELEMENTS (entries), run);
  g_signal_connect_object (run, "setup-changed", G_CALLBACK (follow_test_file),
                           g_action_map_lookup_action (window, "drop-test-file"), 0);
  g_signal_connect (run, "refused", G_CALLBACK (offer_choices), NULL);
  g_signal_connect_after (run, "setup-changed", G_CALLBACK (offer_choices), NULL);
}
