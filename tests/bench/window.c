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
run_while (gboolean (*holds) (Session *), Session *session)
{
  while (holds (session))
    g_main_context_iteration (NULL, TRUE);
}

/* From the request until its result is on screen or on disk. */
static double
time_action (Session *session, const char *action)
{
  double began = now ().wall;

  harness_send (session, "%s", action);
  run_while (session_is_busy, session);

  double length = now ().wall - began;
  harness_settle (session);
  return length;
}

static void
show (const char *name, double milliseconds)
{
  g_print ("  %-30s %7.0f ms   longest stall %4.0f ms, %3.0f of them computing\n", name, milliseconds,
           longest_stall.wall, longest_stall.processor);
}

static void
measure (Session *session, const char *name, const char *action, const char *target)
{
  g_autofree char *detailed = g_strconcat (action, target != NULL ? "::" : NULL, target, NULL);

  begin ();
  show (name, time_action (session, detailed));
  if (harness_dialog (session) != NULL)
    gtk_window_destroy (harness_dialog (session));
}

static void
measure_file (Session *session, const char *name, const char *action, const char *file)
{
  g_autofree char *path = harness_path (file);

  measure (session, name, action, path);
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
start_afresh (Session *session)
{
  harness_do (session, "set(('seed','1'))");
}

static void
measure_finish (Session *session)
{
  Time straight = { INFINITY, INFINITY }, shown = straight;

  for (int round = 0; round < ROUNDS; round++)
    {
      start_afresh (session);
      run_straight (session_get_setup (session), &straight);
      begin ();

      Time began = now_in_all ();
      harness_send (session, "finish");
      while (!harness_cursor (session)->finished)
        g_main_context_iteration (NULL, TRUE);
      keep_least (&shown, began);
      harness_settle (session);
    }
  show ("finish", shown.wall);
  g_print ("  %-30s %7.0f ms   the window has %.0f%% of this rate, or %.0f%% by processor time\n",
           "the same without a window", straight.wall, 100 * straight.wall / shown.wall,
           100 * straight.processor / shown.processor);
}

static void
measure_pause (Session *session)
{
  double slowest = 0;

  start_afresh (session);
  begin ();
  for (int round = 0; round < ROUNDS; round++)
    {
      harness_send (session, "finish");
      harness_wait (97);
      if (!session_is_running (session))
        break;

      double began = now ().wall;
      harness_send (session, "play");
      run_while (session_is_running, session);
      slowest = fmax (slowest, now ().wall - began);
      harness_settle (session);
    }
  show ("pause, the slowest", slowest);
}

static void
measure_seeks (Session *session)
{
  double total = 0;

  begin ();
  for (int i = 0; i < N_SEEKS; i++)
    {
      /* The golden ratio spreads the places evenly, in no order. */
      guint64 position = (guint64) (fmod (0.618034 * (i + 1), 1) * (double) session_get_snapshot (session)->reached);
      g_autofree char *action = g_strdup_printf ("seek(uint64 %" G_GUINT64_FORMAT ")", position);

      total += time_action (session, action);
    }
  show ("seek and draw, on average", total / N_SEEKS);
}

static void
measure_tools (Session *session)
{
  static const char *const tools[] = { "setup", "what-if", "try", "trace", "compare" };

  measure (session, "step", "step", NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (tools); i++)
    {
      g_autofree char *name = g_strconcat ("step with ", tools[i], NULL);

      measure (session, tools[i], tools[i], NULL);
      harness_do (session, "grain::sample");
      measure (session, name, "step", NULL);
      harness_do (session, "%s", tools[i]);
    }
}

static void
measure_files (Session *session, const char *data)
{
  harness_do (session, "rewind");
  harness_do (session, "step");
  measure_file (session, "export the trace", "export-trace", "trace.csv");
  harness_do (session, "finish");
  measure_file (session, "export PNG", "export-slide", "slide.png");
  measure_file (session, "export PDF", "export-slide", "slide.pdf");
  for (const ExportFormat *format = export_formats; format->name != NULL; format++)
    {
      g_autofree char *name = g_strconcat ("export ", format->name, NULL);

      measure (session, name, "export-code-dialog", format->name);
    }
  measure_file (session, "save the model", "export-model", "model.json");
  measure_file (session, "save the demonstration", "save", "run.chalknet");
  measure_file (session, "open the demonstration", "open", "run.chalknet");
  measure_file (session, "open the model", "open", "model.json");
  measure (session, "apply the model", "apply-model", data);
}

static void
measure_jobs (const char *data, char **settings)
{
  g_autoptr (Settings) given = settings_new ();

  for (; settings[0] != NULL && settings[1] != NULL; settings += 2)
    settings_set (given, settings[0], settings[1]);
  harness_init ();
  g_main_context_set_poll_func (NULL, poll_and_time);

  Session *session = harness_open ("builtin:xor", NULL);
  double began = begin ();
  session_open (session, data, given);
  run_while (session_is_busy, session);
  show ("open the data", now ().wall - began);
  g_assert_cmpstr (session_get_setup (session)->source, ==, data);

  measure_pause (session);
  measure_finish (session);
  measure_seeks (session);
  measure_tools (session);
  measure_files (session, data);
  harness_close (session);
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
