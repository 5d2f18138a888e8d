#include "runs.h"

#include "algorithms/layered/layered-network.h"
#include "dataset/table/notes.h"

#include <glib/gstdio.h>

static Setup *
vary (const Setup *setup, const char *name, const char *value)
{
  g_autoptr (Settings) given = settings_copy (setup->given);
  g_autoptr (GError) error = NULL;

  settings_set (given, name, value);
  Setup *varied = setup_vary (setup, given, NULL, &error);
  g_assert_no_error (error);
  return varied;
}

static double
lowest_input (const Setup *setup)
{
  return setup->dataset->pipeline->columns[0].low;
}

static void
a_gate_follows_the_algorithm (void)
{
  g_autoptr (Setup) backprop = test_setup ("builtin:xor", "algorithm=backprop");
  g_autoptr (Setup) adaline = vary (backprop, "algorithm", "adaline");

  g_assert_cmpfloat (lowest_input (backprop), ==, 0);
  g_assert_cmpfloat (lowest_input (adaline), ==, -1);
}

static void
first_weights_last_while_they_fit (void)
{
  g_autoptr (Setup) plain = test_setup ("builtin:xor", "algorithm=backprop");
  g_autoptr (Network) first = layered_network_new (2, (size_t[]){ 3, 1 }, 2, 2);
  g_autoptr (Setup) given = setup_new (plain->dataset->table, NULL, plain->given, first, NULL, NULL);
  g_autoptr (Setup) slower = vary (given, "rate", "0.01");
  g_autoptr (Setup) wider = vary (given, "hidden", "5");
  g_autoptr (Setup) other = vary (given, "algorithm", "gmdh");

  g_assert_true (slower->first == first);
  g_assert_null (wider->first);
  g_assert_null (other->first);
}

static gboolean
warns_of_other_rows (const Setup *setup)
{
  const GPtrArray *notes = setup->dataset->notes;

  return notes->len > 0 && strstr (notes_get (notes, notes->len - 1)->text, "too good") != NULL;
}

static void
training_on_keeps_the_test_rows (void)
{
  static const struct
  {
    const char *first, *second;
    gboolean keeps;
  } cases[] = {
    { "seed=5", "epochs=1", TRUE },
    { "seed=5 test=0.37", "seed=8", TRUE },
    { "seed=5 split-seed=9", "seed=5", TRUE },
    { "test=0", "epochs=1", TRUE },
    { "seed=5", "scale=none", TRUE },
    { "seed=5", "test=0.5", FALSE },
    { "seed=5", "split-seed=seed", FALSE },
  };
  g_autofree char *path = NULL;

  g_close (g_file_open_tmp ("XXXXXX.json", &path, NULL), NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *first = g_strconcat ("algorithm=backprop ", cases[i].first, NULL);
      g_autofree char *second = g_strdup_printf ("algorithm=backprop weights=%s %s", path, cases[i].second);
      g_autoptr (Setup) before = test_setup ("builtin:wine", first);
      g_autoptr (Experiment) experiment = experiment_new (before, HISTORY_NONE);
      g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, 0, NULL);
      g_autoptr (Model) model = snapshot_to_model (snapshot, NULL, NULL);

      g_assert_true (model_save (model, path, NULL));
      g_autoptr (Setup) after = test_setup ("builtin:wine", second);
      g_autoptr (Setup) varied = vary (after, "seed", "77");
      const Samples *ours = before->dataset->train;

      g_assert_cmpint (warns_of_other_rows (after), ==, !cases[i].keeps);
      for (Setup **setup = (Setup *[]){ after, varied, NULL }; cases[i].keeps && *setup != NULL; setup++)
        g_assert_cmpmem (ours->table_rows, ours->n_rows * sizeof (guint32), (*setup)->dataset->train->table_rows,
                         (*setup)->dataset->train->n_rows * sizeof (guint32));
    }
  g_unlink (path);
}

static void
an_algorithm_suggests_its_coding_of_a_gate (void)
{
  g_autoptr (Setup) bipolar = test_setup ("builtin:xor", "algorithm=madaline");
  g_autoptr (Setup) binary = test_setup ("builtin:xor", "algorithm=backprop");

  g_assert_cmpfloat (bipolar->dataset->pipeline->columns[0].low, ==, -1);
  g_assert_cmpfloat (binary->dataset->pipeline->columns[0].low, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/setup/a-gate-follows-the-algorithm", a_gate_follows_the_algorithm);
  g_test_add_func ("/setup/first-weights-last-while-they-fit", first_weights_last_while_they_fit);
  g_test_add_func ("/setup/training-on-keeps-the-test-rows", training_on_keeps_the_test_rows);
  g_test_add_func ("/setup/an-algorithm-suggests-its-coding-of-a-gate", an_algorithm_suggests_its_coding_of_a_gate);
  return g_test_run ();
}
