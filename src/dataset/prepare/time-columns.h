/* The columns that say when each row of a series was measured. */
#pragma once

#include "dataset/table/table.h"

typedef struct
{
  const Column *column; /* NULL when the table has no time */
  const Column *part;   /* the month or quarter that goes with a column of years; else NULL */
  double *days;         /* for each row, since 1970; NaN is missing */
} TimeColumns;

/* @target is never taken. */
TimeColumns time_columns_find (const Table *table, const Column *target);
void time_columns_clear (TimeColumns *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TimeColumns, time_columns_clear)
