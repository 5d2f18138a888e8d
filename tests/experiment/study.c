#include "experiment/experiment.h"
#include "explain/study-words.h"

#include <math.h>

static Setup *
load (const char *source, const char *algorithm)
{
  g_autoptr (Settings) given = settings_new_with ("algorithm", algorithm, NULL);

  return setup_load (source, given, NULL, NULL);
}

static Study *
plan (const char *source, const char *algorithm, const char *text)
{
  g_autoptr (Setup) base = load (source, algorithm);
  Study *study = study_new (base, study_plan_parse (text, NULL), NULL);

  g_assert_nonnull (study);
  return study;
}

static StudyResults *
carry_out (const char *source, const char *algorithm, const char *text)
{
  g_autoptr (Study) study = plan (source, algorithm, text);

  g_assert_true (study_carry_out (study, NULL, NULL));
  return study_results_new (study);
}

static void
test_runs_are_those_of_training_alone (void)
{
  g_autoptr (StudyResults) results = carry_out ("builtin:moons", "backprop", "hidden=3;4,2 epochs=40 seeds=2");

  g_assert_cmpuint (results->n_ended, ==, 4);
  for (size_t i = 0; i < 4; i++)
    {
      g_autoptr (Settings) given = settings_new_with ("algorithm", "backprop", "epochs", "40", "hidden",
                                                      i < 2 ? "3" : "4,2", "seed", i % 2 ? "2" : "1", NULL);
      g_autoptr (Setup) setup = setup_load ("builtin:moons", given, NULL, NULL);
      g_autoptr (Experiment) alone = experiment_new (setup, HISTORY_NONE);

      experiment_run (alone, (Until){ UNTIL_END }, NULL);
      g_autoptr (Snapshot) end = experiment_snapshot (alone, 0, NULL);
      g_assert_cmpfloat (results->runs[i]->test.mse, ==, end->test.mse);
    }

  double one = results->runs[0]->test.accuracy, other = results->runs[1]->test.accuracy;
  g_assert_cmpfloat_with_epsilon (results->cells[0].test.mean, (one + other) / 2, 1e-12);
  g_assert_cmpfloat_with_epsilon (results->cells[0].test.deviation, fabs (one - other) / G_SQRT2, 1e-12);
}

static void
test_folds_test_each_row_once (void)
{
  g_autoptr (Study) study = plan ("builtin:iris", "adaline", "folds=5");
  int times_tested[150] = { 0 };

  for (size_t fold = 0; fold < 5; fold++)
    {
      g_autoptr (Setup) setup = study_make_setup (study, fold, NULL, NULL);
      const Samples *test = setup->dataset->test, *train = setup->dataset->train;
      int of_class[3] = { 0 };
      double sum = 0;

      for (size_t row = 0; row < test->n_rows; row++)
        {
          times_tested[test->table_rows[row]]++;
          of_class[test->classes[row]]++;
        }
      g_assert_cmpmem (of_class, sizeof of_class, ((int[]){ 10, 10, 10 }), sizeof of_class);

      /* Scaling that was fitted on the fold's own training rows centres them. */
      for (size_t row = 0; row < train->n_rows; row++)
        sum += samples_inputs (train, row)[0];
      g_assert_cmpuint (train->n_rows, ==, 120);
      g_assert_cmpfloat_with_epsilon (sum, 0, 1e-3);
    }
  for (size_t row = 0; row < G_N_ELEMENTS (times_tested); row++)
    g_assert_cmpint (times_tested[row], ==, 1);
}

static void
test_folds_of_a_series_go_forward (void)
{
  g_autoptr (Study) study = plan ("builtin:sunspots", "adaline", "folds=4");
  size_t last_tested = 0;

  for (size_t fold = 0; fold < 4; fold++)
    {
      g_autoptr (Setup) setup = study_make_setup (study, fold, NULL, NULL);
      const Samples *test = setup->dataset->test, *train = setup->dataset->train;

      g_assert_cmpuint (train->table_rows[train->n_rows - 1] + 1, ==, test->table_rows[0]);
      g_assert_true (fold == 0 || test->table_rows[0] == last_tested + 1);
      last_tested = test->table_rows[test->n_rows - 1];
    }
  g_assert_cmpuint (last_tested + 1, ==, study->base->dataset->table->n_rows);
}

