/* GMDH's networks: for each output, a stack of layers of quadratic neurons with two inputs each.
 *
 * A neuron reads two signals p and q, each a network input or a neuron of an earlier layer, and computes
 *
 *     a = p − centre₀                  b = q − centre₁
 *     A = clamp (a, low₀, high₀)       B = clamp (b, low₁, high₁)
 *     y = c₀ + c₁a + c₂b + c₃AB + c₄A² + c₅B²
 *
 * A neuron that is not held has infinite limits, so A = a and B = b. A neuron of one signal reads it twice and has
 * c₂ = c₃ = c₅ = 0. A stack's output is the first neuron of its last kept layer. With one output, the class is the
 * second when y ≥ 0; with more, it is the first of the largest outputs. */
#pragma once

#include "learn/network.h"

#include <math.h>

#define POLYNOMIAL_TERMS 6
#define POLYNOMIAL_MAX_LAYERS 100

/* The `layer` of a signal that is one of the network's inputs. */
#define POLYNOMIAL_INPUTS (-1)

typedef struct
{
  int layer; /* from 0, or POLYNOMIAL_INPUTS */
  int unit;
} Signal;

typedef struct
{
  Signal signal;
  double centre;
  double low, high; /* limits for signal − centre; both finite or both infinite */
} PolynomialInput;

typedef struct
{
  PolynomialInput inputs[2];
  double coefficients[POLYNOMIAL_TERMS];

  /* The rest plays no part in prediction. */
  char name[8];     /* letters for its rank, then its layer's number: "B2". Unique in its stack; empty for a loser */
  guint32 pair;     /* its place among the layer's candidates in the order of their birth, from 0 */
  double fit_error; /* the mean squared error on the fitting rows; NaN if unknown, as are the next two */
  double score;     /* by the criterion */
  double ridge;     /* λ */
} PolynomialNeuron;

/* Shared (shared.h) and immutable once built. */
typedef struct
{
  size_t n_neurons;
  PolynomialNeuron *neurons; /* best first: the survivors, then the losers that are remembered */
  size_t n_survivors;
  size_t n_candidates;  /* with the losers that are forgotten */
  guint32 *birth_order; /* the indices of `neurons`, by `pair`; NULL outside training */
} PolynomialLayer;

typedef struct
{
  size_t n_layers;
  PolynomialLayer **layers;
  size_t n_kept; /* less than n_layers only in training, while the last layer is unfinished or was dropped */
} PolynomialStack;

typedef struct
{
  Network base;
  PolynomialStack *stacks; /* one for each output */
} PolynomialNetwork;

/* Stacks without layers. */
PolynomialNetwork *polynomial_network_new (size_t n_inputs, size_t n_outputs, size_t n_classes);

/* Appends a kept layer for the caller to fill. Its neurons are named, not held, and otherwise zero. */
PolynomialLayer *polynomial_stack_add_layer (PolynomialStack *self, size_t n_neurons);

/* Whether every stack has a kept layer, no layer is empty, every signal read exists and lies earlier, and all limits
 * are in order. A reader must check this before it uses the network. */
gboolean polynomial_network_is_sound (const PolynomialNetwork *self);

/* Only the neurons that the outputs depend on, with the same predictions bit for bit. Every stack must have a kept
 * layer. */
PolynomialNetwork *polynomial_network_prune (const PolynomialNetwork *self);

/* A layer of survivors, standing at @depth (from 0) in its stack, as polynomial_stack_add_layer() makes it. */
PolynomialLayer *polynomial_layer_new (size_t depth, size_t n_neurons);

/* Takes a reference to @layer. It is not counted as kept. */
void polynomial_stack_append (PolynomialStack *self, PolynomialLayer *layer);
void polynomial_stack_clear (PolynomialStack *self);

static inline const PolynomialNeuron *
polynomial_stack_neuron (const PolynomialStack *self, Signal signal)
{
  return &self->layers[signal.layer]->neurons[signal.unit];
}

/* @neuron and all the neurons that it depends on, as Signals in order of layer and unit. */
GArray *polynomial_stack_ancestry (const PolynomialStack *self, Signal neuron);

/* The value of any signal, dead or alive, for rows of inputs that lie @stride apart. */
void polynomial_stack_evaluate (const PolynomialStack *self, Signal signal, const double *inputs, size_t stride,
                                size_t n_rows, double *values);

double polynomial_neuron_respond (const PolynomialNeuron *self, double p, double q);

/* The network in which @neuron, dead or alive, gives @output. Another output that has no kept layer yet gets the best
 * neuron of its first. */
PolynomialNetwork *polynomial_network_single_out (const PolynomialNetwork *self, size_t output, Signal neuron);

static inline gboolean
signal_equal (Signal a, Signal b)
{
  return a.layer == b.layer && a.unit == b.unit;
}

static inline gboolean
polynomial_neuron_is_held (const PolynomialNeuron *self)
{
  return isfinite (self->inputs[0].low);
}

static inline gboolean
polynomial_neuron_has_one_input (const PolynomialNeuron *self)
{
  return signal_equal (self->inputs[0].signal, self->inputs[1].signal);
}

/* A value in the user's units is the network's value × scale + offset, with scale > 0. */
typedef struct
{
  double offset, scale;
} Units;

/* The same neuron, reading and giving values in other units. Its errors are in the square of @output's. */
PolynomialNeuron polynomial_neuron_in_units (const PolynomialNeuron *self, Units p, Units q, Units output);

/* Multiplies the centres out: while p and q are within the limits, y = k₀ + k₁p + k₂q + k₃pq + k₄p² + k₅q².
 * A coefficient that is only rounding error becomes 0. */
void polynomial_neuron_expand (const PolynomialNeuron *self, double k[POLYNOMIAL_TERMS]);

extern const NetworkType polynomial_network_type;

/* NULL if @network is of another kind. */
static inline const PolynomialNetwork *
network_as_polynomial (const Network *network)
{
  return network != NULL && network->type == &polynomial_network_type ? (const PolynomialNetwork *) network : NULL;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PolynomialLayer, shared_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PolynomialNetwork, shared_unref)
