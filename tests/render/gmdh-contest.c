/* GMDH's lecture: the hidden law, the textbook's rules, and the pictures in which candidates are models. */
#include "algorithms/gmdh/show/gmdh-layout.h"
#include "experiment/experiment.h"
#include "experiment/former-defaults.h"
#include "render/scene/scene-content.h"

#define N_SEEDS 100

/* Takes @settings. */
static Experiment *
open_builtin (const char *source, Settings *settings)
{
  g_autoptr (Settings) given = settings;
  g_autoptr (GError) error = NULL;

  settings_set (given, "algorithm", "gmdh");
  g_autoptr (Table) table = table_read_source (source, given, NULL, &error);
  g_autoptr (Setup) setup = setup_new (table, source, given, NULL, NULL, &error);
  g_assert_no_error (error);
  return experiment_new (setup, HISTORY_KEPT);
}

static Snapshot *
after_phases (const char *source, Settings *settings, size_t count)
{
  g_autoptr (Experiment) experiment = open_builtin (source, settings);

  for (size_t i = 0; i < count; i++)
    experiment_step (experiment, GRAIN_PHASE, NULL);
  return experiment_snapshot (experiment, SNAPSHOT_BEFORE, NULL);
}

static const PolynomialStack *
stack_of (const Snapshot *snapshot)
{
  return &network_as_polynomial (snapshot->now->network)->stacks[0];
}

/* A bit for each input that the result reads. */
static guint
inputs_read (const Snapshot *end)
{
  const PolynomialStack *stack = &network_as_polynomial (end->result)->stacks[0];
  guint bits = 0;

  for (size_t unit = 0; unit < stack->layers[0]->n_neurons; unit++)
    for (size_t i = 0; i < 2; i++)
      bits |= 1U << stack->layers[0]->neurons[unit].inputs[i].signal.unit;
  return bits;
}

static void
test_hidden_law_is_found (void)
{
  size_t n_found = 0, n_turned = 0, n_both = 0;

  for (size_t seed = 1; seed <= N_SEEDS; seed++)
    {
      Settings *settings = settings_new ();

      settings_set_number (settings, "seed", (double) seed);
      g_autoptr (Snapshot) end = after_phases ("builtin:hidden-law", settings, 100);
      const PolynomialStack *stack = stack_of (end);
      const PolynomialNeuron *winner = stack->layers[stack->n_kept - 1]->neurons;
      const PolynomialNeuron *last = stack->layers[stack->n_layers - 1]->neurons;
      gboolean is_found = inputs_read (end) == 7;
      gboolean turns = last->score > winner->score && last->fit_error < winner->fit_error;

      n_found += is_found;
      n_turned += turns;
      n_both += is_found && turns;
    }
  g_test_message ("x1 to x3 alone: %zu; the error turns upward: %zu; both: %zu", n_found, n_turned, n_both);
  g_assert_cmpuint (n_found, >=, 70);
  g_assert_cmpuint (n_turned, >=, 70);
  g_assert_cmpuint (n_both, >, N_SEEDS / 2);
}

/* Takes @settings. */
static PolynomialLayer *
second_layer (const char *source, Settings *settings)
{
  g_autoptr (Snapshot) snapshot = after_phases (source, settings, GMDH_DECIDE + 2);

  return shared_ref (stack_of (snapshot)->layers[1]);
}

static void
test_layers_read_the_layer_before (void)
{
  Settings *released = settings_new ();

  former_defaults_choose (released, 1);
  g_autoptr (PolynomialLayer) usual = second_layer ("builtin:concrete", settings_new ());
  g_autoptr (PolynomialLayer) former = second_layer ("builtin:concrete", released);
  g_autoptr (PolynomialLayer) narrow = second_layer ("builtin:concrete", settings_new_with ("survivors", "2", NULL));
  g_autoptr (PolynomialLayer) textbook =
      second_layer ("builtin:concrete", settings_new_with ("textbook", "on", "reuse-inputs", "on", NULL));

  g_assert_cmpuint (usual->n_candidates, ==, 8 * 7 / 2);
  g_assert_cmpuint (former->n_candidates, ==, 16 * 15 / 2);
  g_assert_cmpuint (narrow->n_candidates, ==, 10 * 9 / 2);
  g_assert_cmpuint (textbook->n_candidates, ==, 8 * 7 / 2);
  g_assert_true (usual->neurons->ridge > 0 && polynomial_neuron_is_held (usual->neurons));
  g_assert_true (textbook->neurons->ridge == 0 && !polynomial_neuron_is_held (textbook->neurons));
}

