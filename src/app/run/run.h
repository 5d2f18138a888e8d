/* What every part of one window shares: the run, the step on screen, how it is viewed, and the background jobs.
 * Call it from the main thread only. session-prompts.h talks to the user.
 *
 * Signals, none with arguments unless given:
 *   setup-changed   a load succeeded; "changed" follows
 *   changed         there is a new snapshot, at most once a frame
 *   refused         a load or an edit failed or was called off, so controls should show again what there is
 *   view-changed
 *   plot-pressed    gboolean (const double *raw, gboolean dragging): the plot was pressed or dragged over at this raw
 *                   row. Return TRUE to claim it; otherwise that input is tried
 *
 * Read-only properties: busy, running. Writable: grain (a name), speed (steps a second; G_MAXDOUBLE for full speed). */
#pragma once

#include "experiment/runner.h"
#include "render/scene/view.h"

#include <adwaita.h>

#define CHALKNET_TYPE_SESSION (session_get_type ())
G_DECLARE_FINAL_TYPE (Session, session, CHALKNET, SESSION, GObject)

/* @window owns the session, and is the parent of its dialogs. */
Session *session_new (GtkWindow *window);

/* NULL once it has closed. */
GtkWindow *session_get_window (Session *self);

/* The run's present step. NULL until the first load has succeeded. Borrowed until the next "changed". */
Snapshot *session_get_snapshot (Session *self);
Setup *session_get_setup (Session *self);

/* What the panels draw: the same, or the input that is being tried. */
Snapshot *session_get_shown (Session *self);

/* Sends a raw row through the network until the next move. NULL goes back to the training step. */
void session_try_input (Session *self, const double *raw);

/* To change the view, change what this returns and then call session_view_changed(). */
View *session_get_view (Session *self);
void session_view_changed (Session *self);

/* For one or more commands, given at once: `runner_move (session_command (session), &(Move){ MOVE_SEEK, .position = 0
 * })`. It makes the session busy until they are on screen. Loads go through session-loads.h. */
Runner *session_command (Session *self);

/* Plays at the session's step size and speed. */
void session_play (Session *self);

/* Asks for these parts in the snapshots, besides those that the panels need. */
void session_want_parts (Session *self, SnapshotParts parts, gboolean wanted);

Grain session_get_grain (Session *self);
gboolean session_is_busy (Session *self);

/* Whether there is something to pause: playing, running to a goal, or a slow step or seek. */
gboolean session_is_running (Session *self);

gboolean session_is_at_full_speed (Session *self);

/* A panel tells how long its picture took, so that pictures can give way to training. */
void session_note_painting (Session *self, gint64 microseconds);

/* Keeps the session busy from one call to the other. */
void session_hold (Session *self);
void session_release (Session *self);

/* Runs on another thread. @snapshot, which is NULL if nothing is loaded, is the step after the moves asked for so far.
 */
typedef gboolean (*JobWork) (Snapshot *snapshot, gpointer data, Progress *progress, GError **error);

/* Runs on the main thread, unless the window has closed. @error is NULL after success. */
typedef void (*JobDone) (Session *session, gpointer data, const GError *error);

/* The session is busy until @done returns. A job with a @label ("Saving…") shows its progress beside a Cancel button
 * when it is slow, and its failure is shown; one without is silent. @done and @destroy may be NULL; @destroy runs on
 * the main thread. Returns the job's Progress, to cancel it by, which lives until @done returns. */
Progress *session_run_job (Session *self, const char *label, JobWork work, JobDone done, gpointer data,
                           GDestroyNotify destroy);

/* The label of the load or labelled job under way, with how far it is; NULL if there is none. */
const char *session_describe_work (Session *self, double *fraction);

/* Cancels the loads and the labelled jobs. */
void session_cancel_work (Session *self);

/* Whether a labelled job, which may be writing a file, is under way. */
gboolean session_is_writing (Session *self);

/* Ends the run and cancels every job. */
void session_close (Session *self);
