/* The schedule that the weighted learners share: steps, stops, stages, edits and refusals. */
#include "algorithms/layered/adaline/adaline.h"
#include "algorithms/layered/madaline/madaline.h"
#include "learn/scores.h"
#include "weighted-runs.h"

#include <math.h>

#define XOR "1 1 0; 1 -1 1; -1 1 1; -1 -1 0"

static void
assert_same_state (const Run *run, const Run *other)
{
  g_assert_cmpuint (run->cursor->position, ==, other->cursor->position);
  g_assert_cmpmem (run->learner->state, run->learner->state_size, other->learner->state, other->learner->state_size);
}

/* One run leaps, and the other follows it by phases, samples and epochs. Then the first goes back and leaps again. */
static void
assert_any_split_agrees (const char *options, Samples *train)
{
  g_autofree char *recipe = g_strconcat (options, " epochs=4", NULL);
  g_autoptr (Run) leaping = run_begin (recipe, train, NULL);
  g_autoptr (Run) stepping = run_begin (recipe, train, NULL);
  g_autofree void *early = NULL;
  Random random = random_new (train->n_outputs, RANDOM_EXERCISE, 0);

  g_test_message ("%s, %zu outputs", recipe, train->n_outputs);
  while (!stepping->cursor->finished)
    {
      Grain grain = random_below (&random, 20) == 0 ? GRAIN_EPOCH : 1 << random_below (&random, 2);

      for (guint32 n = random_below (&random, 30) + 1; n > 0; n--)
        stepping->learner->type->advance (stepping->learner, &(Goal){ POSITION_END, n == 1 ? grain : GRAIN_PHASE });
      shared_unref (stepping->learner->type->observe (stepping->learner));
      run_go_to (leaping, stepping->cursor->position);
      assert_same_state (leaping, stepping);
      if (early == NULL)
        early = g_memdup2 (leaping->learner->state, leaping->learner->state_size);
    }
  g_assert_nonnull (early);
  memcpy (leaping->learner->state, early, leaping->learner->state_size);
  run_finish (leaping);
  assert_same_state (leaping, stepping);
}

static void
test_any_split_gives_the_same_bits (void)
{
  static const char *const recipes[] = {
    "perceptron",
    "adaline",
    "madaline",
    "madaline vote=or hidden=4",
    "madaline rule=mrii hidden=9",
    "madaline rule=mriii",
    "backprop hidden=3",
    "backprop hidden=7 activation=tanh",
    "backprop hidden=11 decay=l1",
    "backprop hidden=16 momentum=0.9",
    "backprop hidden=4,2",
    "backprop hidden=8,3 activation=relu",
    "backprop hidden=6,8",
    "backprop hidden=5,5 order=listed",
    "backprop hidden=70,9,2",
    "backprop hidden=30 momentum=0.5",
    "backprop output=softmax",
    "backprop batch=7",
    "backprop batch=40 momentum=0.5",
  };

  for (size_t n_classes = 2; n_classes <= 5; n_classes += n_classes - 1)
    {
      g_autoptr (Samples) train = random_samples (70, 9, n_classes == 2 ? 1 : n_classes, n_classes, 0.2, 1);

      for (size_t i = 0; i < G_N_ELEMENTS (recipes); i++)
        assert_any_split_agrees (recipes[i], train);
    }

  /* A wide first layer with many inputs is swept in bands, in both directions. */
  g_autoptr (Samples) wide = random_samples (35, 75, 1, 2, 0.2, 1);

  assert_any_split_agrees ("backprop hidden=75", wide);
  assert_any_split_agrees ("backprop hidden=75 momentum=0.5", wide);
}

/* A batch and the pass at an epoch's end both take several slices here. */
static void
test_interrupts_change_nothing (void)
{
  static const char recipe[] = "backprop hidden=200,200 batch=900 epochs=1";
  g_autoptr (Samples) train = random_samples (1200, 4, 1, 2, 0.1, 1);
  g_autoptr (Run) straight = run_whole (recipe, train, NULL);
  g_autoptr (Run) broken = run_begin (recipe, train, NULL);
  Progress always = { .cancelled = TRUE };
  int n_breaks = 0;

  while (!broken->learner->type->advance (broken->learner, &(Goal){ POSITION_END, .interrupt = &always }))
    n_breaks++;
  g_assert_cmpint (n_breaks, >, 4);
  assert_same_state (straight, broken);
}

