/* How a GMDH run grows, steps and stops. */
#include "gmdh-runs.h"
#include "learn/algorithm.h"
#include "learn/scores.h"

#include <string.h>

static void
assert_same_run (Learner *a, Learner *b)
{
  g_autoptr (PolynomialNetwork) first = gmdh_whole_network (a);
  g_autoptr (PolynomialNetwork) second = gmdh_whole_network (b);

  g_assert_cmpmem (a->state, a->state_size, b->state, b->state_size);
  g_assert_true (network_equal (&first->base, &second->base));
}

static void
test_same_bits_on_any_threads (void)
{
  g_autoptr (Samples) train = samples_from_law (noisy_law, 2500, 30, 1);

  g_setenv ("CHALKNET_THREADS", "1", TRUE);
  g_autoptr (Learner) alone = gmdh_finish (train, "survivors=30 layers=2 stop=never");
  g_setenv ("CHALKNET_THREADS", "5", TRUE);
  g_autoptr (Learner) together = gmdh_finish (train, "survivors=30 layers=2 stop=never");
  assert_same_run (alone, together);
}

static void
test_interruptions_change_nothing (void)
{
  g_autoptr (Samples) train = three_classes (2500, 30, 2);
  g_autoptr (Learner) straight = gmdh_finish (train, "layers=2");
  g_autoptr (Learner) pestered = gmdh_begin (train, "layers=2");
  Progress always = { .cancelled = TRUE };
  size_t n_interruptions = 0;

  while (!learner_cursor (pestered)->finished)
    n_interruptions += !gmdh_learner.advance (pestered, &(Goal){ POSITION_END, .interrupt = &always });
  g_assert_cmpuint (n_interruptions, >, 10);
  assert_same_run (straight, pestered);
}

static void
test_stepping_equals_running (void)
{
  g_autoptr (Samples) train = three_classes (150, 5, 3);
  g_autoptr (Learner) stepped = gmdh_begin (train, "survivors=4");
  g_autoptr (Learner) finished = gmdh_finish (train, "survivors=4");
  Random random = random_new (1, RANDOM_EXERCISE, 0);

  while (!learner_cursor (stepped)->finished)
    {
      gmdh_learner.advance (stepped, &(Goal){ POSITION_END, 1 << (random_below (&random, 8) / 6) });

      g_autoptr (Learner) straight = gmdh_begin (train, "survivors=4");
      g_autoptr (Learner) moved_ahead = gmdh_begin (train, "survivors=4");
      gmdh_go_to (straight, learner_cursor (stepped)->position);
      memcpy (moved_ahead->state, stepped->state, stepped->state_size);
      memcpy (finished->state, stepped->state, stepped->state_size);
      assert_same_run (stepped, straight);
      assert_same_run (stepped, moved_ahead);
      assert_same_run (stepped, finished);
    }
}

static void
test_pruning_changes_no_prediction (void)
{
  for (guint64 seed = 0; seed < 12; seed++)
    {
      g_autoptr (Samples) train = three_classes (120, 1 + seed % 6, seed);
      g_autoptr (Samples) unseen = three_classes (100, 1 + seed % 6, seed + 100);
      g_autoptr (Learner) learner = gmdh_finish (train, seed % 2 ? "reuse-inputs=on stop=never layers=5" : "hold=on");
      g_autoptr (PolynomialNetwork) whole = gmdh_whole_network (learner);
      g_autoptr (Network) pruned = gmdh_learner.result (learner);
      double before[300], after[300];

      g_assert_true (polynomial_network_is_sound (network_as_polynomial (pruned)));
      network_respond (&whole->base, unseen->inputs, 100, before, NULL);
      network_respond (pruned, unseen->inputs, 100, after, NULL);
      g_assert_cmpmem (before, sizeof before, after, sizeof after);
    }
}

static size_t
count_fate (Learner *learner, Fate fate)
{
  g_autoptr (Observation) observation = gmdh_learner.observe (learner);
  g_auto (Growth) growth = growth_read (observation, 0);
  size_t count = 0;

  for (Signal at = { 0 }; at.layer < (int) growth.stack->n_layers; at.layer++)
    for (at.unit = 0; at.unit < (int) growth.stack->layers[at.layer]->n_neurons; at.unit++)
      count += growth_fate (&growth, at) == fate;
  return count;
}