static void
test_divergence_is_a_result (void)
{
  g_autoptr (StudyResults) results = carry_out ("builtin:sunspots", "adaline", "rate=5;0.001 epochs=20 seeds=2");

  g_assert_cmpuint (results->cells[0].n_diverged, ==, 2);
  g_assert_true (isnan (results->cells[0].test.mean));
  g_assert_cmpuint (results->best, ==, 1);
}

static void
test_luck_is_told_from_a_lead (void)
{
  g_autoptr (StudyResults) clear = carry_out ("builtin:circle", "backprop", "hidden=1;6 epochs=150 seeds=6");
  g_autoptr (StudyResults) close = carry_out ("builtin:iris", "backprop", "hidden=6;7 epochs=50 seeds=4");
  g_autoptr (StudyResults) single = carry_out ("builtin:circle", "backprop", "hidden=1;6 epochs=20");
  g_autoptr (StudyResults) fixed = carry_out ("builtin:sunspots", "gmdh", "lags=2;4 seeds=3");
  g_autofree char *verdict = study_make_verdict (close);

  g_assert_cmpuint (clear->best, ==, 1);
  g_assert_cmpint (clear->lead, ==, LEAD_IS_CLEAR);
  g_assert_nonnull (strstr (verdict, "within the noise"));
  g_assert_cmpint (single->lead, ==, LEAD_UNKNOWN);
  g_assert_cmpint (fixed->lead, ==, LEAD_NEVER_VARIES);
}

static void
test_bad_plans_are_refused (void)
{
  static const char *const plans[] = {
    "rate",
    "rate=;",
    "rate=fast",
    "hidden=2",
    "seed=1;2",
    "rate=1 rate=2",
    "rate=1 epochs=2 order=file",
    "seeds=0",
    "folds=1",
    "algorithm=adaline;none",
    "rate=1;2 seeds=50001",
    "test=0.1;0.2 folds=3",
    "'",
  };
  g_autoptr (Setup) base = load ("builtin:iris", "adaline");

  for (size_t i = 0; i < G_N_ELEMENTS (plans); i++)
    {
      g_autoptr (GError) error = NULL;
      StudyPlan *parsed = study_plan_parse (plans[i], &error);

      g_assert_true (parsed == NULL || study_new (base, parsed, &error) == NULL);
      g_assert_error (error, CHALKNET_ERROR, CHALKNET_ERROR_USAGE);
    }
}

static void
test_ends_early (void)
{
  g_autoptr (Study) cancelled = plan ("builtin:xor", "adaline", "seeds=50");
  g_autoptr (Study) refused = plan ("builtin:xor", "adaline", "folds=5");
  g_autoptr (GError) cancellation = NULL, refusal = NULL;

  g_assert_false (study_carry_out (cancelled, &(Progress){ .cancelled = TRUE }, &cancellation));
  g_assert_error (cancellation, CHALKNET_ERROR, CHALKNET_ERROR_CANCELLED);
  g_assert_cmpuint (cancelled->n_ended, ==, 0);
  g_assert_false (study_carry_out (refused, NULL, &refusal));
  g_assert_nonnull (strstr (refusal->message, "too few rows"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/study/runs-are-those-of-training-alone", test_runs_are_those_of_training_alone);
  g_test_add_func ("/study/folds-test-each-row-once", test_folds_test_each_row_once);
  g_test_add_func ("/study/folds-of-a-series-go-forward", test_folds_of_a_series_go_forward);
  g_test_add_func ("/study/divergence-is-a-result", test_divergence_is_a_result);
  g_test_add_func ("/study/luck-is-told-from-a-lead", test_luck_is_told_from_a_lead);
  g_test_add_func ("/study/bad-plans-are-refused", test_bad_plans_are_refused);
  g_test_add_func ("/study/ends-early", test_ends_early);
  return g_test_run ();
}
