/* What a learner produces. A Network is shared (shared.h) and immutable once built; each kind's struct begins
 * with one. Every function here is safe on any thread. */
#pragma once

#include "dataset/prepare/samples.h"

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
  gboolean takes_cells;                          /* its inputs are only 0/1 or ±1 */
  GArray *(*list_weights) (const Network *self); /* may be NULL */
} NetworkType;

struct Network
{
  const NetworkType *type;
  size_t n_inputs;
  size_t n_outputs;
  size_t n_classes;  /* 0 for a regression */
  double low_target; /* what a class's output is trained to when it is off: −1 or 0. On is 1 */
};

/* @inputs are rows laid out as in Samples. @outputs gets n_outputs for each row. @classes, which may be NULL, gets
 * each row's class by the network's own rule. */
void network_respond (const Network *self, const double *inputs, size_t n_rows, double *outputs, int *classes);

/* Sends one row of n_inputs through, without learning, and keeps every neuron's signal. */
Observation *network_probe (Network *self, const double *inputs);

gboolean network_is_finite (const Network *self);

/* Bit for bit. */
gboolean network_equal (const Network *self, const Network *other);

/* Doubles: all that training changes by small steps. NULL for a network that is built in another way. */
GArray *network_list_weights (const Network *self);

/* About how many multiplications one row takes, for callers that must fit a time budget. */
size_t network_cost (const Network *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Network, shared_unref)
