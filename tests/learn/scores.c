/* The expected values are worked by hand. */
#include "experiment/experiment.h"
#include "explain/baseline.h"
#include "learn/balance.h"
#include "learn/importance.h"
#include "learn/roc.h"
#include "numeric/simd.h"

#include <glib/gstdio.h>
#include <math.h>

#define assert_near(got, want) g_assert_cmpfloat_with_epsilon (got, want, 1e-12)

static void
echo_first_input (const Network *self, const double *inputs, size_t n_rows, double *outputs, int *classes)
{
  for (size_t row = 0; row < n_rows; row++)
    {
      outputs[row] = inputs[row * simd_padded (self->n_inputs + 1)];
      if (classes != NULL)
        classes[row] = outputs[row] > 0;
    }
}

static size_t
cost_nothing (const Network *self)
{
  return 0;
}

static const NetworkType echo_type = { .respond = echo_first_input, .cost = cost_nothing };

static Samples *
two_classes (const double *inputs, const char *classes)
{
  Samples *self = samples_new (strlen (classes), 1, 1, 2);

  for (size_t row = 0; row < self->n_rows; row++)
    {
      samples_inputs (self, row)[0] = inputs != NULL ? inputs[row] : (double) row;
      samples_set_class (self, row, classes[row] - '0');
    }
  return self;
}

static void
test_classes (void)
{
  const Network echo = { &echo_type, 1, 1, 2, -1 };
  g_autoptr (Samples) test = two_classes ((double[]){ -3, -2, -1, 1, 2, -1, 2, 3 }, "00000111");
  g_autoptr (Samples) train = two_classes (NULL, "011");
  g_autoptr (ClassScores) classes = NULL;
  Scores scores = scores_judge (&echo, test, train, NULL, &classes, NULL);

  assert_near (scores.accuracy, 5.0 / 8);
  assert_near (scores.baseline, 3.0 / 8);
  assert_near (scores.balanced_accuracy, (3.0 / 5 + 2.0 / 3) / 2);
  assert_near (scores.auc, (2.5 + 4.5 + 5) / 15);
  assert_near (classes->each[0].precision, 3.0 / 4);
  assert_near (classes->each[1].precision, 2.0 / 4);
  assert_near (classes->each[1].recall, 2.0 / 3);
  assert_near (classes->each[1].f1, 4.0 / 7);
  g_assert_cmpuint (classes->each[1].n_rows, ==, 3);
}

static void
test_threshold (void)
{
  g_autoptr (Roc) roc = roc_new ((double[]){ 2, 1, 1, 0 }, (guint32[]){ 1, 1, 0, 0 }, 4);

  g_assert_cmpuint (roc_count_from (roc, 0, 1), ==, 1);
  g_assert_cmpuint (roc_count_from (roc, 1, 1), ==, 2);
  g_assert_cmpuint (roc_count_from (roc, 1, 2.5), ==, 0);
  g_assert_null (roc_new ((double[]){ 2, 1 }, (guint32[]){ 1, 1 }, 2));
  g_assert_null (roc_new ((double[]){ 2, NAN }, (guint32[]){ 0, 1 }, 2));
}

/* The mean of the training rows is 1, and the unit is 10. */
static void
test_quantities (void)
{
  const Network echo = { &echo_type, 1, 1 };
  g_autoptr (Pipeline) pipeline = pipeline_new (1, 1, 1);
  g_autoptr (Samples) train = samples_new (2, 1, 1, 0);
  g_autoptr (Samples) test = samples_new (2, 1, 1, 0);

  pipeline->targets[0].scale = 10;
  train->targets[1] = test->targets[0] = 2;
  test->targets[1] = 8;
  samples_inputs (test, 0)[0] = 3;
  samples_inputs (test, 1)[0] = 1;

  Scores scores = scores_judge (&echo, test, train, pipeline, NULL, NULL);
  assert_near (scores.mae, 40);
  assert_near (scores.rmse, 50);
  assert_near (scores.baseline_rmse, 50);
  g_assert_false (scores_beat_baseline (&scores));
}

