#include "runs.h"

Setup *
test_setup (const char *source, const char *options)
{
  g_autoptr (Settings) given = settings_new ();
  g_auto (GStrv) words = g_strsplit_set (options, " =", -1);
  g_autoptr (GError) error = NULL;

  for (char **word = words; *word != NULL; word += 2)
    settings_set (given, word[0], word[1]);

  Setup *setup = setup_load (source, given, NULL, &error);
  g_assert_no_error (error);
  return setup;
}

static void
assert_same_values (const Observation *one, const Observation *other, const char *name)
{
  for (size_t index = 0; index < 3; index++)
    {
      size_t n_ours, n_theirs;
      const double *ours = observation_get (one, name, index, &n_ours);
      const double *theirs = observation_get (other, name, index, &n_theirs);

      g_assert_cmpmem (ours, n_ours * sizeof (double), theirs, n_theirs * sizeof (double));
    }
}

void
assert_same_moment (Experiment *one, Experiment *other)
{
  g_autoptr (Snapshot) ours = experiment_snapshot (one, 0, NULL);
  g_autoptr (Snapshot) theirs = experiment_snapshot (other, 0, NULL);
  const Cursor *a = snapshot_cursor (ours), *b = snapshot_cursor (theirs);

  g_assert_cmpuint (a->position, ==, b->position);
  g_assert_cmpuint (a->epochs, ==, b->epochs);
  g_assert_cmpint (a->phase, ==, b->phase);
  g_assert_cmpint (a->stop, ==, b->stop);
  g_assert_cmpint (a->boundaries, ==, b->boundaries);
  g_assert_cmpmem (&a->error, sizeof a->error, &b->error, sizeof b->error);
  g_assert_true (network_equal (ours->now->network, theirs->now->network));
  g_assert_true ((ours->result == NULL) == (theirs->result == NULL));
  g_assert_true (ours->result == NULL || network_equal (ours->result, theirs->result));
  assert_same_values (ours->now, theirs->now, VALUE_NETS);
  assert_same_values (ours->now, theirs->now, VALUE_OUTPUTS);
  assert_same_values (ours->now, theirs->now, VALUE_DELTAS);
}
