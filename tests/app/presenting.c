/* The clicker, the pen, the spotlight, the blank screen, and sharing from the window. */
#include "harness.h"

#include "app/widgets/widgets.h"

#include <string.h>

static Run *
open_lecture (void)
{
  Run *run = harness_open ("builtin:iris", NULL);

  harness_do (run, "lesson::%s", g_test_get_filename (G_TEST_DIST, "web", "walk.lesson", NULL));
  return run;
}

static gboolean
is_on (Run *run, const char *action)
{
  return action_is_on (G_ACTION_MAP (harness_window (run)), action);
}

/* The brightness, from 0 to 255, of the screen's green at a place in @widget. */
static int
green_at (Run *run, GtkWidget *widget, double x, double y)
{
  g_autofree char *path = harness_path ("screen.png");
  cairo_surface_t *screen;
  guint32 pixel;
  double left, top;

  gtk_widget_translate_coordinates (widget, GTK_WIDGET (harness_window (run)), x, y, &x, &y);
  gtk_native_get_surface_transform (GTK_NATIVE (harness_window (run)), &left, &top);
  x += left;
  y += top;
  harness_screenshot (GTK_NATIVE (harness_window (run)), path);
  screen = cairo_image_surface_create_from_png (path);
  pixel =
      ((guint32 *) cairo_image_surface_get_data (screen))[(int) y * cairo_image_surface_get_width (screen) + (int) x];
  cairo_surface_destroy (screen);
  return (int) (pixel >> 8 & 0xff);
}

static void
test_clicker_walks_steps_and_pages (void)
{
  Run *run = open_lecture ();
  GtkWindow *window = harness_window (run);

  harness_press (run, "F5 Page_Down");
  g_assert_cmpuint (harness_cursor (run)->position, ==, 0);
  harness_press (run, "Page_Down");
  g_assert_cmpuint (harness_cursor (run)->position, ==, 1);
  harness_press (run, "Page_Down Page_Down");
  g_assert_nonnull (harness_find_text (window, "The line"));
  g_assert_true (harness_cursor (run)->finished);
  harness_press (run, "Page_Up");
  g_assert_nonnull (harness_find_text (window, "One sample"));
  g_assert_cmpuint (harness_cursor (run)->position, ==, 2);
  harness_close (run);
}

static void
test_clicker_comes_back_to_the_path (void)
{
  Run *run = open_lecture ();

  harness_press (run, "F5 Page_Down Page_Down");
  harness_do (run, "algorithm::adaline");
  harness_do (run, "finish");
  harness_press (run, "Page_Down");
  g_assert_cmpstr (run_get_setup (run)->type->name, ==, "perceptron");
  g_assert_cmpuint (harness_cursor (run)->position, ==, 1);
  harness_close (run);
}

static void
test_blank_screen_swallows_one_press (void)
{
  Run *run = harness_open ("builtin:xor", NULL);
  GtkWidget *network = harness_find_named (harness_window (run), "network");

  harness_press (run, "b");
  g_assert_cmpint (green_at (run, network, 20, 60), ==, 0);
  harness_press (run, "Page_Down");
  g_assert_false (is_on (run, "blank"));
  g_assert_cmpuint (harness_cursor (run)->position, ==, 0);
  harness_press (run, "Page_Down period");
  harness_click (run, network, 20, 60);
  g_assert_false (is_on (run, "blank"));
  g_assert_cmpuint (harness_cursor (run)->position, ==, 1);
  harness_close (run);
}

static void
test_ink_outlasts_a_step_until_it_is_erased (void)
{
  Run *run = harness_open ("builtin:xor", NULL);
  GtkWidget *network = harness_find_named (harness_window (run), "network");
  int paper = green_at (run, network, 400, 12);

  harness_press (run, "d");
  harness_drag (run, network, 360, 12, 80, 0);
  harness_press (run, "Page_Down");
  g_assert_cmpint (green_at (run, network, 400, 12), <, paper / 2);
  harness_press (run, "e");
  g_assert_cmpint (green_at (run, network, 400, 12), ==, paper);
  harness_press (run, "Escape");
  g_assert_false (is_on (run, "pen"));
  harness_close (run);
}

static void
test_spotlight_follows_the_pointer (void)
{
  Run *run = harness_open ("builtin:xor", NULL);
  GtkWidget *network = harness_find_named (harness_window (run), "network");
  int paper = green_at (run, network, 300, 12);

  harness_press (run, "s");
  harness_click (run, network, 300, 12);
  g_assert_cmpint (green_at (run, network, 300, 12), ==, paper);
  g_assert_cmpint (green_at (run, network, 600, 12), <, paper / 2);
  harness_close (run);
}

static char *
share (Run *run, const char *name)
{
  g_autofree char *path = harness_path (name);
  char *contents = NULL;

  harness_do (run, "share::%s", path);
  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  return contents;
}

static void
test_sharing_takes_the_lecture_or_else_the_run (void)
{
  Run *run = open_lecture ();
  g_autofree char *lecture = share (run, "lecture.html"), *slides = share (run, "lecture.pdf"), *steps = NULL;

  g_assert_nonnull (strstr (lecture, "Where will the line end?"));
  g_assert_true (g_str_has_prefix (slides, "%PDF"));
  harness_press (run, "Page_Down Page_Down");
  harness_do (run, "lesson-close");
  steps = share (run, "steps.html");
  g_assert_null (strstr (steps, "Where will the line end?"));
  g_assert_nonnull (strstr (steps, "sample 1 of 4 · respond"));
  g_assert_null (strstr (steps, "sample 1 of 4 · update"));
  harness_close (run);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_init ();
  g_test_add_func ("/presenting/clicker-walks-steps-and-pages", test_clicker_walks_steps_and_pages);
  g_test_add_func ("/presenting/clicker-comes-back-to-the-path", test_clicker_comes_back_to_the_path);
  g_test_add_func ("/presenting/blank-screen-swallows-one-press", test_blank_screen_swallows_one_press);
  g_test_add_func ("/presenting/ink-outlasts-a-step-until-it-is-erased", test_ink_outlasts_a_step_until_it_is_erased);
  g_test_add_func ("/presenting/spotlight-follows-the-pointer", test_spotlight_follows_the_pointer);
  g_test_add_func ("/presenting/sharing-takes-the-lecture-or-else-the-run",
                   test_sharing_takes_the_lecture_or_else_the_run);
  return g_test_run ();
}