/* The target is the first input, 0 or 1 in turn, in units of 10. Shuffled, half of the rows are 10 off. */
static void
test_importance (void)
{
  const Network echo = { &echo_type, 2, 1 };
  g_autoptr (Pipeline) pipeline = pipeline_new (2, 2, 1);
  g_autoptr (Samples) rows = samples_new (2000, 2, 1, 0);

  pipeline->targets[0].scale = 10;
  for (size_t i = 0; i < 2; i++)
    pipeline->features[i] = (Feature){ .source = i, .scale = 1 };
  for (size_t row = 0; row < rows->n_rows; row++)
    rows->targets[row] = samples_inputs (rows, row)[0] = samples_inputs (rows, row)[1] = (double) (row % 2);

  g_autofree double *losses = importance_measure (&echo, rows, pipeline, 10, NULL);
  g_assert_cmpfloat_with_epsilon (losses[0], sqrt (50), 0.1);
  g_assert_cmpfloat (losses[1], ==, 0);
}

static void
test_balanced_rows (void)
{
  g_autoptr (Samples) train = two_classes (NULL, "010001001");
  const guint32 rows[] = { 0, 1, 2, 3, 5 }, expected[] = { 0, 1, 2, 5, 3, 1 };
  g_autofree guint32 *balanced = balance_rows (train, rows, 5, 6);
  g_autoptr (Samples) copy = balance_samples (train, 3);
  size_t n_second = 0;

  g_assert_cmpuint (balance_count (train, rows, 5), ==, 6);
  g_assert_cmpmem (balanced, sizeof expected, expected, sizeof expected);
  for (size_t row = 0; row < copy->n_rows; row++)
    {
      g_assert_cmpint (row % 3 == 2, ==, copy->table_rows[row] % 3 == 2);
      n_second += row % 3 != 2 && copy->classes[row] == 1;
    }
  g_assert_cmpuint (copy->n_rows, ==, 15);
  g_assert_cmpuint (n_second, ==, 5);
}

/* One row in twenty is rare, and is outnumbered even in the fifth of the range where all of them lie. */
static Snapshot *
train_on_rare_class (const char *algorithm, const char *balance)
{
  g_autoptr (GString) text = g_string_new ("x,y,spill\n");
  g_autoptr (Settings) settings = settings_new ();
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL), *path = g_build_filename (folder, "rare.csv", NULL);

  for (int row = 0; row < 1000; row++)
    g_string_append_printf (text, "%d,%d,%s\n", row * 37 % 100, row * 11 % 17,
                            row * 37 % 100 >= 80 && row / 100 % 4 == row % 4 ? "yes" : "no");
  g_assert_true (g_file_set_contents (path, text->str, -1, NULL));
  settings_set (settings, "algorithm", algorithm);
  settings_set (settings, "balance", balance);

  g_autoptr (Setup) setup = setup_load (path, settings, NULL, NULL);
  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_KEPT);

  g_remove (path);
  g_rmdir (folder);
  experiment_run (experiment, (Until){ UNTIL_EPOCH, 1e9 }, NULL);
  return experiment_snapshot (experiment, 0, NULL);
}

static void
test_rare_class (void)
{
  g_autoptr (Snapshot) plain = train_on_rare_class ("adaline", "off");
  g_autofree char *verdict = explain_baseline (plain);
  g_autoptr (Remedy) remedy = explain_remedy (plain);

  g_assert_true (explain_is_no_better (plain));
  g_assert_nonnull (strstr (verdict, "no better than the 95.0% of always answering “no”"));
  g_assert_nonnull (strstr (verdict, "It finds 0 of 10 rows of the rare class “yes”"));
  g_assert_true (settings_is (remedy->changes, "balance", "on"));
  for (const char *const *name = (const char *[]){ "perceptron", "adaline", "madaline", "backprop", "gmdh", NULL };
       *name != NULL; name++)
    {
      g_autoptr (Snapshot) end = train_on_rare_class (*name, "on");

      g_assert_cmpfloat (end->test.balanced_accuracy, >, 0.7);
      g_assert_cmpuint (end->train.n_rows, ==, 800);
      g_assert_null (explain_remedy (end));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/scores/classes", test_classes);
  g_test_add_func ("/scores/threshold", test_threshold);
  g_test_add_func ("/scores/quantities", test_quantities);
  g_test_add_func ("/scores/importance", test_importance);
  g_test_add_func ("/scores/balanced-rows", test_balanced_rows);
  g_test_add_func ("/scores/rare-class", test_rare_class);
  return g_test_run ();
}
