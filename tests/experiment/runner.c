#include "experiment/runner.h"

#include "core/random.h"
#include "runs.h"

#include <math.h>
#include <semaphore.h>

#define ENDLESS "algorithm=backprop stop=never epochs=1000000"

typedef struct
{
  Runner *runner;
  sem_t reported;
  RunnerReport last;
  GError *error;
} Fixture;

static void
on_report (gpointer data)
{
  sem_post (data);
}

static void
set_up (Fixture *fixture, gconstpointer data)
{
  sem_init (&fixture->reported, 0, 0);
  fixture->runner = runner_new (on_report, &fixture->reported);
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  runner_free (fixture->runner);
  runner_report_clear (&fixture->last);
  g_clear_error (&fixture->error);
  sem_destroy (&fixture->reported);
}

static void
take_report (Fixture *fixture)
{
  sem_wait (&fixture->reported);
  runner_report_clear (&fixture->last);
  g_assert_true (runner_take_report (fixture->runner, &fixture->last));
  if (fixture->error == NULL)
    fixture->error = g_steal_pointer (&fixture->last.error);
}

static const Cursor *
wait_for_rest (Fixture *fixture)
{
  do
    take_report (fixture);
  while (fixture->last.busy || fixture->last.running);
  return snapshot_cursor (fixture->last.snapshot);
}

static Experiment *
load_iris (gpointer options, Progress *progress, GError **error)
{
  g_autoptr (Setup) setup = test_setup ("builtin:iris", options);

  return experiment_new (setup, HISTORY_KEPT);
}

static Experiment *
load_and_fail (gpointer data, Progress *progress, GError **error)
{
  fail (error, CHALKNET_ERROR_DATA, "Bad data");
  return NULL;
}

static Experiment *
load_until_cancelled (gpointer data, Progress *progress, GError **error)
{
  while (progress_report (progress, 0.5, error))
    g_usleep (100);
  return NULL;
}

/* A run that was saved at the position in @data, and has replayed nothing yet. */
static Experiment *
load_saved (gpointer data, Progress *progress, GError **error)
{
  g_autoptr (Experiment) fresh = load_iris (ENDLESS, progress, error);
  g_autoptr (Snapshot) stand_in = experiment_snapshot (fresh, 0, NULL);

  stand_in->is_stand_in = TRUE;
  stand_in->now->cursor.position = *(Position *) data;
  return experiment_new_as_saved (stand_in, NULL);
}

static void
moves_wait_for_the_history (Fixture *fixture, gconstpointer data)
{
  Position near = 300000, far = POSITION_END / 2;

  runner_load (fixture->runner, load_saved, &near, NULL);
  runner_move (fixture->runner, &(Move){ MOVE_BACK, .grain = GRAIN_PHASE });
  g_assert_cmpuint (wait_for_rest (fixture)->position, ==, near - 1);

  runner_load (fixture->runner, load_saved, &far, NULL);
  take_report (fixture);
  g_assert_true (fixture->last.snapshot->is_stand_in && fixture->last.busy);
  while (runner_load_fraction (fixture->runner) == 0)
    g_usleep (1000);
  g_assert_cmpfloat (runner_load_fraction (fixture->runner), >, 0);
  runner_cancel_load (fixture->runner);
  g_assert_cmpuint (wait_for_rest (fixture)->position, <, far);
  g_assert_false (fixture->last.snapshot->is_stand_in);
  g_assert_no_error (fixture->error);
}

static void
commands_are_done_in_order (Fixture *fixture, gconstpointer data)
{
  runner_load (fixture->runner, load_iris, ENDLESS, NULL);
  runner_move (fixture->runner, &(Move){ MOVE_SEEK, .position = 3000 });
  runner_move (fixture->runner, &(Move){ MOVE_STEP, .grain = GRAIN_SAMPLE });
  runner_move (fixture->runner, &(Move){ MOVE_EDIT, .edits = &(Edit){ EDIT_RATE, .value = 0.01 }, .n_edits = 1 });
  runner_move (fixture->runner, &(Move){ MOVE_BACK, .grain = GRAIN_PHASE });
  g_assert_cmpuint (wait_for_rest (fixture)->position, ==, 3002);
  g_assert_cmpuint (g_array_index (fixture->last.snapshot->edits, TimedEdit, 0).position, ==, 3003);
}

static void
playing_ends_where_a_straight_run_does (Fixture *fixture, gconstpointer data)
{
  char options[] = "algorithm=backprop epochs=6";
  g_autoptr (Experiment) straight = load_iris (options, NULL, NULL);

  experiment_run (straight, (Until){ UNTIL_END }, NULL);
  g_autoptr (Snapshot) expected = experiment_snapshot (straight, 0, NULL);

  runner_load (fixture->runner, load_iris, options, NULL);
  runner_play (fixture->runner, GRAIN_EPOCH, 5000);
  g_assert_true (wait_for_rest (fixture)->finished);
  g_assert_true (network_equal (fixture->last.snapshot->result, expected->result));
  g_assert_cmpfloat (fixture->last.snapshot->test.accuracy, ==, expected->test.accuracy);
}

