#include "harness.h"

#include <glib/gstdio.h>

static Practice *
begin (Run *run, const char *path, const char *student)
{
  run_open (run, path, NULL);
  harness_settle (run);

  GtkWindow *dialog = harness_dialog (run);
  if (student != NULL)
    gtk_editable_set_text (harness_find (dialog, GTK_TYPE_ENTRY), student);
  g_signal_emit_by_name (gtk_window_get_default_widget (dialog), "clicked");
  harness_settle (run);
  g_assert_null (harness_dialog (run));
  return practice_view_get_practice (window_get_practice_view (CHALKNET_WINDOW (harness_window (run))));
}

static void
test_set_worked_and_marked (void)
{
  g_autofree char *path = harness_path ("week.assignment"), *page = harness_path ("week-homework.html");
  g_autofree char *folder = harness_path ("hand-ins"), *file = g_build_filename (folder, "eva.answers", NULL);
  Run *run = harness_open ("builtin:or", "algorithm", "adaline", NULL);

  g_mkdir (folder, 0700);
  harness_do (run, "assign::%s", path);
  g_assert_true (g_file_test (page, G_FILE_TEST_EXISTS));

  const Term *first = problem_question (begin (run, path, "Eva Malá")->problem, 0);
  g_autofree char *answer = term_write_answer (first, first->quantity.value);

  harness_enter (run, harness_find (harness_window (run), CHALKNET_TYPE_PRACTICE_VIEW), answer);
  harness_close (run);

  run = harness_open ("builtin:and", NULL);
  g_assert_cmpstr (begin (run, path, NULL)->answers[0], ==, answer);
  g_assert_null (begin (run, path, "Jan")->answers[0]);
  g_assert_cmpstr (begin (run, path, "EVA  MALÁ")->answers[0], ==, answer);
  harness_do (run, "hand-in::%s", file);
  harness_do (run, "mark(('%s', '%s'))", path, folder);
  g_assert_nonnull (harness_find_text (harness_dialog (run), "EVA  MALÁ"));
  g_assert_nonnull (harness_find_text (harness_dialog (run), "1 / "));
  g_assert_nonnull (harness_find_text (harness_dialog (run), "There is no answer."));
  harness_close (run);
}

static void
test_beside_a_lesson (void)
{
  g_autofree char *path = harness_path ("beside.assignment");
  Run *run = harness_open ("builtin:xor", "algorithm", "backprop", NULL);
  GtkWindow *window = harness_window (run);

  harness_do (run, "assign::%s", path);
  harness_do (run, "theme::dark");
  harness_do (run, "lesson::builtin:02-adaline");

  const Practice *homework = begin (run, path, "Eva");
  g_assert_null (harness_find_named (window, "lesson"));
  harness_enter (run, harness_find (window, CHALKNET_TYPE_PRACTICE_VIEW), "0.25");
  harness_do (run, "lesson::builtin:01-perceptron");
  g_assert_nonnull (harness_find_named (window, "lesson"));
  harness_do (run, "lesson-close");
  g_assert_true (practice_view_get_practice (harness_find (window, CHALKNET_TYPE_PRACTICE_VIEW)) == homework);
  g_assert_cmpstr (homework->answers[0], ==, "0.25");
  harness_close (run);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_init ();
  g_test_add_func ("/homework/set-worked-and-marked", test_set_worked_and_marked);
  g_test_add_func ("/homework/beside-a-lesson", test_beside_a_lesson);
  return g_test_run ();
}
