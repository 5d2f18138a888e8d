/* Where a run stands, and where it is asked to go. */
#pragma once

#include "core/progress.h"

/* A count of the learner's smallest steps from the start. */
typedef guint64 Position;

#define POSITION_END G_MAXUINT64

/* The sizes of a step. For GMDH they mean phase, neuron and layer, and the neuron is the smallest. */
typedef enum
{
  GRAIN_PHASE = 1 << 0,
  GRAIN_SAMPLE = 1 << 1,
  GRAIN_EPOCH = 1 << 2,
  GRAIN_ALL = GRAIN_PHASE | GRAIN_SAMPLE | GRAIN_EPOCH,
  GRAIN_NEURON = 1 << 3, /* a Turn. Only an Experiment steps by it: it is no boundary, and has no position */
} Grain;

/* One neuron's part of a phase in which several compute. */
typedef struct
{
  size_t number, count; /* from 1; a number of 0 stands for the whole phase */
  int layer, unit;
} Turn;

typedef enum
{
  STOP_NONE,
  STOP_CONVERGED,
  STOP_CYCLE,
  STOP_NO_GAIN,
  STOP_LIMIT,
  STOP_DIVERGED,
} StopReason;

/* What the timeline marks. */
typedef enum
{
  EVENT_NONE,
  EVENT_RESTART,
  EVENT_LAYER,
  EVENT_STAGE, /* another stage begins: settling, pruning, recall */
  EVENT_BEST,
  EVENT_EDIT,
} Event;

#define PHASE_NONE (-1)

/* The first member of every learner's state. It describes the step just done. */
typedef struct
{
  Position position;
  Grain boundaries; /* the sizes of step that end here; all of them at the start and the end */
  int phase;        /* an index into the learner's phases; PHASE_NONE at the start */
  int next_phase;   /* PHASE_NONE once finished */
  guint64 epochs;   /* whole epochs done; for GMDH, layers */
  guint32 sample;   /* the sample (or candidate) that the step worked on, from 1 within its epoch; 0 for none */
  guint32 n_samples;
  gboolean made_mistake; /* the step ended a sample that the network got wrong */
  Event event;
  StopReason stop; /* set when training has stopped; closing steps, such as keeping the best epoch, may follow */
  gboolean finished;
  double error;            /* the last whole epoch's mean squared error, as the epoch met it; else NaN */
  double validation_error; /* on the rows that steer stopping or selection; else NaN */
  guint64 best_epoch;      /* 0 when there is none */
  Position best_position;
} Cursor;

/* Advancing ends at the first of these that is met, at any event, and at the end of the run. */
typedef struct
{
  Position position; /* this position; POSITION_END for any */
  Grain boundary;    /* the next boundary of one of these sizes; 0 for none */
  guint64 epochs;    /* the end of this epoch; 0 for none */
  gboolean mistake;  /* the next step with made_mistake */
  const Progress *interrupt;
} Goal;

/* What describes the step just done counts only if it @has_moved since the goal was set. */
static inline gboolean
goal_is_met (const Goal *self, const Cursor *cursor, gboolean has_moved)
{
  return cursor->position >= self->position || (self->epochs > 0 && cursor->epochs >= self->epochs)
         || (has_moved && ((cursor->boundaries & self->boundary) != 0 || (self->mistake && cursor->made_mistake)));
}

/* Whether a learner's advance() ends here. */
static inline gboolean
goal_ends_advance (const Goal *self, const Cursor *cursor, gboolean has_moved)
{
  return cursor->finished || (has_moved && cursor->event != EVENT_NONE) || goal_is_met (self, cursor, has_moved);
}

/* The name in summaries and files: "no-gain". NULL for STOP_NONE. */
const char *stop_reason_name (StopReason reason);

/* The names "phase", "sample", "epoch" and "neuron". An unknown name gives 0. */
const char *grain_name (Grain grain);
Grain grain_from_name (const char *name);
