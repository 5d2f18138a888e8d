/* What xlsx and ods share: a list of sheets, and cells that arrive one by one. */
#pragma once

#include "dataset/formats/xml-part.h"

typedef struct Workbook Workbook;

/* Filled ones. Repeats in a few bytes can ask for more than an integer holds. */
typedef struct
{
  double n_cells, n_rows;
} SheetSize;

struct Workbook
{
  RowSource source;
  Archive *archive;
  GPtrArray *sheet_names;
  GArray *sheet_sizes; /* of SheetSize; needed only when there are several */
  size_t sheet;        /* the chosen one */

  /* Gives the chosen sheet's cells to the functions below. */
  gboolean (*walk) (Workbook *self, GError **error);
  gpointer format;

  RowHandler handler; /* when NULL, cells are only counted */
  gpointer handler_data;
  SheetSize size; /* so far in this scan */
  GArray *cells;
  GStringChunk *row_text;
  size_t n_in_row, n_row_bytes;
  double n_text_bytes; /* with every shared string and repeat written out */
  GError *error;

  GHashTable *merges;         /* of the chosen sheet: the place of a cell → the last line that it covers */
  GArray *held;               /* for each column, the merged cell that reaches down it */
  GByteArray *hidden_columns; /* a flag for each, up to the last that is hidden */
  size_t n_hidden_rows;       /* filled ones that this scan passed over */
  gboolean is_read_too_soon;  /* the format has learnt something that changes cells which it has given already */
};

/* Each returns whether to go on. Columns count from 0, and lines from 1. */
gboolean workbook_put_cell (Workbook *self, size_t column, size_t repeat, Cell cell);
gboolean workbook_end_row (Workbook *self, size_t line, size_t repeat, gboolean is_hidden);

void workbook_hide_columns (Workbook *self, size_t first, size_t count);

/* Says that a cell reaches down to @last_line, so that each of those rows has its value. It takes effect from the
 * row that ends next or, when it is told after its rows, from the next scan. */
void workbook_merge_down (Workbook *self, size_t column, size_t first_line, size_t last_line);

/* Reads the sheet that the "sheet" setting names, or the fullest. A hidden one has a size of zero. */
Table *workbook_build (Workbook *self, const char *format, GError **error);

Table *xlsx_read (Workbook *workbook, GError **error);
Table *ods_read (Workbook *workbook, GError **error);
