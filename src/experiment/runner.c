#include "experiment/runner.h"

#include "core/thread.h"

#include <math.h>

/* At full speed the worker looks up this often, and spends at most a fiftieth of its time on snapshots. */
#define SLICE_MICROSECONDS 8000
#define WORK_PER_SNAPSHOT 50

/* A history that is rebuilt this quickly needs no stand-in. */
#define PROMPT_MICROSECONDS 50000

typedef enum
{
  COMMAND_NONE,
  COMMAND_LOAD,
  COMMAND_EDIT,
  COMMAND_UNDO, /* or redo */
  /* The moves that a pause drops. */
  COMMAND_STEP,
  COMMAND_SEEK,
  /* These two last until they are done or replaced. */
  COMMAND_RUN,
  COMMAND_PLAY,
} CommandKind;

typedef struct
{
  CommandKind kind;
  Grain grain;
  Until until;
  double steps_per_second;
  RunnerLoad load;
  gboolean cancelled;
  gpointer data; /* a load's, or the Move */
  GDestroyNotify destroy;
} RunnerCommand;

typedef struct
{
  SnapshotParts parts;
  size_t layer, unit;
} Watch;

struct Runner
{
  Thread thread;
  RunnerNotify notify;
  gpointer notify_data;
  Progress interrupt;

  /* The lock guards these. */
  Lock lock;
  GQueue commands;
  CommandKind doing; /* COMMAND_NONE between commands, and while making a snapshot */
  RunnerCommand lasting;
  Watch watch;
  GArray *previewed; /* Edit; or NULL */
  gboolean preview_changed;
  gint64 report_interval;
  gboolean quitting;
  gboolean rebuilding, gives_up_rebuilding;
  double rebuilt_fraction;
  gboolean changed;    /* something has happened that no report shows yet */
  gboolean unanswered; /* and it came from a command */
  gboolean has_report;
  RunnerReport report;
  GError *error;

  /* Only the worker touches these. */
  Experiment *experiment;
  Snapshot *published; /* the last snapshot, which previews start from */
  gboolean was_interrupted;
  gint64 next_step_time;
  gint64 next_report_time;
};

static void
command_free (gpointer data)
{
  RunnerCommand *command = data;

  if (command->destroy != NULL)
    command->destroy (command->data);
  g_free (command);
}

static gboolean
is_full_speed (const RunnerCommand *command)
{
  return command->kind == COMMAND_RUN || (command->kind == COMMAND_PLAY && isinf (command->steps_per_second));
}

/* ---- The worker. Each job is entered and left with the lock held, and works without it. ---- */

static void
begin_job (Runner *self, CommandKind kind, gboolean cancelled)
{
  self->doing = kind;
  self->interrupt.cancelled = cancelled;
  self->interrupt.fraction = 0;
  lock_release (&self->lock);
}

static void
end_job (Runner *self)
{
  lock_take (&self->lock);
  self->doing = COMMAND_NONE;
}

static void
replace_experiment (Runner *self, const RunnerCommand *command, GError **error)
{
  g_autoptr (Experiment) loaded = NULL;

  if (progress_report (&self->interrupt, 0, error))
    loaded = command->load (command->data, &self->interrupt, error);
  if (loaded == NULL || !progress_report (&self->interrupt, 1, error))
    return;
  experiment_free (self->experiment);
  self->experiment = g_steal_pointer (&loaded);
  experiment_rebuild (self->experiment, PROMPT_MICROSECONDS, &self->interrupt);
}

static void
carry_out (Runner *self, const RunnerCommand *command, GError **error)
{
  if (command->kind == COMMAND_LOAD)
    replace_experiment (self, command, error);
  else if (self->experiment != NULL && command->kind < COMMAND_RUN)
    move_apply (command->data, self->experiment, &self->interrupt, error);
}

