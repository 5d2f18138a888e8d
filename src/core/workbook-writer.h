/* The parts of an .xlsx file (ECMA-376). Tables are written through sheet-writer.h. */
#pragma once

#include <glib.h>

/* Excel's limits. */
#define WORKBOOK_MAX_ROWS 1048576
#define WORKBOOK_MAX_COLUMNS 16384
#define WORKBOOK_MAX_CHARACTERS 32767
#define WORKBOOK_MAX_FORMULA 8192

typedef struct
{
  char text[32];
} CellAddress;

/* For formulas. Both count from 0: (1, 27) is "AB2", and fixed, so that it stays when it is copied, "$AB$2". */
CellAddress cell_address (size_t row, size_t column, gboolean is_fixed);

typedef struct
{
  const char *text; /* NULL for a number */
  double number;
  const char *formula; /* may be NULL */
  gboolean is_heading;
} WorkbookCell;

typedef struct WorkbookWriter WorkbookWriter;

WorkbookWriter *workbook_writer_new (void);

/* Characters that a sheet's name may not have become spaces, and it is cut to 31. Each sheet needs its own. */
void workbook_writer_begin_sheet (WorkbookWriter *self, const char *title);

/* Cells come in reading order. */
void workbook_writer_add (WorkbookWriter *self, size_t row, size_t column, const WorkbookCell *cell);
gboolean workbook_writer_save (WorkbookWriter *self, const char *path, GError **error);
void workbook_writer_free (WorkbookWriter *self);
