/* Textbook exercises and steps worked by hand, number for number. */
#include "algorithms/layered/adaline/adaline.h"
#include "algorithms/layered/backprop/backprop.h"
#include "algorithms/layered/madaline/madaline.h"
#include "algorithms/layered/perceptron/perceptron.h"
#include "weighted-runs.h"

#include <math.h>

#define BIPOLAR_OR "1 1 1; 1 -1 1; -1 1 1; -1 -1 0"
#define BIPOLAR_XOR "1 1 0; 1 -1 1; -1 1 1; -1 -1 0"
#define BINARY_XOR "1 1 0; 1 0 1; 0 1 1; 0 0 0"
#define XOR_START                                                                                                      \
  "0.197 0.3099 -0.3378; 0.3191 0.1904 0.2771; -0.1448 -0.0347 0.2859; 0.3594 -0.4861 -0.3329"                         \
  "| 0.4919 -0.2913 -0.3979 0.3581 -0.1401"

static Run *
begin (const char *recipe, const char *rows, size_t n_classes, const char *weights)
{
  g_autoptr (Samples) train = samples_from_text (rows, 2, n_classes);
  g_autoptr (Network) first = weights != NULL ? network_from_text (weights, 2) : NULL;

  return run_begin (recipe, train, first);
}

static void
assert_ends (Run *run, StopReason reason, guint64 epochs)
{
  run_finish (run);
  g_assert_cmpint (run->cursor->stop, ==, reason);
  g_assert_cmpuint (run->cursor->epochs, ==, epochs);
}

static void
assert_values (const Observation *step, const char *name, size_t index, const char *expected)
{
  g_auto (GStrv) words = g_strsplit (expected, " ", -1);
  size_t count;
  const double *values = observation_get (step, name, index, &count);

  g_assert_cmpuint (count, ==, g_strv_length (words));
  for (size_t i = 0; i < count; i++)
    g_assert_cmpfloat_with_epsilon (values[i], g_ascii_strtod (words[i], NULL), 1e-8);
}

static void
test_perceptron_learns_and (void)
{
  g_autoptr (Run) binary = begin ("perceptron", "1 1 1; 1 0 0; 0 1 0; 0 0 0", 2, NULL);
  g_autoptr (Run) bipolar = begin ("perceptron theta=0", "1 1 1; 1 -1 0; -1 1 0; -1 -1 0", 2, NULL);
  g_autoptr (Observation) undecided = run_step (binary, GRAIN_PHASE);

  assert_values (undecided, VALUE_OUTPUTS, 0, "0");
  g_assert_null (observation_get (undecided, VALUE_DELTAS, 0, NULL));
  assert_ends (binary, STOP_CONVERGED, 10);
  assert_weights (binary, "2 3 -4", 1e-15);
  assert_ends (bipolar, STOP_CONVERGED, 2);
  assert_weights (bipolar, "1 1 -1", 1e-15);
}

/* Four updates return zero weights to zero. */
static void
test_perceptron_cycles_on_xor (void)
{
  g_autoptr (Run) run = begin ("perceptron theta=0", BIPOLAR_XOR, 2, NULL);

  assert_ends (run, STOP_CYCLE, 1);
  g_assert_cmpint (run->cursor->phase, ==, PERCEPTRON_KEEP_BEST);
  g_assert_cmpuint (run->cursor->position, ==, 4 * 2 + 1);
}

/* The weights are those of scikit-learn's SGDRegressor. */
static void
test_adaline_learns_or (void)
{
  g_autoptr (Run) five = begin ("adaline rate=0.1 epochs=5 stop=never", BIPOLAR_OR, 2, "0.1 0.1 0.1");
  g_autoptr (Run) whole = begin ("adaline", BIPOLAR_OR, 2, "0.1 0.1 0.1");
  g_autoptr (Observation) first = run_step (five, GRAIN_SAMPLE);

  assert_values (first, VALUE_ERRORS, 0, "0.7");
  assert_values (first, VALUE_SAMPLE_CHANGE, 0, "0.07");
  assert_values (first, VALUE_RATE_LIMIT, 0, "0.666666667");
  assert_ends (five, STOP_LIMIT, 5);
  assert_weights (five, "0.4893198443206734 0.5204043959422489 0.457548041871211", 1e-13);
  assert_ends (whole, STOP_CONVERGED, 18);

  g_autoptr (Observation) last = run_step (whole, GRAIN_PHASE);

  g_assert_cmpfloat (observation_get_number (last, VALUE_EPOCH_CHANGE), <, 1e-4);
  g_assert_cmpfloat_with_epsilon (observation_get_number (last, VALUE_SAMPLE_CHANGE), 0.0588, 1e-3);
}

