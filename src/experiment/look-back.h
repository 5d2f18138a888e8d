/* The parts of a snapshot that come from earlier positions. */
#pragma once

#include "experiment/timeline.h"

/* Fills in `before`, `unedited` and `recent`, as far as @parts ask and @interrupt allows. The timeline is settled,
 * and ends where it began. */
void look_back_at_steps (Timeline *timeline, Snapshot *snapshot, SnapshotParts parts, const Progress *interrupt);

/* Fills in `history` and `path` from the checkpoints. */
void look_back_at_unit (const Timeline *timeline, Snapshot *snapshot, size_t layer, size_t unit);
