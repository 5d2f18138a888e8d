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
  Expectation expectation;
  gboolean keeps_labels;
  Notation notation;
  size_t counts[N_CELL_KINDS];
  Example examples[N_CELL_KINDS];

  double *numbers;
  Spelling spellings[MAX_SPELLINGS];
  size_t n_spellings;
  gboolean has_many_values;

  guint32 *codes;
  GArray *labels;      /* of Label */
  GHashTable *indexes; /* a label's text → its index + 1 */
  GString *key;
} ColumnBuilder;

void column_builder_init (ColumnBuilder *self, Expectation expectation, Notation notation);
void column_builder_clear (ColumnBuilder *self);

/* Forgets the cells, and keeps the expectation and the notation. */
void column_builder_restart (ColumnBuilder *self, gboolean keeps_labels);

/* Fails when memory runs out. */
gboolean column_builder_reserve (ColumnBuilder *self, size_t n_rows);

void column_builder_add (ColumnBuilder *self, const Cell *cell, size_t row, size_t line);

/* What the cells so far show it to be. */
ColumnType column_builder_type (const ColumnBuilder *self, const Settings *settings);

/* Moves the cells into @column, which has its name, and notes what was decided about them. */
void column_builder_finish (ColumnBuilder *self, Column *column, size_t n_rows, Reading *reading);