static void
test_least_squares (void)
{
  /* y = 3a − 2c + 5, where a has a large offset, b repeats a, and d is constant. */
  g_autoptr (Samples) law = samples_from_text ("1000001 1000001 0 7 3000008; 1000002 1000002 1 7 3000009;"
                                               "1000003 1000003 5 7 3000004; 1000007 1000007 2 7 3000022",
                                               4, 0);
  g_autoptr (Samples) gate = samples_from_text (BIPOLAR_OR, 2, 2);
  g_autoptr (Network) exact = network_least_squares (&layered_network_type, law, NULL);
  g_autoptr (Network) halves = network_least_squares (&layered_network_type, gate, NULL);
  static const double expected[] = { 3, 0, -2, 0, 5 };

  for (size_t input = 0; input <= 4; input++)
    g_assert_cmpfloat_with_epsilon (*weight_in_layer (exact->layers, 0, input), expected[input], 1e-8);
  for (size_t input = 0; input <= 2; input++)
    g_assert_cmpfloat_with_epsilon (*weight_in_layer (halves->layers, 0, input), 0.5, 1e-15);
  g_assert_null (network_least_squares (&layered_network_type, gate, &(Progress){ .cancelled = TRUE }));
}

static void
test_mri_learns_xor (void)
{
  /* The textbook's vote layer, ½ ½ ½, is recognised as OR. */
  g_autoptr (Run) run = begin ("madaline rate=0.5", BIPOLAR_XOR, 2, "0.05 0.2 0.3; 0.1 0.2 0.15 | 0.5 0.5 0.5");

  assert_ends (run, STOP_CONVERGED, 3);
  assert_weights (run, "1.3203125 -1.3390625 -1.0671875; -1.2921875 1.2859375 -1.0765625 | 1 1 1", 1e-12);
}

/* The nets are −0.9, −0.2, 0.3, −0.1 and −0.5: two more votes make a majority, and the nearest to 0 give them. */
static void
test_mri_turns_the_least_confident (void)
{
  g_autoptr (Run) run =
      begin ("madaline rate=0.5", "1 0 1; 0 1 0", 2, "-0.9 0 0; -0.2 0 0; 0.3 0 0; -0.1 0 0; -0.5 0 0");
  g_autoptr (Observation) step = run_step (run, GRAIN_SAMPLE);

  assert_values (step, VALUE_VOTES, 0, "1");
  assert_values (step, VALUE_NEEDED, 0, "2");
  assert_values (step, VALUE_CHOSEN, 0, "0 1 0 1 0");
  assert_weights (run, "-0.9 0 0; 0.4 0 0.6; 0.3 0 0; 0.45 0 0.55; -0.5 0 0 | 1 1 1 1 1 0", 1e-15);
  g_assert_true (step->cursor.made_mistake);
}

static void
assert_trials (Run *run, const char *const *flips, const char *last_net)
{
  run_go_to (run, 2);
  for (size_t trial = 0; flips[trial] != NULL; trial++)
    {
      g_autoptr (Observation) step = run_step (run, GRAIN_PHASE);

      g_assert_cmpint (step->cursor.phase, ==, MADALINE_CHOOSE);
      g_assert_cmpfloat (observation_get_number (step, VALUE_TRIAL), ==, trial + 1.0);
      assert_values (step, VALUE_TRIAL_FLIPS, 0, flips[trial]);
      if (flips[trial + 1] == NULL)
        assert_values (step, VALUE_TRIAL_NET, 0, last_net);
    }
  g_assert_cmpint (run->cursor->next_phase, ==, MADALINE_UPDATE);
  run_go_to (run, run->cursor->position + 1);
}

#define FIVE_SAY_NO "-0.3 0 0; -0.1 0 0; -0.8 0 0; -0.2 0 0; -0.9 0 0"

/* The output's net is −1.5. The candidates, in order, are the second, fourth and first units. */
static void
test_mrii_keeps_the_first_trial_that_mends (void)
{
  g_autoptr (Run) run = begin ("madaline", "1 0 1; 0 1 0", 2, FIVE_SAY_NO "| 0.5 0.3 0.3 0.1 0.3 0");

  assert_trials (run, (const char *[]){ "0 1 0 0 0", "0 0 0 1 0", "1 0 0 0 0", "0 1 0 1 0", "1 1 0 0 0", NULL }, "0.1");
  assert_weights (run, "0.025 0 0.325; 0.175 0 0.275; -0.8 0 0; -0.2 0 0; -0.9 0 0 | 0.5 0.3 0.3 0.1 0.3 0", 1e-15);
}

/* The net is −5, so the step is 0.5 × 6 / 6. */
static void
test_mrii_falls_back_on_the_output (void)
{
  g_autoptr (Run) run = begin ("madaline", "1 0 1; 0 1 0", 2, FIVE_SAY_NO "| 0.1 0.2 2 0.2 2.5 0");

  assert_trials (run,
                 (const char *[]){ "0 1 0 0 0", "0 0 0 1 0", "1 0 0 0 0", "0 1 0 1 0", "1 1 0 0 0", "1 0 0 1 0",
                                   "1 1 0 1 0", NULL },
                 "-4");
  assert_weights (run, FIVE_SAY_NO "| -0.4 -0.3 1.5 -0.3 2 0.5", 1e-15);
}

