/* What scenes show, and what clicks on them mean. */
#include "render/panels/painter.h"
#include "render/plots/contour.h"
#include "render/scene/scene-content.h"
#include "runs.h"
#include "scene-checks.h"

#include <math.h>
#include <string.h>

#define AND_TABLE "x1,x2,t\n1,1,1\n1,-1,-1\n-1,1,-1\n-1,-1,-1\n"
#define WIDTH 880
#define HEIGHT 400

static Scene *
scene_at (Experiment *experiment, Position position, Panel panel, const View *view)
{
  g_autoptr (Snapshot) snapshot = run_snapshot_at (experiment, position);

  return scene_build (panel, snapshot, view, WIDTH, HEIGHT, NULL);
}

static size_t
count_labels (const Scene *scene, const char *prefix)
{
  size_t count = 0;

  for (guint i = 0; i < scene->items->len; i++)
    {
      const Item *item = &g_array_index (scene->items, Item, i);

      count += item->kind == ITEM_LABEL && g_str_has_prefix (item->label.text, prefix);
    }
  return count;
}

/* In pixels. */
static Point
place_of (const Scene *scene, const char *text)
{
  for (guint i = 0; i < scene->items->len; i++)
    {
      const Item *item = &g_array_index (scene->items, Item, i);

      if (item->kind == ITEM_LABEL && strcmp (item->label.text, text) == 0)
        return box_centre (box_scaled (item->bounds, scene->scale));
    }
  g_error ("no label reads \"%s\"", text);
}

/* From zero weights, the first sample (1, 1; t = 1) adds 1 to both weights and the bias. */
static void
test_update_shows_changes (void)
{
  g_autoptr (Experiment) experiment = run_new (AND_TABLE, "perceptron", NULL);
  g_autoptr (View) view = view_new ();
  g_autoptr (Scene) responded = scene_at (experiment, 1, PANEL_NETWORK, view);
  g_autoptr (Scene) updated = scene_at (experiment, 2, PANEL_NETWORK, view);

  g_assert_true (scene_has_text (responded, "y = 0"));
  g_assert_true (scene_has_text (responded, "undecided"));
  g_assert_cmpuint (count_labels (responded, "↑1"), ==, 0);
  g_assert_cmpuint (count_labels (updated, "+1"), ==, 2);
  g_assert_cmpuint (count_labels (updated, "b = 1"), ==, 1);
  g_assert_cmpuint (count_labels (updated, "↑1"), ==, 3);
}

static void
test_asking_hides_results (void)
{
  g_autoptr (Experiment) experiment = run_new (AND_TABLE, "perceptron", NULL);
  g_autoptr (View) view = view_new ();
  g_autoptr (Scene) responded = NULL;
  g_autoptr (Scene) updated = NULL;

  view->asks = TRUE;
  responded = scene_at (experiment, 1, PANEL_NETWORK, view);
  updated = scene_at (experiment, 2, PANEL_NETWORK, view);
  g_assert_true (scene_has_text (responded, "y = ?"));
  g_assert_false (scene_has_text (responded, "undecided"));
  g_assert_true (scene_has_text (updated, "b = 0"));
  g_assert_cmpuint (count_labels (updated, "+1") + count_labels (updated, "↑1"), ==, 0);
}

/* Labels give way rather than overlap, so this checks that none of the first lesson's has to. */
static void
test_small_network_has_every_number (void)
{
  static const double sizes[][3] = { { 880, 400, 1 }, { 1330, 620, 1.4 }, { 1330, 600, 2 } };
  g_autoptr (Experiment) experiment = run_new ("xor", "backprop", NULL);
  g_autoptr (View) view = view_new ();

  for (Position position = 3001; position <= 3003; position++)
    for (size_t i = 0; i < G_N_ELEMENTS (sizes); i++)
      {
        g_autoptr (Snapshot) snapshot = run_snapshot_at (experiment, position);
        g_autoptr (Scene) scene = NULL;

        view->text_scale = sizes[i][2];
        scene = scene_build (PANEL_NETWORK, snapshot, view, sizes[i][0], sizes[i][1], NULL);
        g_assert_cmpuint (count_labels (scene, "+") + count_labels (scene, "−"), ==, 2 * 4 + 4);
        g_assert_cmpuint (count_labels (scene, "b = "), ==, 5);
        g_assert_cmpuint (count_labels (scene, "h"), ==, 4);
        if (position == 3002)
          g_assert_cmpuint (count_labels (scene, "◀ δ"), ==, 5);
      }
}