static void
do_next_command (Runner *self)
{
  RunnerCommand *command = g_queue_pop_head (&self->commands);
  GError *error = NULL;

  self->lasting = command->kind >= COMMAND_RUN && self->experiment != NULL ? *command : (RunnerCommand){ COMMAND_NONE };
  self->next_step_time = self->next_report_time = g_get_monotonic_time ();
  self->rebuilding = self->gives_up_rebuilding = FALSE;
  begin_job (self, command->kind, command->cancelled);
  carry_out (self, command, &error);
  self->was_interrupted = command->kind != COMMAND_LOAD && progress_is_cancelled (&self->interrupt);
  command_free (command);
  end_job (self);
  self->rebuilding = self->experiment != NULL && experiment_is_rebuilding (self->experiment);
  self->rebuilt_fraction = 0;

  if (error != NULL)
    {
      g_clear_error (&self->error);
      self->error = error;
    }
  self->changed = self->unanswered = TRUE;
}

static void
rebuild_slice (Runner *self)
{
  if (self->gives_up_rebuilding)
    experiment_stop_rebuilding (self->experiment);
  begin_job (self, COMMAND_LOAD, FALSE);
  gboolean done = experiment_rebuild (self->experiment, SLICE_MICROSECONDS, &self->interrupt);
  end_job (self);

  self->rebuilt_fraction = self->interrupt.fraction;
  self->rebuilding = !done;
  self->changed |= done;
  self->unanswered |= done;
}

static gboolean
can_do_next_command (Runner *self)
{
  const RunnerCommand *next = g_queue_peek_head (&self->commands);

  return next != NULL && (!self->rebuilding || next->kind == COMMAND_LOAD);
}

/* Makes the steps that are due. A slow network falls behind and does not try to catch up. */
static gboolean
play_slice (Runner *self, const RunnerCommand *play)
{
  gint64 began = g_get_monotonic_time (), now;

  do
    {
      experiment_step (self->experiment, play->grain, &self->interrupt);
      self->next_step_time += MAX (1, (gint64) (G_USEC_PER_SEC / play->steps_per_second));
      now = g_get_monotonic_time ();
    }
  while (self->next_step_time <= now && now < began + SLICE_MICROSECONDS && !progress_is_cancelled (&self->interrupt)
         && !experiment_cursor (self->experiment)->finished);
  self->next_step_time = MAX (self->next_step_time, now);
  return experiment_cursor (self->experiment)->finished;
}

static void
go_on (Runner *self)
{
  RunnerCommand lasting = self->lasting;

  begin_job (self, lasting.kind, FALSE);
  gboolean done = is_full_speed (&lasting)
                      ? experiment_run_for (self->experiment, lasting.until, SLICE_MICROSECONDS, &self->interrupt)
                      : play_slice (self, &lasting);
  end_job (self);

  self->was_interrupted = progress_is_cancelled (&self->interrupt);
  self->changed = TRUE;
  if (done)
    {
      self->lasting.kind = COMMAND_NONE;
      self->unanswered = TRUE;
    }
}

static void
hand_over_report (Runner *self, Snapshot *preview)
{
  self->report = (RunnerReport){ shared_ref (self->published), preview, g_steal_pointer (&self->error) };
  self->has_report = TRUE;
  lock_release (&self->lock);
  self->notify (self->notify_data);
  lock_take (&self->lock);
}

static Snapshot *
make_preview (Runner *self)
{
  g_autoptr (GArray) edits = self->previewed != NULL ? g_array_ref (self->previewed) : NULL;
  Snapshot *preview;

  self->preview_changed = FALSE;
  if (edits == NULL || self->published == NULL)
    return NULL;
  begin_job (self, COMMAND_NONE, !g_queue_is_empty (&self->commands));
  preview = experiment_preview (self->experiment, self->published, (Edit *) (void *) edits->data, edits->len,
                                &self->interrupt);
  end_job (self);
  return preview;
}

