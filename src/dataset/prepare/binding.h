/* A Table's columns seen as a Pipeline's raw values: numbers, or the indexes of its categories and classes. */
#pragma once

#include "dataset/prepare/pipeline.h"

#include <math.h>

typedef struct
{
  double value, index;
} NumberedCategory;

typedef struct
{
  const Column *column; /* NULL for a target that the file lacks */
  double *by_label;     /* for a column of text */
  GArray *by_value;     /* of NumberedCategory, sorted; for categories in a column of numbers */
  Column *joined;       /* owned: one-hot columns as one of classes, which `column` then is */
} Binding;

/* @categories is NULL when numbers are wanted. */
void binding_init (Binding *self, const Column *column, char **categories);

/* The target called @name, which is at @place or NO_COLUMN; or, if that is their one_hot_name(), the columns that are
 * called like the @classes. */
void binding_init_target (Binding *self, const Table *table, size_t place, const char *name, char **classes);

/* "small…large". */
char *one_hot_name (char **classes);

void binding_clear (Binding *self);

double binding_find_value (const Binding *self, double value);

/* NaN when it is missing or no known category. */
static inline double
binding_get (const Binding *self, size_t row)
{
  const Column *column = self->column;

  if (column->type == COLUMN_TEXT)
    return column->codes[row] == TABLE_NO_LABEL ? NAN : self->by_label[column->codes[row]];
  return self->by_value == NULL ? column->numbers[row] : binding_find_value (self, column->numbers[row]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Binding, binding_clear)
