#include "app/run/session-private.h"

#include "app/run/prompts.h"
#include "render/scene/scene.h"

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

G_DEFINE_FINAL_TYPE (Session, session, G_TYPE_OBJECT)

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
update_busy (Session *self)
{
  gboolean is_busy = self->awaits_runner || self->n_holds > 0;

  if (is_busy == self->is_busy)
    return;
  self->is_busy = is_busy;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);
}

void
session_hold (Session *self)
{
  self->n_holds++;
  update_busy (self);
}

void
session_release (Session *self)
{
  self->n_holds--;
  update_busy (self);
}

static Runner *
await_runner (Session *self)
{
  self->awaits_runner = TRUE;
  self->next_report_time = 0;
  g_source_set_ready_time (self->reports, 0);
  update_busy (self);
  return self->runner;
}

static void
set_running (Session *self, gboolean is_running, gboolean moves_slowly)
{
  gboolean was_running = session_is_running (self);

  g_clear_handle_id (&self->slow_timer, g_source_remove);
  self->is_running = is_running;
  self->moves_slowly = moves_slowly;
  if (session_is_running (self) != was_running)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_RUNNING]);
}

static void
notice_slow_move (gpointer data)
{
  Session *self = data;

  self->slow_timer = 0;
  set_running (self, self->is_running, runner_load_fraction (self->runner) < 0);
}

static void
time_move (Session *self)
{
  if (self->slow_timer == 0)
    self->slow_timer = g_timeout_add_once (SLOW_MOVE_MILLISECONDS, notice_slow_move, self);
}

Runner *
session_command (Session *self)
{
  self->is_playing = FALSE;
  session_try_input (self, NULL);
  time_move (self);
  return await_runner (self);
}

void
session_play (Session *self)
{
  runner_play (session_command (self), self->grain, self->speed == FULL_SPEED ? INFINITY : self->speed);
  self->is_playing = TRUE;
  set_running (self, TRUE, FALSE);
}

static void
update_watch (Session *self)
{
  SnapshotParts parts = SNAPSHOT_BEFORE | self->wanted_parts | scene_parts_needed (self->snapshot, self->view);
  Selection selection = self->view->selection;

  if (selection.kind == SELECTED_NOTHING || selection.layer < 0)
    selection = (Selection){ 0 };
  if (parts == self->watched_parts && selection.layer == self->watched_layer && selection.unit == self->watched_unit)
    return;

  self->watched_parts = parts;
  self->watched_layer = selection.layer;
  self->watched_unit = selection.unit;
  runner_watch (await_runner (self), parts, selection.layer, selection.unit);
}

void
session_want_parts (Session *self, SnapshotParts parts, gboolean wanted)
{
  if (self->runner == NULL)
    return;
  self->wanted_parts = wanted ? self->wanted_parts | parts : self->wanted_parts & ~parts;
  update_watch (self);
}

void
session_view_changed (Session *self)
{
  if (self->runner == NULL)
    return;
  update_watch (self);
  g_signal_emit_by_name (self, "view-changed");
}

void
session_try_input (Session *self, const double *raw)
{
  if (self->snapshot == NULL || (raw == NULL && self->probe == NULL))
    return;
  if (raw != NULL && self->is_running)
    runner_pause (await_runner (self));

  shared_unref (self->probe);
  self->probe = raw != NULL ? snapshot_probe (self->snapshot, raw) : NULL;
  g_signal_emit_by_name (self, "changed");
}

/* A selection, a zoom or a pair of axes means nothing for another network or other data. */
static void
forget_view_of (Session *self, const Setup *old, const Setup *next)
{
  const Pipeline *before = old->dataset->pipeline, *after = next->dataset->pipeline;
  gboolean same_data = g_strcmp0 (old->source, next->source) == 0 && before->n_columns == after->n_columns;
  gboolean same_layers =
      g_strcmp0 (settings_get (old->settings, "hidden"), settings_get (next->settings, "hidden")) == 0;

  if (!same_data)
    self->view->pair[0] = self->view->pair[1] = -1;
  if (same_data && same_layers && old->type == next->type && before->n_features == after->n_features)
    return;
  self->view->selection = (Selection){ 0 };
  self->view->zoom = 1;
}

static void
show_snapshot (Session *self, Snapshot *snapshot)
{
  g_autoptr (Snapshot) old = self->snapshot;

  self->snapshot = shared_ref (snapshot);
  if (old == NULL || old->setup != snapshot->setup)
    {
      shared_clear (&self->probe);
      if (old != NULL)
        forget_view_of (self, old->setup, snapshot->setup);
      g_signal_emit_by_name (self, "setup-changed");
      session_finish_load (self);
    }
  g_signal_emit_by_name (self, "changed");
  update_watch (self);
}

gboolean
session_is_at_full_speed (Session *self)
{
  return self->is_running && (!self->is_playing || self->speed == FULL_SPEED);
}

void
session_note_painting (Session *self, gint64 microseconds)
{
  self->painting_time = MAX (self->painting_time, microseconds);
}

static void
plan_next_report (Session *self)
{
  gint64 rest = CLAMP (WAIT_PER_PAINTING * self->painting_time, MIN_FULL_SPEED_INTERVAL, MAX_FULL_SPEED_INTERVAL);

  runner_set_report_interval (self->runner, rest);
  self->next_report_time = g_get_monotonic_time () + FRAME_INTERVAL;
  self->painting_time = 0;
}

