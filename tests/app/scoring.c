/* A rare class in the window: the verdict, its remedy, and the threshold. */
#include "harness.h"

#include "app/stage/scene-view.h"
#include "render/scene/handle.h"

static Run *
finish_on_rare_class (const char *algorithm)
{
  g_autoptr (GString) text = g_string_new ("x,y,spill\n");
  g_autofree char *path = harness_path ("rare.csv");

  for (int row = 0; row < 1000; row++)
    g_string_append_printf (text, "%d,%d,%s\n", row * 37 % 100, row * 11 % 17,
                            row * 37 % 100 >= 80 && row / 100 % 4 == row % 4 ? "yes" : "no");
  g_assert_true (g_file_set_contents (path, text->str, -1, NULL));

  Run *run = harness_open (path, "algorithm", algorithm, "target", "spill", NULL);
  harness_do (run, "finish");
  return run;
}

static SceneView *
plot_view (Run *run)
{
  return harness_find (harness_find_named (run, "plot"), CHALKNET_TYPE_SCENE_VIEW);
}

static gboolean
plot_says (Run *run, const char *text)
{
  return strstr (scene_description (scene_view_get_scene (plot_view (run))), text) != NULL;
}

static void
test_one_click_balances (void)
{
  Run *run = finish_on_rare_class ("adaline");

  g_assert_nonnull (harness_find_text (run, "no better than the 95.0%"));
  harness_click (run, harness_find_text (run, "Balance the classes"), 5, 5);
  g_assert_true (settings_is (run_get_setup (run)->settings, "balance", "on"));
  harness_do (run, "finish");
  g_assert_cmpfloat (run_get_snapshot (run)->test.balanced_accuracy, >, 0.7);
  g_assert_null (harness_find_text (run, "Balance the classes"));
  harness_close (run);
}

/* GMDH has no weights to drag, and has this handle all the same. */
static void
test_threshold (void)
{
  Run *run = finish_on_rare_class ("gmdh");

  harness_do (run, "plot::roc");
  harness_do (run, "large::plot");

  const Scene *scene = scene_view_get_scene (plot_view (run));
  Point knob = scene_nudge_handle (scene, scene_next_handle (scene, 0, 1), 0, 0);

  g_assert_true (plot_says (run, "found: 0 of 10, false alarms: 0 of 190"));
  harness_point_and (run, GTK_WIDGET (plot_view (run)), knob.x, knob.y, "mousedown 1");
  harness_point_and (run, GTK_WIDGET (plot_view (run)), 10, knob.y, "");
  g_assert_true (plot_says (run, "found: 10 of 10, false alarms: 190 of 190"));
  harness_point_and (run, GTK_WIDGET (plot_view (run)), 10, knob.y, "mouseup 1");

  double lowest = harness_view (run)->threshold_shift;
  harness_press (run, "h Right Right Return");
  g_assert_cmpfloat (harness_view (run)->threshold_shift, >, lowest);
  g_assert_cmpuint (run_get_snapshot (run)->edits->len, ==, 0);
  g_assert_true (run_get_shown (run) == run_get_snapshot (run));
  harness_close (run);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_init ();
  g_test_add_func ("/scoring/one-click-balances", test_one_click_balances);
  g_test_add_func ("/scoring/threshold", test_threshold);
  return g_test_run ();
}
