/* Between Madaline's set-up and its kernel. */
#pragma once

#include "algorithms/layered/madaline/madaline.h"
#include "algorithms/layered/trainer.h"

/* MRII flips up to this many units at once, among at most this many. */
#define MOST_FLIPS 3
#define MOST_CANDIDATES 10

/* Large enough to show in a loss that is worked by hand. */
#define NUDGE 0.001

typedef enum
{
  RULE_MRI,
  RULE_MRII,
  RULE_MRIII,
} MadalineRule;

enum
{
  SIGNAL_AIMS = N_COMMON_SIGNALS,     /* MRI and MRII */
  SIGNAL_NUDGED_LOSSES = SIGNAL_AIMS, /* MRIII */
  N_MADALINE_SIGNALS,
};

/* MRII's latest trial. */
typedef struct
{
  guint32 number; /* within its group; 0 before the sample's first */
  guint32 group;
  guint32 n_candidates, candidates[MOST_CANDIDATES]; /* units, the least confident first */
  guint32 n_flips, flips[MOST_FLIPS];                /* rising indices into `candidates` */
  gboolean mended, ends_group;
  double net;
} Trial;

typedef struct
{
  Trainer base;
  MadalineRule rule;
  size_t group_size;
} Madaline;

/* A layer's signals, from a group's first unit on. */
static inline double *
group_signals (const Madaline *self, size_t array, size_t layer, size_t group)
{
  return trainer_signals (&self->base, array, layer) + group * (layer == 0 ? self->group_size : 1);
}

/* The weights from a group's Adalines to its output unit. */
static inline double *
group_weights (const Madaline *self, size_t group)
{
  const LayerView *layer = &self->base.layers[1];

  return layer->weights + group * (layer->unit_stride + self->group_size);
}

/* How many of a fixed vote's units must change sides to bring its @net, a whole number, to the side of @target.
 * Each moves it by 2, and a net of 0 counts as +1. */
static inline size_t
madaline_units_needed (double net, double target)
{
  if (target > 0)
    return net >= 0 ? 0 : ((size_t) -net + 1) / 2;
  return net < 0 ? 0 : (size_t) net / 2 + 1;
}

/* ‖x‖² of the inputs to a unit of @layer for the training row @row, the bias's 1 included. */
static inline double
madaline_norm (const Madaline *self, size_t layer, size_t row)
{
  const double *inputs = samples_inputs (self->base.schedule.train, row);
  double squares = 1;

  if (layer == 1)
    return (double) self->group_size + 1;
  for (size_t input = 0; input < self->base.schedule.train->n_inputs; input++)
    squares += inputs[input] * inputs[input];
  return squares;
}

/* ½ Σ (t − y)² */
static inline double
madaline_loss (const Trainer *self, size_t row)
{
  double loss = 0;

  for (size_t group = 0; group < self->plan.n_groups; group++)
    {
      double error = trainer_target (self, row, group) - trainer_signals (self, SIGNAL_OUTPUTS, 1)[group];

      loss += error * error / 2;
    }
  return loss;
}
