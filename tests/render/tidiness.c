/* Labels stay in bounds and apart, whatever the network, the step and the window. */
#include "runs.h"
#include "scene-checks.h"

#include <math.h>

static const struct
{
  double width, height;
  gboolean presenting;
} windows[] = { { 1280, 720 }, { 1920, 1080 }, { 1920, 1080, TRUE }, { 1000, 720 }, { 1024, 768, TRUE } };

#define PICK(random, array) ((array)[g_rand_int_range (random, 0, G_N_ELEMENTS (array))])

static void
check_in_random_view (const Snapshot *snapshot, GRand *random, const char *what)
{
  int window = g_rand_int_range (random, 0, G_N_ELEMENTS (windows));
  g_autoptr (View) view = view_new ();

  view->text_scale = view_text_scale (windows[window].width, windows[window].height, windows[window].presenting);
  view->corner_width = 110;
  view->asks = g_rand_int_range (random, 0, 4) == 0;
  view->log_error = g_rand_boolean (random);
  view->selection = (Selection){ g_rand_int_range (random, 0, 3), g_rand_int_range (random, 0, 2),
                                 g_rand_int_range (random, 0, 3), g_rand_int_range (random, -1, 3) };
  if (g_rand_int_range (random, 0, 4) == 0)
    view_zoom_at (view, g_rand_double_range (random, 1, 6), g_rand_double (random) * 800, 200, 880, 400);
  assert_panels_are_tidy (snapshot, view, windows[window].width, windows[window].height, what);
}

static void
check_random_run (guint32 seed)
{
  static const char *const algorithms[] = { "backprop", "backprop", "backprop", "madaline", "adaline", "perceptron" };
  static const char *const shapes[] = {
    "1", "2", "3", "5", "8", "17", "40", "4,3", "12,30", "3,2,5,2", "2,2,2,2,2,2,2,2,2"
  };
  static const size_t inputs[] = { 1, 2, 2, 3, 5, 9, 20, 36, 70 }, classes[] = { 0, 2, 2, 3, 5, 12 };
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  const char *algorithm = PICK (random, algorithms);
  g_autoptr (Settings) settings = settings_new_with ("algorithm", algorithm, NULL);
  size_t n_inputs = PICK (random, inputs), n_classes = PICK (random, classes);
  g_autoptr (Table) table = NULL;
  g_autoptr (Experiment) experiment = NULL;
  g_autoptr (Snapshot) snapshot = NULL;
  g_autofree char *what = g_strdup_printf ("seed %u, %s", seed, algorithm);

  if (g_str_equal (algorithm, "backprop"))
    settings_set (settings, "hidden", PICK (random, shapes));
  else if (n_classes == 0 && !g_str_equal (algorithm, "adaline"))
    n_classes = 2;
  table = random_table (g_rand_boolean (random) ? 24 : 60, n_inputs, n_classes, n_inputs == 36 ? 6 : 0);
  experiment = run_new_for_table (table, settings);
  snapshot = run_snapshot_at (experiment, g_rand_int_range (random, 0, g_rand_boolean (random) ? 5 : 900));
  check_in_random_view (snapshot, random, what);
}

static void
test_seeded_shapes (void)
{
  for (guint32 seed = 1; seed <= (g_test_thorough () ? 2000 : 60); seed++)
    check_random_run (seed);
}

static void
check_positions (Experiment *experiment, Position first, Position last, const char *what)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (Position position = first;; position++)
    {
      g_autoptr (Snapshot) snapshot = run_snapshot_at (experiment, position);

      check_in_random_view (snapshot, random, what);
      if (position == last)
        break;
    }
  experiment_free (experiment);
}

static void
test_every_phase (void)
{
  check_positions (run_new ("and", "perceptron", NULL), 0, 2, "perceptron");
  check_positions (run_new ("or", "adaline", NULL), 0, 2, "adaline");
  check_positions (run_new ("xor", "madaline", NULL), 0, 4, "MRI");
  check_positions (run_new ("xor", "madaline", "rule", "mrii", NULL), 1, 10, "MRII");
  check_positions (run_new ("xor", "madaline", "rule", "mriii", NULL), 1, 4, "MRIII");
  check_positions (run_new ("xor", "backprop", "batch", "4", "momentum", "0.5", NULL), 0, 3, "batches");
}

static void
test_ends_of_runs (void)
{
  check_positions (run_new ("xor", "perceptron", NULL), POSITION_END, POSITION_END, "cycle");
  check_positions (run_new ("sunspots", "adaline", "epochs", "3", NULL), POSITION_END, POSITION_END, "series");
  check_positions (run_new ("sunspots", "adaline", "epochs", "3", "level", "remove", NULL), POSITION_END, POSITION_END,
                   "series");
  check_positions (run_new ("penguins", "adaline", "epochs", "3", NULL), POSITION_END, POSITION_END, "categories");
}

