#include "harness.h"

#include "app/practice/practice-board.h"
#include "teach/exercise/practice-picture.h"

static Practice *
practice_of (Run *run)
{
  return practice_view_get_practice (window_get_practice_view (CHALKNET_WINDOW (harness_window (run))));
}

static gboolean
says (Run *run, const char *text)
{
  return harness_find_text (harness_window (run), text) != NULL;
}

static void
click_option (Run *run, int option)
{
  GtkWindow *window = harness_window (run);
  GtkWidget *picture = harness_find (harness_find (window, CHALKNET_TYPE_PRACTICE_BOARD), GTK_TYPE_DRAWING_AREA);
  g_autoptr (GArray) blanks = g_array_new (FALSE, FALSE, sizeof (Blank));
  g_autoptr (View) view = view_new ();

  shared_unref (practice_picture_build (practice_of (run), view, gtk_widget_get_width (picture),
                                        gtk_widget_get_height (picture), blanks));
  for (guint i = 0; i < blanks->len; i++)
    if (g_array_index (blanks, Blank, i).option == option)
      {
        Point middle = box_centre (g_array_index (blanks, Blank, i).box);

        harness_click (run, picture, middle.x, middle.y);
      }
}

/* The first problem's h₁ is 1 / (1 + exp(0.1)), and without its bias 1 / (1 + exp(0.2)). */
static void
test_typing (void)
{
  Run *run = harness_open ("builtin:xor", "algorithm", "backprop", NULL);

  harness_do (run, "practice");
  harness_press (run, "0 period 4 5 0 2 Return");
  g_assert_true (says (run, "The bias is missing."));
  harness_press (run, "0 comma 4 7 5 Return");
  g_assert_true (says (run, "h₁ ✓") && says (run, "1 of 15"));
  g_assert_cmpuint (harness_cursor (run)->position, ==, 0);

  harness_do (run, "setup");
  g_assert_false (says (run, "1 of 15"));
  harness_do (run, "setup");
  g_assert_true (says (run, "1 of 15"));
  harness_do (run, "practice-another");
  g_assert_true (says (run, "0 of 15"));
  harness_do (run, "practice-close");
  g_assert_nonnull (harness_find_named (harness_window (run), "transport"));
  harness_close (run);
}

/* In the first sample the vote is right, so nobody learns and no weight is asked for. */
static void
test_clicking (void)
{
  Run *run = harness_open ("builtin:xor", "algorithm", "madaline", NULL);
  static const char *const answers[] = { "-0.8", "-1", "-0.3", "-1", "-1", "-1" };

  harness_do (run, "practice");
  for (size_t i = 0; i < G_N_ELEMENTS (answers); i++)
    harness_do (run, "practice-answer::%s", answers[i]);
  click_option (run, 1);
  g_assert_cmpstr (practice_of (run)->answers[6], ==, "h2");
  harness_do (run, "practice-continue");
  g_assert_true (says (run, "Try Again"));
  harness_do (run, "practice-continue");
  harness_do (run, "practice-continue");
  g_assert_true (says (run, "13 of 13"));
  harness_close (run);
}

static void
test_open_run (void)
{
  Run *run = harness_open ("builtin:xor", "algorithm", "backprop", "hidden", "3", NULL);

  harness_do (run, "practice");
  gtk_check_button_set_active (
      harness_find (harness_find_named (harness_window (run), "practice"), GTK_TYPE_CHECK_BUTTON), TRUE);
  harness_settle (run);
  g_assert_true (says (run, "h₃") && !says (run, "not quite the open run"));
  harness_do (run, "algorithm::gmdh");
  g_assert_true (says (run, "Who dies?") && says (run, "not quite the open run"));
  harness_close (run);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_init ();
  g_test_add_func ("/practising/answers-are-typed-on-the-picture", test_typing);
  g_test_add_func ("/practising/a-choice-is-clicked", test_clicking);
  g_test_add_func ("/practising/the-open-run-gives-its-network", test_open_run);
  return g_test_run ();
}
