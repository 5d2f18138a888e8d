/* A finished run's score beside that of an answer which takes no learning. */
#pragma once

#include "core/remedy.h"
#include "experiment/snapshot.h"

/* "Test accuracy is 93.6%, no better than the 95.7% of always answering “no”.", and how a rare class fares. NULL until
 * the run is finished, and for a textbook's table that has no test rows and is learnt. */
char *explain_baseline (const Snapshot *snapshot);

/* Whether the run is finished and has failed to beat the baseline. */
gboolean explain_is_no_better (const Snapshot *snapshot);

/* Turns balancing on, if a finished run misses a rare class without it; else NULL. */
Remedy *explain_remedy (const Snapshot *snapshot);
