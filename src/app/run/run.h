/* One network's training: the worker, and the step that it has reported. It knows nothing of the screen.
 * A Workspace makes it. Call it from the main thread only.
 *
 * Signals, none with arguments unless given:
 *   setup-changed   a load succeeded; "changed" follows
 *   changed         there is a new snapshot, at most once a frame
 *   refused         a load or an edit failed or was called off, so controls should show again what there is
 *   failed          (const GError *): why, just before "refused"
 *   preview-ended   a move, a load or run_end_preview() has ended run_preview()
 *   reported        the worker was heard from
 *   tell-on-screen  (OnScreen *): whoever shows the run fills it in
 *
 * Read-only properties: busy, running. Writable: grain (a name), speed (steps a second; G_MAXDOUBLE for full speed). */
#pragma once

#include "experiment/demonstration.h"
#include "experiment/runner.h"

#include <gio/gio.h>

#define CHALKNET_TYPE_RUN (run_get_type ())
G_DECLARE_FINAL_TYPE (Run, run, CHALKNET, RUN, GObject)

/* The run's present step. NULL until the first load has succeeded. Borrowed until the next "changed". */
Snapshot *run_get_snapshot (Run *self);
Setup *run_get_setup (Run *self);

/* What the panels draw: the same, the input that is being tried, or a preview. */
Snapshot *run_get_shown (Run *self);

/* How the run is being looked at, for saving. The caller clears it. */
OnScreen run_get_on_screen (Run *self);

/* Sends a raw row through the network until the next move. NULL goes back to the training step. */
void run_try_input (Run *self, const double *raw);

/* Shows what @edits would do without making them, until the next move. */
void run_preview (Run *self, const Edit *edits, size_t n_edits);

/* FALSE if there was none. */
gboolean run_end_preview (Run *self);

/* Every move that the window makes comes through here. The run is busy until its result is on screen. */
void run_move (Run *self, const Move *move);

/* As runner_load(). It asks nothing and notes nothing, so the window's loads go through loads.h. */
void run_replace (Run *self, RunnerLoad load, gpointer data, GDestroyNotify destroy);

/* Plays at the run's step size and speed. */
void run_play (Run *self);
void run_pause (Run *self);

/* Chooses the snapshots' parts, and the neuron whose history they hold. */
void run_watch (Run *self, SnapshotParts parts, Selection selection);

Grain run_get_grain (Run *self);
gboolean run_is_busy (Run *self);

/* Whether there is something to pause: playing, running to a goal, or a slow step or seek. */
gboolean run_is_running (Run *self);

gboolean run_is_at_full_speed (Run *self);

/* A panel tells how long its picture took, so that pictures can give way to training. */
void run_note_painting (Run *self, gint64 microseconds);

/* Keeps the run busy from one call to the other. */
void run_hold (Run *self);
void run_release (Run *self);

/* Whether the snapshot shows all that was asked for so far. A run to a goal may never end, so it is not waited for. */
gboolean run_has_caught_up (Run *self);

/* How far the present load is, from 0 to 1; negative when nothing is loading. */
double run_load_fraction (Run *self);
void run_cancel_load (Run *self);

/* Ends the worker. The last snapshot stays. */
void run_close (Run *self);
gboolean run_is_closed (Run *self);
