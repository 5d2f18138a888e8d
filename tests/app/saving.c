/* Opening, saving and exporting, and that no work is lost on the way. */
#include "harness.h"

#include "app/run/preferences.h"
#include "app/run/prompts.h"
#include "dataset/table/builtin.h"

static char *
write_file (const char *name, const char *contents)
{
  char *path = harness_path (name);

  g_assert_true (g_file_set_contents (path, contents, -1, NULL));
  return path;
}

static char *
read_file (const char *path)
{
  char *contents;

  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  return contents;
}

static void
edit_a_weight (Run *run)
{
  run_move (run, &(Move){ MOVE_EDIT, .edits = &(Edit){ EDIT_WEIGHT, .value = 2 }, .n_edits = 1 });
  harness_settle (run);
}

static void
test_a_failed_load_keeps_the_run (void)
{
  g_autofree char *path = write_file ("<b>&empty.csv", "");
  Run *run = harness_open ("builtin:xor", NULL);

  harness_do (run, "step");
  harness_do (run, "open::%s", path);
  g_assert_nonnull (harness_find_text (run, "<b>&empty.csv"));
  g_assert_cmpstr (run_get_setup (run)->source, ==, "builtin:xor");
  g_assert_cmpuint (harness_cursor (run)->position, ==, 1);
  harness_do (run, "open::builtin:and");
  g_assert_null (harness_find_text (run, "empty.csv"));
  harness_close (run);
}

static void
test_an_opened_file_is_remembered (void)
{
  g_autofree char *path = write_file ("my_marks.csv", "a,b,y\n1,2,p\n3,4,q\n5,6,p\n0,1,q\n");
  Run *run = harness_open ("builtin:xor", "algorithm", "madaline", NULL);

  harness_do (run, "open::%s", path);
  g_assert_cmpstr (run_get_setup (run)->type->name, ==, "madaline");

  g_auto (GStrv) recent = g_settings_get_strv (preferences_get (), "recent-files");
  g_assert_true (g_str_has_suffix (recent[0], "/my_marks.csv"));
  harness_close (run);
}

static void
test_data_opens_with_an_algorithm_that_suits (void)
{
  Run *run = harness_open ("builtin:xor", "algorithm", "perceptron", NULL);

  harness_do (run, "open::builtin:concrete");
  g_assert_cmpstr (run_get_setup (run)->type->name, ==, "backprop");
  g_assert_nonnull (harness_find_text (run, "This algorithm is used instead"));
  harness_close (run);
}

static void
test_an_export_waits_for_the_steps_before_it (void)
{
  g_autofree char *path = harness_path ("model.json");
  Run *run = harness_open ("builtin:iris", NULL);

  harness_send (run, "grain::epoch");
  harness_send (run, "step");
  harness_send (run, "step");
  harness_do (run, "export-model::%s", path);

  g_autoptr (Model) model = model_load (path, NULL);
  g_assert_cmpuint (model->epochs, ==, 2);
  harness_do (run, "open::%s", path);
  g_assert_true (network_equal (run_get_snapshot (run)->result, model->network));
  harness_close (run);
}

static void
test_a_failed_export_is_shown (void)
{
  g_autofree char *path = harness_path ("no-such-folder/model.json");
  Run *run = harness_open ("builtin:xor", NULL);

  harness_do (run, "export-model::%s", path);
  g_assert_nonnull (harness_find_text (run, "model.json"));
  g_assert_null (harness_find_text (run, "Saved"));
  harness_close (run);
}

static void
test_pictures_and_traces_are_written (void)
{
  g_autofree char *picture = harness_path ("slide.svg"), *trace = harness_path ("trace.csv");
  Run *run = harness_open ("builtin:and", "algorithm", "perceptron", NULL);

  harness_do (run, "grain::epoch");
  harness_do (run, "step");
  harness_do (run, "export-slide::%s", picture);
  harness_do (run, "export-trace::%s", trace);

  g_autofree char *svg = read_file (picture), *csv = read_file (trace);
  g_auto (GStrv) lines = g_strsplit (g_strchomp (csv), "\n", -1);
  g_assert_nonnull (strstr (svg, "<svg"));
  g_assert_cmpuint (g_strv_length (lines), ==, 5);
  harness_close (run);
}