/* M. Mazur's step-by-step example. */
static void
test_backprop_step (void)
{
  g_autoptr (Run) run = begin ("backprop output=logistic rate=0.5 freeze-bias=on", "0.05 0.1 0.01 0.99", 0,
                               "0.15 0.2 0.35; 0.25 0.3 0.35 | 0.4 0.45 0.6; 0.5 0.55 0.6");
  g_autoptr (Observation) forward = run_step (run, GRAIN_PHASE);
  g_autoptr (Observation) backward = run_step (run, GRAIN_PHASE);

  assert_values (forward, VALUE_NETS, 0, "0.3775 0.3925");
  assert_values (forward, VALUE_OUTPUTS, 1, "0.75136507 0.772928465");
  assert_values (forward, VALUE_LOSS, 0, "0.298371109");
  g_assert_cmpint (backward->flow, ==, FLOW_BACKWARD);
  assert_values (backward, VALUE_DELTAS, 1, "-0.138498562 0.038098236");
  g_assert_cmpfloat_with_epsilon (observation_get (backward, VALUE_SUMS, 0, NULL)[0], -0.036350306, 1e-8);
  g_assert_cmpfloat_with_epsilon (observation_get (backward, VALUE_DERIVATIVES, 0, NULL)[0], 0.241300709, 1e-8);
  run_go_to (run, 3);
  assert_weights (run,
                  "0.1497807161327628 0.19956143226552567 0.35; 0.24975114363236958 0.29950228726473915 0.35"
                  "| 0.35891647971788465 0.4086661860762334 0.6; 0.5113012702387375 0.5613701211079891 0.6",
                  1e-14);
}

static void
test_backprop_learns_xor (void)
{
  g_autoptr (Run) logistic = begin ("backprop rate=0.2 stop=never epochs=2891", BINARY_XOR, 2, XOR_START);
  g_autoptr (Run) bipolar =
      begin ("backprop activation=bipolar rate=0.2 stop=never epochs=387", BIPOLAR_XOR, 2, XOR_START);

  assert_ends (logistic, STOP_LIMIT, 2891);
  assert_weights (logistic,
                  "-3.69642347 3.48406007 -1.98564535; 1.48326341 -1.15478093 0.68294065;"
                  "0.75163317 -1.03792224 0.51118407; 4.92833521 -5.05001210 -2.79633493"
                  "| 5.01861639 -1.88412573 -1.51893814 6.42157400 -0.76276857",
                  1e-7);
  assert_ends (bipolar, STOP_LIMIT, 387);
  assert_weights (bipolar, "-2.36089386 2.40497726 -2.01577480; 0.44959924 -0.26252480 -0.32723882", 1e-7);
}

/* The weights are PyTorch's, in double precision. */
static void
test_backprop_momentum (void)
{
  g_autoptr (Run) run = begin ("backprop rate=0.5 momentum=0.9 stop=never epochs=50", BINARY_XOR, 2, XOR_START);

  run_finish (run);
  assert_weights (run,
                  "-0.170370380748 0.147561011821 -0.720500459068; 0.069648784564 -0.131756557754 -0.273986201884;"
                  "-0.366654076137 -0.345026205369 -0.228747792247; 0.854022442902 -1.236092839661 -1.004066978368"
                  "| 0.334140238006 -0.196462519105 -0.273978367816 0.886803957523 -0.106997714667",
                  1e-11);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_for_each_simd ("/perceptron/learns-and", test_perceptron_learns_and);
  add_for_each_simd ("/perceptron/cycles-on-xor", test_perceptron_cycles_on_xor);
  add_for_each_simd ("/adaline/learns-or", test_adaline_learns_or);
  add_for_each_simd ("/adaline/least-squares", test_least_squares);
  add_for_each_simd ("/madaline/mri-learns-xor", test_mri_learns_xor);
  add_for_each_simd ("/madaline/mri-turns-the-least-confident", test_mri_turns_the_least_confident);
  add_for_each_simd ("/madaline/mrii-keeps-the-first-trial-that-mends", test_mrii_keeps_the_first_trial_that_mends);
  add_for_each_simd ("/madaline/mrii-falls-back-on-the-output", test_mrii_falls_back_on_the_output);
  add_for_each_simd ("/backprop/one-step", test_backprop_step);
  add_for_each_simd ("/backprop/learns-xor", test_backprop_learns_xor);
  add_for_each_simd ("/backprop/momentum", test_backprop_momentum);
  return g_test_run ();
}
