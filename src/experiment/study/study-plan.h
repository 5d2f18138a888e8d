/* What a study varies. A cell is one choice of values; the first axis changes fastest. */
#pragma once

#include "experiment/setup.h"

#define MAX_STUDY_AXES 2
#define MAX_STUDY_RUNS 100000

typedef struct
{
  char *name; /* of a Parameter */
  char **values;
  size_t n_values;
} StudyAxis;

typedef struct
{
  StudyAxis axes[MAX_STUDY_AXES];
  size_t n_axes;
  size_t n_seeds;
  size_t n_folds; /* 0 without cross-validation */
} StudyPlan;

/* One run, with nothing varied. */
StudyPlan *study_plan_new (void);
void study_plan_free (StudyPlan *self);

/* @text is such as "rate=0.1;0.5". This and the following fail with CHALKNET_ERROR_USAGE. */
gboolean study_plan_vary (StudyPlan *self, const char *text, GError **error);
gboolean study_plan_set_seeds (StudyPlan *self, const char *text, GError **error);
gboolean study_plan_set_folds (StudyPlan *self, const char *text, GError **error);

/* Refuses too many runs, and names or values that do not suit the other settings, which are @given. */
gboolean study_plan_check (const StudyPlan *self, const Settings *given, GError **error);

/* For files, as a shell's words: "rate=0.1;0.5 seeds=20 folds=5". */
char *study_plan_print (const StudyPlan *self);
StudyPlan *study_plan_parse (const char *text, GError **error);

/* NULL if neither the data nor an algorithm of the study has one of this name. */
const Parameter *study_plan_find_parameter (const StudyPlan *self, const Settings *given, const char *name);

/* An axis that is not there has one value. */
size_t study_plan_count_values (const StudyPlan *self, size_t axis);
size_t study_plan_count_cells (const StudyPlan *self);
size_t study_plan_count_repeats (const StudyPlan *self);
const char *study_plan_value (const StudyPlan *self, size_t cell, size_t axis);

/* Runs are numbered by cell, then seed, then fold. Seeds and folds count from 1; the fold is 0 if there are none. */
size_t study_plan_seed (const StudyPlan *self, size_t run);
size_t study_plan_fold (const StudyPlan *self, size_t run);

/* @given with the choices of @run. */
Settings *study_plan_settings (const StudyPlan *self, const Settings *given, size_t run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (StudyPlan, study_plan_free)
