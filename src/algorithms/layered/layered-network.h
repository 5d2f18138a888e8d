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

typedef enum
{
  ACTIVATION_LINEAR,
  ACTIVATION_LOGISTIC,
  ACTIVATION_BIPOLAR, /* 2 / (1 + e⁻ˣ) − 1 */
  ACTIVATION_TANH,
  ACTIVATION_RELU,
  ACTIVATION_SOFTMAX,
  ACTIVATION_SIGN, /* +1 if net ≥ 0, else −1 */
  ACTIVATION_BAND, /* +1 if net > θ, −1 if net < −θ, else 0 */
  N_ACTIVATIONS,
} Activation;

/* The name in options and files. */
const char *activation_name (Activation activation);
gboolean activation_from_name (const char *name, Activation *activation);

/* What a class's output is trained to when it is off: 0 for logistic, relu and softmax, else −1. */
double activation_low_target (Activation activation);

/* The net at which an output is midway between @low_target and 1: 0, unless it is linear or relu. */
double activation_threshold (Activation activation, double low_target);

typedef struct
{
  size_t n_inputs;
  size_t n_units;
  Activation activation;
  double theta;
  gboolean is_fixed; /* not learned, as a fixed vote */
  double *weights;   /* a row of n_inputs for each unit */
  double *biases;
} Layer;

typedef struct
{
  Network base;
  size_t n_layers;
  Layer *layers;
  /* More than 1 when a separate network for each class stands side by side: unit u of a layer belongs to group
   * u / (n_units / n_groups), and weights between groups are zero. */
  size_t n_groups;
} LayeredNetwork;

/* Linear layers of zero weights for the caller to fill, in one group, with a low target of −1. @sizes has each
 * layer's number of units. */
LayeredNetwork *layered_network_new (size_t n_inputs, const size_t *sizes, size_t n_layers, size_t n_classes);

/* The one linear layer with the least squared error on @train. Of inputs that repeat others, only the first gets a
 * weight. It takes rows × inputs² multiplications; NULL if that is over 10¹⁰, or if @progress is cancelled. */
Network *layered_network_fit_linear (const Samples *train, const Progress *progress);

/* activation_threshold() of the last layer. */
double layered_network_threshold (const LayeredNetwork *self);

extern const NetworkType layered_network_type;

/* NULL if @network is of another kind. */
static inline const LayeredNetwork *
network_as_layered (const Network *network)
{
  return network != NULL && network->type == &layered_network_type ? (const LayeredNetwork *) network : NULL;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LayeredNetwork, shared_unref)
