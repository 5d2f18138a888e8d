/* Training by tracing, after A. B. Barsky: for each reference pattern, links of weight 1 are laid from its excited
 * inputs, through neurons that sum a few inputs each, to its output. */
#pragma once

#include "algorithms/memory/memory-network.h"
#include "learn/learner.h"

/* MEMORY_STORE links a reference's neurons to its output. */
enum
{
  TRACING_STRIKE = MEMORY_OWN_PHASES,
  TRACING_REUSE,
  TRACING_CLAIM,
  TRACING_SUM,
  TRACING_COUNT,
};

#define TRACING_MAX_FAN_IN 8

typedef struct
{
  guint32 n_inputs;
  guint32 inputs[TRACING_MAX_FAN_IN];
} TracedNeuron;

typedef struct
{
  guint32 *neurons; /* those linked to its output: the reused ones, then those that it claimed */
  guint32 n_neurons;
  guint32 n_reused;
  guint32 n_traced; /* the network's neurons in use once it is stored; they are claimed in order */
} Route;

/* The routes of all the patterns, stored or not. Shared (shared.h) and immutable. */
typedef struct
{
  size_t fan_in;
  size_t n_neurons;
  TracedNeuron *neurons;
  size_t n_routes;
  Route *routes;
} Routes;

typedef struct
{
  MemoryNetwork base;
  Routes *routes;
} TracedNetwork;

extern const LearnerType tracing_learner;

/* Traces and stores every pattern. Refuses a network of more than MAX_WEIGHTS. */
MemoryNetwork *traced_network_new (Patterns *patterns, size_t fan_in, GError **error);

static inline const Routes *
traced_routes (const MemoryNetwork *self)
{
  return ((const TracedNetwork *) self)->routes;
}

/* The neurons that the stored patterns use; the rest are free. */
static inline size_t
traced_n_neurons (const MemoryNetwork *self)
{
  return self->n_work;
}

/* How many active inputs each of those neurons has. */
static inline double *
traced_sums (const MemoryNetwork *self, const Recall *recall)
{
  return recall_work (recall, self);
}

/* How many of the present reference's neurons, in its route's order, are chosen at this step of storing. */
size_t tracing_n_chosen (const MemoryMoment *moment);

/* The neurons that have links at this step, those just claimed included. */
size_t tracing_n_traced (const MemoryMoment *moment);