static void
test_divergence (void)
{
  g_autoptr (Experiment) experiment = run_new ("curve", "backprop", "rate", "10", "activation", "linear", NULL);
  g_autoptr (Snapshot) snapshot = run_snapshot_at (experiment, POSITION_END);

  g_assert_cmpint (snapshot_cursor (snapshot)->stop, ==, STOP_DIVERGED);
  g_assert_false (network_is_finite (snapshot->now->network));
  check_positions (g_steal_pointer (&experiment), POSITION_END, POSITION_END, "not finite");
  check_positions (run_new ("curve", "backprop", "rate", "10", "activation", "linear", NULL), 9, 24, "overflowing");
  check_positions (run_new ("moons", "adaline", "rate", "10", NULL), POSITION_END, POSITION_END, "adaline");
}

static void
test_saved_model_and_tried_input (void)
{
  static const char *const sets[] = { "moons", "iris", "curve" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (size_t i = 0; i < G_N_ELEMENTS (sets); i++)
    {
      g_autoptr (Experiment) training = run_new (sets[i], "backprop", "hidden", "3", NULL);
      g_autoptr (Snapshot) trained = run_snapshot_at (training, 900);
      g_autoptr (Snapshot) shown = saved_model_snapshot (trained);
      g_autoptr (Snapshot) tried = snapshot_probe (shown, (double[]){ 0.5, NAN, 1e6, 2 });

      check_in_random_view (shown, random, "saved model");
      check_in_random_view (tried, random, "tried input");
    }
}

static Scene *
build_panel (Panel panel, const Snapshot *snapshot, double width, double height)
{
  g_autoptr (View) view = view_new ();

  return scene_build (panel, snapshot, view, width, height, NULL);
}

static void
test_narrow_network_cuts_no_word (void)
{
  g_autoptr (Experiment) experiment = run_new ("penguins", "perceptron", NULL);
  g_autoptr (Snapshot) snapshot = run_snapshot_at (experiment, 2);
  g_autoptr (Scene) scene = build_panel (PANEL_NETWORK, snapshot, 350, 350);

  g_assert_true (scene_has_text (scene, "x₉"));
  g_assert_true (scene_has_text (scene, "negative weight"));
  g_assert_false (scene_has_text (scene, "change"));
}

/* The target is 3c − b, and a plays no part. */
static void
test_saved_model_plots_what_matters (void)
{
  g_autoptr (Experiment) training = run_new ("aa,bb,cc,t\n0,0,0,0\n0,0,4,12\n0,2,0,-2\n0,2,4,10\n"
                                             "5,0,0,0\n5,0,4,12\n5,2,0,-2\n5,2,4,10\n",
                                             "adaline", "task", "regression", "stop", "never", "epochs", "500", NULL);
  g_autoptr (Snapshot) trained = run_snapshot_at (training, POSITION_END);
  g_autoptr (Snapshot) shown = saved_model_snapshot (trained);
  g_autoptr (Scene) effects = build_panel (PANEL_ERROR, shown, 350, 230);
  g_autoptr (View) view = view_new ();
  g_autoptr (Scene) surface = NULL;

  view->plots[PANEL_PLOT] = "surface";
  surface = scene_build (PANEL_PLOT, shown, view, 350, 330, NULL);
  g_assert_true (scene_has_text (effects, "12"));
  g_assert_true (scene_has_text (surface, "bb") && scene_has_text (surface, "cc"));
  g_assert_false (scene_has_text (surface, "aa"));
}

static void
test_converged_run_has_no_best_epoch (void)
{
  g_autoptr (Experiment) experiment = run_new ("xor", "madaline", NULL);
  g_autoptr (Snapshot) snapshot = run_snapshot_at (experiment, POSITION_END);
  g_autoptr (Scene) scene = build_panel (PANEL_ERROR, snapshot, 350, 230);

  g_assert_cmpint (snapshot_cursor (snapshot)->stop, ==, STOP_CONVERGED);
  g_assert_false (scene_has_text (scene, "best epoch"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tidiness/seeded-shapes", test_seeded_shapes);
  g_test_add_func ("/tidiness/every-phase", test_every_phase);
  g_test_add_func ("/tidiness/ends-of-runs", test_ends_of_runs);
  g_test_add_func ("/tidiness/divergence-shows-no-nan", test_divergence);
  g_test_add_func ("/tidiness/saved-model-and-tried-input", test_saved_model_and_tried_input);
  g_test_add_func ("/tidiness/narrow-network-cuts-no-word", test_narrow_network_cuts_no_word);
  g_test_add_func ("/tidiness/saved-model-plots-what-matters", test_saved_model_plots_what_matters);
  g_test_add_func ("/tidiness/converged-run-has-no-best-epoch", test_converged_run_has_no_best_epoch);
  return g_test_run ();
}
