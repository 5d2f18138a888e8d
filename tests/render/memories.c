#include "algorithms/memory/memory-network.h"
#include "core/random.h"
#include "experiment/experiment.h"
#include "explain/explanation.h"
#include "render/scene/scene-content.h"
#include "scene-checks.h"

static const char *const algorithms[] = { "hopfield", "hamming", "tracing" };

static Experiment *
open_builtin (const char *source, const char *algorithm, const char *cue)
{
  g_autoptr (Settings) settings = settings_new_with ("algorithm", algorithm, "cue", cue, NULL);
  g_autoptr (Setup) setup = setup_load (source, settings, NULL, NULL);

  return experiment_new (setup, HISTORY_KEPT);
}

static Experiment *
open_random (const char *algorithm, size_t n_rows, size_t n_cells)
{
  Random random = random_new (n_rows, RANDOM_GENERATED_DATA, n_cells);
  GString *csv = g_string_new (NULL);

  for (size_t cell = 0; cell < n_cells; cell++)
    g_string_append_printf (csv, "<b>&cell %zu,", cell);
  g_string_append (csv, "name\n");
  for (size_t row = 0; row < n_rows; row++)
    {
      for (size_t cell = 0; cell < n_cells; cell++)
        g_string_append_printf (csv, "%u,", random_below (&random, 2));
      g_string_append_printf (csv, "a rather long name %zu\n", row);
    }

  g_autoptr (GBytes) bytes = g_string_free_to_bytes (csv);
  g_autoptr (Table) table = table_read_bytes (bytes, "random", NULL, NULL, NULL);
  g_autoptr (Settings) settings = settings_new_with ("algorithm", algorithm, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (Setup) setup = setup_new (table, NULL, settings, NULL, NULL, &error);

  g_assert_no_error (error);
  return experiment_new (setup, HISTORY_KEPT);
}

/* The first step of each phase, in turn plain, asked and presented. */
static void
assert_run_is_tidy (Experiment *experiment, const char *name, guint turn)
{
  for (guint seen = 0;; experiment_step (experiment, GRAIN_PHASE, NULL))
    {
      const Cursor *cursor = experiment_cursor (experiment);

      if (seen & 1U << (cursor->phase + 1))
        continue;
      seen |= 1U << (cursor->phase + 1);

      g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, SNAPSHOT_BEFORE, NULL);
      g_autoptr (View) view = view_new ();
      g_autofree char *what = g_strdup_printf ("%s %s phase %d", snapshot->setup->type->name, name, cursor->phase);

      view->asks = ++turn % 3 == 1;
      view->text_scale = view_text_scale (1280, 720, turn % 3 == 2);
      view->selection = (Selection){ turn % 4 % 3, (int) turn % 2, (int) turn % 7, (int) turn % 5 - 1 };
      assert_panels_are_tidy (snapshot, view, 1280, 720, what);
      if (cursor->finished)
        return;
    }
}

static void
test_scenes_are_tidy (gconstpointer algorithm)
{
  static const char *const sources[] = { "builtin:letters", "builtin:alphabet", "builtin:references", "builtin:xor" };
  static const size_t shapes[][2] = { { 2, 1 }, { 3, 8 }, { 7, 13 }, { 90, 12 }, { 5, 300 } };

  for (guint i = 0; i < G_N_ELEMENTS (sources); i++)
    {
      g_autoptr (Experiment) experiment = open_builtin (sources[i], algorithm, NULL);

      assert_run_is_tidy (experiment, sources[i], i);
    }
  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      g_autoptr (Experiment) experiment = open_random (algorithm, shapes[i][0], shapes[i][1]);
      g_autofree char *name = g_strdup_printf ("%zux%zu", shapes[i][0], shapes[i][1]);

      assert_run_is_tidy (experiment, name, i);
    }
}

static void
test_saved_model_is_tidy (gconstpointer algorithm)
{
  static const char *const sources[] = { "builtin:letters", "builtin:references", "builtin:xor" };
  g_autoptr (View) view = view_new ();

  for (guint i = 0; i < G_N_ELEMENTS (sources); i++)
    {
      g_autoptr (Experiment) training = open_builtin (sources[i], algorithm, NULL);

      experiment_seek (training, POSITION_END, NULL);

      g_autoptr (Snapshot) trained = experiment_snapshot (training, 0, NULL);
      g_autoptr (Snapshot) shown = saved_model_snapshot (trained);
      g_autofree double *raw = g_new0 (double, shown->setup->dataset->pipeline->n_columns);
      g_autoptr (Snapshot) tried = snapshot_probe (shown, raw);

      assert_panels_are_tidy (shown, view, 1280, 720, "saved model");
      assert_panels_are_tidy (tried, view, 1280, 720, "tried input");
    }
}

static Scene *
build (Experiment *experiment, Panel panel, gboolean asks)
{
  g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, SNAPSHOT_BEFORE, NULL);
  g_autoptr (View) view = view_new ();

  view->asks = asks;
  return scene_build (panel, snapshot, view, 880, 420, NULL);
}

