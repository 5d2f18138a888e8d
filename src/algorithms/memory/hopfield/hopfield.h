/* Hopfield's memory: W = Σ s sᵀ with a zero diagonal, and recall one unit at a time until a sweep changes nothing. */
#pragma once

#include "algorithms/memory/memory-network.h"
#include "learn/learner.h"

enum
{
  HOPFIELD_SUM = MEMORY_OWN_PHASES,
  HOPFIELD_SET,
};

/* A moment's history has the energy at the cue, then after each unit's update. */
typedef struct
{
  MemoryNetwork base;
  gint16 *weights; /* a row for each unit */
  guint32 *order;  /* the units as every sweep visits them */
} HopfieldNetwork;

extern const LearnerType hopfield_learner;

/* Copies @order; NULL is the listed order. */
MemoryNetwork *hopfield_network_new (Patterns *patterns, size_t n_stored, const guint32 *order);

static inline const gint16 *
hopfield_weights (const MemoryNetwork *self, size_t unit)
{
  return ((const HopfieldNetwork *) self)->weights + unit * self->base.n_inputs;
}

/* Each unit's state, ±1. */
static inline double *
hopfield_states (const MemoryNetwork *self, const Recall *recall)
{
  return recall_work (recall, self);
}

/* Each unit's Σ w y over the present states. */
static inline double *
hopfield_nets (const MemoryNetwork *self, const Recall *recall)
{
  return recall_work (recall, self) + self->base.n_inputs;
}

/* The unit whose turn it is, in HOPFIELD_SUM and HOPFIELD_SET. */
static inline size_t
hopfield_unit (const MemoryNetwork *self, const Recall *recall)
{
  return ((const HopfieldNetwork *) self)->order[recall->turn - 1];
}

/* Whether recall would leave this stored pattern as it is. */
gboolean hopfield_holds (const MemoryNetwork *self, size_t pattern);

/* Fills @counts[k − 1] with how many of the first k patterns would hold if only those were stored, up to k = @count. */
void hopfield_count_held (const Patterns *patterns, size_t count, double *counts);

/* The energy of the state that is this pattern. */
double hopfield_pattern_energy (const MemoryNetwork *self, size_t pattern);
