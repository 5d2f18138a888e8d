#include "experiment/demonstration.h"

#include "algorithms/layered/layered-network.h"
#include "core/files.h"
#include "experiment/pinned-run.h"
#include "experiment/waypoints.h"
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

  demonstration_save (snapshot, NULL, path, NULL, &error);
  g_assert_no_error (error);
  return path;
}

static Experiment *
reopen (const char *path, gboolean *agrees)
{
  g_autoptr (GError) error = NULL;
  Experiment *experiment = demonstration_open (path, NULL, NULL, &error);

  g_assert_no_error (error);
  g_assert_true (experiment_rebuild (experiment, G_TIME_SPAN_DAY, NULL));

  g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, 0, NULL);
  *agrees = snapshot->unreached == NULL;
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
    { "builtin:sunspots", "algorithm=adaline epochs=9 level=remove" },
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
assert_same_rows (const Samples *one, const Samples *other)
{
  g_assert_cmpmem (one->table_rows, one->n_rows * sizeof (guint32), other->table_rows,
                   other->n_rows * sizeof (guint32));
}

/* Another seed stands for a version that draws, shuffles and splits otherwise. */
static void
a_replay_that_differs_keeps_the_timeline_and_offers_the_network (void)
{
  static const char *const runs[] = { "algorithm=backprop seed=5", "algorithm=gmdh seed=5 select-every=5" };

  for (size_t i = 0; i < G_N_ELEMENTS (runs); i++)
    {
      g_autoptr (Setup) setup = test_setup ("builtin:iris", runs[i]);
      g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_KEPT);
      gboolean agrees, edits = experiment_edit (experiment, &(Edit){ EDIT_RATE, .value = 0.125 }, 1, NULL);

      experiment_seek (experiment, 100, NULL);
      g_autofree char *path = save (experiment);
      replace_in_file (path, "\": \"5\"", "\": \"6\"");

      g_autoptr (Experiment) reopened = reopen (path, &agrees);
      g_autoptr (Snapshot) saved = experiment_snapshot (experiment, 0, NULL);
      g_autoptr (Snapshot) shown = experiment_snapshot (reopened, 0, NULL);
      g_assert_false (agrees);
      g_assert_cmpuint (snapshot_cursor (shown)->position, ==, 100);
      g_assert_cmpuint (shown->edits->len, ==, edits);
      assert_same_rows (shown->setup->dataset->test, setup->dataset->test);
      experiment_step_back (reopened, GRAIN_SAMPLE, NULL);
      g_assert_cmpuint (experiment_cursor (reopened)->position, <, 100);

      g_autoptr (Experiment) offered = demonstration_start_from_saved (shown);
      g_autoptr (Snapshot) start = experiment_snapshot (offered, 0, NULL);
      g_assert_true (network_equal (start->result, saved->result));
      assert_same_rows (start->setup->dataset->test, setup->dataset->test);
      g_assert_true (!edits || observation_get_number (start->now, VALUE_RATE) == 0.125);
      assert_reopens (offered);
    }
}

static void
the_saved_roles_outlast_other_defaults (void)
{
  g_autoptr (Setup) setup = test_setup ("builtin:iris", "algorithm=adaline target=2 ignore=3 test=0.4 scale=none");
  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_KEPT);
  gboolean agrees;

  experiment_seek (experiment, 50, NULL);
  g_autofree char *path = save (experiment);
  replace_in_file (path, "\"target\": \"2\"", "\"a\": \"\"");
  replace_in_file (path, "\"ignore\": \"3\"", "\"b\": \"\"");
  replace_in_file (path, "\"test\": \"0.4\"", "\"c\": \"\"");
  replace_in_file (path, "\"scale\": \"none\"", "\"d\": \"\"");

  g_autoptr (Experiment) reopened = reopen (path, &agrees);
  g_assert_true (agrees);
  assert_same_moment (experiment, reopened);
  assert_same_rows (experiment_setup (reopened)->dataset->test, setup->dataset->test);
  g_assert_cmpstr (settings_get (experiment_setup (reopened)->given, "target"), ==, "#2");
}

