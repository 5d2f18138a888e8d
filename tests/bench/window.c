/* The real window's speed. It runs under tests/app/with-display; in_window.py chooses the inputs.
 *   bench-window start PROGRAM
 *   bench-window jobs DATA [SETTING VALUE]...    DATA must train for a second or so */
#include "harness.h"

#include "model/export.h"

#include <math.h>
#include <time.h>

#define ROUNDS 3
#define N_SEEKS 21

/* In milliseconds. `processor` is the main thread's, which other programs on the machine do not disturb. */
typedef struct
{
  double wall, processor;
} Time;

static Time woke_at, longest_stall;

static double
read_clock (clockid_t clock)
{
  struct timespec time;

  clock_gettime (clock, &time);
  return 1e3 * (double) time.tv_sec + 1e-6 * (double) time.tv_nsec;
}

static Time
now (void)
{
  return (Time){ read_clock (CLOCK_MONOTONIC), read_clock (CLOCK_THREAD_CPUTIME_ID) };
}

/* Between two polls the window can answer nothing. */
static int
poll_and_time (GPollFD *files, guint n_files, int timeout)
{
  Time time = now ();

  longest_stall.wall = fmax (longest_stall.wall, time.wall - woke_at.wall);
  longest_stall.processor = fmax (longest_stall.processor, time.processor - woke_at.processor);

  int result = g_poll (files, n_files, timeout);
  woke_at = now ();
  return result;
}

static double
begin (void)
{
  longest_stall = (Time){ 0 };
  woke_at = now ();
  return woke_at.wall;
}

static void
run_while (gboolean (*holds) (Run *), Run *run)
{
  while (holds (run))
    g_main_context_iteration (NULL, TRUE);
}

/* From the request until its result is on screen or on disk. */
static double
time_action (Run *run, const char *action)
{
  double began = now ().wall;

  harness_send (run, "%s", action);
  run_while (run_is_busy, run);

  double length = now ().wall - began;
  harness_settle (run);
  return length;
}

static void
show (const char *name, double milliseconds)
{
  g_print ("  %-30s %7.0f ms   longest stall %4.0f ms, %3.0f of them computing\n", name, milliseconds,
           longest_stall.wall, longest_stall.processor);
}

static void
measure (Run *run, const char *name, const char *action, const char *target)
{
  g_autofree char *detailed = g_strconcat (action, target != NULL ? "::" : NULL, target, NULL);

  begin ();
  show (name, time_action (run, detailed));
  if (harness_dialog (run) != NULL)
    gtk_window_destroy (harness_dialog (run));
}

static void
measure_file (Run *run, const char *name, const char *action, const char *file)
{
  g_autofree char *path = harness_path (file);

  measure (run, name, action, path);
  g_assert_true (g_file_test (path, G_FILE_TEST_EXISTS));
}

/* Here `processor` is that of all threads. */
static Time
now_in_all (void)
{
  return (Time){ read_clock (CLOCK_MONOTONIC), read_clock (CLOCK_PROCESS_CPUTIME_ID) };
}

static void
keep_least (Time *least, Time began)
{
  Time time = now_in_all ();

  *least =
      (Time){ fmin (least->wall, time.wall - began.wall), fmin (least->processor, time.processor - began.processor) };
}

/* The loop of "chalknet-cli train", without its loading. */
static void
run_straight (Setup *setup, Time *least)
{
  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_NONE);
  Time began = now_in_all ();

  experiment_run (experiment, (Until){ UNTIL_END }, NULL);
  shared_unref (experiment_snapshot (experiment, 0, NULL));
  keep_least (least, began);
}

static void
start_afresh (Run *run)
{
  harness_do (run, "set(('seed','1'))");
}

static void
measure_finish (Run *run)
{
  Time straight = { INFINITY, INFINITY }, shown = straight;

  for (int round = 0; round < ROUNDS; round++)
    {
      start_afresh (run);
      run_straight (run_get_setup (run), &straight);
      begin ();

      Time began = now_in_all ();
      harness_send (run, "finish");
      while (!harness_cursor (run)->finished)
        g_main_context_iteration (NULL, TRUE);
      keep_least (&shown, began);
      harness_settle (run);
    }
  show ("finish", shown.wall);
  g_print ("  %-30s %7.0f ms   the window has %.0f%% of this rate, or %.0f%% by processor time\n",
           "the same without a window", straight.wall, 100 * straight.wall / shown.wall,
           100 * straight.processor / shown.processor);
}

