/* What one run's loads, on the worker thread, leave for each other and for the main thread, and how much of the run is
 * in a file. Shared (shared.h). */
#pragma once

#include "core/thread.h"
#include "experiment/demonstration.h"

/* What a load replaces. */
typedef enum
{
  LOSES_NOTHING = 0,
  LOSES_EDITS = 1 << 0, /* weights and rates changed by hand */
  LOSES_DATA = 1 << 1,  /* a Table without a source that has not been saved */
  LOSES_ALL = LOSES_EDITS | LOSES_DATA,
} Loss;

/* Shared (shared.h). */
typedef struct
{
  char *source;
  Settings *given; /* as run_open() got it */
  GError *cause;   /* NULL if it did open, but with a question */
} FailedOpen;

/* The files that a run was made from, which no output may replace. */
typedef enum
{
  SOURCE_DATA,
  SOURCE_WEIGHTS,
  SOURCE_MODEL,
  SOURCE_DEMONSTRATION,
  SOURCE_LESSON,
  SOURCE_APPLIED, /* the file that predictions were last made for */
  SOURCE_TEST,
  N_SOURCES,
} SourceKind;

typedef struct
{
  Setup *latest; /* the worker's own: a change of setting applies to it, though it may not be on screen yet */

  Lock lock;      /* for these, up to the gap */
  Table *unsaved; /* the last Table that came from no file */
  char *opened;   /* a path for the recent files */
  SourceKind opened_kind;
  char *warning;
  FailedOpen *failed;
  OnScreen on_screen; /* that a demonstration brought, for the run of `on_screen_of` */
  Setup *on_screen_of;
  gboolean kept_weights; /* the last load carried the typed first weights over */

  GArray *saved_edits; /* these three are the main thread's own */
  Table *saved_table;
  char *sources[N_SOURCES];
} Ledger;

Ledger *ledger_new (void);

/* Notes that a load has ended in @snapshot. Returns its warning, or NULL. */
char *ledger_settle (Ledger *self, const Snapshot *snapshot);

/* @path may be NULL. */
void ledger_set_source (Ledger *self, SourceKind kind, const char *path);

void ledger_mark_saved (Ledger *self, const Snapshot *snapshot, Loss part);

/* Makes these parts of a run that was just loaded count as in no file. */
void ledger_mark_unsaved (Ledger *self, const Snapshot *snapshot, Loss part);

/* On any thread: takes @on_screen, which the stage is to show once the run of @setup is there. */
void ledger_hand_over (Ledger *self, Setup *setup, OnScreen *on_screen);

/* FALSE if nothing was handed over for @setup. */
gboolean ledger_take_over (Ledger *self, const Setup *setup, OnScreen *on_screen);

/* What of @snapshot, which may be NULL, is in no file. */
Loss ledger_find_unsaved (Ledger *self, const Snapshot *snapshot);
