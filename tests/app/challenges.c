#include "harness.h"

static void
check (Run *run)
{
  g_signal_emit_by_name (harness_find_named (harness_window (run), "check"), "clicked");
  harness_settle (run);
}

static gboolean
says (Run *run, const char *text)
{
  return harness_find_text (harness_window (run), text) != NULL;
}

static Run *
open_page (const char *lesson, int page)
{
  Run *run = harness_open ("builtin:and", NULL);

  harness_do (run, "lesson::builtin:%s", lesson);
  for (int i = 1; i < page; i++)
    harness_do (run, "lesson-turn(1)");
  return run;
}

static void
test_predict_takes_an_answer (void)
{
  Run *run = open_page ("02-adaline", 1);
  GtkEditable *entry = harness_find (harness_find_named (harness_window (run), "lesson"), GTK_TYPE_ENTRY);

  gtk_editable_set_text (entry, "-1.5");
  check (run);
  g_assert_true (says (run, "Not yet."));
  gtk_editable_set_text (entry, "1,5");
  check (run);
  g_assert_true (says (run, "That is right."));
  harness_close (run);
}

static void
set_weights (Run *run, int unit, double first, double second, double bias)
{
  const Edit edits[] = {
    { EDIT_WEIGHT, .unit = unit, .input = 0, .value = first },
    { EDIT_WEIGHT, .unit = unit, .input = 1, .value = second },
    { EDIT_WEIGHT, .unit = unit, .input = EDIT_BIAS, .value = bias },
  };

  run_move (run, &(Move){ MOVE_EDIT, .edits = edits, .n_edits = G_N_ELEMENTS (edits) });
}

static void
test_lines_placed_by_hand (void)
{
  Run *run = open_page ("14-challenges", 2);

  check (run);
  g_assert_true (says (run, "Not yet."));
  set_weights (run, 0, 1, -1, -1);
  set_weights (run, 1, -1, 1, -1);
  check (run);
  g_assert_true (says (run, "Solved!"));
  harness_close (run);
}

static void
test_training_is_not_by_hand (void)
{
  Run *run = open_page ("14-challenges", 1);

  run_move (run, &(Move){ MOVE_RUN, .until = { UNTIL_END } });
  harness_settle (run);
  check (run);
  g_assert_cmpfloat (run_get_snapshot (run)->train.accuracy, ==, 1);
  g_assert_true (says (run, "Not yet."));
  harness_close (run);
}

static void
train_anew (Run *run, const char *source, const char *hidden)
{
  g_autoptr (Settings) given = settings_new_with ("algorithm", "backprop", "hidden", hidden, "activation", "logistic",
                                                  "rate", "0.5", "stop", "never", "epochs", "500", NULL);

  run_open (run, source, given);
  harness_settle (run);
  run_move (run, &(Move){ MOVE_RUN, .until = { UNTIL_END } });
  harness_settle (run);
  check (run);
}

static void
test_circle_with_three_neurons (void)
{
  Run *run = open_page ("14-challenges", 3);

  train_anew (run, "builtin:circle", "5");
  g_assert_true (says (run, "Not yet."));
  train_anew (run, "builtin:or", "3");
  g_assert_true (says (run, "Use this page’s data"));
  train_anew (run, "builtin:circle", "3");
  g_assert_true (says (run, "Solved!"));
  harness_close (run);
}

static void
test_trials_are_not_unsaved_work (void)
{
  Run *run = open_page ("14-challenges", 1);

  set_weights (run, 0, 1, 1, -1);
  harness_settle (run);
  harness_press (run, "Page_Down");
  g_assert_null (harness_dialog (run));
  g_assert_cmpuint (run_get_snapshot (run)->edits->len, ==, 0);
  for (const char **action = (const char *[]){ "lesson-turn(1)", "lesson::builtin:02-adaline", NULL }; *action;
       action++)
    {
      set_weights (run, 0, 1, 1, -1);
      harness_settle (run);
      harness_do (run, "%s", *action);
      g_assert_null (harness_dialog (run));
      g_assert_cmpuint (run_get_snapshot (run)->edits->len, ==, 0);
    }

  /* Outside a lesson they are. */
  harness_do (run, "lesson-close");
  set_weights (run, 0, 1, 1, -1);
  harness_settle (run);
  harness_do (run, "lesson::builtin:14-challenges");
  harness_answer (run, "cancel");
  harness_do (run, "lesson-turn(1)");
  harness_answer (run, "cancel");
  g_assert_cmpuint (run_get_snapshot (run)->edits->len, ==, 3);
  harness_close (run);
}

static Run *
open_copy (const char *lesson, int page)
{
  g_autofree char *path = harness_path ("copy.lesson");
  Run *run = open_page (lesson, 1);

  harness_do (run, "lesson-edit");
  g_assert_true (says (run, "The app checks:"));
  harness_do (run, "page-remove-checks");
  g_assert_false (says (run, "The app checks:"));
  harness_do (run, "lecture-undo");
  harness_do (run, "save-lecture::%s", path);
  harness_do (run, "lesson-close");
  harness_do (run, "lesson::%s", path);
  harness_do (run, "lesson-turn(%d)", page - 1);
  return run;
}

static void
test_copy_keeps_checks (void)
{
  Run *run = open_copy ("02-adaline", 1);

  gtk_editable_set_text (harness_find (harness_find_named (harness_window (run), "lesson"), GTK_TYPE_ENTRY), "1.5");
  check (run);
  g_assert_true (says (run, "That is right."));
  harness_close (run);

  run = open_copy ("14-challenges", 3);
  check (run);
  g_assert_true (says (run, "Not yet."));
  train_anew (run, "builtin:or", "3");
  g_assert_true (says (run, "Use this page’s data"));
  train_anew (run, "builtin:circle", "3");
  g_assert_true (says (run, "Solved!"));
  harness_close (run);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_init ();
  g_test_add_func ("/challenges/predict-takes-an-answer", test_predict_takes_an_answer);
  g_test_add_func ("/challenges/lines-placed-by-hand", test_lines_placed_by_hand);
  g_test_add_func ("/challenges/training-is-not-by-hand", test_training_is_not_by_hand);
  g_test_add_func ("/challenges/circle-with-three-neurons", test_circle_with_three_neurons);
  g_test_add_func ("/challenges/trials-are-not-unsaved-work", test_trials_are_not_unsaved_work);
  g_test_add_func ("/challenges/a-copy-keeps-its-checks", test_copy_keeps_checks);
  return g_test_run ();
}