static void
test_negative_wires_are_dashed (void)
{
  g_autoptr (Experiment) experiment = run_new (AND_TABLE, "perceptron", NULL);
  g_autoptr (View) view = view_new ();
  g_autoptr (Scene) scene = NULL;
  const Edit edits[] = { { EDIT_WEIGHT, 0, 0, 0, 0.5 }, { EDIT_WEIGHT, 0, 0, 1, -2 } };
  Curve wires[2] = { 0 };

  g_assert_true (experiment_edit (experiment, edits, 2, NULL));
  scene = scene_at (experiment, 0, PANEL_NETWORK, view);
  for (guint i = 0; i < scene->targets->len; i++)
    if (g_array_index (scene->targets, Target, i).kind == TARGET_CURVE)
      wires[g_array_index (scene->targets, Target, i).hit.selection.input] =
          g_array_index (scene->targets, Target, i).curve;
  g_assert_false (wires[0].dashed);
  g_assert_true (wires[1].dashed);
  g_assert_cmpfloat (wires[1].line_width, >, wires[0].line_width);
  for (int input = 0; input < 2; input++)
    {
      Point at = curve_point (&wires[input], 0.3);
      Hit hit = scene_hit (scene, at.x * scene->scale, at.y * scene->scale + 2);

      g_assert_true (selection_equal (hit.selection, (Selection){ SELECTED_EDGE, 0, 0, input }));
    }
  g_assert_cmpint (scene_hit (scene, WIDTH - 2, 2).kind, ==, HIT_NOTHING);
}

static void
assert_keyboard_visits (const char *data, const char *hidden, size_t n_neurons, size_t n_edges)
{
  g_autoptr (Experiment) experiment = run_new (data, "backprop", "hidden", hidden, NULL);
  g_autoptr (View) view = view_new ();
  g_autoptr (Scene) scene = scene_at (experiment, 0, PANEL_NETWORK, view);

  for (int neurons_only = 0; neurons_only < 2; neurons_only++)
    {
      Selection first = scene_next_selection (scene, view->selection, 1, neurons_only).selection, selection = first;
      size_t count = 0;

      do
        {
          Selection next = scene_next_selection (scene, selection, 1, neurons_only).selection;

          g_assert_true (selection_equal (scene_next_selection (scene, next, -1, neurons_only).selection, selection));
          selection = next;
          count++;
        }
      while (!selection_equal (selection, first));
      g_assert_cmpuint (count, ==, n_neurons + (neurons_only ? 0 : n_edges));
    }
}

static void
test_keyboard_visits_everything (void)
{
  assert_keyboard_visits ("xor", "3", 4, 3 * 3 + 4);
  assert_keyboard_visits ("wine", "22", 25, 22 * 14 + 3 * 23);
}

static void
test_zoom_keeps_the_pointed_place (void)
{
  g_autoptr (Experiment) experiment = run_new ("iris", "backprop", NULL);
  g_autoptr (View) view = view_new ();
  g_autoptr (Scene) fitted = scene_at (experiment, 0, PANEL_NETWORK, view);
  g_autoptr (Scene) zoomed = NULL;
  Point at = place_of (fitted, "h₁₂");

  view_zoom_at (view, 1.5, at.x, at.y, WIDTH, HEIGHT);
  zoomed = scene_at (experiment, 0, PANEL_NETWORK, view);
  g_assert_cmpfloat_with_epsilon (place_of (zoomed, "h₁₂").y, at.y, 12);
  view_pan_by (view, 1e6, -1e6, WIDTH, HEIGHT);
  g_assert_cmpfloat (view->pan_x, ==, 0);
  g_assert_cmpfloat (view->pan_y, ==, 1);
}

static void
test_plot_gives_inputs_in_user_units (void)
{
  g_autoptr (Experiment) experiment =
      run_new ("<b>&x,высота,kind\n100,5,a\n200,7,b\n300,5.5,a\n400,9,b\n", "perceptron", NULL);
  g_autoptr (View) view = view_new ();
  g_autoptr (Scene) plot = scene_at (experiment, 0, PANEL_PLOT, view);
  g_autoptr (Scene) network = scene_at (experiment, 0, PANEL_NETWORK, view);
  Point at = { place_of (plot, "200").x, place_of (plot, "7").y };
  double raw[2];

  g_assert_true (scene_input_at (plot, at.x, at.y, raw));
  g_assert_cmpfloat_with_epsilon (raw[0], 200, 1e-9);
  g_assert_cmpfloat_with_epsilon (raw[1], 7, 1e-9);
  g_assert_cmpint (scene_hit (plot, at.x, at.y).kind, ==, HIT_ROW);
  g_assert_cmpuint (scene_hit (plot, at.x, at.y).table_row, ==, 1);
  g_assert_false (scene_input_at (plot, 1, 1, raw));
  g_assert_true (scene_has_text (plot, "<b>&x") && scene_has_text (network, "<b>&x"));
  g_assert_true (scene_has_text (plot, "высота") && scene_has_text (network, "высота"));
}

