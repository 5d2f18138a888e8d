/* How well a network does on some rows. */
#pragma once

#include "dataset/prepare/pipeline.h"
#include "learn/network.h"

typedef struct
{
  size_t n_rows;   /* 0 when nothing was measured */
  double mse;      /* the mean over rows and outputs; a regression's is in the target's units */
  double accuracy; /* a fraction; NaN for a regression */
  double r2;       /* the mean over the targets; NaN for a classification */
} Scores;

/* With a NULL @pipeline a regression's `mse` stays in the network's scaled units, as the error curve has it.
 * Gives no rows if @progress is cancelled. */
Scores scores_measure (const Network *network, const Samples *samples, const Pipeline *pipeline,
                       const Progress *progress);