static void
classes_keep_their_spelling (void)
{
  static const char text[] = ",a,grade\n1,0.5,1.0\n2,1.5,2.0\n3,0.7,1.0\n4,1.9,2.0\n";
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (Table) table = table_read_bytes (bytes, "grades.csv", NULL, NULL, NULL);
  g_autoptr (Settings) given = settings_new_with ("algorithm", "adaline", NULL);
  g_autoptr (Setup) setup = setup_new (table, NULL, given, NULL, NULL, NULL);
  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_KEPT);
  g_autofree char *path = save (experiment);
  gboolean agrees;
  g_autoptr (Experiment) reopened = reopen (path, &agrees);
  g_autoptr (Setup) varied = setup_vary (experiment_setup (reopened), given, NULL, NULL);

  assert_reopens (experiment);
  g_assert_cmpstr (varied->dataset->pipeline->classes[1], ==, "2.0");
}

static Network *
network_at (Experiment *experiment, Position position)
{
  experiment_seek (experiment, position, NULL);

  g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, 0, NULL);
  return shared_ref (snapshot->result);
}

/* The last two magnify a difference in the last bit until nothing of the weights is left. */
static void
steps_alike_on_another_processor (void)
{
  static const char *const runs[][2] = {
    { "builtin:wine", "algorithm=adaline" },
    { "builtin:iris", "algorithm=madaline" },
    { "builtin:penguins", "algorithm=gmdh" },
    { "builtin:moons", "algorithm=backprop epochs=60" },
    { "builtin:moons", "algorithm=backprop hidden=6 activation=tanh rate=0.5 stop=never epochs=200" },
    { "builtin:iris", "algorithm=backprop hidden=6 rate=3 momentum=0.5 stop=never epochs=200" },
  };

  for (size_t i = 0; i < 2 * G_N_ELEMENTS (runs); i++)
    {
      g_setenv ("CHALKNET_SIMD", i % 2 ? "generic" : "best", TRUE);
      g_autoptr (Setup) setup = test_setup (runs[i / 2][0], runs[i / 2][1]);
      g_autoptr (Experiment) home = experiment_new (setup, HISTORY_KEPT);
      gboolean agrees;

      experiment_run (home, (Until){ UNTIL_END }, NULL);
      Position end = experiment_cursor (home)->position, places[] = { end, end - 1, end * 3 / 4, end / 2 };
      g_autofree char *path = save (home);
      g_autoptr (GPtrArray) seen = g_ptr_array_new_with_free_func (SHARED_UNREF);
      for (size_t k = 0; k < G_N_ELEMENTS (places); k++)
        g_ptr_array_add (seen, network_at (home, places[k]));

      g_setenv ("CHALKNET_SIMD", i % 2 ? "best" : "generic", TRUE);
      g_autoptr (Experiment) hall = reopen (path, &agrees);
      g_assert_true (agrees);
      g_assert_cmpuint (experiment_cursor (hall)->position, ==, end);
      for (size_t k = 0; k < G_N_ELEMENTS (places); k++)
        {
          g_autoptr (Network) network = network_at (hall, places[k]);

          g_assert_true (networks_agree (network, seen->pdata[k], setup->dataset->train));
        }
    }
  g_unsetenv ("CHALKNET_SIMD");
}

