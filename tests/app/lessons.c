/* The lesson panel. */
#include "harness.h"

#include "app/lesson/lesson-panel.h"

static void
click (Run *run, const char *text)
{
  GtkWidget *label = harness_find_text (harness_window (run), text);

  g_signal_emit_by_name (gtk_widget_get_ancestor (label, GTK_TYPE_BUTTON), "clicked");
  harness_settle (run);
}

static void
test_path_is_left_and_found_again (void)
{
  Run *run = harness_open ("builtin:iris", NULL);
  GtkWindow *window = harness_window (run);
  g_autoptr (Lesson) lesson = lesson_load ("builtin:01-perceptron", NULL);

  harness_do (run, "lesson::builtin:01-perceptron");
  g_assert_nonnull (harness_find_text (window, "One neuron learns from its mistakes"));
  click (run, "Next page");
  g_assert_null (harness_find_text (window, "One neuron learns from its mistakes"));
  click (run, "Show the answer");
  g_assert_cmpuint (harness_cursor (run)->position, ==, 1);
  g_assert_null (harness_find_text (window, "Back to this page"));

  harness_do (run, "finish");
  click (run, "Back to this page");
  g_assert_cmpuint (harness_cursor (run)->position, ==, 1);

  harness_do (run, "lesson-turn(%zu)", lesson->n_pages - 3);
  click (run, "End lesson");
  g_assert_null (harness_find (window, CHALKNET_TYPE_LESSON_PANEL));
  harness_close (run);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_init ();
  g_test_add_func ("/lesson-panel/path-is-left-and-found-again", test_path_is_left_and_found_again);
  return g_test_run ();
}
