/* The arrangement of the panels, handles with their previews, and numbers that must not round away. */
#include "render/panels/arrangement.h"
#include "render/scene/handle.h"
#include "runs.h"
#include "scene-checks.h"

#include <math.h>

static const Box stage = { 0, 0, 1350, 640 };

static void
assert_fills_stage (const Arrangement *arrangement)
{
  Box boxes[N_PANELS + 1 + N_DIVIDERS] = { arrangement->table };
  double covered = 0;

  for (Panel panel = 0; panel < N_PANELS; panel++)
    boxes[1 + panel] = arrangement->panels[panel];
  for (Divider divider = 0; divider < N_DIVIDERS; divider++)
    boxes[1 + N_PANELS + divider] = arrangement->seams[divider].gap;
  for (size_t i = 0; i < G_N_ELEMENTS (boxes); i++)
    {
      g_assert_true (box_contains (stage, boxes[i]));
      for (size_t j = 0; j < i; j++)
        g_assert_false (box_overlaps (boxes[i], boxes[j]));
      covered += boxes[i].width * boxes[i].height;
    }
  g_assert_cmpfloat (covered, ==, stage.width * stage.height);
}

static void
test_every_arrangement_fills_the_stage (void)
{
  g_autoptr (View) view = view_new ();

  for (OpenTable table = OPEN_TABLE_NONE; table <= OPEN_TABLE_COMPARE; table++)
    for (view->large = 0; view->large <= NO_PANEL; view->large++)
      for (view->hidden_panels = 0; view->hidden_panels < 1U << N_PANELS; view->hidden_panels++)
        {
          Arrangement arrangement;

          view->shares[g_test_rand_int_range (0, N_DIVIDERS)] = g_test_rand_double_range (-1, 2);
          arrangement = arrange_panels (view, table, stage, 8);
          assert_fills_stage (&arrangement);
          if (view->large != NO_PANEL)
            g_assert_cmpfloat (arrangement.panels[view->large].width, ==, stage.width);
        }
}

static void
test_framed_panel_is_large (void)
{
  static const struct
  {
    const char *part, *large;
    Panel expected;
  } cases[] = { { "plot", NULL, PANEL_PLOT },
                { "plot", "none", NO_PANEL },
                { "plot", "error", PANEL_ERROR },
                { "timeline", NULL, NO_PANEL },
                { NULL, NULL, NO_PANEL } };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (View) view = view_new ();
      g_autoptr (Settings) saved = settings_new ();
      Focus focus = { .part = cases[i].part, .large = cases[i].large };

      view_set_focus (view, &focus);
      g_assert_cmpint (view->large, ==, cases[i].expected);
      view_get_focus (view, &focus);
      focus_print (&focus, saved);
      g_assert_true (focus_parse (&focus, saved, NULL));
      view_set_focus (view, &focus);
      g_assert_cmpint (view->large, ==, cases[i].expected);
    }
}

static void
test_preview_is_the_edit_unmade (void)
{
  /* x₁ + x₂ − 0.5 is OR, which differs from AND in two of four rows. */
  const Edit edits[] = { { EDIT_WEIGHT, 0, 0, 0, 1 },
                         { EDIT_WEIGHT, 0, 0, 1, 1 },
                         { EDIT_WEIGHT, 0, 0, EDIT_BIAS, -0.5 } };
  g_autoptr (Experiment) experiment = run_new ("and", "perceptron", NULL);
  g_autoptr (Snapshot) end = run_snapshot_at (experiment, POSITION_END);
  g_autoptr (Snapshot) step = run_snapshot_at (experiment, 3);
  g_autoptr (Snapshot) preview = experiment_preview (experiment, step, edits, G_N_ELEMENTS (edits), NULL);
  g_autoptr (Snapshot) after = experiment_snapshot (experiment, 0, NULL);

  g_assert_cmpfloat (preview->train.accuracy, ==, 0.5);
  g_assert_true (network_equal (after->result, step->result));
  g_assert_cmpuint (preview->edits->len, ==, G_N_ELEMENTS (edits));
  g_assert_cmpuint (step->edits->len + after->edits->len, ==, 0);
  g_assert_cmpuint (after->reached, ==, end->reached);
  g_assert_null (experiment_preview (experiment, step, &(Edit){ EDIT_WEIGHT, .value = NAN }, 1, NULL));

  g_assert_true (experiment_edit (experiment, edits, G_N_ELEMENTS (edits), NULL));
  g_autoptr (Snapshot) edited = experiment_snapshot (experiment, SNAPSHOT_BEFORE, NULL);
  g_assert_true (network_equal (edited->result, preview->result));
  g_assert_cmpfloat (edited->train.accuracy, ==, 0.5);
}

static void
slide (const void *data, Point from, Point to, GArray *edits)
{
  g_array_append_vals (edits, &(Edit){ EDIT_WEIGHT, .value = *(const double *) data + to.x - from.x }, 1);
}

