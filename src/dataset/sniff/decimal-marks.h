/* Which decimal mark a file has, and which of its columns have the other. */
#pragma once

#include "dataset/sniff/column-builder.h"

typedef struct
{
  const ColumnBuilder *columns;
  size_t n_columns;
  char separator;
  gboolean may_differ; /* by column */

  char of_file;
  gboolean is_tied;  /* no cell tells */
  gboolean is_mixed; /* a column clearly has the other mark */
} DecimalMarks;

/* Decides by the cells that the columns have counted. */
void decimal_marks_choose (DecimalMarks *self);

char decimal_marks_of_column (const DecimalMarks *self, const ColumnBuilder *column);

/* Tells of columns that have a mark of their own, and of a 1,234 that could be read either way. */
void decimal_marks_note (const DecimalMarks *self, char *const *names, GPtrArray *notes);
