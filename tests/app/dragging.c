/* Handles, with the real pointer and keys: a weight's slider stands for all of them. */
#include "harness.h"

#include "app/stage/scene-view.h"
#include "render/scene/handle.h"

static Run *
open_neuron (void)
{
  Run *run = harness_open ("builtin:and", "algorithm", "perceptron", NULL);

  harness_do (run, "step");
  harness_do (run, "plot::neuron");
  harness_do (run, "large::plot");
  return run;
}

static SceneView *
plot_view (Run *run)
{
  return harness_find (harness_find_named (run, "plot"), CHALKNET_TYPE_SCENE_VIEW);
}

static Point
first_knob (Run *run)
{
  const Scene *scene = scene_view_get_scene (plot_view (run));

  return scene_nudge_handle (scene, scene_next_handle (scene, 0, 1), 0, 0);
}

static double
first_weight (const Snapshot *snapshot)
{
  return network_weight (snapshot->now->network, 0, 0, 0);
}

static void
test_a_drag_is_one_edit (void)
{
  Run *run = open_neuron ();
  Point knob = first_knob (run);

  harness_drag (run, GTK_WIDGET (plot_view (run)), knob.x, knob.y, 30, 0);
  g_assert_cmpfloat (first_weight (run_get_snapshot (run)), >, 0);
  g_assert_cmpfloat_with_epsilon (first_knob (run).x, knob.x + 30, 3);
  g_assert_cmpuint (run_get_snapshot (run)->edits->len, ==, 1);
  g_assert_true (run_get_shown (run) == run_get_snapshot (run));
  harness_press (run, "ctrl+z");
  g_assert_cmpfloat (first_weight (run_get_snapshot (run)), ==, 0);
  harness_close (run);
}

static void
test_escape_calls_a_drag_off (void)
{
  Run *run = open_neuron ();
  GtkWidget *view = GTK_WIDGET (plot_view (run));
  Point knob = first_knob (run);

  harness_point_and (run, view, knob.x, knob.y, "mousedown 1");
  harness_point_and (run, view, knob.x + 30, knob.y, "");
  g_assert_cmpfloat (first_weight (run_get_shown (run)), >, 0);
  g_assert_cmpfloat (first_weight (run_get_snapshot (run)), ==, 0);
  g_assert_nonnull (strstr (scene_description (scene_view_get_scene (plot_view (run))), "Mistakes: "));
  harness_point_and (run, view, knob.x + 30, knob.y, "key Escape");
  harness_point_and (run, view, knob.x + 40, knob.y, "mouseup 1");
  g_assert_cmpfloat (first_weight (run_get_shown (run)), ==, 0);
  g_assert_cmpuint (run_get_snapshot (run)->edits->len, ==, 0);
  g_assert_cmpint (harness_view (run)->large, ==, PANEL_PLOT);
  harness_close (run);
}

static void
test_the_keyboard_drags_too (void)
{
  Run *run = open_neuron ();

  harness_press (run, "h Right Right Right");
  g_assert_cmpfloat (first_weight (run_get_shown (run)), >, 0);
  g_assert_cmpuint (harness_cursor (run)->position, ==, 1);
  harness_press (run, "h Left Return");
  g_assert_cmpuint (run_get_snapshot (run)->edits->len, ==, 2);
  g_assert_cmpfloat (first_weight (run_get_snapshot (run)), >, 0);
  g_assert_cmpfloat (network_weight (run_get_snapshot (run)->now->network, 0, 0, 1), <, 0);

  harness_press (run, "h Right Escape Right");
  g_assert_cmpuint (run_get_snapshot (run)->edits->len, ==, 2);
  g_assert_cmpuint (harness_cursor (run)->position, ==, 2);
  harness_close (run);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_init ();
  g_test_add_func ("/dragging/a-drag-is-one-edit", test_a_drag_is_one_edit);
  g_test_add_func ("/dragging/escape-calls-it-off", test_escape_calls_a_drag_off);
  g_test_add_func ("/dragging/the-keyboard-drags-too", test_the_keyboard_drags_too);
  return g_test_run ();
}