static void
test_an_epoch_visits_each_row_once (void)
{
  g_autoptr (Samples) train = random_samples (50, 3, 3, 3, 0, 1);
  g_autoptr (Run) run = run_begin ("backprop stop=never momentum=0.5", train, NULL);
  guint8 visits[50] = { 0 };
  size_t n_in_place = 0;

  for (size_t sample = 0; sample < 50; sample++)
    {
      g_autoptr (Observation) step = run_step (run, GRAIN_SAMPLE);

      g_assert_cmpint (visits[step->row]++, ==, 0);
      g_assert_cmpuint (step->cursor.epochs, ==, sample == 49);
      n_in_place += step->row == (gssize) sample;
    }
  g_assert_cmpuint (n_in_place, <, 10);
  g_assert_cmpuint (run->cursor->position, ==, 150);
}

/* The running figures agree with what the network said to each sample before learning it. */
static void
test_tallies_what_it_meets (void)
{
  static const char *const recipes[] = { "adaline stop=never", "backprop stop=never",
                                         "backprop stop=never output=linear" };

  for (size_t i = 0; i < 2 * G_N_ELEMENTS (recipes); i++)
    {
      g_autoptr (Samples) train = random_samples (40, 5, i % 2 ? 1 : 5, i % 2 ? 2 : 5, 0.1, 1);
      g_autoptr (Run) run = run_begin (recipes[i / 2], train, NULL);
      double squares = 0, mistakes = 0;

      while (run->cursor->epochs == 0)
        {
          g_autoptr (Network) network = run_network (run);
          g_autoptr (Observation) step = run_step (run, GRAIN_SAMPLE);
          double outputs[5];
          int class;

          network_respond (network, samples_inputs (train, step->row), 1, outputs, &class);
          for (size_t unit = 0; unit < train->n_outputs; unit++)
            squares += pow (observation_get (step, VALUE_TARGETS, 0, NULL)[unit] - outputs[unit], 2);
          g_assert_cmpint (step->cursor.made_mistake, ==, class != (int) train->classes[step->row]);
          mistakes += step->cursor.made_mistake;
          g_assert_cmpfloat (observation_get_number (step, VALUE_MISTAKES), ==, mistakes);
        }
      g_assert_cmpfloat_with_epsilon (run->cursor->error, squares / (double) (40 * train->n_outputs), 1e-12);
    }
}

static void
test_no_epochs_keeps_the_first_weights (void)
{
  g_autoptr (Samples) train = samples_from_text (XOR, 2, 2);
  g_autoptr (Network) first = network_from_text ("1 2 3; 4 5 6 | 7 8 9", 2);
  g_autoptr (Run) run = run_whole ("backprop epochs=0", train, first);

  g_assert_cmpuint (run->cursor->position, ==, 0);
  g_assert_cmpint (run->cursor->stop, ==, STOP_LIMIT);
  assert_weights (run, "1 2 3; 4 5 6 | 7 8 9", 1e-15);
}

static void
test_perceptron_converges_on_separable_rows (void)
{
  for (guint64 seed = 1; seed <= 30; seed++)
    {
      g_autoptr (Samples) train = random_samples (10 + 7 * seed, 2 + seed % 9, 1, 2, 0, seed);

      for (size_t row = 0; row < train->n_rows; row++)
        samples_inputs (train, row)[1] += 0.1 * samples_targets (train, row)[0];

      g_autoptr (Run) run = run_whole ("perceptron", train, NULL);

      g_assert_cmpint (run->cursor->stop, ==, STOP_CONVERGED);
      g_assert_cmpfloat (run_accuracy (run), ==, 1);
    }
}

static void
test_keeps_the_best_epoch (void)
{
  g_autoptr (Samples) train = random_samples (100, 4, 3, 3, 0.2, 1);
  g_autoptr (Run) run = run_begin ("perceptron", train, NULL);
  double best = 0;

  while (run->cursor->stop == STOP_NONE)
    {
      shared_unref (run_step (run, GRAIN_EPOCH));
      best = fmax (best, run_accuracy (run));
    }
  g_assert_cmpint (run->cursor->stop, ==, STOP_NO_GAIN);
  g_assert_cmpuint (run->cursor->epochs, ==, run->cursor->best_epoch + 50);
  g_assert_cmpfloat (run_accuracy (run), <, best);
  run_finish (run);
  g_assert_cmpfloat (run_accuracy (run), ==, best);
}

static void
test_adaline_nears_least_squares (void)
{
  g_autoptr (Samples) train = random_samples (300, 11, 2, 0, 0.3, 1);
  g_autoptr (Run) run = run_whole ("adaline", train, NULL);
  g_autoptr (Network) reached = run_network (run);
  g_autoptr (Network) goal = network_least_squares (&layered_network_type, train, NULL);
  double ratio = scores_measure (reached, train, NULL, NULL).mse / scores_measure (goal, train, NULL, NULL).mse;

  g_assert_cmpfloat (ratio, >=, 1);
  g_assert_cmpfloat (ratio, <, 1.01);
}

