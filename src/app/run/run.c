#include "app/run/run.h"

#include <math.h>

/* In microseconds. At full speed, pictures are fewer so that they take little from the training: the wait is some
 * multiple of what the last one took. */
#define FRAME_INTERVAL 16000
#define MIN_FULL_SPEED_INTERVAL 250000
#define MAX_FULL_SPEED_INTERVAL 1000000
#define WAIT_PER_PAINTING 16

#define SLOW_MOVE_MILLISECONDS 250

#define FULL_SPEED G_MAXDOUBLE
#define FIRST_SPEED 2.0

struct _Run
{
  GObject parent_instance;

  Runner *runner; /* NULL once closed */
  GSource *reports;
  _Atomic gint64 next_report_time;
  gint64 painting_time; /* of the slowest panel since the last report */
  gboolean awaits_runner, is_running, is_playing;
  gboolean moves_slowly; /* a step or a seek is taking long enough to be worth pausing */
  guint slow_timer;
  guint n_holds;
  gboolean is_busy;

  Snapshot *snapshot, *probe, *preview;
  gboolean is_previewing;
  Grain grain;
  double speed;
  SnapshotParts watched_parts;
  int watched_layer, watched_unit;
};

G_DEFINE_FINAL_TYPE (Run, run, G_TYPE_OBJECT)

enum
{
  PROP_BUSY = 1,
  PROP_RUNNING,
  PROP_GRAIN,
  PROP_SPEED,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static void
update_busy (Run *self)
{
  gboolean is_busy = self->awaits_runner || self->n_holds > 0;

  if (is_busy == self->is_busy)
    return;
  self->is_busy = is_busy;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);
}

void
run_hold (Run *self)
{
  self->n_holds++;
  update_busy (self);
}

void
run_release (Run *self)
{
  self->n_holds--;
  update_busy (self);
}

static Runner *
await_runner (Run *self)
{
  self->awaits_runner = TRUE;
  self->next_report_time = 0;
  g_source_set_ready_time (self->reports, 0);
  update_busy (self);
  return self->runner;
}

static void
set_running (Run *self, gboolean is_running, gboolean moves_slowly)
{
  gboolean was_running = run_is_running (self);

  g_clear_handle_id (&self->slow_timer, g_source_remove);
  self->is_running = is_running;
  self->moves_slowly = moves_slowly;
  if (run_is_running (self) != was_running)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_RUNNING]);
}

static void
notice_slow_move (gpointer data)
{
  Run *self = data;

  self->slow_timer = 0;
  set_running (self, self->is_running, runner_load_fraction (self->runner) < 0);
}

static void
time_move (Run *self)
{
  if (self->slow_timer == 0)
    self->slow_timer = g_timeout_add_once (SLOW_MOVE_MILLISECONDS, notice_slow_move, self);
}

/* The preview stays on screen until the next report, so that an edit that is made does not flicker. */
static void
leave_preview (Run *self)
{
  if (!self->is_previewing)
    return;
  self->is_previewing = FALSE;
  g_signal_emit_by_name (self, "preview-ended");
}

void
run_preview (Run *self, const Edit *edits, size_t n_edits)
{
  g_autoptr (GArray) copy = g_array_new (FALSE, FALSE, sizeof (Edit));

  run_try_input (self, NULL);
  self->is_previewing = TRUE;
  runner_preview (await_runner (self), g_array_append_vals (copy, edits, n_edits));
}

gboolean
run_end_preview (Run *self)
{
  if (!self->is_previewing)
    return FALSE;
  leave_preview (self);
  runner_preview (await_runner (self), NULL);
  return TRUE;
}

static Runner *
command (Run *self)
{
  leave_preview (self);
  self->is_playing = FALSE;
  run_try_input (self, NULL);
  time_move (self);
  return await_runner (self);
}

void
run_move (Run *self, const Move *move)
{
  runner_move (command (self), move);
}

void
run_pause (Run *self)
{
  run_end_preview (self);
  runner_pause (command (self));
}

