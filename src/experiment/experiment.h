/* One run that can be stepped, sought and edited. It belongs to one thread at a time.
 * A move returns FALSE if its @interrupt, which may be NULL, ended it early; the run then stands at some valid
 * position. */
#pragma once

#include "experiment/snapshot.h"

typedef struct Experiment Experiment;

typedef enum
{
  HISTORY_NONE, /* for a straight run: no curve, and going back replays from the start */
  HISTORY_KEPT,
} History;

/* What to run until. The end of the run always ends it. */
typedef struct
{
  enum
  {
    UNTIL_END,
    UNTIL_MISTAKE,
    UNTIL_ERROR, /* an epoch's error is below `value` */
    UNTIL_EPOCH, /* the end of epoch `value`, which may lie behind */
  } kind;
  double value;
} Until;

Experiment *experiment_new (Setup *setup, History history);

/* The same run as @snapshot's, with its edits, at the start: for exports that walk through the steps. */
Experiment *experiment_new_like (const Snapshot *snapshot, History history);

/* A run that is to come back to a saved step. @stand_in tells the set-up, edits, waypoints and position, and is its
 * snapshot until then if it has a result. @saved, the network there, may be NULL. */
Experiment *experiment_new_as_saved (Snapshot *stand_in, Model *saved);

/* Replays toward the saved step for about @microseconds, and reports how far it is. TRUE once it is there, as any
 * other run always is. Make no move before that. */
gboolean experiment_rebuild (Experiment *self, gint64 microseconds, Progress *progress);
gboolean experiment_is_rebuilding (const Experiment *self);

/* Leaves the run where the replay has come to. */
void experiment_stop_rebuilding (Experiment *self);

void experiment_free (Experiment *self);

Setup *experiment_setup (const Experiment *self);
const Cursor *experiment_cursor (const Experiment *self);

/* To the next or previous boundary of that size. Where neurons take no turns, GRAIN_NEURON is the smallest step. */
gboolean experiment_step (Experiment *self, Grain grain, const Progress *interrupt);
gboolean experiment_step_back (Experiment *self, Grain grain, const Progress *interrupt);

/* The number of the Turn within the present phase, which steps of GRAIN_NEURON set and other moves put back to 0. */
size_t experiment_get_turn (const Experiment *self);
void experiment_set_turn (Experiment *self, size_t number);

/* The state is then bit for bit what it was when training first passed there. Past the end means the end. */
gboolean experiment_seek (Experiment *self, Position position, const Progress *interrupt);
gboolean experiment_run (Experiment *self, Until until, const Progress *interrupt);

/* As experiment_run(), but also returns FALSE after about @microseconds; ask again to go on. */
gboolean experiment_run_for (Experiment *self, Until until, gint64 microseconds, const Progress *interrupt);

/* Makes @edits here, as one event. What lay ahead is forgotten; later edits stay and apply when they are reached. */
gboolean experiment_edit (Experiment *self, const Edit *edits, size_t n_edits, GError **error);

/* These take back or repeat the latest edit, and go to where it was made. FALSE if there is none. */
gboolean experiment_undo (Experiment *self, const Progress *interrupt);
gboolean experiment_redo (Experiment *self, const Progress *interrupt);

/* Chooses the unit of SNAPSHOT_HISTORY. At first it is the first unit of the first layer. */
void experiment_watch (Experiment *self, size_t layer, size_t unit);

/* Parts that @interrupt cuts short are left out. */
Snapshot *experiment_snapshot (Experiment *self, SnapshotParts parts, const Progress *interrupt);

/* What @step, the snapshot of the present position, would be after @edits, with its training scores. The run stays as
 * it is. NULL if the edits would be refused. */
Snapshot *experiment_preview (Experiment *self, Snapshot *step, const Edit *edits, size_t n_edits,
                              const Progress *interrupt);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Experiment, experiment_free)
