#pragma once

#include "learn/learner.h"

/* A learner that is finished from the start and holds @network, which it borrows. With it a saved model goes
 * through the same timeline and snapshots as a run. */
Learner *showpiece_new (Network *network);
