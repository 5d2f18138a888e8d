#include "experiment/demonstration.h"

#include "algorithms/layered/layered-network.h"
#include "core/files.h"
#include "runs.h"

#include <glib/gstdio.h>

static void
remove_file (gpointer path)
{
  g_unlink (path);
}

static char *
scratch_path (void)
{
  char *path;

  g_close (g_file_open_tmp ("XXXXXX" DEMONSTRATION_SUFFIX, &path, NULL), NULL);
  g_test_queue_free (path);
  g_test_queue_destroy (remove_file, path);
  return g_strdup (path);
}

static char *
save (Experiment *experiment)
{
  g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, 0, NULL);
  g_autoptr (GError) error = NULL;
  char *path = scratch_path ();

  demonstration_save (snapshot, path, NULL, &error);
  g_assert_no_error (error);
  return path;
}

static Experiment *
reopen (const char *path, gboolean *replayed)
{
  g_autoptr (GError) error = NULL;
  Experiment *experiment = demonstration_open (path, replayed, NULL, &error);

  g_assert_no_error (error);
  return experiment;
}

static void
assert_reopens (Experiment *experiment)
{
  g_autofree char *path = save (experiment);
  gboolean replayed;
  g_autoptr (Experiment) reopened = reopen (path, &replayed);

  g_assert_true (replayed);
  assert_same_moment (experiment, reopened);
  g_assert_cmpuint (settings_count (experiment_setup (reopened)->given), ==,
                    settings_count (experiment_setup (experiment)->given));
}

static void
replace_in_file (const char *path, const char *old, const char *replacement)
{
  g_autoptr (GBytes) bytes = file_read (path, G_MAXINT, NULL);
  g_autoptr (GString) text = g_string_new (g_bytes_get_data (bytes, NULL));

  g_assert_cmpuint (g_string_replace (text, old, replacement, 0), >, 0);
  g_assert_true (file_replace (path, text->str, -1, NULL));
}

static void
reopens_at_the_same_step (void)
{
  static const char *const runs[][2] = {
    { "builtin:and", "algorithm=perceptron" },
    { "builtin:sunspots", "algorithm=adaline epochs=9" },
    { "builtin:xor", "algorithm=madaline rule=mrii" },
    { "builtin:penguins", "algorithm=backprop momentum=0.5 epochs=4" },
    { "builtin:penguins", "algorithm=gmdh" },
    { "builtin:letters", "algorithm=hopfield" },
    { "builtin:letters", "algorithm=hamming" },
    { "builtin:references", "algorithm=tracing" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (runs); i++)
    {
      g_autoptr (Setup) setup = test_setup (runs[i][0], runs[i][1]);
      g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_KEPT);

      assert_reopens (experiment);
      experiment_step (experiment, GRAIN_EPOCH, NULL);
      experiment_edit (experiment, &(Edit){ EDIT_WEIGHT, .input = EDIT_BIAS, .value = 0.1 + 0.2 }, 1, NULL);
      experiment_step (experiment, GRAIN_PHASE, NULL);
      assert_reopens (experiment);
      experiment_run (experiment, (Until){ UNTIL_END }, NULL);
      assert_reopens (experiment);
    }
}

static void
keeps_a_model_that_it_started_from (void)
{
  g_autoptr (Setup) setup = test_setup ("builtin:iris", "algorithm=backprop epochs=3");
  g_autoptr (Experiment) training = experiment_new (setup, HISTORY_NONE);

  experiment_run (training, (Until){ UNTIL_END }, NULL);
  g_autoptr (Snapshot) end = experiment_snapshot (training, 0, NULL);
  g_autoptr (Model) model = snapshot_to_model (end, NULL, NULL);
  Setup *starts[] = {
    setup_new_for_model (model, NULL, NULL, NULL, NULL),
    setup_new_for_model (model, setup->dataset->table, NULL, NULL, NULL),
    setup_new (setup->dataset->table, NULL, setup->given, model->network, NULL, NULL),
  };

  for (size_t i = 0; i < G_N_ELEMENTS (starts); i++)
    {
      g_autoptr (Setup) start = starts[i];
      g_autoptr (Experiment) experiment = experiment_new (start, HISTORY_KEPT);

      experiment_step (experiment, GRAIN_EPOCH, NULL);
      assert_reopens (experiment);
    }
}