static void
shows_the_saved_step_while_it_rebuilds (void)
{
  g_autoptr (Setup) setup = test_setup ("builtin:iris", "algorithm=backprop stop=never epochs=1000000000");
  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_KEPT);
  Progress progress = { 0 };

  experiment_seek (experiment, 4321, NULL);
  g_autofree char *path = save (experiment);
  replace_in_file (path, "\"4321\"", "\"100000000000\"");

  g_autoptr (Experiment) reopened = demonstration_open (path, NULL, NULL, NULL);
  g_autoptr (Snapshot) saved = experiment_snapshot (experiment, 0, NULL);
  g_autoptr (Snapshot) shown = experiment_snapshot (reopened, 0, NULL);
  g_assert_true (shown->is_stand_in);
  g_assert_true (network_equal (shown->now->network, saved->result));
  g_assert_cmpuint (snapshot_cursor (shown)->position, ==, 100000000000);
  g_assert_cmpmem (shown->curve->data, shown->curve->len * sizeof (CurvePoint), saved->curve->data,
                   saved->curve->len * sizeof (CurvePoint));
  g_assert_false (experiment_rebuild (reopened, 1000, &progress));
  g_assert_cmpfloat (progress.fraction, ==, (double) experiment_cursor (reopened)->position / 1e11);

  experiment_stop_rebuilding (reopened);
  experiment_seek (reopened, 4321, NULL);
  assert_same_moment (experiment, reopened);
}

static void
keeps_what_was_on_screen (void)
{
  g_autoptr (Setup) setup = test_setup ("builtin:iris", "algorithm=backprop epochs=7 rate=0.25");
  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_KEPT);
  g_autofree char *path = scratch_path ();

  experiment_run (experiment, (Until){ UNTIL_END }, NULL);
  g_autoptr (Snapshot) end = experiment_snapshot (experiment, 0, NULL);
  g_auto (OnScreen) before = { { .selection = { SELECTED_EDGE, 1, 2, EDIT_BIAS },
                                 .grain = GRAIN_EPOCH,
                                 .plot = "confusion",
                                 .up = 3,
                                 .table = "compare" },
                               g_ptr_array_new_with_free_func (SHARED_UNREF) };
  g_auto (OnScreen) after = { 0 };

  g_ptr_array_add (before.pinned, pinned_run_new (end, NULL));
  g_assert_true (demonstration_save (end, &before, path, NULL, NULL));
  experiment_free (demonstration_open (path, &after, NULL, NULL));
  g_assert_cmpmem (&after.focus.selection, sizeof (Selection), &before.focus.selection, sizeof (Selection));
  g_assert_cmpint (after.focus.grain, ==, GRAIN_EPOCH);
  g_assert_cmpstr (after.focus.plot, ==, "confusion");
  g_assert_cmpint (after.focus.up, ==, 3);
  g_assert_cmpstr (after.focus.table, ==, "compare");
  g_assert_cmpuint (after.pinned->len, ==, 1);

  const PinnedRun *pin = after.pinned->pdata[0];
  g_assert_true (pin->type == setup->type);
  g_assert_cmpstr (settings_get (pin->given, "rate"), ==, "0.25");
  g_assert_cmpint (pin->stop, ==, STOP_LIMIT);
  g_assert_cmpfloat (pin->test.accuracy, ==, end->test.accuracy);
  g_assert_cmpmem (pin->curve->data, pin->curve->len * sizeof (CurvePoint), end->curve->data,
                   end->curve->len * sizeof (CurvePoint));
}

static void
a_damaged_file_names_the_field (void)
{
  static const char *const damage[][3] = {
    { "\"version\": 2", "\"version\": 99", "version" },
    { "\"position\": \"0", "\"position\": \"-1", "position" },
    { "\"cells\": \"", "\"cells\": \"AAAA", "cells" },
    { "\"moves\"", "\"other\"", "moves" },
    { "\"go\"", "\"leap\"", "moves[0]" },
    { "\"train_rows\": \"", "\"train_rows\": \"////////////////////////////////", "train_rows" },
  };
  g_autoptr (Setup) setup = test_setup ("builtin:xor", "algorithm=backprop");
  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_KEPT);

  for (size_t i = 0; i < G_N_ELEMENTS (damage); i++)
    {
      g_autofree char *path = save (experiment);
      g_autoptr (GError) error = NULL;

      replace_in_file (path, damage[i][0], damage[i][1]);
      g_assert_null (demonstration_open (path, NULL, NULL, &error));
      g_assert_nonnull (strstr (error->message, damage[i][2]));
    }
}

