/* Layers of weighted sums.
 *
 * A row's class is decided by the nets of the last layer, which, unlike its outputs, neither saturate nor abstain:
 * - With one output, it is the second class if net ≥ layered_network_threshold(), else the first.
 * - With more, it is the output with the largest net, which for voting units is the largest vote.
 *   If n_groups > 1, equal nets are told apart by the larger sum of the nets of that group's units in the layer
 *   before. Of those still equal, the first wins. */
#pragma once

#include "core/progress.h"
#include "learn/network.h"

extern const NetworkType layered_network_type;

static inline Network *
layered_network_new (size_t n_inputs, const size_t *sizes, size_t n_layers, size_t n_classes)
{
  return network_new_with_layers (&layered_network_type, n_inputs, sizes, n_layers, n_classes);
}

/* activation_threshold() of the last layer. */
double layered_network_threshold (const Network *self);