static void
saved_network_wins_over_replay (void)
{
  g_autoptr (Setup) setup = test_setup ("builtin:iris", "algorithm=backprop test=0.2");
  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_KEPT);
  gboolean replayed;

  experiment_seek (experiment, 900, NULL);
  g_autofree char *path = save (experiment);
  replace_in_file (path, "\"position\": 900", "\"position\": 600");

  g_autoptr (Experiment) reopened = reopen (path, &replayed);
  g_autoptr (Snapshot) saved = experiment_snapshot (experiment, 0, NULL);
  g_autoptr (Snapshot) shown = experiment_snapshot (reopened, 0, NULL);
  g_assert_false (replayed);
  g_assert_cmpuint (snapshot_cursor (shown)->position, ==, 0);
  g_assert_false (snapshot_cursor (shown)->finished);
  g_assert_true (network_equal (shown->result, saved->result));
  g_assert_cmpuint (shown->setup->dataset->test->n_rows, ==, 30);
}

static void
a_damaged_file_names_the_field (void)
{
  static const char *const damage[][3] = {
    { "\"version\": 1", "\"version\": 99", "version" },
    { "\"position\": 0", "\"position\": -1", "position" },
    { "\"cells\": \"", "\"cells\": \"AAAA", "cells" },
    { "\"edits\"", "\"other\"", "edits" },
  };
  g_autoptr (Setup) setup = test_setup ("builtin:xor", "algorithm=backprop");
  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_KEPT);

  for (size_t i = 0; i < G_N_ELEMENTS (damage); i++)
    {
      g_autofree char *path = save (experiment);
      g_autoptr (GError) error = NULL;
      gboolean replayed;

      replace_in_file (path, damage[i][0], damage[i][1]);
      g_assert_null (demonstration_open (path, &replayed, NULL, &error));
      g_assert_nonnull (strstr (error->message, damage[i][2]));
    }
}

/* Whether replay reaches the saved network depends on the machine; what is on screen does not. */
static void
a_file_of_the_first_version_opens_whole (void)
{
  const char *path = g_test_get_filename (G_TEST_DIST, "experiment", "saved", "0.1", "pond.chalknet", NULL);
  static const char *const last_row[] = { "2026-03-10", "2.5", "red", "ryba" };
  gboolean replayed;
  g_autoptr (Experiment) experiment = reopen (path, &replayed);
  g_autoptr (Snapshot) shown = experiment_snapshot (experiment, SNAPSHOT_SCORES, NULL);
  const LayeredNetwork *network = network_as_layered (shown->result);
  const Table *table = shown->setup->dataset->table;

  g_assert_cmpuint (table->n_rows, ==, 10);
  g_assert_true (column_is_missing (&table->columns[1], 2));
  for (size_t i = 0; i < G_N_ELEMENTS (last_row); i++)
    {
      g_autofree char *cell = column_cell_text (&table->columns[i], 9);

      g_assert_cmpstr (cell, ==, last_row[i]);
    }
  g_assert_cmpfloat (network->layers[0].biases[1], ==, 0.49932235926054913);
  g_assert_cmpfloat (network->layers[1].weights[0], ==, -0.3310576677159595);
  g_assert_cmpfloat_with_epsilon (shown->train.mse, 0.24415229604442917, 1e-12);
  g_assert_cmpfloat_with_epsilon (shown->test.mse, 0.23581734959081962, 1e-12);
  g_assert_cmpfloat (*observation_get (shown->now, VALUE_RATE, 0, NULL), ==, 0.25);
  g_assert_cmpuint (snapshot_cursor (shown)->position, ==, replayed ? 50 : 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/demonstration/reopens-at-the-same-step", reopens_at_the_same_step);
  g_test_add_func ("/demonstration/keeps-a-model-that-it-started-from", keeps_a_model_that_it_started_from);
  g_test_add_func ("/demonstration/saved-network-wins-over-replay", saved_network_wins_over_replay);
  g_test_add_func ("/demonstration/a-damaged-file-names-the-field", a_damaged_file_names_the_field);
  g_test_add_func ("/demonstration/a-file-of-the-first-version-opens-whole", a_file_of_the_first_version_opens_whole);
  return g_test_run ();
}
