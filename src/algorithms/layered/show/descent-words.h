/* The words for any rule that descends a gradient. */
#pragma once

#include "algorithms/layered/show/layered-words.h"

#define MOST_WRITTEN_OUTPUTS 3

gboolean descent_uses_cross_entropy (const Neuron *neuron);

/* The sample's error E, which the deltas descend. */
void descent_write_loss (const Neuron *neuron);

/* Δw = α · δ · x, with whatever momentum, decay and batches the run has. */
void descent_write_update (const Neuron *neuron);

double descent_row_loss (const Snapshot *snapshot, const double *outputs, const double *targets);
char *descent_describe_stop (const Snapshot *snapshot);
