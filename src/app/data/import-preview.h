/* One reading of some data under the user's choices: all that the import view shows. Shared (shared.h). */
#pragma once

#include "app/run/run.h"

#include <adwaita.h>

typedef struct
{
  /* Where the data is: a path or "builtin:NAME", or bytes, or neither if only `table` is left of it. */
  char *source;
  GBytes *bytes;
  char *name;
  Settings *given;

  Table *table;    /* NULL if it cannot be read. Set it beforehand to skip the reading */
  Roles *roles;    /* NULL without a table */
  Setup *setup;    /* ready to run; NULL if there is a problem */
  GError *problem; /* else NULL */
  char *warning;   /* why another algorithm was taken; else NULL */
} Preview;

Preview *preview_new (const char *source, GBytes *bytes, const char *name, const Settings *given);

/* The same data under other choices. It keeps the table while they would read the same one. */
Preview *preview_vary (const Preview *self, const Settings *given);

/* Whether the choices of reading_parameters can have an effect. */
gboolean preview_can_reread (const Preview *self);

/* Fills in the rest, off the main thread. It fails only when cancelled. */
gboolean preview_make (Preview *self, Progress *progress, GError **error);

/* What was decided for a reading or role parameter, as its value; NULL if that is not known. */
char *preview_decision (const Preview *self, const char *name);

/* "150 rows · 4 inputs · 3 classes", and the like. There must be a table. */
char *preview_summarise (const Preview *self);

/* All that was decided, as Notes. There must be a table. */
const GPtrArray *preview_notes (const Preview *self);

/* The first reading or role parameter that could mend @problem; else NULL. */
const Parameter *problem_find_control (const GError *problem);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Preview, shared_unref)
