/* What keeping history costs and gives: seek times, memory, the rate beside a straight run, and how soon a pause
 * answers. Each case runs in its own process, named by the argument, so that its peak memory is its own. */
#include "core/random.h"
#include "experiment/runner.h"

#include <math.h>
#include <semaphore.h>
#include <stdio.h>

typedef struct
{
  const char *name;
  size_t n_rows, n_inputs;
  const char *algorithm, *hidden;
  Position steps;
} Case;

static const Case cases[] = {
  { "2-4-1", 4, 2, "backprop", "4", 1000000 },
  { "4-16-1", 150, 4, "backprop", "16", 1000000 },
  { "4-16-1-long", 150, 4, "backprop", "16", 200000000 },
  { "madaline", 301, 7, "madaline", "5", 1000000 },
  { "64-32-1", 1797, 64, "backprop", "32", 5000000 },
  { "784-128-1", 3001, 784, "backprop", "128", 150000 },
  { "4990-1000-1", 60, 4990, "backprop", "1000", 3000 },
  { "million-rows", 1000000, 11, "backprop", "16", 20000000 },
  { "gmdh", 20000, 300, "gmdh", NULL, POSITION_END },
};

static double
milliseconds_since (gint64 start)
{
  return (double) (g_get_monotonic_time () - start) / 1000;
}

/* Not getrusage(), whose peak starts from that of the parent process. */
static double
peak_mebibytes (void)
{
  g_autofree char *status = NULL;

  if (!g_file_get_contents ("/proc/self/status", &status, NULL, NULL))
    return NAN;
  return g_ascii_strtod (strstr (status, "VmHWM:") + strlen ("VmHWM:"), NULL) / 1024;
}

static Setup *
make_setup (const Case *example)
{
  g_autoptr (Table) table = table_new ("random", example->n_rows, example->n_inputs + 1);
  g_autoptr (Settings) given = settings_new_with ("algorithm", example->algorithm, "stop", "never", "epochs",
                                                  "10000000", "hidden", example->hidden, NULL);
  g_autoptr (GError) error = NULL;
  Random random = random_new (1, RANDOM_GENERATED_DATA, 0);

  for (size_t i = 0; i < table->n_columns; i++)
    {
      Column *column = &table->columns[i];

      column->name = g_strdup_printf ("x%zu", i);
      column->numbers = g_new (double, table->n_rows);
      for (size_t row = 0; row < table->n_rows; row++)
        column->numbers[row] = i < example->n_inputs ? random_normal (&random) : (double) (row % 2);
    }

  Setup *setup = setup_new (table, NULL, given, NULL, NULL, &error);
  if (setup == NULL)
    g_error ("%s", error->message);
  return setup;
}

static double
time_run (Experiment *experiment, Position steps)
{
  gint64 start = g_get_monotonic_time ();

  experiment_seek (experiment, steps, NULL);
  return milliseconds_since (start);
}

/* The slowest of some seeks, each with the snapshot that the window needs. */
static double
time_seeks (Experiment *experiment, gboolean stepping_back)
{
  Position end = experiment_cursor (experiment)->position;
  Random random = random_new (2, RANDOM_EXERCISE, 0);
  gint64 began = g_get_monotonic_time ();
  double worst = 0;

  for (int i = 0; i < 200 && milliseconds_since (began) < 3000; i++)
    {
      gint64 start = g_get_monotonic_time ();

      if (stepping_back)
        experiment_step_back (experiment, GRAIN_SAMPLE, NULL);
      else
        experiment_seek (experiment, random_next (&random) % end, NULL);
      shared_unref (experiment_snapshot (experiment, SNAPSHOT_BEFORE | SNAPSHOT_HISTORY, NULL));

      double taken = milliseconds_since (start);
      worst = MAX (worst, taken);
    }
  return worst;
}

static void
post (gpointer semaphore)
{
  sem_post (semaphore);
}

static Experiment *
load (gpointer setup, Progress *progress, GError **error)
{
  return experiment_new (setup, HISTORY_KEPT);
}

/* Takes reports until one shows the run at rest. With @whole, also until nothing more is to come. */
static void
wait_for_rest (Runner *runner, sem_t *reported, gboolean whole)
{
  for (gboolean resting = FALSE; !resting;)
    {
      g_auto (RunnerReport) report = { NULL };

      sem_wait (reported);
      runner_take_report (runner, &report);
      resting = !report.running && !(whole && report.busy);
    }
}

static double
time_pauses (Setup *setup)
{
  sem_t reported;
  double worst = 0;

  sem_init (&reported, 0, 0);
  Runner *runner = runner_new (post, &reported);
  for (int i = 1; i <= 8; i++)
    {
      RunnerReport stale;

      runner_load (runner, load, setup, NULL);
      wait_for_rest (runner, &reported, TRUE);
      runner_move (runner, &(Move){ MOVE_RUN, .until = { UNTIL_END } });
      g_usleep (i * 37000);

      gint64 start = g_get_monotonic_time ();
      runner_pause (runner);
      if (sem_trywait (&reported) == 0 && runner_take_report (runner, &stale))
        runner_report_clear (&stale);
      wait_for_rest (runner, &reported, FALSE);

      double taken = milliseconds_since (start);
      worst = MAX (worst, taken);
    }
  runner_free (runner);
  sem_destroy (&reported);
  return worst;
}

static void
measure (const Case *example)
{
  g_autoptr (Setup) setup = make_setup (example);
  Experiment *straight = experiment_new (setup, HISTORY_NONE);
  double without_history = time_run (straight, example->steps);
  double memory_before = peak_mebibytes ();

  experiment_free (straight);
  Experiment *kept = experiment_new (setup, HISTORY_KEPT);
  double with_history = time_run (kept, example->steps);
  Position steps = experiment_cursor (kept)->position;
  double seek = time_seeks (kept, FALSE);
  double step_back = time_seeks (kept, TRUE);
  double memory = peak_mebibytes () - memory_before;

  experiment_free (kept);
  printf ("%-13s %10" G_GUINT64_FORMAT " steps in %7.1f ms (%3.0f%% of a straight run), history %5.1f MiB; "
          "worst seek %6.1f ms, step back %6.1f ms, pause %5.1f ms\n",
          example->name, steps, with_history, 100 * without_history / with_history, memory, seek, step_back,
          time_pauses (setup));
}

int
main (int argc, char **argv)
{
  for (const Case *example = cases; example < cases + G_N_ELEMENTS (cases); example++)
    if (argc < 2)
      puts (example->name);
    else if (g_str_equal (argv[1], example->name))
      measure (example);
  return 0;
}
