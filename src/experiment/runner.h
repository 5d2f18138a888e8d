/* The worker thread. Commands go in by a queue and return at once; reports come out through one slot, and the
 * worker never waits for it to be read. Call everything from one thread.
 *
 * Commands are done in order. Playing and running give way to any later one, and a seek to a later seek. A loaded run
 * that is still rebuilding its history is reported at once; the rebuilding counts as a load, and moves wait for it. */
#pragma once

#include "experiment/move.h"

typedef struct Runner Runner;

typedef struct
{
  Snapshot *snapshot; /* NULL until a load has succeeded */
  Snapshot *preview;  /* of `snapshot`, while runner_preview() is in force */
  GError *error;      /* why a load or an edit failed, since the last report; the run is then as it was */
  gboolean busy;      /* a command given so far is not yet in `snapshot`. Playing does not count */
  gboolean running;   /* playing, or running to a goal */
} RunnerReport;

/* Called on the worker thread when a report is waiting. */
typedef void (*RunnerNotify) (gpointer data);

/* Called on the worker thread to make the next run. */
typedef Experiment *(*RunnerLoad) (gpointer data, Progress *progress, GError **error);

Runner *runner_new (RunnerNotify notify, gpointer data);

/* Cancels everything and joins the worker. @notify is not called afterwards. */
void runner_free (Runner *self);

/* Moves a waiting report into @report, which the caller clears; FALSE if there is none. Taking one also asks for
 * the next, so a caller that takes one a frame gets no more snapshots than frames. */
gboolean runner_take_report (Runner *self, RunnerReport *report);

/* The least time between two reports at full speed. The end of a run, or a pause, is reported at once. */
void runner_set_report_interval (Runner *self, gint64 microseconds);

void runner_report_clear (RunnerReport *report);

/* @destroy frees @data, on either thread. */
void runner_load (Runner *self, RunnerLoad load, gpointer data, GDestroyNotify destroy);

/* How far the present load is, from 0 to 1; negative when nothing is loading. */
double runner_load_fraction (Runner *self);

/* Cancels the loads asked for so far. They report CHALKNET_ERROR_CANCELLED. A rebuilding stops where it is. */
void runner_cancel_load (Runner *self);

/* It copies @move. */
void runner_move (Runner *self, const Move *move);

/* Has the reports show what @edits (Edit) would do, until the next command or a call with NULL. Only the latest edits
 * are previewed, so a caller may be as fast as it likes. They must not change afterwards. */
void runner_preview (Runner *self, GArray *edits);

/* INFINITY plays as fast as the engine goes. */
void runner_play (Runner *self, Grain grain, double steps_per_second);

/* Stops at once, and drops the moves that are still queued. */
void runner_pause (Runner *self);

/* Chooses the snapshots' parts and the watched unit, without stopping the run. The costly parts are left out while
 * the run is at full speed. At first the parts are SNAPSHOT_BEFORE and SNAPSHOT_HISTORY. */
void runner_watch (Runner *self, SnapshotParts parts, size_t layer, size_t unit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Runner, runner_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RunnerReport, runner_report_clear)