void
run_replace (Run *self, RunnerLoad load, gpointer data, GDestroyNotify destroy)
{
  runner_load (command (self), load, data, destroy);
}

void
run_play (Run *self)
{
  runner_play (command (self), self->grain, self->speed == FULL_SPEED ? INFINITY : self->speed);
  self->is_playing = TRUE;
  set_running (self, TRUE, FALSE);
}

void
run_watch (Run *self, SnapshotParts parts, Selection selection)
{
  if (selection.kind == SELECTED_NOTHING || selection.layer < 0)
    selection = (Selection){ 0 };
  if (self->runner == NULL
      || (parts == self->watched_parts && selection.layer == self->watched_layer
          && selection.unit == self->watched_unit))
    return;

  self->watched_parts = parts;
  self->watched_layer = selection.layer;
  self->watched_unit = selection.unit;
  runner_watch (await_runner (self), parts, selection.layer, selection.unit);
}

void
run_try_input (Run *self, const double *raw)
{
  if (self->snapshot == NULL || (raw == NULL && self->probe == NULL))
    return;
  if (raw != NULL && self->is_running)
    runner_pause (await_runner (self));

  shared_unref (self->probe);
  self->probe = raw != NULL ? snapshot_probe (self->snapshot, raw) : NULL;
  g_signal_emit_by_name (self, "changed");
}

static void
show_snapshot (Run *self, Snapshot *snapshot)
{
  g_autoptr (Snapshot) old = self->snapshot;

  self->snapshot = shared_ref (snapshot);
  if (old == NULL || old->setup != snapshot->setup)
    {
      shared_clear (&self->probe);
      g_signal_emit_by_name (self, "setup-changed");
    }
  g_signal_emit_by_name (self, "changed");
}

gboolean
run_is_at_full_speed (Run *self)
{
  return self->is_running && (!self->is_playing || self->speed == FULL_SPEED);
}

void
run_note_painting (Run *self, gint64 microseconds)
{
  self->painting_time = MAX (self->painting_time, microseconds);
}

static void
plan_next_report (Run *self)
{
  gint64 rest = CLAMP (WAIT_PER_PAINTING * self->painting_time, MIN_FULL_SPEED_INTERVAL, MAX_FULL_SPEED_INTERVAL);

  runner_set_report_interval (self->runner, rest);
  self->next_report_time = g_get_monotonic_time () + FRAME_INTERVAL;
  self->painting_time = 0;
}

static void
read_report (Run *self, const RunnerReport *report)
{
  self->awaits_runner = report->busy;
  set_running (self, report->running, FALSE);
  if (report->busy && !report->running)
    time_move (self);
  plan_next_report (self);

  g_autoptr (Snapshot) old_preview = self->preview;
  self->preview = shared_ref (report->preview);
  if (report->snapshot != NULL && report->snapshot != self->snapshot)
    show_snapshot (self, report->snapshot);
  else if (self->preview != old_preview)
    g_signal_emit_by_name (self, "changed");
  if (report->error != NULL)
    {
      g_signal_emit_by_name (self, "failed", report->error);
      g_signal_emit_by_name (self, "refused");
    }
  g_signal_emit_by_name (self, "reported");
}

static gboolean
take_report (gpointer data)
{
  Run *self = data;
  g_auto (RunnerReport) report = { 0 };

  g_source_set_ready_time (self->reports, -1);
  if (runner_take_report (self->runner, &report))
    {
      run_hold (self);
      read_report (self, &report);
      run_release (self);
    }
  return G_SOURCE_CONTINUE;
}

/* On the worker thread. */
static void
report_is_waiting (gpointer data)
{
  Run *self = data;

  g_source_set_ready_time (self->reports, self->next_report_time);
}

static gboolean
dispatch_reports (GSource *source, GSourceFunc callback, gpointer data)
{
  return callback (data);
}

static GSourceFuncs report_source_functions = { .dispatch = dispatch_reports };

static void
run_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  Run *self = CHALKNET_RUN (object);

  if (id == PROP_GRAIN)
    g_value_set_string (value, grain_name (self->grain));
  else if (id == PROP_SPEED)
    g_value_set_double (value, self->speed);
  else
    g_value_set_boolean (value, id == PROP_BUSY ? self->is_busy : run_is_running (self));
}

