/* The changes made by hand, with undo and redo. */
#pragma once

#include "experiment/snapshot.h"

typedef struct
{
  GArray *made;   /* TimedEdit, oldest first */
  GArray *undone; /* the same, with the next group to redo last */
} EditLog;

void edit_log_init (EditLog *self);
void edit_log_clear (EditLog *self);

/* Adds one group, and forgets what was undone. */
void edit_log_add (EditLog *self, Position position, const Edit *edits, size_t n_edits);

/* These give the position of the group that they moved, or POSITION_END if there is none. */
Position edit_log_undo (EditLog *self);
Position edit_log_redo (EditLog *self);

/* The first edited position from @position on, or POSITION_END. */
Position edit_log_next (const EditLog *self, Position position);

/* Makes the edits that belong where @learner stands. */
void edit_log_apply (const EditLog *self, Learner *learner);
