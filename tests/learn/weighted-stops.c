/* A run stops when learning has ended, whatever the scale and width of its data. */
#include "learn/scores.h"
#include "weighted-runs.h"

#include <math.h>

static double
r2_on (Run *run, const Samples *rows)
{
  g_autoptr (Network) network = run_network (run);

  return scores_measure (network, rows, NULL, NULL).r2;
}

/* The target is exactly linear, with a deviation near @target_scale, so least squares has an R² of 1. */
static Samples *
linear_samples (size_t n_rows, size_t n_inputs, double offset, double scale, double target_scale)
{
  Samples *rows = random_samples (n_rows, n_inputs, 1, 0, 0, n_inputs);

  for (size_t row = 0; row < n_rows; row++)
    {
      double *inputs = samples_inputs (rows, row);

      rows->targets[row] = 0;
      for (size_t i = 0; i < n_inputs; i++)
        {
          rows->targets[row] += target_scale * inputs[i] * sqrt (3.0 / (double) n_inputs);
          inputs[i] = scale * (offset + inputs[i]);
        }
    }
  return rows;
}

static void
test_adaline_converges_only_near_the_solution (void)
{
  static const double scales[] = { 1e-6, 1, 1e6 };
  static const size_t shapes[][2] = { { 20, 1 }, { 40, 1 }, { 60, 8 }, { 40, 400 } };
  int n_converged = 0, n_false = 0;

  for (size_t i = 0; i < 4 * 3 * 3 * 2; i++)
    {
      g_autoptr (Samples) train =
          linear_samples (shapes[i % 4][0], shapes[i % 4][1], i < 36 ? 0 : 3, scales[i / 4 % 3], scales[i / 12 % 3]);
      g_autoptr (Run) run = run_whole ("adaline", train, NULL);
      g_autoptr (Run) quick = run_whole ("adaline stop-rule=quick", train, NULL);

      if (run->cursor->stop == STOP_CONVERGED)
        g_assert_cmpfloat (r2_on (run, train), >=, 0.989);
      n_converged += run->cursor->stop == STOP_CONVERGED;
      n_false += quick->cursor->stop == STOP_CONVERGED && r2_on (quick, train) < 0.9;
    }
  g_assert_cmpint (n_converged, >=, 12);
  g_assert_cmpint (n_false, >=, 12);
}

static void
test_adaline_learns_wide_data (void)
{
  g_autoptr (Samples) train = linear_samples (40, 4000, 0, 1, 1);
  g_autoptr (Run) run = run_whole ("adaline", train, NULL);

  g_assert_cmpint (run->cursor->stop, ==, STOP_CONVERGED);
  g_assert_cmpfloat (r2_on (run, train), >, 0.98);
}

/* No line is better for XOR than y = 0. Long steps circle far from it, and every epoch ends where it began. */
static void
test_adaline_tells_a_rest_from_the_solution (void)
{
  g_autoptr (Samples) train = samples_from_text ("1 1 0; 1 -1 1; -1 1 1; -1 -1 0", 2, 2);
  g_autoptr (Run) gentle = run_whole ("adaline", train, NULL);
  g_autoptr (Run) circling = run_whole ("adaline rate=0.4", train, NULL);

  g_assert_cmpint (gentle->cursor->stop, ==, STOP_CONVERGED);
  g_assert_cmpint (circling->cursor->stop, ==, STOP_NO_GAIN);
  g_assert_cmpuint (circling->cursor->epochs, <, 100);
}

static void
test_backprop_is_close_in_the_targets_units (void)
{
  g_autoptr (Samples) train = linear_samples (8, 1, 0, 1, 0.01);
  g_autoptr (Run) run = run_whole ("backprop", train, NULL);

  g_assert_cmpint (run->cursor->stop, ==, STOP_CONVERGED);
  g_assert_cmpfloat (r2_on (run, train), >, 0.93);
}

static double
wave (double x)
{
  return 1.4 * sin (5.2 * x);
}

static double
peak (double x)
{
  double t = 2.9 * (x + sqrt (3));

  return 11 * sin (t) * exp (-t) - 0.5;
}

/* Evenly spaced, with the mean and deviation that scaling gives. */
static Samples *
curve_samples (double (*curve) (double), size_t n_rows)
{
  Samples *rows = random_samples (n_rows, 1, 1, 0, 0, 1);

  for (size_t row = 0; row < n_rows; row++)
    rows->targets[row] =
        curve (samples_inputs (rows, row)[0] = sqrt (3) * (2 * (double) row / (double) (n_rows - 1) - 1));
  return rows;
}

static void
test_backprop_follows_curves (void)
{
  static const struct
  {
    double (*curve) (double);
    size_t n_rows;
  } cases[] = { { wave, 30 }, { wave, 50 }, { peak, 80 } };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Samples) train = curve_samples (cases[i].curve, cases[i].n_rows);
      g_autoptr (Samples) between = curve_samples (cases[i].curve, 333);
      g_autoptr (Run) run = run_whole ("backprop", train, NULL);

      g_assert_cmpfloat (r2_on (run, between), >, 0.97);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/adaline/converges-only-near-the-solution", test_adaline_converges_only_near_the_solution);
  g_test_add_func ("/adaline/learns-wide-data", test_adaline_learns_wide_data);
  g_test_add_func ("/adaline/tells-a-rest-from-the-solution", test_adaline_tells_a_rest_from_the_solution);
  g_test_add_func ("/backprop/is-close-in-the-targets-units", test_backprop_is_close_in_the_targets_units);
  g_test_add_func ("/backprop/follows-curves", test_backprop_follows_curves);
  return g_test_run ();
}
