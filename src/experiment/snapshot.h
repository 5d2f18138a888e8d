/* One moment of a run, with all that is needed to draw, explain, export or save it.
 * Shared (shared.h) and immutable; every function here is safe on any thread. */
#pragma once

#include "experiment/setup.h"

/* Errors are means of squares in the network's own units; NaN where there is none. */
typedef struct
{
  guint64 epoch;
  Position position;
  double train, validation, test;
} CurvePoint;

typedef struct
{
  Position position;
  Event event;
} Mark;

typedef struct
{
  Position position;
  guint group; /* edits of one group were made, and are undone, together */
  Edit edit;
} TimedEdit;

/* The watched unit's weights from the start to now. */
typedef struct
{
  size_t layer, unit;
  size_t n_points; /* 0 when there is no history */
  size_t width;    /* the unit's weights, then its bias */
  double *epochs;  /* when, in fractions of an epoch */
  double *weights; /* a row of `width` for each point */
} UnitHistory;

typedef struct Snapshot Snapshot;

struct Snapshot
{
  Setup *setup;
  Observation *now;
  Turn turn;             /* the neuron that `now` has come to, while a phase is shown neuron by neuron */
  Observation *before;   /* one smallest step earlier; NULL at the start, and unless SNAPSHOT_BEFORE was asked for */
  Observation *unedited; /* this step before its edits; NULL unless there are some here */
  Snapshot *previewed;   /* the step as it really is, if this only shows what some edits would make of it */
  Network *result;       /* the network to export and score; NULL while there is none */
  gboolean is_probe;     /* `now` holds an input that is being tried, not a training step */
  gboolean is_question;  /* the step's results are withheld: see explain/question.h */
  gboolean is_stand_in;  /* `now` holds only the saved network of a step whose history is still being rebuilt */
  double probe_level;    /* pipeline_level() of that input */
  Scores train, test;    /* measured once the run is finished, and with SNAPSHOT_SCORES */
  ClassScores *train_classes, *test_classes; /* with them, where there are classes and rows; else NULL */

  Position reached;   /* the furthest position so far */
  gboolean end_known; /* the run ends at `reached` */
  GArray *curve;      /* CurvePoint, up to `reached`: each early epoch, later ones ever more thinly */
  GArray *marks;      /* Mark, by position */
  GArray *edits;      /* TimedEdit, in the order in which they were made */
  gboolean can_redo;
  GPtrArray *waypoints; /* Waypoint (waypoints.h) */
  Model *unreached;     /* a demonstration's saved network, if its replay differed by more than rounding; else NULL */
  Position unreached_position;
  UnitHistory history; /* with SNAPSHOT_HISTORY */
  UnitHistory path;    /* likewise, but a row has all weights, as network_list_weights() orders them; none if huge */
  GPtrArray *recent;   /* with SNAPSHOT_RECENT: a Snapshot at the end of each recent sample, oldest first. They have
                          only `setup`, `now`, `before` and `unedited`. Else NULL */
};

typedef enum
{
  SNAPSHOT_BEFORE = 1 << 0,
  SNAPSHOT_SCORES = 1 << 1,
  SNAPSHOT_HISTORY = 1 << 2,
  SNAPSHOT_RECENT = 1 << 3,
} SnapshotParts;

/* What the user has picked in the network. Layers count from 0 at the first layer of neurons. */
typedef struct
{
  enum
  {
    SELECTED_NOTHING,
    SELECTED_NEURON,
    SELECTED_EDGE,
  } kind;
  int layer, unit;
  int input;  /* of an edge; or EDIT_BIAS */
  int output; /* which of several networks is watched, where each output has its own */
} Selection;

/* Whether @selection is a neuron or an edge of @network. */
gboolean network_has_selection (const Network *network, Selection selection);

static inline const Cursor *
snapshot_cursor (const Snapshot *self)
{
  return &self->now->cursor;
}

/* Whether there is only a network to show, and no step of training. */
static inline gboolean
snapshot_is_still (const Snapshot *self)
{
  return self->is_stand_in || self->setup->only_shows;
}

/* Whether some neurons of this phase have not had their turn. */
static inline gboolean
snapshot_is_midway (const Snapshot *self)
{
  return self->turn.number < self->turn.count;
}

/* An empty snapshot of @setup, for the experiment to fill. */
Snapshot *snapshot_new (Setup *setup);

/* The same moment with a raw row (pipeline.h) flowing through the network. NULL while there is no result. */
Snapshot *snapshot_probe (const Snapshot *self, const double *raw);

/* The same moment after @edits. It takes over their observation and result. */
Snapshot *snapshot_preview (Snapshot *self, const Edit *edits, size_t n_edits, Observation *now, Network *result);

/* pipeline_level() of the row or the tried input that `now` holds; NaN without one. */
double snapshot_level (const Snapshot *self);

/* The network as it stands, with its scores. Fails if there is none yet or it has diverged. */
Model *snapshot_to_model (const Snapshot *self, Progress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Snapshot, shared_unref)
