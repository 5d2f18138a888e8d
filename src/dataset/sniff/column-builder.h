/* Gathers one column's cells, counts their kinds, and ends as a Column. */
#pragma once

#include "dataset/sniff/layout.h"

#define MAX_SPELLINGS 32

/* The first cell of some kind, for messages. */
typedef struct
{
  size_t line;
  char *text;
} Example;

/* It stores labels or values, as it was told to. If its cells show that to be wrong, it is restarted. */
typedef struct
{
  const Heading *heading;
  Notation notation;
  gboolean has_stray_bounds;    /* they are words here */
  gboolean has_signs_as_labels; /* its dashes or bounds make it a column of categories */

  gboolean keeps_labels;
  size_t counts[N_CELL_KINDS];
  Example examples[N_CELL_KINDS];

  double *numbers;
  Spelling spellings[MAX_SPELLINGS];
  size_t n_spellings;
  gboolean has_many_values;
  guint32 bound_spellings;        /* a bit for each that is a bound */
  gboolean has_bound_on_a_number; /* as 3+ beside 3 */
  gboolean has_mark_like_zero;
  double lowest_open_end;

  guint32 *codes;
  GArray *labels;      /* of Label */
  GHashTable *indexes; /* a label's text → its index + 1 */
  GString *key;
} ColumnBuilder;

void column_builder_init (ColumnBuilder *self, const Heading *heading, Notation notation);
void column_builder_clear (ColumnBuilder *self);

/* Forgets the cells, and keeps what stands above `keeps_labels`. */
void column_builder_restart (ColumnBuilder *self, gboolean keeps_labels);

/* Fails when memory runs out. */
gboolean column_builder_reserve (ColumnBuilder *self, size_t n_rows);

void column_builder_add (ColumnBuilder *self, const Cell *cell, size_t row, size_t line);

/* Moves the cells into @column, which has its name and type. */
void column_builder_finish (ColumnBuilder *self, Column *column, size_t n_rows, Reading *reading);