static void
publish (Runner *self)
{
  Watch watch = self->watch;
  gboolean full_speed = is_full_speed (&self->lasting);
  /* After a pause, a bare snapshot answers at once and the whole one follows. */
  gboolean bare_first = self->was_interrupted && self->lasting.kind == COMMAND_NONE;
  gint64 began = g_get_monotonic_time ();
  Snapshot *snapshot = NULL;

  self->was_interrupted = FALSE;
  self->changed = self->unanswered = bare_first;
  begin_job (self, COMMAND_NONE, bare_first);
  if (self->experiment != NULL)
    {
      experiment_watch (self->experiment, watch.layer, watch.unit);
      snapshot = experiment_snapshot (self->experiment, full_speed ? watch.parts & SNAPSHOT_HISTORY : watch.parts,
                                      &self->interrupt);
    }
  end_job (self);
  self->next_report_time = began + MAX (self->report_interval, WORK_PER_SNAPSHOT * (g_get_monotonic_time () - began));

  shared_unref (self->published);
  self->published = snapshot;
  hand_over_report (self, make_preview (self));
}

static gboolean
is_report_due (const Runner *self)
{
  return self->changed && !self->has_report
         && (!is_full_speed (&self->lasting) || g_get_monotonic_time () >= self->next_report_time);
}

static void *
work (void *data)
{
  Runner *self = data;

  lock_take (&self->lock);
  while (!self->quitting)
    {
      if (can_do_next_command (self))
        do_next_command (self);
      else if (is_report_due (self))
        publish (self);
      else if (self->preview_changed && !self->changed && !self->has_report)
        hand_over_report (self, make_preview (self));
      else if (self->rebuilding)
        rebuild_slice (self);
      else if (self->lasting.kind == COMMAND_NONE)
        lock_wait (&self->lock);
      else if (self->next_step_time > g_get_monotonic_time ())
        lock_wait_until (&self->lock, self->next_step_time);
      else
        go_on (self);
    }
  lock_release (&self->lock);
  return NULL;
}

/* ---- The caller's side ---- */

static void
wake_and_unlock (Runner *self)
{
  lock_wake (&self->lock);
  lock_release (&self->lock);
}

Runner *
runner_new (RunnerNotify notify, gpointer data)
{
  Runner *self = g_new0 (Runner, 1);

  self->notify = notify;
  self->notify_data = data;
  self->watch.parts = SNAPSHOT_BEFORE | SNAPSHOT_HISTORY;
  lock_init (&self->lock);
  if (!thread_start (&self->thread, work, self))
    g_error ("Cannot start the worker thread");
  return self;
}

void
runner_free (Runner *self)
{
  lock_take (&self->lock);
  self->quitting = TRUE;
  self->interrupt.cancelled = TRUE;
  wake_and_unlock (self);
  thread_join (self->thread);

  g_queue_clear_full (&self->commands, command_free);
  runner_report_clear (&self->report);
  g_clear_error (&self->error);
  g_clear_pointer (&self->previewed, g_array_unref);
  shared_unref (self->published);
  experiment_free (self->experiment);
  lock_clear (&self->lock);
  g_free (self);
}

gboolean
runner_take_report (Runner *self, RunnerReport *report)
{
  lock_take (&self->lock);
  gboolean had_report = self->has_report;
  const RunnerCommand *last = g_queue_peek_tail (&self->commands);

  *report = self->report;
  report->busy = self->unanswered || self->preview_changed || self->rebuilding || last != NULL
                 || (self->doing != COMMAND_NONE && self->doing != COMMAND_PLAY) || self->lasting.kind == COMMAND_RUN;
  report->running = (last != NULL ? last->kind : self->lasting.kind) >= COMMAND_RUN;
  self->report = (RunnerReport){ NULL };
  self->has_report = FALSE;
  wake_and_unlock (self);
  return had_report;
}

void
runner_set_report_interval (Runner *self, gint64 microseconds)
{
  lock_take (&self->lock);
  self->report_interval = microseconds;
  lock_release (&self->lock);
}

void
runner_report_clear (RunnerReport *report)
{
  shared_clear (&report->snapshot);
  shared_clear (&report->preview);
  g_clear_error (&report->error);
}

