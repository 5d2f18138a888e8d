/* A few steps of a run, small and round enough to be worked by hand, with the engine's answers. */
#pragma once

#include "explain/trace.h"
#include "teach/exercise/recipe.h"

#define MAX_VARIANTS 500

/* What a teacher asks for. */
typedef struct
{
  const Algorithm *algorithm;
  const Dataset *dataset;  /* to draw the rows from; NULL to invent them */
  const Settings *options; /* the seed, and any parameters of the algorithm that replace the recipe's */
  size_t n_variants;
  const Snapshot *run; /* a run of the algorithm, whose network the exercises should have; may be NULL */
  size_t n_skipped;    /* the variants begin after so many, and may repeat those */
} ExerciseOrder;

typedef struct
{
  const Recipe *recipe;
  gboolean follows_rule; /* no option has changed the recipe's rule */
  size_t variant;        /* from 1 */
  Rows rows;             /* it borrows the names of the order's dataset */
  Snapshot *question;    /* the network to print on the sheet */
  Snapshot *answer;      /* at the trace's last row */
  Trace *trace;
} Exercise;

/* The variants (Exercise). The same order gives the same ones, and a longer order begins with those of a shorter.
 * They all differ, unless the data leave no room for that. If the network cannot be that of the order's run, @remark,
 * which may be NULL, gets a sentence that says why. */
GPtrArray *exercises_make (const ExerciseOrder *order, char **remark, Progress *progress, GError **error);

/* One in which nothing is drawn: it has these @rows and @first weights, and the order's very seed. */
Exercise *exercise_new (const ExerciseOrder *order, const Rows *rows, Network *first, GError **error);
void exercise_free (Exercise *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Exercise, exercise_free)
