/* Saving a run, and asking before work that is in no file is lost. */
#pragma once

#include "app/run/prompts.h"

/* Whether the run's Table is in no file. It must have a snapshot. */
gboolean run_has_unsaved_data (Run *self);

/* Saves the whole demonstration; with a NULL @path it asks where. */
void run_save (Run *self, const char *path);

/* Notes that this part of @snapshot is now in a file. */
void run_mark_saved (Run *self, Snapshot *snapshot, Loss part);

typedef void (*Confirmed) (Run *run, gpointer data);

/* Calls @confirmed at once if nothing unsaved would be lost, else if the user agrees. @destroy is always called. */
void run_confirm_discard (Run *self, Loss loss, Confirmed confirmed, gpointer data, GDestroyNotify destroy);

/* The same for closing: it asks about one run after another. */
void workspace_confirm_closing (Workspace *workspace, Confirmed confirmed, gpointer data);