static void
measure_pause (Run *run)
{
  double slowest = 0;

  start_afresh (run);
  begin ();
  for (int round = 0; round < ROUNDS; round++)
    {
      harness_send (run, "finish");
      harness_wait (97);
      if (!run_is_running (run))
        break;

      double began = now ().wall;
      harness_send (run, "play");
      run_while (run_is_running, run);
      slowest = fmax (slowest, now ().wall - began);
      harness_settle (run);
    }
  show ("pause, the slowest", slowest);
}

static void
measure_seeks (Run *run)
{
  double total = 0;

  begin ();
  for (int i = 0; i < N_SEEKS; i++)
    {
      /* The golden ratio spreads the places evenly, in no order. */
      guint64 position = (guint64) (fmod (0.618034 * (i + 1), 1) * (double) run_get_snapshot (run)->reached);
      g_autofree char *action = g_strdup_printf ("seek(uint64 %" G_GUINT64_FORMAT ")", position);

      total += time_action (run, action);
    }
  show ("seek and draw, on average", total / N_SEEKS);
}

static void
measure_tools (Run *run)
{
  static const char *const tools[] = { "setup", "what-if", "try", "trace", "compare" };

  measure (run, "step", "step", NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (tools); i++)
    {
      g_autofree char *name = g_strconcat ("step with ", tools[i], NULL);

      measure (run, tools[i], tools[i], NULL);
      harness_do (run, "grain::sample");
      measure (run, name, "step", NULL);
      harness_do (run, "%s", tools[i]);
    }
}

static void
measure_files (Run *run, const char *data)
{
  harness_do (run, "rewind");
  harness_do (run, "step");
  measure_file (run, "export the trace", "export-trace", "trace.csv");
  harness_do (run, "finish");
  measure_file (run, "export PNG", "export-slide", "slide.png");
  measure_file (run, "export PDF", "export-slide", "slide.pdf");
  for (const ExportFormat *format = export_formats; format->name != NULL; format++)
    {
      g_autofree char *name = g_strconcat ("export ", format->name, NULL);

      measure (run, name, "export-code-dialog", format->name);
    }
  measure_file (run, "save the model", "export-model", "model.json");
  measure_file (run, "save the demonstration", "save", "run.chalknet");
  measure_file (run, "open the demonstration", "open", "run.chalknet");
  measure_file (run, "open the model", "open", "model.json");
  measure (run, "apply the model", "apply-model", data);
}

static void
measure_jobs (const char *data, char **settings)
{
  g_autoptr (Settings) given = settings_new ();

  for (; settings[0] != NULL && settings[1] != NULL; settings += 2)
    settings_set (given, settings[0], settings[1]);
  harness_init ();
  g_main_context_set_poll_func (NULL, poll_and_time);

  Run *run = harness_open ("builtin:xor", NULL);
  double began = begin ();
  run_open (run, data, given);
  run_while (run_is_busy, run);
  show ("open the data", now ().wall - began);
  g_assert_cmpstr (run_get_setup (run)->source, ==, data);

  measure_pause (run);
  measure_finish (run);
  measure_seeks (run);
  measure_tools (run);
  measure_files (run, data);
  harness_close (run);
}

static gboolean
is_on_screen (GDBusConnection *bus)
{
  g_autoptr (GVariant) reply = g_dbus_connection_call_sync (
      bus, APPLICATION_ID, "/org/chalknet/Chalknet/window/1", "org.gtk.Actions", "Describe",
      g_variant_new ("(s)", "busy"), NULL, G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL);
  g_autofree char *text = reply != NULL ? g_variant_print (reply, FALSE) : NULL;

  return text != NULL && strstr (text, "<false>") != NULL;
}

static void
measure_start (const char *program)
{
  g_autoptr (GDBusConnection) bus = g_bus_get_sync (G_BUS_TYPE_SESSION, NULL, NULL);
  double quickest = INFINITY;

  for (int round = 0; round < 2 * ROUNDS; round++)
    {
      double began = now ().wall;
      g_autoptr (GSubprocess) child = g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, program, NULL);

      while (!is_on_screen (bus))
        {
          g_assert_nonnull (g_subprocess_get_identifier (child));
          g_usleep (4000);
        }
      quickest = fmin (quickest, now ().wall - began);
      g_subprocess_force_exit (child);
      g_subprocess_wait (child, NULL, NULL);
    }
  g_print ("  %-30s %7.0f ms\n", "until every panel is drawn", quickest);
}

int
main (int argc, char **argv)
{
  g_assert_cmpint (argc, >=, 3);
  if (g_str_equal (argv[1], "start"))
    measure_start (argv[2]);
  else
    measure_jobs (argv[2], argv + 3);
  return 0;
}
