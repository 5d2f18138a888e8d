/* The way in which an algorithm learns is a constant LearnerType; a Learner is one run of it over the training rows.
 * A learner never sees the test rows. */
#pragma once

#include "core/settings.h"
#include "learn/observation.h"

typedef struct Learner Learner;

typedef enum
{
  EDIT_WEIGHT = 1 << 0,
  EDIT_RATE = 1 << 1,
  EDIT_CUE = 1 << 2, /* cell `input` of the pattern that a memory is to recall */
} EditKind;

#define EDIT_BIAS (-1)

/* A change made by hand while paused. */
typedef struct
{
  EditKind kind;
  int layer, unit;
  int input; /* or EDIT_BIAS */
  double value;
} Edit;

typedef struct
{
  const char *name;   /* for files and tests: "update" */
  const char *label;  /* marked with N_(), for the status line: "update" */
  const char *action; /* marked with N_(), for the Next button: "Next: update weights" */
} Phase;

typedef struct
{
  const char *name;        /* for --algorithm */
  const char *label;       /* marked with N_(), as are the next three */
  const char *short_label; /* for the switch in the header */
  const char *summary;
  const char *grain_labels[3]; /* the step sizes: Phase, Sample, Epoch */
  const char *epoch_key;       /* what a summary counts: "epochs" or "layers" */
  gboolean drops_epochs;       /* a summary counts the cursor's best_epoch, as later ones were thrown away */
  Task tasks;                  /* those that it can do */
  gboolean stores_patterns; /* in one pass, and then recalls one from a cue: it has no epochs and no error to lower */
  gboolean observes_result; /* an Observation's network is what result() would make */
  gboolean trains_on;       /* can start from a given network */
  EditKind edits;           /* the kinds that it takes */
  const Phase *phases;
  size_t n_phases;
  ParameterList parameters;
  const char *const *data_settings; /* "name", "value", …, NULL: how it wants its data, unless told otherwise */

  /* Fills in the defaults that depend on the data. @settings are checked, and have their fallbacks only after
   * this. @first may be NULL. Refuses data, sizes or first weights that do not suit. */
  gboolean (*prepare) (Settings *settings, const Samples *train, const Network *first, GError **error);

  /* A learner at position 0, for prepared @settings. It borrows its arguments for its whole life. */
  Learner *(*create) (const Settings *settings, const Samples *train, const Network *first);
  void (*destroy) (Learner *self);

  /* The one loop, for stepping and for running. However a position is reached, the state has the same bits.
   * Returns FALSE if @goal's interrupt ended it early. Long work within a step, such as the pass at an epoch's end,
   * may then be left half done in the state: the next call finishes it first, even with the present position as
   * its goal. */
  gboolean (*advance) (Learner *self, const Goal *goal);

  Observation *(*observe) (Learner *self);

  /* The network to export and score at this step. NULL while there is none yet. */
  Network *(*result) (Learner *self);

  /* Changes the state but not its position, and reopens a finished run if it can go on.
   * Returns FALSE, changing nothing, if there is no such weight or cell. NULL when `edits` is 0. */
  gboolean (*edit) (Learner *self, const Edit *edit);

  /* Reads a unit's weights and then its bias from @state, a copy of self->state. May be NULL. */
  void (*read_unit) (const Learner *self, const void *state, size_t layer, size_t unit, double *weights);

  /* Overwrites the weights, in the order of network_list_weights(), and changes nothing else. Returns how many there
   * are; with NULL @weights it only counts. May be NULL. */
  size_t (*set_weights) (Learner *self, const double *weights);

  /* Takes out of @now what its phase computed after turn @number: a layer's values are absent until its first turn,
   * and a unit's NaN until its own. With 0 it only counts the turns. May be NULL. */
  Turn (*take_turn) (Observation *now, size_t number);
} LearnerType;

/* The first member of every learner. */
struct Learner
{
  const LearnerType *type;
  /* One block without pointers that begins with a Cursor. Overwriting it with a copy from any position, earlier or
   * later, moves the learner there; so whatever else the learner caches must be checked against the state. */
  void *state;
  size_t state_size;
};

static inline const Cursor *
learner_cursor (const Learner *self)
{
  return self->state;
}

void learner_free (Learner *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Learner, learner_free)