static void
test_phases_deal_out_fates (void)
{
  /* Five inputs make ten pairs. */
  static const struct
  {
    Fate fate;
    size_t count;
    Position position;
  } after[] = {
    { FATE_BORN, 10, 10 },  { FATE_FITTED, 10, 20 }, { FATE_SCORED, 10, 30 }, { FATE_DIES, 6, 40 },
    { FATE_FROZEN, 4, 44 }, { FATE_DEAD, 6, 45 },    { FATE_WINNER, 1, 46 },  { FATE_PRUNED, 3, 47 },
  };
  g_autoptr (Samples) train = samples_from_law (noisy_law, 90, 5, 1);
  g_autoptr (Learner) learner = gmdh_begin (train, "survivors=4 layers=1");

  gmdh_go_to (learner, 3);
  g_assert_cmpuint (count_fate (learner, FATE_BORN), ==, 3);
  for (int phase = 0; phase < N_GMDH_PHASES; phase++)
    {
      gmdh_learner.advance (learner, &(Goal){ POSITION_END, GRAIN_PHASE });
      g_autoptr (Network) result = gmdh_learner.result (learner);

      g_assert_cmpint (learner_cursor (learner)->phase, ==, phase);
      g_assert_cmpuint (learner_cursor (learner)->position, ==, after[phase].position);
      g_assert_cmpuint (count_fate (learner, after[phase].fate), ==, after[phase].count);
      g_assert_cmpint (result != NULL, ==, phase >= GMDH_FREEZE);
    }
  g_assert_true (learner_cursor (learner)->finished);
  g_assert_cmpint (learner_cursor (learner)->stop, ==, STOP_LIMIT);
}

static void
test_layer_without_gain_is_dropped (void)
{
  g_autoptr (Samples) train = samples_from_law (noisy_law, 300, 5, 5);
  g_autoptr (Learner) learner = gmdh_finish (train, "layers=30");
  g_autoptr (PolynomialNetwork) whole = gmdh_whole_network (learner);
  g_autoptr (Network) result = gmdh_learner.result (learner);
  const PolynomialStack *stack = &whole->stacks[0], *pruned = &network_as_polynomial (result)->stacks[0];
  size_t n_left = 0;

  g_assert_cmpint (learner_cursor (learner)->stop, ==, STOP_NO_GAIN);
  g_assert_cmpuint (learner_cursor (learner)->best_epoch, ==, stack->n_layers - 1);
  for (size_t layer = 1; layer < stack->n_layers; layer++)
    g_assert_cmpint (stack->layers[layer]->neurons[0].score <= 0.98 * stack->layers[layer - 1]->neurons[0].score, ==,
                     layer + 1 < stack->n_layers);
  for (size_t layer = 0; layer < pruned->n_layers; layer++)
    n_left += pruned->layers[layer]->n_neurons;
  g_assert_cmpuint (count_fate (learner, FATE_DROPPED), ==, 8);
  g_assert_cmpuint (count_fate (learner, FATE_ANCESTOR) + 1, ==, n_left);
}

static void
test_never_stopping_grows_every_layer (void)
{
  const char *options[] = { "stop=never layers=7", "stop=never layers=7 survivors=1",
                            "stop=never layers=7 survivors=2" };

  for (size_t n_inputs = 1; n_inputs <= 4; n_inputs++)
    for (size_t i = 0; i < G_N_ELEMENTS (options); i++)
      {
        g_autoptr (Samples) train = samples_from_law (noisy_law, 4 + 20 * i, n_inputs, 6);
        g_autoptr (Learner) learner = gmdh_finish (train, options[i]);

        g_assert_cmpuint (learner_cursor (learner)->best_epoch, ==, 7);
      }
}

static double
copies_law (Random *random, double *x, size_t n_inputs)
{
  double y = noisy_law (random, x, 1);

  for (size_t i = 1; i < n_inputs; i++)
    x[i] = x[0] * (double) (i + 2);
  return y;
}

