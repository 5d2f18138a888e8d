/* Several runs in one window. */
#include "harness.h"

static Stage *
add_stage (Run *first, const char *source, const char *algorithm)
{
  g_autoptr (Settings) given = settings_new_with ("algorithm", algorithm, NULL);
  Run *second = workspace_add_run (workspace_of (first));

  run_open (second, source, given);
  harness_settle (second);
  return window_get_stage (CHALKNET_WINDOW (harness_window (first)), 1);
}

/* As a button within the stage would. */
static void
act (Stage *stage, const char *action)
{
  g_assert_true (gtk_widget_activate_action (adw_bin_get_child (ADW_BIN (stage)), action, NULL));
  harness_settle (stage_get_run (stage));
}

static void
test_each_stage_steps_alone (void)
{
  Run *first = harness_open ("builtin:xor", NULL);
  Stage *right = add_stage (first, "builtin:and", "perceptron");
  Stage *left = window_get_stage (CHALKNET_WINDOW (harness_window (first)), 0);
  Run *second = stage_get_run (right);
  g_autoptr (GPtrArray) on_screen = harness_list (first, CHALKNET_TYPE_STAGE);

  g_assert_cmpuint (on_screen->len, ==, 2);
  act (right, "stage.step");
  act (right, "stage.step");
  g_assert_cmpuint (harness_cursor (first)->position, ==, 0);
  g_assert_cmpuint (harness_cursor (second)->position, ==, 2);

  act (left, "stage.step");
  harness_do (first, "step");
  harness_do (first, "step");
  g_assert_cmpuint (harness_cursor (first)->position, ==, 3);
  g_assert_cmpuint (harness_cursor (second)->position, ==, 2);
  g_assert_cmpstr (run_get_setup (first)->type->name, ==, "backprop");
  g_assert_cmpstr (run_get_setup (second)->type->name, ==, "perceptron");

  act (right, "stage.trace");
  act (right, "stage.log-error");
  g_assert_nonnull (harness_find_text (right, "Trace Table"));
  g_assert_null (harness_find_text (left, "Trace Table"));
  g_assert_true (harness_view (second)->log_error);
  g_assert_false (harness_view (first)->log_error);
  harness_close (first);
}

static void
test_closing_asks_about_every_run (void)
{
  Run *first = harness_open ("builtin:xor", NULL);
  Run *second = stage_get_run (add_stage (first, "builtin:and", "perceptron"));

  run_move (second, &(Move){ MOVE_EDIT, .edits = &(Edit){ EDIT_WEIGHT, .value = 2 }, .n_edits = 1 });
  harness_settle (second);
  harness_do (first, "close");
  harness_answer (first, "cancel");
  g_assert_false (run_is_closed (second));
  harness_close (first);
}

/* If GTK measures the window while a new style is half taken in, a side panel beside a strip logs a critical. */
static void
test_presenting_keeps_widths_consistent (void)
{
  static const char *const panels[] = { "edit-data::points", "edit-data::table", "new-data::patterns" };
  Run *run = harness_open ("builtin:xor", NULL);

  for (size_t i = 0; i < G_N_ELEMENTS (panels); i++)
    {
      harness_do (run, "%s", panels[i]);
      harness_do (run, "finish");
      prompt_warn (run,
                   "A warning that is long enough to need a second line when the window is as narrow as it can be.");
      for (int toggle = 0; toggle < 6; toggle++)
        {
          harness_do (run, "present");
          g_assert_cmpint (harness_find (run, ADW_TYPE_HEADER_BAR) == NULL, ==, toggle % 2 == 0);
          harness_send (run, "present");
          harness_send (run, "present");
        }
    }
  harness_close (run);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_init ();
  g_test_add_func ("/stages/each-steps-alone", test_each_stage_steps_alone);
  g_test_add_func ("/stages/closing-asks-about-every-run", test_closing_asks_about_every_run);
  g_test_add_func ("/stages/presenting-keeps-widths-consistent", test_presenting_keeps_widths_consistent);
  return g_test_run ();
}
