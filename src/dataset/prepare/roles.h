/* What each column of a Table is for: all that `inspect` and the import view show. Shared (shared.h), immutable. */
#pragma once

#include "dataset/prepare/series.h"

#define HISTOGRAM_BINS 16

typedef enum
{
  ROLE_INPUT,
  ROLE_TARGET,
  ROLE_IGNORED,
} Role;

typedef struct
{
  size_t n_missing;
  double mean, low, high; /* of numbers and dates; NaN for text, and when every cell is missing */
  gboolean is_whole;
  gboolean is_binary; /* only 0 and 1, or only −1 and 1 */
  size_t n_values;    /* distinct ones; numbers are counted only up to HISTOGRAM_BINS + 1 */
  size_t n_bins;      /* a bin for each value or label while they are few, else equal steps from low to high */
  size_t bins[HISTOGRAM_BINS];
} ColumnSummary;

typedef struct
{
  Role role;
  char *reason; /* why it is ignored, as a translated phrase; else NULL */
  ColumnSummary summary;
} ColumnRole;

typedef struct
{
  Table *table;
  ColumnRole *columns; /* one for each of the Table's */
  size_t *targets;     /* indexes of columns */
  size_t n_targets;
  gboolean is_one_hot; /* the one target is n_classes columns from targets[0] on, and their names are the classes */
  const char *target_reason; /* why these, as a translated phrase; NULL without a target */
  const Note *target_note;   /* the one of `notes` that offers another target, or NULL */
  char **classes;            /* as they were typed, and sorted unless one-hot; ends with NULL; NULL for a regression */
  size_t n_classes;
  gboolean is_pattern_table;
  gboolean is_one_row; /* an exercise: nothing in it counts as constant, or can be scaled */
  size_t lags;
  Series *series;                    /* the target along time, when there are lags and no problem; else NULL */
  gboolean by_calendar, is_relative; /* as in a Pipeline */
  GPtrArray *notes;                  /* the Table's, then those on the roles */
  GError *problem;                   /* why nothing can be learnt with these roles; NULL when all is well */
} Roles;

/* target, input, ignore, roles, task, scale, test, lags, derive. */
extern const Parameter *const role_parameters[];

/* Fails only when cancelled. Whatever else is wrong is in `problem`, and the columns are still described. */
Roles *roles_new (Table *table, const Settings *settings, Progress *progress, GError **error);

/* Changes "target", "input" and "ignore" in @settings so that @column gets @role. A new target replaces the old ones,
 * and of several targets that lose one, the others stay. */
void roles_assign (const Roles *self, size_t column, Role role, Settings *settings);

/* The same for one more target. */
void roles_add_target (const Roles *self, size_t column, Settings *settings);

/* The target columns' names in quotation marks, for a sentence. */
char *roles_describe_targets (const Roles *self);

/* What the Pipeline calls this one of `targets`. */
char *roles_target_name (const Roles *self, size_t index);

/* "input", "target" or "ignored", and the same translated. */
const char *role_name (Role role);
const char *role_label (Role role);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Roles, shared_unref)