/* An epoch of XOR is four samples of three phases. */
static void
test_click_on_error_seeks (void)
{
  g_autoptr (Experiment) experiment = run_new ("xor", "backprop", NULL);
  g_autoptr (View) view = view_new ();
  g_autoptr (Scene) scene = scene_at (experiment, 12 * 50, PANEL_ERROR, view);
  Hit hit = scene_hit (scene, place_of (scene, "20").x, HEIGHT / 2.0);

  g_assert_cmpint (hit.kind, ==, HIT_POSITION);
  g_assert_cmpuint (hit.position, ==, 12 * 20);
}

static void
test_pinned_runs_are_named (void)
{
  g_autoptr (Experiment) experiment = run_new ("xor", "backprop", NULL);
  g_autoptr (Snapshot) snapshot = run_snapshot_at (experiment, 600);
  g_autoptr (View) view = view_new ();
  g_autoptr (Scene) scene = NULL;

  g_autoptr (PinnedRun) named = pinned_run_new (snapshot, "rate 0.5");
  for (int i = 0; i <= MAX_PINNED_RUNS; i++)
    g_assert_cmpint (view_pin (view, named), ==, i < MAX_PINNED_RUNS);
  scene = scene_at (experiment, 0, PANEL_ERROR, view);
  g_assert_true (scene_has_text (scene, "1. rate 0.5"));
  g_assert_true (scene_has_text (scene, "6. rate 0.5"));
  assert_panels_are_tidy (snapshot, view, 1280, 720, "pinned");
}

/* Zero weights give net 0, which counts as the second class: right for one row of AND. */
static void
test_confusion_counts (void)
{
  g_autoptr (Experiment) experiment = run_new (AND_TABLE, "perceptron", NULL);
  g_autoptr (View) view = view_new ();
  g_autoptr (Scene) start = NULL;
  g_autoptr (Scene) end = NULL;

  view->plots[PANEL_PLOT] = "confusion";
  start = scene_at (experiment, 0, PANEL_PLOT, view);
  end = scene_at (experiment, POSITION_END, PANEL_PLOT, view);
  g_assert_cmpstr (scene_description (start), ==, "Training rows: 1 of 4 right (25%)");
  g_assert_cmpfloat (place_of (start, "3").x, >, WIDTH / 2.0);
  g_assert_cmpfloat (place_of (start, "3").y, <, HEIGHT / 2.0);
  g_assert_cmpstr (scene_description (end), ==, "Training rows: 4 of 4 right (100%)");
}

/* With all weights 0 a logistic output is ½, so E is ⅛ whether 0 or 1 is wanted. */
static void
test_row_errors_use_the_networks_targets (void)
{
  g_autoptr (Experiment) experiment = run_new ("xor", "backprop", "hidden", "1", NULL);
  g_autoptr (View) view = view_new ();
  g_autoptr (Scene) scene = NULL;
  const Edit edits[] = { { EDIT_WEIGHT, 1, 0, 0, 0 }, { EDIT_WEIGHT, 1, 0, EDIT_BIAS, 0 } };

  g_assert_true (experiment_edit (experiment, edits, 2, NULL));
  scene = scene_at (experiment, 0, PANEL_ERROR, view);
  g_assert_true (scene_has_text (scene, "mean 0.125"));
  g_assert_true (scene_has_text (scene, "1 0"));
}

static void
test_middling_network_has_every_error (void)
{
  g_autoptr (Experiment) experiment = run_new ("iris", "backprop", "hidden", "16", NULL);
  g_autoptr (View) view = view_new ();
  g_autoptr (Scene) scene = scene_at (experiment, 9002, PANEL_NETWORK, view);

  g_assert_cmpuint (count_labels (scene, "δ") + count_labels (scene, "◀ δ"), ==, 16 + 3);
  g_assert_cmpuint (count_labels (scene, "raw "), ==, 4);
  g_assert_false (scene_has_text (scene, "e−"));
}

