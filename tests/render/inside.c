/* The pictures of one neuron and of one weight, and steps of one neuron. */
#include "algorithms/layered/show/inside/chain.h"
#include "experiment/demonstration.h"
#include "explain/explanation.h"
#include "model/json.h"
#include "render/scene/handle.h"
#include "runs.h"
#include "scene-checks.h"

#define NUDGE 1e-6

static Experiment *
new_run (const char *data, const char *activation, const char *output, const char *loss)
{
  return run_new (data, "backprop", "hidden", "2,2", "activation", activation, "output", output, "loss", loss, "batch",
                  "1", "momentum", "0", NULL);
}

/* The engine's own E for the step's sample, with one weight moved. */
static double
engine_loss (const Snapshot *step, Selection wire, double change)
{
  g_autoptr (Experiment) run = experiment_new_like (step, HISTORY_KEPT);
  Edit edit = { EDIT_WEIGHT, wire.layer, wire.unit, wire.input,
                network_weight (step->now->network, wire.layer, wire.unit, wire.input) + change };

  experiment_seek (run, snapshot_cursor (step)->position - 2, NULL);
  g_assert_true (experiment_edit (run, &edit, 1, NULL));
  experiment_step (run, GRAIN_PHASE, NULL);

  g_autoptr (Snapshot) forward = experiment_snapshot (run, 0, NULL);

  return observation_get_number (forward->now, VALUE_LOSS);
}

/* Returns the size of the gradient. */
static double
check_wire (const Snapshot *step, Selection wire)
{
  const Observation *now = step->now;
  g_auto (Chain) chain = chain_follow (now->network, observation_get (now, VALUE_INPUTS, 0, NULL),
                                       observation_get (now, VALUE_TARGETS, 0, NULL),
                                       settings_is (step->setup->settings, "loss", "cross-entropy"), wire);
  double total = 0;

  g_assert_cmpfloat_with_epsilon (
      chain.gradient, (engine_loss (step, wire, NUDGE) - engine_loss (step, wire, -NUDGE)) / (2 * NUDGE), 1e-6);
  g_assert_cmpfloat_with_epsilon (chain_loss (&chain, 0.7), engine_loss (step, wire, 0.7), 1e-9);
  for (size_t i = 0; i < chain.n_routes; i++)
    total += chain.routes[i].product;
  if (chain.n_paths <= MOST_ROUTES)
    g_assert_cmpfloat_with_epsilon (total, chain.gradient, 1e-12);
  return fabs (chain.gradient);
}

