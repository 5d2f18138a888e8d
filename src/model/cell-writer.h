/* Writes a network as a spreadsheet's formulas. Each case is a row, and each quantity a column that is computed from
 * those before it. The weights stand on a sheet of their own. Headings are in English, as generated code is. */
#pragma once

#include "learn/network.h"

typedef struct
{
  size_t inputs;  /* the column of the first encoded input; the others follow */
  char **outputs; /* for the NetworkFormat to fill: a formula for each output */
  char *winner;   /* and for classes, one for the class's number from 1 */

  size_t first_column;
  GPtrArray *headings, *formulas; /* of the columns from there on */
  GPtrArray *constants;           /* of ConstantRow */
} CellWriter;

typedef struct
{
  char *label;
  GArray *numbers;
  char *const *texts; /* borrowed; ends with NULL, and may be NULL */
} ConstantRow;

typedef struct
{
  char text[96];
} CellRange;

#define CONSTANTS_SHEET "Weights"

/* Stands in a formula for the number of its own row. */
#define OWN_ROW "@"

void cell_writer_init (CellWriter *self, size_t first_column, size_t n_outputs);
void cell_writer_clear (CellWriter *self);

/* The column that is added next. */
size_t cells_next_column (const CellWriter *self);

/* Takes over @heading, and returns the column. */
size_t cells_add_column (CellWriter *self, char *heading, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* Takes over @label, and returns the row. */
size_t cells_add_constants (CellWriter *self, char *label, const double *numbers, size_t count, char *const *texts);

/* References to @count cells of the formula's own row, and of a row of constants. */
CellRange cells_own (size_t first, size_t count);
CellRange cells_constant (size_t row, size_t first, size_t count);

/* Sets `winner` by the usual rule on the columns from @deciders on, as code_end_with_class() does. */
void cells_choose_class (CellWriter *self, const Network *network, size_t deciders, double threshold);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CellWriter, cell_writer_clear)
