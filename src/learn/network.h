/* What a learner produces. A Network is shared (shared.h) and immutable once built; each kind's struct begins
 * with one. Every function here is safe on any thread. */
#pragma once

#include "core/progress.h"
#include "dataset/prepare/samples.h"
#include "learn/layer.h"

/* A memory's answer that names no single class. */
#define CLASS_SPURIOUS (-1)
#define CLASS_TIE (-2)

#define MAX_WEIGHTS 5000000

typedef struct Network Network;
typedef struct Observation Observation;

typedef struct
{
  void (*respond) (const Network *self, const double *inputs, size_t n_rows, double *outputs, int *classes);
  Observation *(*probe) (Network *self, const double *inputs);
  gboolean (*is_finite) (const Network *self);
  gboolean (*equal) (const Network *self, const Network *other);
  size_t (*cost) (const Network *self);
  gboolean takes_cells; /* its inputs are only 0/1 or ±1 */
} NetworkType;

struct Network
{
  const NetworkType *type;
  size_t n_inputs;
  size_t n_outputs;
  size_t n_classes;  /* 0 unless it classifies */
  double low_target; /* what a class's output is trained to when it is off: −1 or 0. On is 1 */

  /* Its units, if they have weights that can be listed, named and edited; else there are no layers. */
  size_t n_layers;
  Layer *layers;
  /* More than 1 when a separate network for each class stands side by side: unit u of a layer belongs to group
   * u / (n_units / n_groups), and weights between groups are zero. */
  size_t n_groups;
};

/* @inputs are rows laid out as in Samples. @outputs gets n_outputs for each row. @classes, which may be NULL, gets
 * each row's class by the network's own rule. */
void network_respond (const Network *self, const double *inputs, size_t n_rows, double *outputs, int *classes);

/* Sends one row of n_inputs through, without learning, and keeps every neuron's signal. */
Observation *network_probe (Network *self, const double *inputs);

gboolean network_is_finite (const Network *self);

/* Bit for bit. */
gboolean network_equal (const Network *self, const Network *other);

/* About how many multiplications one row takes, for callers that must fit a time budget. */
size_t network_cost (const Network *self);

/* ---- Networks with layers of weights. ---- */

/* Of first weights that a user gave. They cannot respond. */
extern const NetworkType bare_weights_type;

/* Linear layers of zero weights for the caller to fill, in one group, with a low target of −1. @sizes has each
 * layer's number of units. */
Network *network_new_with_layers (const NetworkType *type, size_t n_inputs, const size_t *sizes, size_t n_layers,
                                  size_t n_classes);

/* The one linear layer with the least squared error on @train. Of inputs that repeat others, only the first gets a
 * weight. It takes rows × inputs² multiplications; NULL if that is over 10¹⁰, or if @progress is cancelled. */
Network *network_least_squares (const NetworkType *type, const Samples *train, const Progress *progress);

/* @self if it has layers, else NULL. */
static inline const Network *
network_with_layers (const Network *self)
{
  return self != NULL && self->n_layers > 0 ? self : NULL;
}

/* A negative @input gives the bias. */
static inline double
network_weight (const Network *self, int layer, size_t unit, int input)
{
  const Layer *units = &self->layers[layer];

  return input < 0 ? units->biases[unit] : units->weights[unit * units->n_inputs + input];
}

/* Doubles: layer by layer, each unit's weights and then its bias. NULL without layers. */
GArray *network_list_weights (const Network *self);

/* For their NetworkTypes. */
gboolean layers_are_finite (const Network *self);
gboolean layers_are_equal (const Network *self, const Network *other);
size_t layers_cost (const Network *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Network, shared_unref)