static CommandKind
last_queued (Runner *self)
{
  const RunnerCommand *last = g_queue_peek_tail (&self->commands);

  return last != NULL ? last->kind : COMMAND_NONE;
}

static void
push (Runner *self, RunnerCommand command)
{
  lock_take (&self->lock);
  if (command.kind == COMMAND_SEEK && last_queued (self) == COMMAND_SEEK)
    command_free (g_queue_pop_tail (&self->commands));

  gboolean replaces_seek =
      command.kind == COMMAND_SEEK && self->doing == COMMAND_SEEK && last_queued (self) == COMMAND_NONE;
  if (replaces_seek || self->doing >= COMMAND_RUN || self->doing == COMMAND_NONE)
    self->interrupt.cancelled = TRUE;
  g_clear_pointer (&self->previewed, g_array_unref);
  g_queue_push_tail (&self->commands, g_memdup2 (&command, sizeof command));
  wake_and_unlock (self);
}

void
runner_load (Runner *self, RunnerLoad load, gpointer data, GDestroyNotify destroy)
{
  push (self, (RunnerCommand){ COMMAND_LOAD, .load = load, .data = data, .destroy = destroy });
}

double
runner_load_fraction (Runner *self)
{
  lock_take (&self->lock);
  double fraction = self->rebuilding              ? self->rebuilt_fraction
                    : self->doing == COMMAND_LOAD ? self->interrupt.fraction
                                                  : -1;
  lock_release (&self->lock);
  return fraction;
}

void
runner_cancel_load (Runner *self)
{
  lock_take (&self->lock);
  for (GList *link = self->commands.head; link != NULL; link = link->next)
    ((RunnerCommand *) link->data)->cancelled = ((RunnerCommand *) link->data)->kind == COMMAND_LOAD;
  if (self->doing == COMMAND_LOAD)
    self->interrupt.cancelled = TRUE;
  self->gives_up_rebuilding = TRUE;
  wake_and_unlock (self);
}

void
runner_move (Runner *self, const Move *move)
{
  static const CommandKind kinds[] = {
    [MOVE_STEP] = COMMAND_STEP, [MOVE_BACK] = COMMAND_STEP, [MOVE_TO_PHASE] = COMMAND_STEP, [MOVE_SEEK] = COMMAND_SEEK,
    [MOVE_RUN] = COMMAND_RUN,   [MOVE_EDIT] = COMMAND_EDIT, [MOVE_UNDO] = COMMAND_UNDO,     [MOVE_REDO] = COMMAND_UNDO,
  };

  push (self, (RunnerCommand){ kinds[move->kind], .until = move->until, .data = move_copy (move),
                               .destroy = (GDestroyNotify) move_free });
}

void
runner_preview (Runner *self, GArray *edits)
{
  lock_take (&self->lock);
  g_clear_pointer (&self->previewed, g_array_unref);
  self->previewed = edits != NULL ? g_array_ref (edits) : NULL;
  self->preview_changed = TRUE;
  wake_and_unlock (self);
}

void
runner_play (Runner *self, Grain grain, double steps_per_second)
{
  push (self,
        (RunnerCommand){ COMMAND_PLAY, .grain = grain, .until = { UNTIL_END }, .steps_per_second = steps_per_second });
}

void
runner_pause (Runner *self)
{
  lock_take (&self->lock);
  while (last_queued (self) >= COMMAND_STEP)
    command_free (g_queue_pop_tail (&self->commands));
  if (self->doing > COMMAND_EDIT && (last_queued (self) == COMMAND_NONE || self->doing >= COMMAND_RUN))
    self->interrupt.cancelled = TRUE;
  self->lasting.kind = COMMAND_NONE;
  self->changed = self->unanswered = TRUE;
  wake_and_unlock (self);
}

void
runner_watch (Runner *self, SnapshotParts parts, size_t layer, size_t unit)
{
  lock_take (&self->lock);
  self->watch = (Watch){ parts, layer, unit };
  self->changed = self->unanswered = TRUE;
  wake_and_unlock (self);
}
