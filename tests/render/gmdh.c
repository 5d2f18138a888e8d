#include "algorithms/gmdh/show/gmdh-layout.h"
#include "core/random.h"
#include "experiment/experiment.h"
#include "render/scene/scene-content.h"
#include "scene-checks.h"

static Table *
random_table (size_t n_inputs, guint n_classes)
{
  Random random = random_new (n_inputs, RANDOM_GENERATED_DATA, n_classes);
  GString *csv = g_string_new (NULL);

  for (size_t input = 0; input < n_inputs; input++)
    g_string_append_printf (csv, input % 3 == 0 ? "<b>&a rather long name %zu," : "v%zu,", input);
  g_string_append (csv, "what is to be predicted\n");
  for (size_t row = 0; row < 60; row++)
    {
      double sum = 0;

      for (size_t input = 0; input < n_inputs; input++)
        {
          guint value = random_below (&random, 500);

          sum += sin (value / 100.0);
          g_string_append_printf (csv, "%u,", value);
        }
      if (n_classes > 0)
        g_string_append_printf (csv, "kind %u\n", (guint) fabs (sum * 3) % n_classes);
      else
        g_string_append_printf (csv, "%s\n", number_exact (sum * pow (10, (double) (n_inputs % 9) - 3)).text);
    }

  g_autoptr (GBytes) bytes = g_string_free_to_bytes (csv);
  return table_read_bytes (bytes, "random", NULL, NULL, NULL);
}

static Experiment *
open_table (size_t n_inputs, guint n_classes, Settings *settings)
{
  g_autoptr (Table) table = random_table (n_inputs, n_classes);
  g_autoptr (GError) error = NULL;

  settings_set (settings, "algorithm", "gmdh");
  g_autoptr (Setup) setup = setup_new (table, NULL, settings, NULL, NULL, &error);
  g_assert_no_error (error);
  return experiment_new (setup, HISTORY_KEPT);
}

static void
assert_tidy_in_some_view (const Snapshot *snapshot, Random *random, const char *what)
{
  static const Point shares[] = { { 0.69, 0.55 }, { 0.28, 0.47 }, { 0.28, 0.32 } };
  static const char *const plots[] = { "contest", "contest", "candidate", "ranking", "pairs", "actual" };
  g_autoptr (View) view = view_new ();
  double width = random_below (random, 2) ? 1280 : 1920, height = width * 9 / 16;

  view->text_scale = view_text_scale (width, height, random_below (random, 3) == 0);
  view->asks = random_below (random, 5) == 0;
  view->hides_ghosts = random_below (random, 4) == 0;
  view->log_error = random_below (random, 4) == 0;
  view->zoom = random_below (random, 8) == 0 ? 1.5 : 1;
  view->plots[PANEL_PLOT] = plots[random_below (random, G_N_ELEMENTS (plots))];
  view->selection = (Selection){ random_below (random, 2), (int) random_below (random, 4),
                                 (int) random_below (random, 30), .output = (int) random_below (random, 3) };
  for (Panel panel = PANEL_NETWORK; panel <= PANEL_ERROR; panel++)
    if (panel == PANEL_NETWORK || !(snapshot->is_probe || snapshot->setup->only_shows))
      {
        Point share = panel == PANEL_PLOT && random_below (random, 2) ? (Point){ 0.98, 0.68 } : shares[panel];
        g_autoptr (Scene) scene = scene_build (panel, snapshot, view, width * share.x, height * share.y, NULL);

        assert_scene_is_tidy (scene, what);
      }
}

static void
assert_model_is_tidy (const Snapshot *end, Random *random, const char *what)
{
  g_autoptr (Snapshot) shown = saved_model_snapshot (end);
  g_autofree double *raw = g_new0 (double, shown->setup->dataset->pipeline->n_columns);
  g_autoptr (Snapshot) probe = snapshot_probe (shown, raw);

  assert_tidy_in_some_view (shown, random, what);
  assert_tidy_in_some_view (probe, random, what);
}

static void
test_scenes_are_tidy (void)
{
  static const size_t input_counts[] = { 1, 2, 3, 5, 8, 13, 20, 60, 150 }, survivor_counts[] = { 1, 3, 8, 8, 14, 40 };
  size_t n_shapes = g_test_thorough () ? 400 : 18;

  for (size_t shape = 0; shape < n_shapes; shape++)
    {
      Random random = random_new (shape, RANDOM_EXERCISE, 0);
      g_autoptr (Settings) settings =
          settings_new_with ("stop", shape % 2 ? "never" : "auto", "reuse-inputs", shape % 5 ? "auto" : "on", NULL);

      settings_set_number (settings, "survivors", (double) survivor_counts[random_below (&random, 6)]);
      settings_set_number (settings, "layers", shape % 7 == 3 ? 25 : 10);
      g_autoptr (Experiment) experiment = open_table (input_counts[shape % 9], shape % 4 == 3 ? 3 : 0, settings);
      for (gboolean finished = FALSE; !finished;)
        {
          g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, SNAPSHOT_BEFORE, NULL);
          const Cursor *cursor = snapshot_cursor (snapshot);
          g_autofree char *what = g_strdup_printf ("shape %zu at %" G_GUINT64_FORMAT, shape, cursor->position);

          if (cursor->stop != STOP_NONE || random_below (&random, 2 + cursor->epochs) == 0)
            assert_tidy_in_some_view (snapshot, &random, what);
          finished = cursor->finished;
          if (finished)
            assert_model_is_tidy (snapshot, &random, what);
          experiment_step (experiment, random_below (&random, 4) == 0 ? GRAIN_SAMPLE : GRAIN_PHASE, NULL);
        }
    }
}

