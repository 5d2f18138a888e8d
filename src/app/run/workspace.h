/* All that one window has open: a GListModel of its Runs, their jobs, and what of them is unsaved. Main thread only.
 *
 * It shows nothing itself. The window listens to these signals, which prompts.h sends:
 *   told (text), warned (text or NULL), failed (GError *)
 *   choose-file (FileRequest *, Reply *), ask-to-save (heading, body, Reply *)
 *   present (a dialog), show-panel (a widget or NULL), point-at (a name or NULL), open-lesson (a source),
 *   open-homework (a path)
 *
 * Its read-only property "busy" holds while any of its runs is busy. */
#pragma once

#include "app/run/ledger.h"
#include "app/run/run.h"

#define CHALKNET_TYPE_WORKSPACE (workspace_get_type ())
G_DECLARE_FINAL_TYPE (Workspace, workspace, CHALKNET, WORKSPACE, GObject)

/* A run with nothing loaded, which the workspace owns. */
Run *workspace_add_run (Workspace *self);
guint workspace_find (Workspace *self, Run *run);

/* Neither may be asked of a closed run. */
Workspace *workspace_of (Run *run);
Ledger *workspace_get_ledger (Run *run);

gboolean workspace_is_busy (Workspace *self);

/* Runs on another thread. @snapshot, which is NULL if nothing is loaded, is the step after the moves asked for so far.
 */
typedef gboolean (*JobWork) (Snapshot *snapshot, gpointer data, Progress *progress, GError **error);

/* Runs on the main thread, unless the run has closed. @error is NULL after success. */
typedef void (*JobDone) (Run *run, gpointer data, const GError *error);

/* The run is busy until @done returns. A job with a @label ("Saving…") shows its progress beside a Cancel button
 * when it is slow, and its failure is shown; one without is silent. @done and @destroy may be NULL; @destroy runs on
 * the main thread. Returns the job's Progress, to cancel it by, which lives until @done returns. */
Progress *job_start (Run *run, const char *label, JobWork work, JobDone done, gpointer data, GDestroyNotify destroy);

/* The label of the load or labelled job under way, with how far it is; NULL if there is none. */
const char *workspace_describe_work (Workspace *self, double *fraction);

/* Cancels the loads and the labelled jobs. */
void workspace_cancel_work (Workspace *self);

/* Whether a labelled job, which may be writing a file, is under way. */
gboolean workspace_is_writing (Workspace *self);

/* Ends the runs and cancels every job. */
void workspace_close (Workspace *self);