static void
test_clicks_flip_every_cell (gconstpointer algorithm)
{
  g_autoptr (Experiment) experiment = open_builtin ("builtin:references", algorithm, "1111100000");
  g_autoptr (Scene) scene = build (experiment, g_str_equal (algorithm, "tracing") ? PANEL_PLOT : PANEL_NETWORK, FALSE);
  guint found = 0;

  for (int x = 0; x < 880; x += 6)
    for (int y = 0; y < 420; y += 6)
      {
        Hit hit = scene_hit (scene, x, y);

        if (hit.kind != HIT_EDIT)
          continue;
        g_assert_cmpint (hit.edit.kind, ==, EDIT_CUE);
        g_assert_cmpfloat (hit.edit.value, ==, hit.edit.input < 5 ? -1 : 1);
        found |= 1U << hit.edit.input;
      }
  g_assert_cmphex (found, ==, 0x3ff);
}

static void
test_spurious_state_is_named (void)
{
  g_autoptr (Experiment) experiment = open_builtin ("builtin:alphabet", "hopfield", NULL);

  experiment_seek (experiment, POSITION_END, NULL);

  g_autoptr (Scene) shown = build (experiment, PANEL_NETWORK, FALSE);
  g_autoptr (Scene) asked = build (experiment, PANEL_NETWORK, TRUE);
  g_autoptr (Scene) patterns = build (experiment, PANEL_PLOT, FALSE);
  g_assert_true (scene_has_text (shown, "Answer: spurious"));
  g_assert_false (scene_has_text (asked, "spurious"));
  g_assert_true (scene_has_text (patterns, "✗ E"));
}

static size_t
count_crosses (const Scene *scene)
{
  size_t count = 0;

  for (guint i = 0; i < scene->items->len; i++)
    {
      const Item *item = &g_array_index (scene->items, Item, i);

      count += item->kind == ITEM_NODE && item->node.shape == SHAPE_CROSS;
    }
  return count;
}

static void
test_differences_are_crossed (void)
{
  static const size_t matches[] = { 4, 5, 10, 4, 3 };
  g_autoptr (Experiment) experiment = open_builtin ("builtin:references", "hamming", "1001100011");

  for (size_t i = 0; i < G_N_ELEMENTS (matches); i++)
    {
      experiment_seek (experiment, 7 + i, NULL);

      g_autoptr (Scene) shown = build (experiment, PANEL_ERROR, FALSE);
      g_autoptr (Scene) asked = build (experiment, PANEL_ERROR, TRUE);
      /* One more is in the legend. */
      g_assert_cmpuint (count_crosses (shown), ==, 10 - matches[i] + 1);
      g_assert_cmpuint (count_crosses (asked), ==, 0);
    }
}

static void
assert_formula_has (Experiment *experiment, Position position, const char *text)
{
  experiment_seek (experiment, position, NULL);

  g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, SNAPSHOT_BEFORE, NULL);
  g_autoptr (Explanation) explanation = explanation_new (snapshot, (Selection){ SELECTED_NOTHING });
  g_autofree char *formula = formula_to_text (explanation->formula);

  if (strstr (formula, text) == NULL)
    g_error ("No “%s” in:\n%s", text, formula);
}

static void
test_formulas_have_the_numbers (void)
{
  g_autoptr (Experiment) hamming = open_builtin ("builtin:references", "hamming", "1001100011");
  g_autoptr (Experiment) tracing = open_builtin ("builtin:references", "tracing", "1001000010");
  g_autoptr (Experiment) hopfield = open_builtin ("builtin:references", "hopfield", NULL);
  g_autoptr (Experiment) gate = open_builtin ("builtin:xor", "tracing", NULL);

  /* The cue matches the references in 4, 5, 10, 4 and 3 cells. */
  assert_formula_has (hamming, 7, "5 + 4 · 0.5 − 6 · 0.5 = 4");
  assert_formula_has (hamming, 12, "10 − 0.1 · 16) = 8.4");
  assert_formula_has (tracing, 3, "h₁ = A1 + B1 + C1");
  assert_formula_has (tracing, POSITION_END, "answer = R3");
  assert_formula_has (gate, 4, "y(0) = h₁");
  assert_formula_has (hopfield, 2, "= −2");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (algorithms); i++)
    {
      g_autofree char *tidy = g_strdup_printf ("/%s/scenes-are-tidy", algorithms[i]);
      g_autofree char *clicks = g_strdup_printf ("/%s/clicks-flip-every-cell", algorithms[i]);
      g_autofree char *saved = g_strdup_printf ("/%s/saved-model-is-tidy", algorithms[i]);

      g_test_add_data_func (saved, algorithms[i], test_saved_model_is_tidy);
      g_test_add_data_func (tidy, algorithms[i], test_scenes_are_tidy);
      g_test_add_data_func (clicks, algorithms[i], test_clicks_flip_every_cell);
    }
  g_test_add_func ("/hopfield/spurious-state-is-named", test_spurious_state_is_named);
  g_test_add_func ("/memories/formulas-have-the-numbers", test_formulas_have_the_numbers);
  g_test_add_func ("/hamming/differences-are-crossed", test_differences_are_crossed);
  return g_test_run ();
}
