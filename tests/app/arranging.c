/* The large panel, hidden panels and dividers, with the real pointer and keys. */
#include "harness.h"

#include "app/stage/scene-view.h"

static guint
count_panels (Run *run)
{
  g_autoptr (GPtrArray) views = harness_list (run, CHALKNET_TYPE_SCENE_VIEW);

  return views->len;
}

static int
width_of (Run *run, const char *panel)
{
  return gtk_widget_get_allocated_width (harness_find_named (run, panel));
}

static void
test_any_panel_can_be_large (void)
{
  Run *run = harness_open ("builtin:xor", NULL);
  g_autofree char *path = harness_path ("large.chalknet");

  harness_do (run, "step");
  harness_point_and (run, harness_find_named (run, "plot"), 150, 120, "click --repeat 2 --delay 1 1");
  g_assert_cmpint (harness_view (run)->large, ==, PANEL_PLOT);
  g_assert_cmpuint (count_panels (run), ==, 2);
  g_assert_cmpint (width_of (run, "plot"), ==, width_of (run, "formula"));
  g_assert_false (run_get_shown (run)->is_probe);

  harness_press (run, "Down");
  g_assert_cmpint (harness_view (run)->selection.kind, ==, SELECTED_NEURON);
  harness_do (run, "save::%s", path);
  harness_press (run, "Escape");
  g_assert_cmpuint (count_panels (run), ==, N_PANELS);
  g_assert_cmpint (harness_view (run)->selection.kind, ==, SELECTED_NEURON);

  harness_press (run, "l");
  g_assert_cmpint (harness_view (run)->large, ==, PANEL_NETWORK);
  harness_click (run, harness_find_text (run, "Back to All Panels"), 5, 5);
  g_assert_cmpuint (count_panels (run), ==, N_PANELS);

  harness_do (run, "open::%s", path);
  g_assert_cmpint (harness_view (run)->large, ==, PANEL_PLOT);
  harness_close (run);
}

static void
test_layout_is_remembered_until_reset (void)
{
  Run *run = harness_open ("builtin:xor", NULL);
  int usual = width_of (run, "plot"), wider;

  harness_drag (run, gtk_widget_get_parent (harness_find_named (run, "plot")), width_of (run, "network") + 4, 100, -120,
                0);
  g_assert_cmpint (ABS (width_of (run, "plot") - (usual + 120)), <=, 2);
  harness_press (run, "ctrl+shift+Left");
  wider = width_of (run, "plot");
  g_assert_cmpint (wider, >, usual + 130);
  harness_do (run, "show-pseudocode");
  harness_close (run);

  run = harness_open ("builtin:and", NULL);
  g_assert_cmpint (width_of (run, "plot"), ==, wider);
  g_assert_null (harness_find_named (run, "pseudocode"));
  g_assert_cmpint (width_of (run, "formula"), ==, width_of (run, "network"));
  harness_do (run, "show-network");
  harness_do (run, "show-plot");
  harness_do (run, "show-error");
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (harness_window (run)), "show-formula"));

  harness_do (run, "reset-layout");
  g_assert_cmpuint (count_panels (run), ==, N_PANELS);
  g_assert_cmpint (width_of (run, "plot"), ==, usual);
  harness_close (run);
}

static void
test_present_names_the_run (void)
{
  Run *run = harness_open ("builtin:xor", "algorithm", "madaline", NULL);

  harness_do (run, "present");
  g_assert_nonnull (harness_find_text (run, "Madaline · XOR"));
  harness_do (run, "decimals(2)");
  g_assert_cmpint (harness_view (run)->decimals, ==, 2);
  harness_do (run, "decimals(0)");
  harness_close (run);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_init ();
  g_test_add_func ("/arranging/any-panel-can-be-large", test_any_panel_can_be_large);
  g_test_add_func ("/arranging/layout-is-remembered-until-reset", test_layout_is_remembered_until_reset);
  g_test_add_func ("/arranging/present-names-the-run", test_present_names_the_run);
  return g_test_run ();
}