static void
test_ties_go_to_the_earlier_pair (void)
{
  g_autoptr (Samples) train = samples_from_law (copies_law, 60, 30, 7);
  g_autoptr (Learner) learner = gmdh_finish (train, "layers=1");
  g_autoptr (PolynomialNetwork) network = gmdh_whole_network (learner);
  const PolynomialLayer *layer = network->stacks[0].layers[0];

  g_assert_cmpuint (layer->n_candidates, ==, 435);
  g_assert_cmpuint (layer->n_neurons, ==, 208);
  for (size_t rank = 0; rank < layer->n_neurons; rank++)
    g_assert_cmpuint (layer->neurons[rank].pair, ==, rank);
}

static Scores
score_run (const Samples *train, const char *options)
{
  g_autoptr (Learner) learner = gmdh_finish (train, options);
  g_autoptr (Network) network = gmdh_learner.result (learner);

  return scores_measure (network, train, NULL, NULL);
}

static double
sum_law (Random *random, double *x, size_t n_inputs)
{
  double sum = 0;

  for (size_t i = 0; i < n_inputs; i++)
    sum += x[i] = random_normal (random);
  return sum;
}

static void
test_weak_inputs_are_not_lost (void)
{
  g_autoptr (Samples) train = samples_from_law (sum_law, 900, 20, 8);

  g_assert_cmpfloat (score_run (train, "").r2, >, 0.85);
  g_assert_cmpfloat (score_run (train, "reuse-inputs=off").r2, <, 0.7);
}

/* Both tables repeat every three rows. */
static void
test_selection_hides_nothing_from_the_fit (void)
{
  g_autoptr (Samples) classes = samples_new (30, 2, 3, 3);
  g_autoptr (Samples) grid = samples_new (21, 2, 1, 0);
  Random random = random_new (1, RANDOM_GENERATED_DATA, 0);

  for (size_t row = 0; row < classes->n_rows; row++)
    {
      for (size_t input = 0; input < 2; input++)
        samples_inputs (classes, row)[input] = (row % 3 == input) + 0.05 * random_normal (&random);
      samples_set_class (classes, row, row % 3);
    }
  for (size_t row = 0; row < grid->n_rows; row++)
    {
      double *x = samples_inputs (grid, row);

      x[0] = floor ((double) row / 3);
      x[1] = (double) (row % 3);
      grid->targets[row] = x[0] + x[1] * x[1];
    }
  g_assert_cmpfloat (score_run (classes, "").accuracy, ==, 1);
  g_assert_cmpfloat (score_run (grid, "").mse, <, 1e-20);
}

static void
assert_refused (const Samples *train, const char *select_every, const char *words)
{
  g_autoptr (Settings) settings = settings_new_with ("select-every", select_every, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_false (learner_type_prepare (&gmdh_learner, settings, train, NULL, &error));

  g_autofree char *worded = error_with_options (error);
  g_assert_nonnull (strstr (worded, words));
}

static void
test_refuses_past_its_limits (void)
{
  g_autoptr (Samples) wide = samples_new (20, 1001, 1, 0);
  g_autoptr (Samples) narrow = samples_new (20, 2, 1, 0);

  assert_refused (wide, "3", "at most 1000");
  assert_refused (narrow, "21", "at most 20");
  narrow->inputs[0] = 1e200;
  assert_refused (narrow, "3", "--scale auto");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gmdh/same-bits-on-any-threads", test_same_bits_on_any_threads);
  g_test_add_func ("/gmdh/interruptions-change-nothing", test_interruptions_change_nothing);
  g_test_add_func ("/gmdh/stepping-equals-running", test_stepping_equals_running);
  g_test_add_func ("/gmdh/pruning-changes-no-prediction", test_pruning_changes_no_prediction);
  g_test_add_func ("/gmdh/phases-deal-out-fates", test_phases_deal_out_fates);
  g_test_add_func ("/gmdh/layer-without-gain-is-dropped", test_layer_without_gain_is_dropped);
  g_test_add_func ("/gmdh/never-stopping-grows-every-layer", test_never_stopping_grows_every_layer);
  g_test_add_func ("/gmdh/ties-go-to-the-earlier-pair", test_ties_go_to_the_earlier_pair);
  g_test_add_func ("/gmdh/weak-inputs-are-not-lost", test_weak_inputs_are_not_lost);
  g_test_add_func ("/gmdh/selection-hides-nothing-from-the-fit", test_selection_hides_nothing_from_the_fit);
  g_test_add_func ("/gmdh/refuses-past-its-limits", test_refuses_past_its_limits);
  return g_test_run ();
}