static void
run_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  Run *self = CHALKNET_RUN (object);

  if (id == PROP_SPEED)
    self->speed = g_value_get_double (value);
  else if (grain_from_name (g_value_get_string (value)) != 0)
    self->grain = grain_from_name (g_value_get_string (value));

  if (self->is_playing && self->is_running)
    run_play (self);
}

void
run_close (Run *self)
{
  if (self->runner == NULL)
    return;
  g_clear_handle_id (&self->slow_timer, g_source_remove);
  self->awaits_runner = FALSE;
  g_clear_pointer (&self->runner, runner_free);
  g_source_destroy (self->reports);
}

static void
run_finalize (GObject *object)
{
  Run *self = CHALKNET_RUN (object);

  g_source_unref (self->reports);
  shared_unref (self->snapshot);
  shared_unref (self->probe);
  shared_unref (self->preview);
  G_OBJECT_CLASS (run_parent_class)->finalize (object);
}

static void
run_class_init (RunClass *class)
{
  static const char *const plain_signals[] = { "setup-changed", "changed", "refused", "preview-ended", "reported" };
  GObjectClass *object_class = G_OBJECT_CLASS (class);

  object_class->get_property = run_get_property;
  object_class->set_property = run_set_property;
  object_class->finalize = run_finalize;

  properties[PROP_BUSY] = g_param_spec_boolean ("busy", NULL, NULL, FALSE, G_PARAM_READABLE);
  properties[PROP_RUNNING] = g_param_spec_boolean ("running", NULL, NULL, FALSE, G_PARAM_READABLE);
  properties[PROP_GRAIN] = g_param_spec_string ("grain", NULL, NULL, "phase", G_PARAM_READWRITE);
  properties[PROP_SPEED] = g_param_spec_double ("speed", NULL, NULL, 0.01, FULL_SPEED, FIRST_SPEED, G_PARAM_READWRITE);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  for (size_t i = 0; i < G_N_ELEMENTS (plain_signals); i++)
    g_signal_new (plain_signals[i], CHALKNET_TYPE_RUN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("tell-on-screen", CHALKNET_TYPE_RUN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
  g_signal_new ("failed", CHALKNET_TYPE_RUN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_ERROR);
}

static void
run_init (Run *self)
{
  self->grain = GRAIN_PHASE;
  self->speed = FIRST_SPEED;
  self->watched_parts = SNAPSHOT_BEFORE | SNAPSHOT_HISTORY;

  self->reports = g_source_new (&report_source_functions, sizeof (GSource));
  g_source_set_callback (self->reports, take_report, self, NULL);
  g_source_attach (self->reports, NULL);
  self->runner = runner_new (report_is_waiting, self);
}

gboolean
run_is_closed (Run *self)
{
  return self->runner == NULL;
}

gboolean
run_has_caught_up (Run *self)
{
  return !self->awaits_runner || self->is_running;
}

double
run_load_fraction (Run *self)
{
  return self->runner != NULL ? runner_load_fraction (self->runner) : -1;
}

void
run_cancel_load (Run *self)
{
  runner_cancel_load (self->runner);
}

Snapshot *
run_get_snapshot (Run *self)
{
  return self->snapshot;
}

Setup *
run_get_setup (Run *self)
{
  return self->snapshot != NULL ? self->snapshot->setup : NULL;
}

Snapshot *
run_get_shown (Run *self)
{
  return self->probe ?: self->preview ?: self->snapshot;
}

OnScreen
run_get_on_screen (Run *self)
{
  OnScreen on_screen = { .focus.grain = self->grain };

  g_signal_emit_by_name (self, "tell-on-screen", &on_screen);
  return on_screen;
}

Grain
run_get_grain (Run *self)
{
  return self->grain;
}

gboolean
run_is_running (Run *self)
{
  return self->is_running || self->moves_slowly;
}

gboolean
run_is_busy (Run *self)
{
  return self->is_busy;
}