static void
a_run_reports_and_can_be_paused (Fixture *fixture, gconstpointer data)
{
  runner_load (fixture->runner, load_iris, ENDLESS, NULL);
  runner_move (fixture->runner, &(Move){ MOVE_RUN, .until = { UNTIL_END } });
  do
    take_report (fixture);
  while (snapshot_cursor (fixture->last.snapshot)->epochs < 2);
  g_assert_true (fixture->last.busy && fixture->last.running);

  runner_pause (fixture->runner);
  g_assert_false (wait_for_rest (fixture)->finished);
  g_assert_nonnull (fixture->last.snapshot->before);
}

static void
the_end_does_not_wait_for_the_report_interval (Fixture *fixture, gconstpointer data)
{
  runner_load (fixture->runner, load_iris, "algorithm=backprop stop=never epochs=2000", NULL);
  wait_for_rest (fixture);
  runner_set_report_interval (fixture->runner, G_TIME_SPAN_DAY);
  runner_move (fixture->runner, &(Move){ MOVE_RUN, .until = { UNTIL_END } });
  take_report (fixture);
  g_assert_cmpuint (snapshot_cursor (fixture->last.snapshot)->position, ==, 0);
  take_report (fixture);
  g_assert_true (snapshot_cursor (fixture->last.snapshot)->finished);
}

static void
a_failed_load_keeps_the_run (Fixture *fixture, gconstpointer data)
{
  runner_load (fixture->runner, load_iris, ENDLESS, NULL);
  runner_move (fixture->runner, &(Move){ MOVE_STEP, .grain = GRAIN_EPOCH });
  runner_load (fixture->runner, load_and_fail, NULL, NULL);
  g_assert_cmpuint (wait_for_rest (fixture)->epochs, ==, 1);
  g_assert_error (fixture->error, CHALKNET_ERROR, CHALKNET_ERROR_DATA);

  g_clear_error (&fixture->error);
  runner_load (fixture->runner, load_until_cancelled, NULL, NULL);
  runner_cancel_load (fixture->runner);
  g_assert_cmpuint (wait_for_rest (fixture)->epochs, ==, 1);
  g_assert_error (fixture->error, CHALKNET_ERROR, CHALKNET_ERROR_CANCELLED);
}

static void
command_at_random (Runner *runner, Random *random)
{
  static const char *const runs[] = { ENDLESS, "algorithm=gmdh", "algorithm=madaline", "algorithm=adaline" };
  guint32 choice = random_below (random, 10);

  if (choice < 2)
    runner_load (runner, load_iris, g_strdup (runs[random_below (random, G_N_ELEMENTS (runs))]), g_free);
  else if (choice < 4)
    runner_pause (runner);
  else if (choice < 5)
    runner_move (runner, &(Move){ MOVE_RUN, .until = { UNTIL_END } });
  else if (choice < 6)
    runner_play (runner, GRAIN_SAMPLE, random_below (random, 2) ? INFINITY : 1000);
  else if (choice < 7)
    runner_move (runner, &(Move){ MOVE_SEEK, .position = random_below (random, 2000) });
  else if (choice < 8)
    runner_move (runner, &(Move){ MOVE_BACK, .grain = GRAIN_EPOCH });
  else if (choice < 9)
    runner_watch (runner, random_below (random, 16), 0, random_below (random, 3));
  else
    runner_cancel_load (runner);
}

static void
survives_quick_succession (void)
{
  for (guint64 seed = 0; seed < 30; seed++)
    {
      Random random = random_new (seed, RANDOM_EXERCISE, 0);
      Fixture fixture = { NULL };

      set_up (&fixture, NULL);
      for (int i = 0; i < 25; i++)
        {
          command_at_random (fixture.runner, &random);
          g_usleep (random_below (&random, 600));
          if (sem_trywait (&fixture.reported) == 0 && sem_post (&fixture.reported) == 0)
            take_report (&fixture);
        }
      /* Half are closed in the middle of their work, and half must still answer. */
      if (seed % 2 == 0)
        {
          runner_load (fixture.runner, load_iris, ENDLESS, NULL);
          runner_move (fixture.runner, &(Move){ MOVE_STEP, .grain = GRAIN_PHASE });
          g_assert_cmpuint (wait_for_rest (&fixture)->position, ==, 1);
        }
      tear_down (&fixture, NULL);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/runner/commands-are-done-in-order", Fixture, NULL, set_up, commands_are_done_in_order, tear_down);
  g_test_add ("/runner/playing-ends-where-a-straight-run-does", Fixture, NULL, set_up,
              playing_ends_where_a_straight_run_does, tear_down);
  g_test_add ("/runner/a-run-reports-and-can-be-paused", Fixture, NULL, set_up, a_run_reports_and_can_be_paused,
              tear_down);
  g_test_add ("/runner/the-end-does-not-wait-for-the-report-interval", Fixture, NULL, set_up,
              the_end_does_not_wait_for_the_report_interval, tear_down);
  g_test_add ("/runner/a-failed-load-keeps-the-run", Fixture, NULL, set_up, a_failed_load_keeps_the_run, tear_down);
  g_test_add_func ("/runner/survives-quick-succession", survives_quick_succession);
  g_test_add ("/runner/moves-wait-for-the-history", Fixture, NULL, set_up, moves_wait_for_the_history, tear_down);
  return g_test_run ();
}
