/* The first rows of a source, and the questions that the rules of a layout ask about them. */
#pragma once

#include "dataset/formats/row-source.h"

typedef struct
{
  const RowSource *source;
  const Row *const *rows; /* none is empty */
  size_t n_rows;
  size_t width;
  size_t start;      /* the header, or the first row of data */
  gboolean *numeric; /* for each column: whether it is mostly numbers or dates below `start` */
  size_t n_numeric;
} TopRows;

/* Sets `start`, and with it `numeric`. */
void top_rows_start_at (TopRows *self, size_t start);

/* Of @row's cells in the numeric columns, those that pass @test. */
size_t top_rows_count_above_numbers (const TopRows *self, const Row *row, gboolean (*test) (const Cell *));

/* Whether the cell comes again further down its column. */
gboolean top_rows_cell_recurs (const TopRows *self, size_t index, size_t column);

gboolean top_rows_is_followed_by_gap (const TopRows *self, size_t index);

/* Whether it has a number or a date. */
gboolean row_has_value (const Row *row);