static Scene *
network_scene (Experiment *experiment, const View *view)
{
  g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, SNAPSHOT_BEFORE, NULL);

  return scene_build (PANEL_NETWORK, snapshot, view, 940, 440, NULL);
}

/* With @twins, only those that are in that scene too. */
static size_t
count_items (const Scene *scene, guint group, int layer, const Scene *twins)
{
  size_t count = 0;

  for (guint i = 0; i < scene->items->len; i++)
    {
      ItemId id = g_array_index (scene->items, Item, i).id;

      count += id >> 48 == item_id (group, layer, 0, 0) >> 48
               && (twins == NULL || g_hash_table_contains (twins->by_id, &id));
    }
  return count;
}

static void
test_the_dead_are_marked (void)
{
  g_autoptr (Settings) settings = settings_new_with ("survivors", "4", NULL);
  g_autoptr (Experiment) experiment = open_table (5, 0, settings);
  g_autoptr (View) view = view_new ();
  Scene *scenes[GMDH_DECIDE];

  for (GmdhPhase phase = 0; phase < GMDH_DECIDE; phase++)
    {
      experiment_step (experiment, GRAIN_PHASE, NULL);
      scenes[phase] = network_scene (experiment, view);
      /* All ten candidates keep their ids, so they glide from step to step. */
      g_assert_cmpuint (count_items (scenes[phase], GMDH_BODY, 0, scenes[0]), ==, 10);
      g_assert_cmpuint (count_items (scenes[phase], GMDH_CROSS, 0, NULL), ==, phase >= GMDH_SELECT ? 6 : 0);
      g_assert_cmpint (scene_has_text (scenes[phase], "dies"), ==, phase == GMDH_SELECT);
      g_assert_cmpint (scene_has_text (scenes[phase], "the best 4 survive"), ==,
                       phase == GMDH_SCORE || phase == GMDH_SELECT);
    }
  for (GmdhPhase phase = 0; phase < GMDH_DECIDE; phase++)
    shared_unref (scenes[phase]);

  view->hides_ghosts = TRUE;
  g_autoptr (Scene) without_ghosts = network_scene (experiment, view);
  g_assert_cmpuint (count_items (without_ghosts, GMDH_BODY, 0, NULL), ==, 4);

  experiment_step_back (experiment, GRAIN_PHASE, NULL);
  view->asks = TRUE;
  g_autoptr (Scene) asked = network_scene (experiment, view);
  g_assert_cmpuint (count_items (asked, GMDH_CROSS, 0, NULL), ==, 0);
}

static void
test_the_crowd_is_counted (void)
{
  g_autoptr (Settings) settings = settings_new ();
  g_autoptr (Experiment) experiment = open_table (60, 0, settings);
  g_autoptr (View) view = view_new ();

  experiment_step (experiment, GRAIN_EPOCH, NULL);
  g_autoptr (Scene) scene = network_scene (experiment, view);
  g_autofree char *count = g_strdup_printf ("%zu more", 60 * 59 / 2 - count_items (scene, GMDH_FIGURE, 0, NULL));
  g_assert_true (scene_has_text (scene, count));
}

static void
test_two_inputs_have_maps (void)
{
  g_autoptr (Settings) settings = settings_new_with ("stop", "never", NULL);
  g_autoptr (Experiment) experiment = open_table (2, 2, settings);
  g_autoptr (View) view = view_new ();

  experiment_run (experiment, (Until){ UNTIL_EPOCH, 2 }, NULL);
  g_autoptr (Scene) scene = network_scene (experiment, view);
  g_assert_cmpuint (count_items (scene, GMDH_MAP, 0, NULL), ==, 1);
  g_assert_cmpuint (count_items (scene, GMDH_MAP, 1, NULL), ==, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gmdh/scenes-are-tidy", test_scenes_are_tidy);
  g_test_add_func ("/gmdh/the-dead-are-marked", test_the_dead_are_marked);
  g_test_add_func ("/gmdh/the-crowd-is-counted", test_the_crowd_is_counted);
  g_test_add_func ("/gmdh/two-inputs-have-maps", test_two_inputs_have_maps);
  return g_test_run ();
}
