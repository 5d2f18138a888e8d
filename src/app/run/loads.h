/* Replacing the run. Each load happens off the main thread, in order with the moves. One that fails shows why and
 * keeps the run. Each asks first if it would discard unsaved work, and may then do nothing. */
#pragma once

#include "app/run/run.h"

#define DEFAULT_ALGORITHM "backprop"

/* What a load replaces. */
typedef enum
{
  LOSES_NOTHING = 0,
  LOSES_EDITS = 1 << 0, /* weights and rates changed by hand */
  LOSES_DATA = 1 << 1,  /* a Table without a source that has not been saved */
  LOSES_ALL = LOSES_EDITS | LOSES_DATA,
} Loss;

/* A data file, "builtin:NAME", a model, a demonstration or a lesson. With NULL @given, the present algorithm and its
 * parameters carry over where they suit. */
void session_open (Session *self, const char *source, const Settings *given);

/* What carries over to other data: the algorithm, its parameters and the seed. */
Settings *session_carried_settings (Session *self);

/* Starts again on the same data with one setting changed; a NULL @value makes it automatic.
 * First weights that were typed stay, unless the seed or the network's shape is what changes. */
void session_set_setting (Session *self, const char *name, const char *value);

/* The same with another algorithm, whose parameters start as automatic. */
void session_set_algorithm (Session *self, const char *name);

/* Makes the algorithm's parameters automatic again. */
void session_reset_parameters (Session *self);

/* Whether @path is a model or a demonstration, and not data. */
gboolean path_is_saved_work (const char *path);

/* A run that is already set up. Without a source its Table counts as unsaved data. An editor that has its own undo
 * passes LOSES_EDITS. @warning, which may be NULL, is shown with it. */
void session_load_setup (Session *self, Setup *setup, const char *warning, Loss loss);

/* Shared (shared.h). */
typedef struct
{
  char *source;
  Settings *given; /* as session_open() got it */
  char *cause;
} FailedOpen;

/* For a handler of "refused": the data that the last load failed to open, once; else NULL. */
FailedOpen *session_take_failed_open (Session *self);

/* Whether the run's Table is in no file. There must be a run. */
gboolean session_has_unsaved_data (Session *self);

/* Any other load. @custom may also move the new run to where it should open. @destroy runs on either thread. */
void session_load (Session *self, Loss loss, RunnerLoad custom, gpointer data, GDestroyNotify destroy);

/* Saves the whole demonstration; with a NULL @path it asks where. */
void session_save (Session *self, const char *path);

/* Notes that this part of @snapshot is now in a file. */
void session_mark_saved (Session *self, Snapshot *snapshot, Loss part);

/* Presents an AdwMessageDialog with the responses "cancel", "discard" and "save". */
GtkWidget *session_ask_to_save (Session *self, const char *heading, const char *body);

typedef void (*Confirmed) (Session *session, gpointer data);

/* Calls @confirmed at once if nothing unsaved would be lost, else if the user agrees. @destroy is always called. */
void session_confirm_discard (Session *self, Loss loss, Confirmed confirmed, gpointer data, GDestroyNotify destroy);
