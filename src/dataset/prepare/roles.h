/* What each column of a Table is for: all that `inspect` and the import view show. Shared (shared.h), immutable. */
#pragma once

#include "dataset/table/table.h"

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
  char **classes; /* sorted, as they were typed; ends with NULL; NULL for a regression */
  size_t n_classes;
  gboolean is_pattern_table;
  size_t lags;
  GPtrArray *notes; /* the Table's sentences, then those on missing values */
  GError *problem;  /* why nothing can be learnt with these roles; NULL when all is well */
} Roles;

/* target, input, ignore, task, scale, test, lags, derive. */
extern const Parameter *const role_parameters[];

/* Fails only when cancelled. Whatever else is wrong is in `problem`, and the columns are still described. */
Roles *roles_new (Table *table, const Settings *settings, Progress *progress, GError **error);

/* Changes "target", "input" and "ignore" in @settings so that @column gets @role. */
void roles_assign (const Roles *self, size_t column, Role role, Settings *settings);

/* "input", "target" or "ignored", and the same translated. */
const char *role_name (Role role);
const char *role_label (Role role);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Roles, shared_unref)
