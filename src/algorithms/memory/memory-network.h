/* What the memories share. Each stores patterns in one pass, so its weights follow from them, and
 * answers a cue by a recall that can be stepped. Prediction runs the same recall as the timeline does. */
#pragma once

#include "algorithms/memory/patterns.h"
#include "learn/observation.h"

/* The phases that every memory has; its own follow. */
enum
{
  MEMORY_STORE, /* the last step of storing a pattern */
  MEMORY_CUE,
  MEMORY_ANSWER,
  MEMORY_OWN_PHASES,
};

typedef struct MemoryNetwork MemoryNetwork;

/* A recall in progress: one block without pointers, of recall_size(). */
typedef struct
{
  int phase, next_phase;
  guint32 steps;    /* since the cue */
  guint32 round;    /* Hopfield's sweep or MAXNET's round, from 1 */
  guint32 turn;     /* from 1: the unit's place in the sweep, or the pattern being matched */
  guint32 changes;  /* units flipped in this sweep */
  gboolean flipped; /* by this step */
  guint32 n_scored; /* so many patterns have their score */
  double energy;
  double values[]; /* the cue as ±1, a score for each stored pattern, then the kind's own n_work values */
} Recall;

typedef struct
{
  NetworkType type;
  gboolean needs_exact_match; /* a best score short of every cell is spurious */

  /* The same memory with the first @n_stored of its patterns. */
  MemoryNetwork *(*with_stored) (const MemoryNetwork *self, size_t n_stored);

  /* The phase of this step of storing @pattern. NULL when storing is the one step MEMORY_STORE. */
  int (*storing_phase) (const MemoryNetwork *self, size_t pattern, size_t step);

  /* Sets up the work values for the cue, and the next phase. */
  void (*begin) (const MemoryNetwork *self, Recall *recall);

  /* Does recall->phase, one of its own, and sets the next. Returns the sizes of step that end here. */
  Grain (*step) (const MemoryNetwork *self, Recall *recall);

  /* Appends to @history what is plotted of @past, a step on the way to @now. May be NULL. */
  void (*record) (const MemoryNetwork *self, const Recall *past, const Recall *now, GArray *history);

  /* Whether recall leaves a stored pattern as it is. NULL where it always does. */
  gboolean (*holds) (const MemoryNetwork *self, size_t pattern);

  /* Compares what does not follow from the patterns. */
  gboolean (*same_settings) (const MemoryNetwork *self, const MemoryNetwork *other);
} MemoryRule;

/* A class's output is its best pattern's score as a share of the cells (for tracing, of the active inputs).
 * With two classes the one output is the second's share minus the first's. */
struct MemoryNetwork
{
  Network base;
  Patterns *patterns; /* also those that are still to be stored */
  size_t n_stored;
  size_t n_work;
  gboolean scores_count_active; /* scores count the cells that are on, not all that match */
};

static inline const MemoryRule *
memory_rule (const MemoryNetwork *self)
{
  return (const MemoryRule *) self->base.type;
}

/* Refuses a network of more than MAX_WEIGHTS. */
gboolean memory_check_weights (size_t n_weights, GError **error);

/* For each kind's constructor and clear function. */
void memory_network_init (MemoryNetwork *self, const MemoryRule *rule, Patterns *patterns, size_t n_stored);
void memory_network_clear (MemoryNetwork *self);

/* For each kind's NetworkType. */
void memory_network_respond (const Network *network, const double *inputs, size_t n_rows, double *outputs,
                             int *classes);
Observation *memory_network_probe (Network *network, const double *inputs);
gboolean memory_network_is_finite (const Network *network);
gboolean memory_network_equal (const Network *network, const Network *other);
size_t memory_network_cost (const Network *network);

#define MEMORY_NETWORK_TYPE                                                                                            \
  {                                                                                                                    \
    memory_network_respond, memory_network_probe, memory_network_is_finite, memory_network_equal, memory_network_cost, \
        TRUE                                                                                                           \
  }

size_t recall_size (const MemoryNetwork *network);

static inline double *
recall_scores (const Recall *self, const MemoryNetwork *network)
{
  return (double *) self->values + network->base.n_inputs;
}

static inline double *
recall_work (const Recall *self, const MemoryNetwork *network)
{
  return recall_scores (self, network) + network->n_stored;
}

/* Starts from the cue that is already in self->values. */
void recall_begin (Recall *self, const MemoryNetwork *network);
Grain recall_step (Recall *self, const MemoryNetwork *network);

#define VALUE_HISTORY "history"

/* A memory at one step, as pictures and formulas need it. The pointers belong to the Observation. */
typedef struct
{
  const MemoryNetwork *network;
  int phase;           /* PHASE_NONE at the start; MEMORY_ANSWER for a probe */
  gssize pattern;      /* the one being stored, or −1 */
  size_t storing_step; /* from 0 within that pattern */
  const double *cue;
  const Recall *recall; /* NULL until the cue is presented */
  const double *history;
  size_t n_history;
  int answer;    /* at MEMORY_ANSWER: a class, CLASS_SPURIOUS or CLASS_TIE */
  size_t winner; /* once all are scored: the first pattern with the best score */
} MemoryMoment;

/* @recall is NULL before the cue is presented. */
Observation *memory_observe (const Cursor *cursor, MemoryNetwork *network, const double *cue, const Recall *recall,
                             size_t storing_step);
MemoryMoment memory_moment (const Observation *observation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MemoryNetwork, shared_unref)
