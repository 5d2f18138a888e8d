/* A run's curve and results, kept for comparison. Shared (shared.h), and immutable once it is filled. */
#pragma once

#include "experiment/snapshot.h"

#define MAX_PINNED_RUNS 6

typedef struct
{
  char *name; /* that a lesson gave it; NULL if its settings name it */
  char *data_name;
  const LearnerType *type;
  Settings *given, *settings; /* as in its Setup */
  guint n_edits;
  guint64 epochs;
  StopReason stop;
  Scores train, test;
  GArray *curve; /* CurvePoint */
} PinnedRun;

/* It has the snapshot's scores, which may not be measured. @name may be NULL. */
PinnedRun *pinned_run_new (const Snapshot *snapshot, const char *name);

/* For a reader to fill. It owns what its members point to. */
PinnedRun *pinned_run_new_empty (void);

/* Whether two PinnedRuns have the same curve. A GEqualFunc. */
gboolean pinned_run_equal (gconstpointer one, gconstpointer other);

/* The algorithm, its rate and the settings that were chosen by hand: "Adaline · rate 0.5". */
char *pinned_run_describe (const PinnedRun *self);

/* For a legend: only what sets runs[@index] apart from the other @runs and from the run of @present: "rate 0.5". */
char *pinned_run_tell_apart (PinnedRun *const *runs, size_t n_runs, size_t index, const Snapshot *present);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PinnedRun, shared_unref)
