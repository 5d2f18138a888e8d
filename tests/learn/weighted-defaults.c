/* With no tuning, the built-in data sets are solved, and unseen rows are predicted. */
#include "dataset/prepare/dataset.h"
#include "dataset/table/builtin.h"
#include "learn/algorithm.h"
#include "learn/scores.h"
#include "weighted-runs.h"

#include <math.h>

/* The least accuracy or R² on the test rows, or on a small table's own. */
static const struct
{
  const char *set, *algorithms;
  double least;
} bars[] = {
  { "and", "perceptron adaline madaline backprop", 1 },
  { "or", "perceptron adaline madaline backprop", 1 },
  { "xor", "madaline backprop", 1 },
  { "parity", "madaline backprop", 1 },
  { "blobs", "perceptron adaline madaline backprop", 0.97 },
  { "circle", "madaline backprop", 0.9 },
  { "moons", "madaline backprop", 0.95 },
  { "spirals", "madaline backprop", 0.85 },
  { "curve", "backprop", 0.95 },
  { "iris", "perceptron madaline backprop", 0.9 },
  { "wine", "perceptron adaline madaline backprop", 0.9 },
  { "digits", "perceptron adaline madaline backprop", 0.92 },
  { "penguins", "perceptron adaline madaline backprop", 0.95 },
  { "concrete", "backprop", 0.85 },
  { "sunspots", "adaline backprop", 0.8 },
};

static Dataset *
load (const char *source, Settings *settings)
{
  g_autoptr (GError) error = NULL;

  algorithm_suggest_for_source (source, settings);

  g_autoptr (Table) table = table_read_source (source, settings, NULL, &error);
  Dataset *dataset = table != NULL ? dataset_new (table, settings, NULL, &error) : NULL;

  g_assert_no_error (error);
  return dataset;
}

static double
score_defaults (const char *set, const char *algorithm)
{
  g_autofree char *source = g_strconcat (BUILTIN_PREFIX, set, NULL);
  g_autoptr (Settings) settings = settings_new_with ("algorithm", algorithm, NULL);
  g_autoptr (Dataset) dataset = load (source, settings);
  g_autoptr (GString) recipe = g_string_new (algorithm);

  for (size_t i = 0; i < settings_count (settings); i++)
    g_string_append_printf (recipe, " %s=%s", settings_name_at (settings, i),
                            settings_get (settings, settings_name_at (settings, i)));

  g_autoptr (Run) run = run_whole (recipe->str, dataset->train, NULL);
  g_autoptr (Network) network = run_network (run);
  Scores scores = scores_measure (network, dataset->test->n_rows > 0 ? dataset->test : dataset->train, NULL, NULL);

  return dataset->train->n_classes > 0 ? scores.accuracy : scores.r2;
}

static void
test_builtin_sets_are_solved (void)
{
  for (size_t i = 0; i < G_N_ELEMENTS (bars); i++)
    {
      g_auto (GStrv) algorithms = g_strsplit (bars[i].algorithms, " ", -1);

      for (char **algorithm = algorithms; *algorithm != NULL; algorithm++)
        {
          g_test_message ("%s, %s", bars[i].set, *algorithm);
          g_assert_cmpfloat (score_defaults (bars[i].set, *algorithm), >=, bars[i].least);
        }
    }
}

static void
test_parity_is_solved_from_most_seeds (void)
{
  static const char *const recipes[] = {
    "madaline",
    "madaline rule=mrii",
    "madaline rule=mriii",
    "backprop",
    "backprop activation=tanh",
    "backprop activation=bipolar",
    "backprop activation=relu",
    "backprop loss=cross-entropy",
    "backprop momentum=0.9",
  };
  g_autoptr (Settings) settings = settings_new ();
  g_autoptr (Dataset) dataset = load (BUILTIN_PREFIX "parity", settings);

  for (size_t i = 0; i < G_N_ELEMENTS (recipes); i++)
    {
      int n_solved = 0;

      for (int seed = 1; seed <= 10; seed++)
        {
          g_autofree char *recipe = g_strdup_printf ("%s seed=%d", recipes[i], seed);
          g_autoptr (Run) run = run_whole (recipe, dataset->train, NULL);

          n_solved += run->cursor->stop == STOP_CONVERGED && run_accuracy (run) == 1;
        }
      g_test_message ("%s", recipes[i]);
      g_assert_cmpint (n_solved, >=, 9);
    }
}

static void
test_rate_follows_the_other_settings (void)
{
  static const char *const recipes[] = {
    "backprop hidden=600 epochs=20",    "backprop hidden=600 activation=relu epochs=20",
    "backprop momentum=0.99 epochs=20", "backprop activation=linear epochs=20",
    "backprop hidden=100 batch=500",
  };
  g_autoptr (Samples) train = random_samples (100, 3, 1, 0, 0.05, 1);

  for (size_t i = 0; i < G_N_ELEMENTS (recipes); i++)
    {
      g_autoptr (Run) run = run_whole (recipes[i], train, NULL);
      g_autoptr (Network) network = run_network (run);

      g_test_message ("%s", recipes[i]);
      g_assert_cmpfloat (scores_measure (network, train, NULL, NULL).r2, >, 0.7);
    }
}

static void
test_plateau_is_waited_out (void)
{
  g_autoptr (Samples) train = samples_new (192, 6, 1, 2);

  for (guint row = 0; row < train->n_rows; row++)
    {
      for (size_t bit = 0; bit < 6; bit++)
        samples_inputs (train, row)[bit] = (row >> bit) & 1;
      samples_set_class (train, row, __builtin_parity (row % 64));
    }

  g_autoptr (Run) run = run_whole ("backprop", train, NULL);

  g_assert_cmpfloat (run_accuracy (run), >, 0.85);
}

static void
test_one_input_can_bend_often (void)
{
  g_autoptr (Samples) train = random_samples (100, 1, 1, 0, 0, 1);

  for (size_t row = 0; row < train->n_rows; row++)
    train->targets[row] = sin (4 * (samples_inputs (train, row)[0] *= sqrt (3)));

  g_autoptr (Run) run = run_whole ("backprop", train, NULL);
  g_autoptr (Network) network = run_network (run);

  g_assert_cmpfloat (scores_measure (network, train, NULL, NULL).r2, >, 0.9);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/defaults/builtin-sets-are-solved", test_builtin_sets_are_solved);
  g_test_add_func ("/defaults/parity-is-solved-from-most-seeds", test_parity_is_solved_from_most_seeds);
  g_test_add_func ("/defaults/rate-follows-the-other-settings", test_rate_follows_the_other_settings);
  g_test_add_func ("/defaults/plateau-is-waited-out", test_plateau_is_waited_out);
  g_test_add_func ("/defaults/one-input-can-bend-often", test_one_input_can_bend_often);
  return g_test_run ();
}