static void
test_default_plots (void)
{
  static const char *const expected[][2] = { { "moons", "regions" },
                                             { "iris", "confusion" },
                                             { "curve", "curve" },
                                             { "concrete", "actual" },
                                             { "sunspots", "series" } };
  g_autoptr (View) view = view_new ();

  view->plots[PANEL_PLOT] = "no such plot";
  for (size_t i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      g_autoptr (Experiment) experiment = run_new (expected[i][0], "adaline", NULL);
      g_autoptr (Snapshot) snapshot = run_snapshot_at (experiment, 0);

      view->selection.kind = i % 2 ? SELECTED_NEURON : SELECTED_NOTHING;
      g_assert_cmpstr (plot_shown (PANEL_PLOT, snapshot, view)->name, ==, expected[i][1]);
      g_assert_cmpstr (plot_shown (PANEL_ERROR, snapshot, view)->name, ==, i % 2 ? "weights" : "row-errors");
      g_assert_cmpint ((scene_parts_needed (snapshot, view) & SNAPSHOT_HISTORY) != 0, ==, i % 2);
    }
}

static void
test_contour_of_a_cone_is_a_circle (void)
{
  double values[20][20];
  g_autoptr (GArray) points = NULL;

  for (int row = 0; row < 20; row++)
    for (int column = 0; column < 20; column++)
      values[row][column] = hypot (5 * column + 2.5 - 50, 5 * row + 2.5 - 50);
  points = field_contour (&(Field){ &values[0][0], 1, 20, 20, { 0, 0, 100, 100 } }, 30);
  g_assert_cmpuint (points->len, >, 30);
  for (guint i = 0; i + 1 < points->len; i++)
    g_assert_cmpfloat_with_epsilon (
        hypot (g_array_index (points, Point, i).x - 50, g_array_index (points, Point, i).y - 50), 30, 0.2);
  g_assert_cmpmem (points->data, sizeof (Point), &g_array_index (points, Point, points->len - 2), sizeof (Point));
}

static double
luminance (Colour colour)
{
  const double parts[] = { colour.red, colour.green, colour.blue }, shares[] = { 0.2126, 0.7152, 0.0722 };
  double sum = 0;

  for (int i = 0; i < 3; i++)
    sum += shares[i] * (parts[i] <= 0.04045 ? parts[i] / 12.92 : pow ((parts[i] + 0.055) / 1.055, 2.4));
  return sum;
}

static double
contrast (Colour a, Colour b)
{
  return (fmax (luminance (a), luminance (b)) + 0.05) / (fmin (luminance (a), luminance (b)) + 0.05);
}

/* WCAG's ratios: 4.5 for text, and 7 for its highest level. */
static void
test_text_stands_out (void)
{
  for (int i = 0; i < 4; i++)
    {
      const Theme *theme = theme_for (i % 2, i / 2);
      const Colour inks[] = { theme->ink,   theme->muted, theme->positive, theme->negative,
                              theme->delta, theme->good,  theme->bad };

      for (size_t j = 0; j < G_N_ELEMENTS (inks); j++)
        g_assert_cmpfloat (contrast (inks[j], theme->paper), >=, i / 2 ? 7 : 4.5);
      g_assert_cmpfloat (contrast (theme->ink, theme->highlight), >=, 7);
    }
  g_assert_cmpfloat (view_text_scale (1920, 1080, TRUE) * TEXT_SMALL, >=, 24);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/network/update-shows-changes", test_update_shows_changes);
  g_test_add_func ("/network/asking-hides-results", test_asking_hides_results);
  g_test_add_func ("/network/small-one-has-every-number", test_small_network_has_every_number);
  g_test_add_func ("/network/negative-wires-are-dashed", test_negative_wires_are_dashed);
  g_test_add_func ("/network/keyboard-visits-everything", test_keyboard_visits_everything);
  g_test_add_func ("/network/zoom-keeps-the-pointed-place", test_zoom_keeps_the_pointed_place);
  g_test_add_func ("/plot/gives-inputs-in-user-units", test_plot_gives_inputs_in_user_units);
  g_test_add_func ("/plot/click-on-error-seeks", test_click_on_error_seeks);
  g_test_add_func ("/plot/pinned-runs-are-named", test_pinned_runs_are_named);
  g_test_add_func ("/plot/confusion-counts", test_confusion_counts);
  g_test_add_func ("/plot/row-errors-use-the-networks-targets", test_row_errors_use_the_networks_targets);
  g_test_add_func ("/network/middling-one-has-every-error", test_middling_network_has_every_error);
  g_test_add_func ("/plot/defaults", test_default_plots);
  g_test_add_func ("/plot/contour-of-a-cone-is-a-circle", test_contour_of_a_cone_is_a_circle);
  g_test_add_func ("/theme/text-stands-out", test_text_stands_out);
  return g_test_run ();
}
