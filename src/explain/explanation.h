/* One moment of a run in words and formulas. It is plain data and plain text, never markup: subscripts are Unicode
 * characters, and numbers are already written for the screen. Everything here is safe on any thread. */
#pragma once

#include "experiment/snapshot.h"
#include "explain/formula.h"

typedef struct
{
  char *text;
  int indent; /* in levels, from 0 */
  gboolean is_lit;
} CodeLine;

typedef struct
{
  GArray *code;      /* CodeLine: the pseudocode. None is lit for a tried input or a saved model */
  Formula *formula;  /* this step's arithmetic; it always has a title and at least one line */
  Selection subject; /* the neuron or edge that the formula is about: the selected one, or a sensible one */
} Explanation;

/* The formula is fullest if @snapshot has SNAPSHOT_BEFORE. A @selection that does not exist counts as none. */
Explanation *explanation_new (const Snapshot *snapshot, Selection selection);

/* The same, with results to @decimals places. 0 is the usual four digits. */
Explanation *explanation_new_rounded (const Snapshot *snapshot, Selection selection, int decimals);
void explanation_free (Explanation *self);

/* "Epoch 652 · sample 3 of 4 · backward". */
char *explain_status (const Snapshot *snapshot);

/* The Next button's label for a step of this size: "Next: update weights". */
char *explain_next (const Snapshot *snapshot, Grain grain);

/* Why the run stopped, in a sentence or two; NULL unless it is finished. @advice, which may be NULL, gets what to
 * try next. */
char *explain_stop (const Snapshot *snapshot, char **advice);

/* Whether a finished run has reached what it was after. */
gboolean explain_succeeded (const Snapshot *snapshot);

/* What a finished run is best compared with, in a sentence: for Adaline, the least-squares solution. Else NULL. */
char *explain_comparison (const Snapshot *snapshot);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Explanation, explanation_free)
