/* One step of one run with its data, as a page of a lecture holds it: a demonstration (demonstration.h) whose table
 * stands apart, so that pages can share it. Shared (shared.h) and immutable; safe on any thread. */
#pragma once

#include "experiment/demonstration.h"
#include "experiment/move.h"
#include "experiment/pinned-run.h"

typedef struct
{
  char *json;
  Table *table; /* NULL for a saved model without data */
  const LearnerType *type;
  char *data_name;
  char *builtin;      /* the source of built-in data, whose name differs between languages; else NULL */
  Move place;         /* the seek that leads to its step */
  OnScreen on_screen; /* its `pinned` is never NULL */
} Moment;

Moment *moment_capture (const Snapshot *snapshot, const OnScreen *on_screen, Progress *progress, GError **error);

/* Refuses whatever moment_open() would. @table may be NULL. */
Moment *moment_parse (const char *text, Table *table, GError **error);

/* The seek that leads to @snapshot's step. */
Move place_of (const Snapshot *snapshot);

/* Of two such seeks: negative if @one comes first, 0 if they are the same, else positive. */
int place_compare (Move one, Move other);

/* The run has yet to rebuild its history; see experiment_rebuild(). */
Experiment *moment_open (const Moment *self, Progress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Moment, shared_unref)