/* One Adaline cannot learn XOR. */
static void
test_madaline_restarts (void)
{
  g_autoptr (Samples) train = samples_from_text (XOR, 2, 2);
  g_autoptr (Run) run = run_begin ("madaline hidden=1 epochs=200", train, NULL);
  g_autoptr (Observation) step = run_step (run, 0);

  g_assert_cmpint (step->cursor.event, ==, EVENT_RESTART);
  g_assert_cmpint (step->cursor.phase, ==, MADALINE_RESTART);
  g_assert_cmpuint (step->cursor.epochs, ==, step->cursor.best_epoch + 20);
  g_assert_cmpfloat (observation_get_number (step, VALUE_RESTARTS), ==, 1);
  run_finish (run);
  g_assert_cmpint (run->cursor->stop, ==, STOP_LIMIT);
  g_assert_cmpuint (run->cursor->epochs, ==, 200);
}

static void
test_backprop_settles_on_all_rows (void)
{
  g_autoptr (Samples) train = random_samples (60, 3, 1, 0, 0.5, 1);
  g_autoptr (Run) run = run_begin ("backprop hidden=3 rate=0.1 stop-rule=quick", train, NULL);

  g_assert_cmpuint (run->cursor->n_samples, ==, 48);

  g_autoptr (Observation) step = run_step (run, 0);

  g_assert_cmpint (step->cursor.event, ==, EVENT_STAGE);
  g_assert_cmpuint (step->cursor.epochs, >, 100);
  g_assert_cmpuint (step->cursor.epochs, <=, step->cursor.best_epoch + 100); /* a tiny gain renews no patience */
  g_assert_cmpuint (step->cursor.n_samples, ==, 60);
  g_assert_cmpfloat_with_epsilon (observation_get_number (step, VALUE_RATE), 0.01, 1e-15);

  g_autoptr (Run) best = run_begin ("backprop hidden=3 rate=0.1 stop-rule=quick", train, NULL);

  run_go_to (best, step->cursor.best_position);

  g_autoptr (Network) kept = run_network (best);

  g_assert_true (network_equal (kept, step->network));
  run_finish (run);
  g_assert_cmpint (run->cursor->stop, ==, STOP_NO_GAIN);
  g_assert_cmpuint (run->cursor->epochs, ==, step->cursor.epochs + 100);
}

static void
test_catches_divergence (void)
{
  static const char *const recipes[] = {
    "adaline rate=1",
    "adaline rate=1 stop=never",
    "backprop activation=linear rate=5",
    "backprop rate=900 batch=2",
  };
  g_autoptr (Samples) train = samples_from_text ("1 2; 2 4; 3 6; 4 8", 1, 0);

  for (size_t i = 0; i < G_N_ELEMENTS (recipes); i++)
    {
      g_autoptr (Run) run = run_whole (recipes[i], train, NULL);

      g_assert_cmpint (run->cursor->stop, ==, STOP_DIVERGED);
      g_assert_cmpuint (run->cursor->epochs, <, 10);
    }
}

static gboolean
edit_weight (Run *run, int layer, int unit, int input, double value)
{
  return run->learner->type->edit (run->learner, &(Edit){ EDIT_WEIGHT, layer, unit, input, value });
}

static void
test_an_edit_reopens_the_run (void)
{
  g_autoptr (Samples) train = samples_from_text ("1 1 1; 1 -1 0; -1 1 0; -1 -1 0", 2, 2);
  g_autoptr (Run) run = run_whole ("perceptron theta=0", train, NULL);
  double weights[3];

  g_assert_true (edit_weight (run, 0, 0, EDIT_BIAS, 7));
  run->learner->type->read_unit (run->learner, run->learner->state, 0, 0, weights);
  g_assert_cmpmem (weights, sizeof weights, ((double[]){ 1, 1, 7 }), sizeof weights);
  g_assert_false (run->cursor->finished);
  run_finish (run);
  g_assert_cmpint (run->cursor->stop, ==, STOP_CONVERGED);
  g_assert_cmpfloat (run_accuracy (run), ==, 1);

  /* Spoiling a sample that this epoch has already passed is no convergence. */
  g_autoptr (Run) spoiled = run_begin ("perceptron theta=0", train, NULL);

  run_go_to (spoiled, 2 * (4 + 1));
  g_assert_true (edit_weight (spoiled, 0, 0, EDIT_BIAS, -7));
  run_finish (spoiled);
  g_assert_cmpfloat (run_accuracy (spoiled), ==, 1);
}

