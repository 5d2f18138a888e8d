/* Replacing the run. Each load happens off the main thread, in order with the moves. One that fails shows why and
 * keeps the run. Each asks first if it would discard unsaved work, and may then do nothing. */
#pragma once

#include "app/run/data-setup.h"
#include "app/run/unsaved.h"

/* A data file, "builtin:NAME", a model, a demonstration or a lesson. With NULL @given, the present algorithm
 * stays if it suits. */
void run_open (Run *self, const char *source, const Settings *given);

/* What carries over to other data: the algorithm alone, since its settings were chosen for this data. */
Settings *run_carried_settings (Run *self);

/* Starts again on the same data with one setting changed; a NULL @value makes it automatic.
 * First weights that were typed stay, unless the seed, the network's shape or the choice of rows and inputs changes. */
void run_set_setting (Run *self, const char *name, const char *value);

/* The same with another algorithm, whose parameters start as automatic. */
void run_set_algorithm (Run *self, const char *name);

/* Makes the algorithm's parameters automatic again. */
void run_reset_parameters (Run *self);

/* Whether @path is a model or a demonstration, and not data. */
gboolean path_is_saved_work (const char *path);

/* A run that is already set up. Without a source its Table counts as unsaved data. An editor that has its own undo
 * passes LOSES_EDITS. @warning, which may be NULL, is shown with it. */
void run_load_setup (Run *self, Setup *setup, const char *warning, Loss loss);

/* For a handler of "refused" or "setup-changed": the data that the last load failed to open, or opened with a question
 * unanswered, once; else NULL. */
FailedOpen *run_take_failed_open (Run *self);

/* Any other load. @custom may also move the new run to where it should open. @destroy runs on either thread. */
void run_load (Run *self, Loss loss, RunnerLoad custom, gpointer data, GDestroyNotify destroy);