static void
test_a_demonstration_reopens_at_its_step (void)
{
  g_autofree char *path = harness_path ("lecture.chalknet");
  Run *run = harness_open ("builtin:xor", NULL);

  harness_do (run, "seek(uint64 20)");
  edit_a_weight (run);
  harness_do (run, "seek(uint64 50)");
  harness_do (run, "save::%s", path);

  g_autoptr (Network) saved = shared_ref (run_get_snapshot (run)->result);
  harness_do (run, "open::builtin:iris");
  g_assert_null (harness_dialog (run));
  harness_do (run, "open::%s", path);
  g_assert_cmpuint (harness_cursor (run)->position, ==, 50);
  g_assert_true (network_equal (run_get_snapshot (run)->result, saved));
  harness_close (run);
}

static void
test_a_demonstration_keeps_what_was_on_screen (void)
{
  g_autofree char *path = harness_path ("screen.chalknet");
  Run *run = harness_open ("builtin:iris", "algorithm", "backprop", "epochs", "5", NULL);
  View *view = harness_view (run);

  harness_do (run, "finish");
  harness_do (run, "pin");
  harness_do (run, "grain::epoch");
  harness_do (run, "compare");
  view->selection = (Selection){ SELECTED_NEURON, 1, 2 };
  view->plots[PANEL_PLOT] = "confusion";
  harness_do (run, "save::%s", path);
  harness_close (run);

  run = harness_open ("builtin:xor", NULL);
  view = harness_view (run);
  for (int time = 0; time < 2; time++)
    {
      harness_do (run, "open::%s", path);
      g_assert_cmpint (run_get_grain (run), ==, GRAIN_EPOCH);
      g_assert_cmpint (view->selection.unit, ==, 2);
      g_assert_cmpstr (view->plots[PANEL_PLOT], ==, "confusion");
      g_assert_cmpuint (view->n_pinned, ==, 1);
      g_assert_cmpuint (view->pinned[0]->test.n_rows, ==, 30);
      g_assert_nonnull (harness_find_text (run, "(this run)"));
    }
  harness_close (run);
}

static void
test_a_replay_that_differs_is_announced (void)
{
  g_autofree char *path = harness_path ("moved.chalknet");
  Run *run = harness_open ("builtin:xor", NULL);

  harness_do (run, "seek(uint64 48)");
  harness_do (run, "save::%s", path);

  g_autoptr (Network) saved = shared_ref (run_get_snapshot (run)->result);
  g_autofree char *contents = read_file (path);
  g_autoptr (GString) text = g_string_new (contents);
  g_assert_cmpuint (g_string_replace (text, "\"position\": \"48\"", "\"position\": \"24\"", 0), ==, 1);
  g_free (write_file ("moved.chalknet", text->str));
  harness_do (run, "open::%s", path);
  g_assert_nonnull (harness_find_text (run, "The replay differs"));
  g_assert_nonnull (harness_find_text (run, "Use the Saved Network"));
  g_assert_cmpuint (harness_cursor (run)->position, ==, 24);
  harness_do (run, "saved-network");
  g_assert_null (harness_find_text (run, "Use the Saved Network"));
  g_assert_true (network_equal (run_get_snapshot (run)->result, saved));
  harness_close (run);
}

static gboolean
write_when_told (Snapshot *snapshot, const char *path, gpointer may_write, Progress *progress, GError **error)
{
  while (!g_atomic_int_get ((int *) may_write))
    g_usleep (2000);
  return progress_report (progress, 1, error) && g_file_set_contents (path, "whole", -1, error);
}

static void
test_closing_waits_for_a_save (void)
{
  g_autofree char *path = harness_path ("slow.txt");
  Run *run = harness_open ("builtin:xor", NULL);
  int may_write = FALSE;

  run_write_file (run, path, write_when_told, &may_write, NULL);
  harness_send (run, "close");
  harness_wait_until (harness_find_text (run, "Saving") != NULL);
  g_atomic_int_set (&may_write, TRUE);
  harness_wait_until (harness_window (run) == NULL);
  g_assert_true (g_file_test (path, G_FILE_TEST_EXISTS));
  harness_close (run);
}

