/* Copies of a learner's state, in bounded memory. The one at position 0 is always kept. */
#pragma once

#include "learn/cursor.h"

typedef struct Checkpoints Checkpoints;

/* With @keeps_many FALSE there is room only for the start and the latest. */
Checkpoints *checkpoints_new (size_t state_size, gboolean keeps_many);
void checkpoints_free (Checkpoints *self);

/* When full, gives up the copy that is missed least: they stay densest around @state and near the start. */
void checkpoints_add (Checkpoints *self, const void *state);
void checkpoints_forget_after (Checkpoints *self, Position position);

/* They are in order of position. A state begins with its Cursor. */
size_t checkpoints_count_up_to (const Checkpoints *self, Position position);
const Cursor *checkpoints_at (const Checkpoints *self, size_t index);

/* The last one at or before @position. */
const Cursor *checkpoints_nearest (const Checkpoints *self, Position position);

/* The last one from before the end of epoch @epochs, or the start. */
const Cursor *checkpoints_before_epoch (const Checkpoints *self, guint64 epochs);
