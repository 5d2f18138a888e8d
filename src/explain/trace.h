/* The table that students write by hand: a row for each sample, with its inputs, nets, outputs, target, changes and
 * new weights. Of a large network it follows one neuron, the selected one. Safe on any thread. */
#pragma once

#include "core/files.h"
#include "core/number-text.h"
#include "experiment/snapshot.h"

typedef enum
{
  TRACE_PLACE,  /* where in the run: the epoch, the sample, the layer */
  TRACE_GIVEN,  /* what an exercise states: inputs and targets */
  TRACE_WORKED, /* what the student works out */
} TraceRole;

typedef struct
{
  char *heading;
  TraceRole role;
  double number; /* NaN for a cell that is empty or has text */
  char *text;    /* else NULL */
  guint group;   /* columns that belong together have the same number */
} TraceCell;

typedef struct
{
  Position position; /* of the step that ended it */
  GArray *cells;     /* TraceCell */
  guint group;       /* of the cells that are added next; an Explainer may raise it */
} TraceRow;

typedef struct
{
  TraceRow *header; /* its cells give the columns' headings and roles; every row has as many */
  GPtrArray *rows;  /* TraceRow, oldest first */
} Trace;

/* The rows of snapshot->recent (SNAPSHOT_RECENT). Without it there is only the header. */
Trace *trace_new_recent (const Snapshot *snapshot, Selection selection);

/* The first @max_rows rows of @snapshot's run, by replaying it with its edits, as far as @snapshot's position. */
Trace *trace_new_from_start (const Snapshot *snapshot, Selection selection, size_t max_rows);
void trace_free (Trace *self);

/* For the screen: the text, or the number to four decimals at most, or nothing. Free it. */
char *trace_cell_to_text (const TraceCell *cell);

/* Every row from the start to @snapshot's position, as CSV in full precision. Memory does not grow with the rows. */
gboolean trace_write (const Snapshot *snapshot, Selection selection, TextSink sink, gpointer data, Progress *progress,
                      GError **error);
gboolean trace_save (const Snapshot *snapshot, Selection selection, const char *path, Progress *progress,
                     GError **error);

/* For Explainers. Both copy their strings; @text may be NULL. */
void trace_row_add_number (TraceRow *self, TraceRole role, const char *heading, double number);
void trace_row_add_text (TraceRow *self, TraceRole role, const char *heading, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Trace, trace_free)