static void
test_product_is_the_finite_difference (void)
{
  static const char *const activations[] = { "logistic", "bipolar", "tanh", "relu" };
  static const char *const ends[][3] = {
    { "circle", "logistic", "squared" },       { "circle", "bipolar", "squared" },
    { "circle", "tanh", "squared" },           { "circle", "linear", "squared" },
    { "circle", "logistic", "cross-entropy" }, { "iris", "logistic", "squared" },
    { "iris", "logistic", "cross-entropy" },   { "iris", "softmax", "cross-entropy" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (activations); i++)
    {
      double first_layer = 0;

      for (size_t j = 0; j < G_N_ELEMENTS (ends); j++)
        {
          g_autoptr (Experiment) run = new_run (ends[j][0], activations[i], ends[j][1], ends[j][2]);
          g_autoptr (Snapshot) step = run_snapshot_at (run, 3 * 12 + 2);

          for (int layer = 0; layer < 3; layer++)
            for (int unit = 0; unit < (int) step->now->network->layers[layer].n_units; unit++)
              for (int input = EDIT_BIAS; input < 2; input++)
                first_layer += (layer == 0) * check_wire (step, (Selection){ SELECTED_EDGE, layer, unit, input });
        }
      g_assert_cmpfloat (first_layer, >, 1e-3);
    }
}

/* 2 + 2 + 3 neurons: each has its turn, sees only those before it, and is met again on the way back. */
static void
test_neurons_take_turns (void)
{
  static const int order[][2] = { { 0, 0 }, { 0, 1 }, { 1, 0 }, { 1, 1 }, { 2, 0 }, { 2, 1 }, { 2, 2 },
                                  { 2, 0 }, { 2, 1 }, { 2, 2 }, { 1, 0 }, { 1, 1 }, { 0, 0 }, { 0, 1 } };
  g_autoptr (Experiment) run = new_run ("iris", "tanh", "softmax", "cross-entropy");
  g_autoptr (View) view = view_new ();
  char *texts[G_N_ELEMENTS (order)];

  for (size_t i = 0; i < G_N_ELEMENTS (order); i++)
    {
      experiment_step (run, GRAIN_NEURON, NULL);

      g_autoptr (Snapshot) step = experiment_snapshot (run, SNAPSHOT_BEFORE, NULL);
      g_autoptr (Explanation) explanation = explanation_new (step, (Selection){ SELECTED_NEURON, 2, 2 });

      g_assert_cmpuint (snapshot_cursor (step)->position, ==, 1 + i / 7);
      g_assert_cmpint (explanation->subject.layer, ==, order[i][0]);
      g_assert_cmpint (explanation->subject.unit, ==, order[i][1]);
      for (size_t j = i / 7 * 7; j < i / 7 * 7 + 7; j++)
        g_assert_cmpint (!!isnan (observed (step->now, i < 7 ? VALUE_NETS : VALUE_DELTAS, order[j][0], order[j][1])),
                         ==, j > i);
      texts[i] = formula_to_text (explanation->formula);
      g_assert_null (strstr (texts[i], "—"));
      view->asks = i % 2;
      if (i % 7 == 0 || i % 7 == 5)
        assert_panels_are_tidy (step, view, 1366, 768, "a turn");
    }
  experiment_step (run, GRAIN_NEURON, NULL);
  g_assert_cmpuint (experiment_cursor (run)->position, ==, 3);
  for (size_t i = G_N_ELEMENTS (order); i-- > 0;)
    {
      experiment_step_back (run, GRAIN_NEURON, NULL);

      g_autoptr (Snapshot) step = experiment_snapshot (run, SNAPSHOT_BEFORE, NULL);
      g_autoptr (Explanation) explanation = explanation_new (step, view->selection);
      g_autofree char *text = formula_to_text (explanation->formula);

      g_assert_cmpstr (text, ==, texts[i]);
      g_free (texts[i]);
    }
  experiment_step (run, GRAIN_PHASE, NULL);
  g_assert_cmpuint (experiment_cursor (run)->position, ==, 1);
  g_assert_cmpuint (experiment_get_turn (run), ==, 0);
}

static void
test_adalines_take_turns_before_the_vote (void)
{
  static const Position positions[] = { 1, 1, 1, 2, 3, 4, 5 };
  g_autoptr (Experiment) run = run_new ("xor", "madaline", "hidden", "3", "rule", "mri", NULL);

  for (size_t i = 0; i < G_N_ELEMENTS (positions); i++)
    {
      experiment_step (run, GRAIN_NEURON, NULL);
      g_assert_cmpuint (experiment_cursor (run)->position, ==, positions[i]);
    }
}

static void
test_turn_is_saved (void)
{
  g_autoptr (Experiment) run = run_new ("xor", "backprop", "hidden", "3", NULL);

  for (int i = 0; i < 6; i++)
    experiment_step (run, GRAIN_NEURON, NULL);

  g_autoptr (Snapshot) step = experiment_snapshot (run, 0, NULL);
  g_autoptr (cJSON) json = demonstration_to_json (step, NULL, TRUE, NULL, NULL);
  g_autofree char *text = cJSON_Print (json);
  g_autoptr (cJSON) parsed = cJSON_Parse (text);
  g_autoptr (GError) error = NULL;
  g_autoptr (Experiment) opened = demonstration_from_json (parsed, "saved", NULL, NULL, NULL, &error);

  g_assert_no_error (error);
  while (!experiment_rebuild (opened, G_USEC_PER_SEC, NULL))
    continue;
  g_assert_cmpuint (experiment_cursor (opened)->position, ==, 2);
  g_assert_cmpuint (experiment_get_turn (opened), ==, 2);
}

/* Large, with and without a lesson's text beside it. */
static void
test_large_plots_are_tidy (void)
{
  static const double sizes[][2] = { { 700, 530 }, { 1010, 530 }, { 1340, 520 } };
  static const char *const runs[][2] = { { "xor", "2" }, { "iris", "3,3" }, { "digits", "12,5,5,5" } };
  g_autoptr (View) view = view_new ();

  view->large = PANEL_PLOT;
  for (size_t i = 0; i < G_N_ELEMENTS (runs); i++)
    {
      g_autoptr (Experiment) run = run_new (runs[i][0], "backprop", "hidden", runs[i][1], NULL);
      g_autoptr (Snapshot) step = run_snapshot_at (run, 3);

      for (size_t j = 0; j < 2 * G_N_ELEMENTS (sizes); j++)
        {
          view->plots[PANEL_PLOT] = j % 2 ? "neuron" : "chain-rule";

          g_autoptr (Scene) scene = scene_build (PANEL_PLOT, step, view, sizes[j / 2][0], sizes[j / 2][1], NULL);

          assert_scene_is_tidy (scene, view->plots[PANEL_PLOT]);
          g_assert_true (scene_has_text (scene, j % 2 ? "Add them up" : "the miss"));
        }
    }
}

static void
test_slider_sets_its_weight (void)
{
  g_autoptr (Experiment) run = run_new ("and", "perceptron", NULL);
  g_autoptr (Snapshot) step = run_snapshot_at (run, 1);
  g_autoptr (View) view = view_new ();

  view->plots[PANEL_PLOT] = "neuron";

  g_autoptr (Scene) scene = scene_build (PANEL_PLOT, step, view, 1340, 520, NULL);
  const Handle *bias = scene_next_handle (scene, 0, -1);
  g_autoptr (GArray) edits =
      scene_drag_handle (scene, bias, scene_nudge_handle (scene, bias, 0, 0), scene_nudge_handle (scene, bias, 5, 0));

  g_assert_cmpuint (edits->len, ==, 1);
  g_assert_cmpint (g_array_index (edits, Edit, 0).input, ==, EDIT_BIAS);
  g_assert_cmpfloat_with_epsilon (g_array_index (edits, Edit, 0).value, 0.5, 1e-12);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/chain-rule/product-is-the-finite-difference", test_product_is_the_finite_difference);
  g_test_add_func ("/turns/neurons-take-turns", test_neurons_take_turns);
  g_test_add_func ("/turns/adalines-take-turns-before-the-vote", test_adalines_take_turns_before_the_vote);
  g_test_add_func ("/turns/turn-is-saved", test_turn_is_saved);
  g_test_add_func ("/neuron/large-plots-are-tidy", test_large_plots_are_tidy);
  g_test_add_func ("/neuron/slider-sets-its-weight", test_slider_sets_its_weight);
  return g_test_run ();
}
