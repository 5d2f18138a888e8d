/* Which inputs a network relies on: how much worse it does when one column is shuffled among the rows. */
#pragma once

#include "learn/scores.h"

/* For each of @pipeline's columns, the fall in balanced accuracy or the rise in RMSE, as the mean of @n_shuffles that
 * are the same every time. All the inputs that come from a column move with it. NULL if @progress is cancelled. */
double *importance_measure (const Network *network, const Samples *rows, const Pipeline *pipeline, size_t n_shuffles,
                            const Progress *progress);