static size_t
count_group (const Scene *scene, guint group)
{
  size_t count = 0;

  for (guint i = 0; i < scene->items->len; i++)
    count += g_array_index (scene->items, Item, i).id >> 56 == group;
  return count;
}

static void
test_every_death_is_seen (void)
{
  g_autoptr (Snapshot) selection = after_phases ("builtin:concrete", settings_new (), GMDH_SELECT + 1);
  g_autoptr (View) view = view_new ();

  for (int asks = FALSE; asks <= TRUE; asks++)
    for (Panel panel = PANEL_NETWORK; panel <= PANEL_PLOT; panel++)
      {
        view->asks = asks;
        g_autoptr (Scene) scene = scene_build (panel, selection, view, 940, 440, NULL);

        g_assert_cmpuint (count_group (scene, GMDH_CROSS), ==, asks ? 0 : 20);
        g_assert_cmpuint (count_group (scene, GMDH_BODY), ==, panel == PANEL_PLOT ? 28 : 28 + 8);
      }
}

static void
test_an_asked_fit_is_hidden (void)
{
  g_autoptr (Snapshot) fit = after_phases ("builtin:hidden-law", settings_new (), GMDH_FIT + 1);
  g_autoptr (View) view = view_new ();

  for (int asks = FALSE; asks <= TRUE; asks++)
    {
      view->asks = asks;
      g_autoptr (Scene) scene = scene_build (PANEL_PLOT, fit, view, 940, 440, NULL);

      g_assert_cmpuint (count_group (scene, GMDH_DOTS), ==, asks ? 0 : 10);
      g_assert_cmpint (count_group (scene, GMDH_SURFACE) == 0, ==, asks);
    }
}

static void
test_an_asked_score_keeps_the_best_secret (void)
{
  g_autoptr (Snapshot) scoring = after_phases ("builtin:hidden-law", settings_new (), GMDH_SCORE + 1);
  g_autoptr (View) view = view_new ();

  for (int asks = FALSE; asks <= TRUE; asks++)
    {
      view->asks = asks;
      g_autoptr (Scene) formula = scene_build (PANEL_FORMULA, scoring, view, 940, 200, NULL);
      g_autoptr (Scene) contest = scene_build (PANEL_PLOT, scoring, view, 940, 440, NULL);

      g_assert_cmpint (g_str_equal (formula->title, "Scoring neuron x₄x₅"), ==, asks);
      g_assert_cmpint (g_strrstr (scene_description (contest), "Neuron x₄x₅") != NULL, ==, asks);
    }
}

/* The R² that the common plot states must follow from the errors that the engine found for that neuron. */
static void
test_plots_follow_the_dead (void)
{
  g_autoptr (Snapshot) end = after_phases ("builtin:hidden-law", settings_new (), 100);
  const PolynomialNeuron *worst = &stack_of (end)->layers[0]->neurons[9];
  const Samples *train = end->setup->dataset->train;
  g_autoptr (View) view = view_new ();
  double n = (double) train->n_rows, sum = 0, squares = 0;

  for (size_t row = 0; row < train->n_rows; row++)
    {
      sum += train->targets[row];
      squares += train->targets[row] * train->targets[row];
    }
  view->plots[PANEL_PLOT] = "actual";
  view->selection = (Selection){ SELECTED_NEURON, 0, 9 };

  g_autoptr (Scene) scene = scene_build (PANEL_PLOT, end, view, 940, 440, NULL);
  double r2 = 1 - (2 * worst->fit_error + worst->score) / 3 / (squares / n - sum * sum / n / n);
  g_assert_true (g_str_has_prefix (scene->title, "Neuron x₄x₅"));
  g_assert_true (g_str_has_suffix (scene_description (scene), number_fixed (r2, 3).text));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gmdh/hidden-law-is-found", test_hidden_law_is_found);
  g_test_add_func ("/gmdh/layers-read-the-layer-before", test_layers_read_the_layer_before);
  g_test_add_func ("/gmdh/every-death-is-seen", test_every_death_is_seen);
  g_test_add_func ("/gmdh/an-asked-fit-is-hidden", test_an_asked_fit_is_hidden);
  g_test_add_func ("/gmdh/an-asked-score-keeps-the-best-secret", test_an_asked_score_keeps_the_best_secret);
  g_test_add_func ("/gmdh/plots-follow-the-dead", test_plots_follow_the_dead);
  return g_test_run ();
}