static void
test_refuses_edits_to_what_is_not_learned (void)
{
  g_autoptr (Samples) train = random_samples (9, 3, 3, 3, 0, 1);
  g_autoptr (Run) fixed = run_begin ("madaline", train, NULL);
  g_autoptr (Run) grouped = run_begin ("madaline rule=mrii hidden=2", train, NULL);

  g_assert_false (edit_weight (fixed, 1, 0, 0, 2));
  g_assert_false (edit_weight (fixed, 0, 0, 3, 2));
  g_assert_false (edit_weight (fixed, 0, -1, 0, 2));
  g_assert_false (edit_weight (fixed, 2, 0, 0, 2));
  g_assert_false (edit_weight (fixed, 0, 0, 0, NAN));
  g_assert_false (edit_weight (grouped, 1, 0, 2, 2));
  g_assert_true (edit_weight (grouped, 1, 1, 2, 2));
}

static void
test_refuses_what_does_not_fit (void)
{
  static const struct
  {
    const char *recipe, *weights;
    size_t n_inputs;
    ChalknetError code;
    const char *says;
  } cases[] = {
    { "perceptron", "1 2 3 4", 3, CHALKNET_ERROR_DATA, "weights are for a 3–1 network" },
    { "adaline", "1 2 3 | 1 2", 2, CHALKNET_ERROR_DATA, "weights are for a 2–1–1 network" },
    { "backprop hidden=3", "1 2 3 | 1 2", 2, CHALKNET_ERROR_DATA, "need 2–3–1" },
    { "backprop", "1 2 3", 2, CHALKNET_ERROR_DATA, "need 2–4–1" },
    { "madaline hidden=3", "1 2 3; 4 5 6", 2, CHALKNET_ERROR_DATA, "need 2–3–1" },
    { "backprop hidden=3000,3000", NULL, 2, CHALKNET_ERROR_DATA, "limit" },
    { "backprop output=softmax loss=squared", NULL, 2, CHALKNET_ERROR_USAGE, "cross-entropy" },
    { "backprop output=tanh loss=cross-entropy", NULL, 2, CHALKNET_ERROR_USAGE, "logistic or softmax" },
    { "adaline rate=0", NULL, 2, CHALKNET_ERROR_USAGE, "--rate" },
  };
  g_autoptr (Samples) train = samples_from_text (XOR, 2, 2);

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Network) first =
          cases[i].weights != NULL ? network_from_text (cases[i].weights, cases[i].n_inputs) : NULL;
      g_autoptr (GError) error = NULL;

      g_assert_null (run_try (cases[i].recipe, train, first, &error));
      g_assert_error (error, CHALKNET_ERROR, (int) cases[i].code);

      g_autofree char *worded = error_with_options (error);
      g_assert_nonnull (strstr (worded, cases[i].says));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_for_each_simd ("/trainer/any-split-gives-the-same-bits", test_any_split_gives_the_same_bits);
  add_for_each_simd ("/trainer/tallies-what-it-meets", test_tallies_what_it_meets);
  g_test_add_func ("/trainer/interrupts-change-nothing", test_interrupts_change_nothing);
  g_test_add_func ("/trainer/an-epoch-visits-each-row-once", test_an_epoch_visits_each_row_once);
  g_test_add_func ("/trainer/no-epochs-keeps-the-first-weights", test_no_epochs_keeps_the_first_weights);
  g_test_add_func ("/trainer/keeps-the-best-epoch", test_keeps_the_best_epoch);
  g_test_add_func ("/trainer/catches-divergence", test_catches_divergence);
  g_test_add_func ("/trainer/an-edit-reopens-the-run", test_an_edit_reopens_the_run);
  g_test_add_func ("/trainer/refuses-edits-to-what-is-not-learned", test_refuses_edits_to_what_is_not_learned);
  g_test_add_func ("/trainer/refuses-what-does-not-fit", test_refuses_what_does_not_fit);
  g_test_add_func ("/perceptron/converges-on-separable-rows", test_perceptron_converges_on_separable_rows);
  g_test_add_func ("/adaline/nears-least-squares", test_adaline_nears_least_squares);
  g_test_add_func ("/madaline/restarts", test_madaline_restarts);
  g_test_add_func ("/backprop/settles-on-all-rows", test_backprop_settles_on_all_rows);
  return g_test_run ();
}
