#include "experiment/experiment.h"
#include "model/assessment.h"

typedef struct
{
  Setup *setup;
  Model *model;
} Trained;

static void
trained_clear (Trained *self)
{
  shared_unref (self->setup);
  shared_unref (self->model);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Trained, trained_clear)

static Trained
train (const char *source)
{
  g_autoptr (Settings) given =
      settings_new_with ("algorithm", "adaline", "epochs", "3", "seed", "5", "coding", "binary", NULL);
  Setup *setup = setup_load (source, given, NULL, NULL);
  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_NONE);

  while (!experiment_cursor (experiment)->finished)
    experiment_step (experiment, GRAIN_EPOCH, NULL);

  g_autoptr (Snapshot) end = experiment_snapshot (experiment, 0, NULL);
  return (Trained){ setup, snapshot_to_model (end, NULL, NULL) };
}

static void
assert_last_note (const Assessment *result, const char *part)
{
  const char *text = notes_get (result->notes, result->notes->len - 1)->text;

  if (strstr (text, part) == NULL)
    g_error ("“%s” lacks “%s”", text, part);
}

static void
test_own_data_gives_the_test_scores (gconstpointer source)
{
  g_auto (Trained) run = train (source);
  const Dataset *dataset = run.setup->dataset;
  g_autoptr (Assessment) of_run = assessment_new (run.model, dataset->table, dataset->train, NULL, NULL, NULL);
  g_autoptr (Assessment) of_saved = assessment_new (run.model, dataset->table, NULL, run.model, NULL, NULL);
  const Assessment *results[] = { of_run, of_saved };
  g_autofree char *count = g_strdup_printf ("trained on %zu rows", dataset->train->n_rows);

  for (size_t i = 0; i < G_N_ELEMENTS (results); i++)
    {
      g_assert_cmpuint (results[i]->scores.n_rows, ==, dataset->test->n_rows);
      g_assert_cmpfloat_with_epsilon (results[i]->scores.mse / run.model->test.mse, 1, 1e-9);
      assert_last_note (results[i], count);
    }
}

static void
test_other_file (void)
{
  g_auto (Trained) run = train ("builtin:and");
  const Dataset *dataset = run.setup->dataset;
  g_autofree char *text =
      g_strconcat ("x1,x2,", dataset->pipeline->targets[0].name, "\n1,1,1\n0,1,1\n0,0,0\n1,1,1\n", NULL);
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (Table) table = table_read_bytes (bytes, "new.csv", NULL, NULL, NULL);
  g_autoptr (Assessment) of_run = assessment_new (run.model, table, dataset->train, NULL, NULL, NULL);
  g_autoptr (Assessment) of_saved = assessment_new (run.model, table, NULL, run.model, NULL, NULL);
  g_autoptr (Assessment) of_all = assessment_new (run.model, dataset->table, dataset->train, NULL, NULL, NULL);

  g_assert_cmpuint (of_run->scores.n_rows, ==, 2);
  assert_last_note (of_run, "trained on 2 rows");
  g_assert_cmpuint (of_saved->scores.n_rows, ==, 4);
  assert_last_note (of_saved, "does not keep the rows");
  g_assert_cmpuint (of_all->scores.n_rows, ==, 4);
  assert_last_note (of_all, "trained on all these rows");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/trained-rows/classes-score-as-test-rows", "builtin:penguins",
                        test_own_data_gives_the_test_scores);
  g_test_add_data_func ("/trained-rows/a-series-scores-as-test-rows", "builtin:sunspots",
                        test_own_data_gives_the_test_scores);
  g_test_add_func ("/trained-rows/are-counted-in-another-file", test_other_file);
  return g_test_run ();
}
