/* Studies in the window. */
#include "harness.h"

#include "app/shell/recovery.h"
#include "app/study/study-panel.h"

#define BEST_ON_XOR "Best: Learning rate 2 · Hidden neurons 4."

static void
test_a_run_opens_by_keyboard (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  harness_resize (run, 1280, 720);
  harness_click (run, harness_find_named (run, "study"), 10, 10);
  g_assert_nonnull (harness_find_text (run, BEST_ON_XOR));

  g_autoptr (GPtrArray) panels = harness_list (run, CHALKNET_TYPE_STUDY_PANEL);
  gtk_widget_grab_focus (panels->pdata[1]);
  harness_press (run, "Up Left");
  gtk_widget_grab_focus (panels->pdata[3]);
  harness_press (run, "Right Right Return");
  g_assert_cmpstr (settings_get (run_get_setup (run)->settings, "rate"), ==, "1");
  g_assert_cmpstr (settings_get (run_get_setup (run)->settings, "hidden"), ==, "2");
  g_assert_cmpstr (settings_get (run_get_setup (run)->settings, "seed"), ==, "2");
  g_assert_nonnull (harness_find (run, CHALKNET_TYPE_STAGE));

  harness_do (run, "study");
  g_assert_null (harness_find_text (run, "The set-up has changed"));
  harness_do (run, "set(('momentum','0.5'))");
  g_assert_nonnull (harness_find_text (run, "The set-up has changed"));
  harness_press (run, "Escape");
  g_assert_null (harness_find (run, CHALKNET_TYPE_STUDY_PANEL));
  harness_close (run);
}

static void
test_two_runs_step_together (void)
{
  Run *first = harness_open ("builtin:xor", NULL);

  harness_do (first, "study-plan::hidden=2;4");
  harness_do (first, "study-open(uint32 0)");
  harness_do (first, "study-beside");
  harness_do (first, "study-open(uint32 1)");

  Stage *stage = window_get_stage (CHALKNET_WINDOW (harness_window (first)), 1);
  Run *second = stage_get_run (stage);
  harness_do (first, "seek(uint64 50)");
  harness_do (first, "step-back");
  harness_wait_until (run_get_snapshot (second) != NULL && harness_cursor (second)->position == 49);
  g_assert_cmpstr (settings_get (run_get_setup (second)->settings, "hidden"), ==, "4");
  harness_do (first, "finish");
  harness_wait_until (harness_cursor (second)->finished);

  harness_do (first, "open::builtin:and");
  g_assert_false (gtk_widget_get_visible (GTK_WIDGET (stage)));
  harness_close (first);
}

static void
test_is_saved_with_the_demonstration (void)
{
  Run *run = harness_open ("builtin:xor", NULL);
  g_autofree char *path = harness_path ("study.chalknet"), *report = harness_path ("study.pdf");

  harness_do (run, "study");
  harness_do (run, "study-open(uint32 3)");
  harness_do (run, "study");
  harness_do (run, "save::%s", path);
  harness_close (run);

  run = harness_open (path, NULL);
  g_assert_nonnull (harness_find_text (run, BEST_ON_XOR));
  harness_do (run, "study-export::%s", report);
  g_assert_true (g_file_test (report, G_FILE_TEST_IS_REGULAR));
  harness_close (run);
}

static gboolean is_kept;

static void
note_handover (void)
{
  is_kept = TRUE;
}

static void
test_is_resumed (void)
{
  Run *run = harness_open ("builtin:xor", NULL);

  recovery_start (CHALKNET_WINDOW (harness_window (run)));
  harness_do (run, "study");
  recovery_hand_over (CHALKNET_WINDOW (harness_window (run)), note_handover);
  harness_wait_until (is_kept);
  harness_close (run);

  run = harness_open ("builtin:and", NULL);
  recovery_start (CHALKNET_WINDOW (harness_window (run)));
  harness_do (run, "resume");
  g_assert_nonnull (harness_find_text (run, BEST_ON_XOR));
  harness_close (run);
}

static void
test_can_be_cancelled_and_refused (void)
{
  Run *run = harness_open ("builtin:iris", "stop", "never", "epochs", "1000000", NULL);

  harness_do (run, "study-plan::rate=0.1;fast");
  g_assert_nonnull (harness_find_text (run, "fast"));
  harness_send (run, "study-plan::seeds=1000");
  harness_do (run, "study-run");
  g_assert_nonnull (harness_find_text (run, "of 1000."));
  harness_send (run, "study-run");
  harness_close (run);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_init ();
  g_test_add_func ("/studies/a-run-opens-by-keyboard", test_a_run_opens_by_keyboard);
  g_test_add_func ("/studies/two-runs-step-together", test_two_runs_step_together);
  g_test_add_func ("/studies/is-saved-with-the-demonstration", test_is_saved_with_the_demonstration);
  g_test_add_func ("/studies/can-be-cancelled-and-refused", test_can_be_cancelled_and_refused);
  g_test_add_func ("/studies/is-resumed", test_is_resumed);
  return g_test_run ();
}
