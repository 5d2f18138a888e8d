/* What MRIII shares with backpropagation. */
#pragma once

#include "algorithms/layered/show/layered-words.h"

/* The sample's error E, which the deltas descend. */
void backprop_write_loss (const Neuron *neuron);

/* Δw = α · δ · x, with whatever momentum, decay and batches the run has. */
void backprop_write_update (const Neuron *neuron);

double backprop_row_loss (const Snapshot *snapshot, const double *outputs, const double *targets);
char *backprop_describe_stop (const Snapshot *snapshot);