static void
test_handles_are_found_and_dragged (void)
{
  g_autoptr (Experiment) experiment = run_new ("and", "perceptron", NULL);
  g_autoptr (Snapshot) step = run_snapshot_at (experiment, 0);
  g_autoptr (View) view = view_new ();
  double weight = 7;

  view->text_scale = 2;
  SceneBuilder *builder = scene_builder_new (step, view, 800, 600, NULL);
  scene_add_handle (builder, &(Handle){ 1, "line", { 100, 100 }, .ends = { { 0, 100 }, { 200, 100 } } });
  scene_add_handle (builder,
                    &(Handle){ 2, "knob", { 150, 100 }, 10, .key_step = { 5, 0 }, slide, &weight, sizeof weight });
  weight = 0;

  g_autoptr (Scene) scene = scene_builder_finish (builder);
  const Handle *knob = scene_handle_at (scene, 310, 200);
  g_assert_cmpstr (knob->name, ==, "knob");
  g_assert_cmpstr (scene_handle_at (scene, 50, 210)->name, ==, "line");
  g_assert_null (scene_handle_at (scene, 50, 240));
  g_assert_true (scene_next_handle (scene, 0, -1) == knob && scene_next_handle (scene, 1, 1) == knob);
  g_assert_null (scene_next_handle (scene, 2, 1));

  g_autoptr (GArray) edits =
      scene_drag_handle (scene, knob, scene_nudge_handle (scene, knob, 0, 0), scene_nudge_handle (scene, knob, 2, 1));
  g_assert_cmpfloat (g_array_index (edits, Edit, 0).value, ==, 7 + 3 * 5);
}

static void
assert_shows (Panel panel, const Snapshot *step, const View *view, Point size, const char *text)
{
  g_autoptr (Scene) scene = scene_build (panel, step, view, size.x, size.y, NULL);

  assert_scene_is_tidy (scene, text);
  if (!scene_has_text (scene, text))
    g_error ("“%s” is not shown", text);
}

static void
test_small_panels_keep_what_matters (void)
{
  g_autoptr (Experiment) madaline = run_new ("xor", "madaline", NULL);
  g_autoptr (Snapshot) update = run_snapshot_at (madaline, 4);
  g_autoptr (View) view = view_new ();

  for (int height = 130; height <= 190; height += 20)
    assert_shows (PANEL_FORMULA, update, view, (Point){ 380, height }, "new b₂");
  assert_shows (PANEL_FORMULA, update, view, (Point){ 940, 90 }, "new b₂");
  assert_shows (PANEL_NETWORK, update, view, (Point){ 470, 440 }, "h₃");
  assert_shows (PANEL_NETWORK, update, view, (Point){ 470, 440 }, "+0.478");
  assert_shows (PANEL_NETWORK, update, view, (Point){ 470, 440 }, "× 1");
}

/* Adaline's first row of AND is (1, 1) with target 1, so with w = (0.15, 0) each weight gains 0.00002 · 0.85. */
static void
test_small_change_shows (void)
{
  const Edit first[] = { { EDIT_WEIGHT, 0, 0, 0, 0.15 },
                         { EDIT_WEIGHT, 0, 0, 1, 0 },
                         { EDIT_WEIGHT, 0, 0, EDIT_BIAS, 0 } };
  g_autoptr (Experiment) experiment = run_new ("and", "adaline", "rate", "0.00002", NULL);
  g_autoptr (View) view = view_new ();
  const Point size = { 900, 400 };

  g_assert_true (experiment_edit (experiment, first, G_N_ELEMENTS (first), NULL));
  experiment_step (experiment, GRAIN_SAMPLE, NULL);

  g_autoptr (Snapshot) update = experiment_snapshot (experiment, SNAPSHOT_BEFORE, NULL);
  assert_shows (PANEL_NETWORK, update, view, size, "+0.15002");
  assert_shows (PANEL_FORMULA, update, view, size, "0.150017");
  view->decimals = 6;
  assert_shows (PANEL_NETWORK, update, view, size, "+0.150017");
  view->decimals = 2;

  g_autoptr (Scene) rounded = scene_build (PANEL_FORMULA, update, view, size.x, size.y, NULL);
  g_assert_false (scene_has_text (rounded, "0.1500"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/stage/every-arrangement-fills-it", test_every_arrangement_fills_the_stage);
  g_test_add_func ("/stage/framed-panel-is-large", test_framed_panel_is_large);
  g_test_add_func ("/stage/preview-is-the-edit-unmade", test_preview_is_the_edit_unmade);
  g_test_add_func ("/stage/handles-are-found-and-dragged", test_handles_are_found_and_dragged);
  g_test_add_func ("/stage/small-panels-keep-what-matters", test_small_panels_keep_what_matters);
  g_test_add_func ("/stage/small-change-shows", test_small_change_shows);
  return g_test_run ();
}
