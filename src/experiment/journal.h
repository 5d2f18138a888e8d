/* What a run leaves behind as it first passes: the error curve and the marks, thinned so that they stay small. */
#pragma once

#include "experiment/snapshot.h"

/* Each doubling of the run adds this many points to the curve. A power of two. */
#define JOURNAL_POINTS_PER_DOUBLING 128

typedef struct
{
  GArray *curve;
  GArray *marks;
  Position reached;
  Position best_position;
  gboolean end_known;
} Journal;

void journal_init (Journal *self);
void journal_clear (Journal *self);

/* The epochs between two points around @epochs, where each doubling has @per_doubling, a power of two. */
guint64 journal_stride (guint64 epochs, guint64 per_doubling);

/* The next epoch at whose end the curve wants a point. */
guint64 journal_next_epoch (guint64 epochs);

/* Notes that @learner has arrived on new ground. @rests is TRUE when a move ends there. */
void journal_record (Journal *self, Learner *learner, const Samples *test, gboolean rests, const Progress *interrupt);

void journal_cut (Journal *self, Position last_kept);

/* The marks together with the best epoch and @edits, by position. */
GArray *journal_list_marks (const Journal *self, const GArray *edits);
