/* Many runs of one set-up, of which only summaries are kept. Shared (shared.h). While one thread carries it out,
 * others may read the runs that have ended. */
#pragma once

#include "core/files.h"
#include "core/thread.h"
#include "experiment/study/study-plan.h"

typedef struct
{
  atomic_bool has_ended; /* the rest is valid, and stays as it is, from then on */
  const LearnerType *type;
  StopReason stop;
  guint64 epochs;
  Scores train, test;      /* without rows if it diverged */
  size_t n_tested_classes; /* those that have test rows */
  char *summary;           /* model_summarise(), printed */
  float *errors;           /* at epoch 1 and each study_next_epoch(); the last is that at its end */
  size_t n_errors;
} StudyRun;

typedef struct
{
  Setup *base;
  StudyPlan *plan;
  size_t n_cells, n_repeats, n_runs;
  gboolean has_rare_class; /* then balanced accuracy judges the runs */
  StudyRun *runs;
  atomic_size_t n_ended;

  Lock lock; /* for `common` */
  Settings *common;
} Study;

/* Takes @plan, and fails as study_plan_check() does. */
Study *study_new (Setup *base, StudyPlan *plan, GError **error);

/* Makes the runs, on all cores; call it once. A run that diverges is a result, but one that is refused ends the study.
 */
gboolean study_carry_out (Study *self, Progress *progress, GError **error);

/* NULL until it has ended. */
const StudyRun *study_get_run (const Study *self, size_t run);

/* The set-up that gives this run again. */
Setup *study_make_setup (const Study *self, size_t run, Progress *progress, GError **error);

/* The settings, defaults included, on which all runs so far agree. */
Settings *study_list_common (Study *self);

const Parameter *study_get_parameter (const Study *self, size_t axis);

/* The epochs of a run's errors are evenly spaced on a logarithmic axis. */
guint64 study_next_epoch (guint64 epoch);

/* The runs that have ended, a line each. */
gboolean study_write_json (const Study *self, TextSink sink, gpointer data, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Study, shared_unref)