static void
test_edits_are_not_lost_unasked (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  edit_a_weight (run);
  harness_do (run, "algorithm::adaline");
  harness_answer (run, "cancel");
  harness_do (run, "close");
  harness_answer (run, "cancel");
  g_assert_cmpuint (run_get_snapshot (run)->edits->len, ==, 1);

  harness_do (run, "algorithm::adaline");
  harness_answer (run, "discard");
  g_assert_cmpstr (run_get_setup (run)->type->name, ==, "adaline");
  harness_send (run, "close");
  harness_wait_until (harness_window (run) == NULL);
  harness_close (run);
}

static void
test_made_data_is_not_lost_unasked (void)
{
  Run *run = harness_open ("builtin:xor", NULL);
  g_autoptr (Table) table = table_read_source ("builtin:or", NULL, NULL, NULL);
  g_autoptr (Settings) given = run_carried_settings (run);

  g_autoptr (Setup) setup = setup_new (table, NULL, given, NULL, NULL, NULL);
  run_load_setup (run, setup, NULL, LOSES_ALL);
  harness_do (run, "algorithm::adaline");
  g_assert_null (harness_dialog (run));
  harness_do (run, "open::builtin:and");
  harness_answer (run, "cancel");
  g_assert_true (run_get_setup (run)->dataset->table == table);
  harness_close (run);
}

static Experiment *
load_for_ever (gpointer data, Progress *progress, GError **error)
{
  while (progress_report (progress, 0.5, error))
    g_usleep (2000);
  return NULL;
}

static void
test_a_slow_load_can_be_cancelled (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  run_load (run, LOSES_ALL, load_for_ever, NULL, NULL);
  harness_wait_until (harness_find_text (run, "Loading") != NULL);
  harness_wait (50);
  harness_click (run, harness_find_text (run, "Cancel"), 5, 5);
  g_assert_null (harness_find_text (run, "Loading"));
  g_assert_cmpstr (run_get_setup (run)->source, ==, "builtin:xor");
  harness_close (run);
}

static void
test_closing_ends_a_load (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  run_load (run, LOSES_ALL, load_for_ever, NULL, NULL);
  harness_wait_until (harness_find_text (run, "Loading") != NULL);
  harness_send (run, "close");
  harness_wait_until (harness_window (run) == NULL);
  harness_close (run);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_init ();
  g_test_add_func ("/window/a-failed-load-keeps-the-run", test_a_failed_load_keeps_the_run);
  g_test_add_func ("/window/an-opened-file-is-remembered", test_an_opened_file_is_remembered);
  g_test_add_func ("/window/data-opens-with-an-algorithm-that-suits", test_data_opens_with_an_algorithm_that_suits);
  g_test_add_func ("/window/an-export-waits-for-the-steps-before-it", test_an_export_waits_for_the_steps_before_it);
  g_test_add_func ("/window/a-failed-export-is-shown", test_a_failed_export_is_shown);
  g_test_add_func ("/window/pictures-and-traces-are-written", test_pictures_and_traces_are_written);
  g_test_add_func ("/window/a-demonstration-reopens-at-its-step", test_a_demonstration_reopens_at_its_step);
  g_test_add_func ("/window/edits-are-not-lost-unasked", test_edits_are_not_lost_unasked);
  g_test_add_func ("/window/made-data-is-not-lost-unasked", test_made_data_is_not_lost_unasked);
  g_test_add_func ("/window/a-slow-load-can-be-cancelled", test_a_slow_load_can_be_cancelled);
  g_test_add_func ("/window/a-replay-that-differs-is-announced", test_a_replay_that_differs_is_announced);
  g_test_add_func ("/window/closing-waits-for-a-save", test_closing_waits_for_a_save);
  g_test_add_func ("/window/closing-ends-a-load", test_closing_ends_a_load);
  g_test_add_func ("/window/a-demonstration-keeps-what-was-on-screen", test_a_demonstration_keeps_what_was_on_screen);
  return g_test_run ();
}
