/* The lesson panel. */
#include "harness.h"

#include "app/lesson/lesson-panel.h"

static void
click (Session *session, const char *text)
{
  GtkWidget *label = harness_find_text (session_get_window (session), text);

  g_signal_emit_by_name (gtk_widget_get_ancestor (label, GTK_TYPE_BUTTON), "clicked");
  harness_settle (session);
}

static void
test_path_is_left_and_found_again (void)
{
  Session *session = harness_open ("builtin:iris", NULL);
  GtkWindow *window = session_get_window (session);

  harness_do (session, "lesson::builtin:01-perceptron");
  g_assert_nonnull (harness_find_text (window, "One neuron learns from its mistakes"));
  click (session, "Next page");
  g_assert_null (harness_find_text (window, "One neuron learns from its mistakes"));
  click (session, "Show the answer");
  g_assert_cmpuint (harness_cursor (session)->position, ==, 1);
  g_assert_null (harness_find_text (window, "Back to this page"));

  harness_do (session, "finish");
  click (session, "Back to this page");
  g_assert_cmpuint (harness_cursor (session)->position, ==, 1);

  harness_do (session, "lesson-turn(6)");
  click (session, "End lesson");
  g_assert_null (harness_find (window, CHALKNET_TYPE_LESSON_PANEL));
  harness_close (session);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_init ();
  g_test_add_func ("/lesson-panel/path-is-left-and-found-again", test_path_is_left_and_found_again);
  return g_test_run ();
}
