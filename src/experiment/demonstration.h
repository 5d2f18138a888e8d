/* A whole demonstration in one file: a set-up, the moves to the saved step, and what was on screen.
 * docs/demonstrations.md gives the format. What one version has saved, every later one must open whole. */
#pragma once

#include "experiment/experiment.h"
#include "experiment/focus.h"

#define DEMONSTRATION_SUFFIX ".chalknet"

typedef struct
{
  Focus focus;
  GPtrArray *pinned; /* PinnedRun; may be NULL */
  const char *study; /* its plan (study-plan.h), interned; NULL without one */
  gboolean shows_study;
} OnScreen;

void on_screen_clear (OnScreen *self);
OnScreen on_screen_steal (OnScreen *self);

/* @on_screen may be NULL in all of these. */
gboolean demonstration_save (const Snapshot *snapshot, const OnScreen *on_screen, const char *path, Progress *progress,
                             GError **error);

/* The run may still be rebuilding its history; see experiment_rebuild(). */
Experiment *demonstration_open (const char *path, OnScreen *on_screen, Progress *progress, GError **error);

/* The same as JSON, for a caller that may keep the table elsewhere (table-json.h) and then hands it back as @table.
 * @name starts the messages. */
cJSON *demonstration_to_json (const Snapshot *snapshot, const OnScreen *on_screen, gboolean with_data,
                              Progress *progress, GError **error);
Experiment *demonstration_from_json (const cJSON *json, const char *name, Table *table, OnScreen *on_screen,
                                     Progress *progress, GError **error);

/* A new run on the same training and test rows, which starts from @snapshot's `unreached` network. */
Experiment *demonstration_start_from_saved (const Snapshot *snapshot);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OnScreen, on_screen_clear)
