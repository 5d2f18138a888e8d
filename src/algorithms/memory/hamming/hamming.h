/* The Hamming network: a neuron for each pattern, with weights s / 2 and bias n / 2, counts the matching cells;
 * then MAXNET lets the counts inhibit each other until only the largest is left. */
#pragma once

#include "algorithms/memory/memory-network.h"
#include "learn/learner.h"

enum
{
  HAMMING_MATCH = MEMORY_OWN_PHASES,
  HAMMING_INHIBIT,
};

/* A moment's history has a row for the counts and for each round, thinned when there are many: the round's number,
 * then each pattern's activity. */
typedef struct
{
  MemoryNetwork base;
  double epsilon; /* below 1 / the number of patterns */
} HammingNetwork;

#define HAMMING_MIN_EPSILON 1e-4

extern const LearnerType hamming_learner;

MemoryNetwork *hamming_network_new (Patterns *patterns, size_t n_stored, double epsilon);

static inline double
hamming_epsilon (const MemoryNetwork *self)
{
  return ((const HammingNetwork *) self)->epsilon;
}

static inline double
hamming_weight (const MemoryNetwork *self, size_t pattern, size_t cell)
{
  return patterns_row (self->patterns, pattern)[cell] / 2.0;
}

static inline double
hamming_bias (const MemoryNetwork *self)
{
  return (double) self->base.n_inputs / 2;
}

/* MAXNET's activity for each pattern, and the same before the last round. */
static inline double *
hamming_activities (const MemoryNetwork *self, const Recall *recall)
{
  return recall_work (recall, self);
}

static inline double *
hamming_previous (const MemoryNetwork *self, const Recall *recall)
{
  return recall_work (recall, self) + self->n_stored;
}

/* One round over @count activities: a = max (0, previous − ε × the others' sum). */
void maxnet_inhibit (const double *previous, size_t count, double epsilon, double *activities);