static void
a_file_of_the_first_version_opens_whole (void)
{
  const char *path = g_test_get_filename (G_TEST_DIST, "experiment", "saved", "0.1", "pond.chalknet", NULL);
  static const char *const last_row[] = { "2026-03-10", "2.5", "red", "ryba" };
  gboolean replayed;
  g_autoptr (Experiment) experiment = reopen (path, &replayed);
  g_autoptr (Snapshot) shown = experiment_snapshot (experiment, SNAPSHOT_SCORES, NULL);
  const Network *network = shown->result;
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
  g_assert_cmpuint (snapshot_cursor (shown)->position, ==, 50);
  g_assert_true (replayed);
}

/* The figures are version 0.1's own. Today's defaults decide otherwise about these columns, codes, levels and stops,
 * and the first two files hold no network that could tell. */
static void
files_of_the_first_version_keep_their_results (void)
{
  static const struct
  {
    const char *name;
    Position position;
    StopReason stop;
    double test_mse;
  } files[] = {
    { "garden-gmdh-begun.chalknet", 10, STOP_NO_GAIN, 73.949804299973508 },
    { "garden-diverged.chalknet", 144, STOP_DIVERGED },
    { "garden-backprop.chalknet", 24200, STOP_NO_GAIN, 85.73721831723213 },
    { "harvest-adaline.chalknet", 52201, STOP_NO_GAIN, 40.93843615187555 },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (files); i++)
    {
      gboolean agrees;
      g_autoptr (Experiment) experiment =
          reopen (g_test_get_filename (G_TEST_DIST, "experiment", "saved", "0.1", files[i].name, NULL), &agrees);

      g_assert_true (agrees);
      g_assert_cmpuint (experiment_cursor (experiment)->position, ==, files[i].position);
      assert_reopens (experiment);
      experiment_run (experiment, (Until){ UNTIL_END }, NULL);

      g_autoptr (Snapshot) end = experiment_snapshot (experiment, SNAPSHOT_SCORES, NULL);
      g_assert_cmpint (snapshot_cursor (end)->stop, ==, files[i].stop);
      if (files[i].stop != STOP_DIVERGED)
        g_assert_cmpfloat_with_epsilon (end->test.mse, files[i].test_mse, 1e-7);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/demonstration/reopens-at-the-same-step", reopens_at_the_same_step);
  g_test_add_func ("/demonstration/keeps-a-model-that-it-started-from", keeps_a_model_that_it_started_from);
  g_test_add_func ("/demonstration/a-replay-that-differs-keeps-the-timeline-and-offers-the-network",
                   a_replay_that_differs_keeps_the_timeline_and_offers_the_network);
  g_test_add_func ("/demonstration/the-saved-roles-outlast-other-defaults", the_saved_roles_outlast_other_defaults);
  g_test_add_func ("/demonstration/steps-alike-on-another-processor", steps_alike_on_another_processor);
  g_test_add_func ("/demonstration/shows-the-saved-step-while-it-rebuilds", shows_the_saved_step_while_it_rebuilds);
  g_test_add_func ("/demonstration/keeps-what-was-on-screen", keeps_what_was_on_screen);
  g_test_add_func ("/demonstration/a-damaged-file-names-the-field", a_damaged_file_names_the_field);
  g_test_add_func ("/demonstration/a-file-of-the-first-version-opens-whole", a_file_of_the_first_version_opens_whole);
  g_test_add_func ("/demonstration/files-of-the-first-version-keep-their-results",
                   files_of_the_first_version_keep_their_results);
  g_test_add_func ("/demonstration/classes-keep-their-spelling", classes_keep_their_spelling);
  return g_test_run ();
}