static void
read_report (Session *self, const RunnerReport *report)
{
  self->awaits_runner = report->busy;
  set_running (self, report->running, FALSE);
  if (report->busy && !report->running)
    time_move (self);
  plan_next_report (self);

  if (report->snapshot != NULL && report->snapshot != self->snapshot)
    show_snapshot (self, report->snapshot);
  if (report->error != NULL)
    {
      session_show_error (self, report->error);
      g_signal_emit_by_name (self, "refused");
    }
  session_start_waiting_jobs (self);
}

static gboolean
take_report (gpointer data)
{
  Session *self = data;
  g_auto (RunnerReport) report = { 0 };

  g_source_set_ready_time (self->reports, -1);
  if (runner_take_report (self->runner, &report))
    {
      session_hold (self);
      read_report (self, &report);
      session_release (self);
    }
  return G_SOURCE_CONTINUE;
}

/* On the worker thread. */
static void
report_is_waiting (gpointer data)
{
  Session *self = data;

  g_source_set_ready_time (self->reports, self->next_report_time);
}

static gboolean
dispatch_reports (GSource *source, GSourceFunc callback, gpointer data)
{
  return callback (data);
}

static GSourceFuncs report_source_functions = { .dispatch = dispatch_reports };

static void
session_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  Session *self = CHALKNET_SESSION (object);

  if (id == PROP_GRAIN)
    g_value_set_string (value, grain_name (self->grain));
  else if (id == PROP_SPEED)
    g_value_set_double (value, self->speed);
  else
    g_value_set_boolean (value, id == PROP_BUSY ? self->is_busy : session_is_running (self));
}

static void
session_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  Session *self = CHALKNET_SESSION (object);

  if (id == PROP_SPEED)
    self->speed = g_value_get_double (value);
  else if (grain_from_name (g_value_get_string (value)) != 0)
    self->grain = grain_from_name (g_value_get_string (value));

  if (self->is_playing && self->is_running)
    session_play (self);
}

void
session_close (Session *self)
{
  if (self->runner == NULL)
    return;
  self->window = NULL;
  g_clear_handle_id (&self->slow_timer, g_source_remove);
  session_abandon_jobs (self);
  g_clear_pointer (&self->runner, runner_free);
  g_source_destroy (self->reports);
}

static void
session_finalize (GObject *object)
{
  Session *self = CHALKNET_SESSION (object);

  g_source_unref (self->reports);
  shared_unref (self->snapshot);
  shared_unref (self->probe);
  shared_unref (self->log);
  shared_unref (self->saved_table);
  g_clear_pointer (&self->saved_edits, g_array_unref);
  view_free (self->view);
  G_OBJECT_CLASS (session_parent_class)->finalize (object);
}

static void
session_class_init (SessionClass *class)
{
  static const char *const plain_signals[] = { "setup-changed", "changed", "refused", "view-changed" };
  GObjectClass *object_class = G_OBJECT_CLASS (class);

  object_class->get_property = session_get_property;
  object_class->set_property = session_set_property;
  object_class->finalize = session_finalize;

  properties[PROP_BUSY] = g_param_spec_boolean ("busy", NULL, NULL, FALSE, G_PARAM_READABLE);
  properties[PROP_RUNNING] = g_param_spec_boolean ("running", NULL, NULL, FALSE, G_PARAM_READABLE);
  properties[PROP_GRAIN] = g_param_spec_string ("grain", NULL, NULL, "phase", G_PARAM_READWRITE);
  properties[PROP_SPEED] = g_param_spec_double ("speed", NULL, NULL, 0.01, FULL_SPEED, FIRST_SPEED, G_PARAM_READWRITE);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  for (size_t i = 0; i < G_N_ELEMENTS (plain_signals); i++)
    g_signal_new (plain_signals[i], CHALKNET_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("plot-pressed", CHALKNET_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled, NULL,
                NULL, G_TYPE_BOOLEAN, 2, G_TYPE_POINTER, G_TYPE_BOOLEAN);
}

static void
session_init (Session *self)
{
  self->view = view_new ();
  self->log = load_log_new ();
  self->grain = GRAIN_PHASE;
  self->speed = FIRST_SPEED;
  self->watched_parts = SNAPSHOT_BEFORE | SNAPSHOT_HISTORY;

  self->reports = g_source_new (&report_source_functions, sizeof (GSource));
  g_source_set_callback (self->reports, take_report, self, NULL);
  g_source_attach (self->reports, NULL);
  self->runner = runner_new (report_is_waiting, self);
}

Session *
session_new (GtkWindow *window)
{
  Session *self = g_object_new (CHALKNET_TYPE_SESSION, NULL);

  self->window = window;
  return self;
}

GtkWindow *
session_get_window (Session *self)
{
  return self->window;
}

Snapshot *
session_get_snapshot (Session *self)
{
  return self->snapshot;
}

Setup *
session_get_setup (Session *self)
{
  return self->snapshot != NULL ? self->snapshot->setup : NULL;
}

Snapshot *
session_get_shown (Session *self)
{
  return self->probe != NULL ? self->probe : self->snapshot;
}

View *
session_get_view (Session *self)
{
  return self->view;
}

Grain
session_get_grain (Session *self)
{
  return self->grain;
}

gboolean
session_is_running (Session *self)
{
  return self->is_running || self->moves_slowly;
}

gboolean
session_is_busy (Session *self)
{
  return self->is_busy;
}
