/* Writes any table, a cell at a time: as CSV or, where the file's name ends in .xlsx, as a workbook.
 * The first fault is kept and what follows it is dropped, so write on, and ask sheet_writer_finish(). */
#pragma once

#include "core/files.h"

typedef struct SheetWriter SheetWriter;

gboolean path_is_workbook (const char *path);

/* From now on CSV files begin with a byte-order mark, without which Excel garbles all but ASCII. The window asks for
 * it. */
void sheet_writer_mark_csv_files (void);

/* That mark, or "". */
const char *csv_file_mark (void);

/* Replaces @path atomically, once it is finished. @title names a workbook's first sheet. */
SheetWriter *sheet_writer_new (const char *path, const char *title, GError **error);

/* CSV, in pieces. */
SheetWriter *sheet_writer_new_for_sink (TextSink sink, gpointer data);

/* Goes on in another sheet of a workbook. FALSE for CSV, which holds one table. */
gboolean sheet_writer_next_sheet (SheetWriter *self, const char *title);

/* @text stays text whatever it looks like. NULL and "" are an empty cell. */
void sheet_writer_text (SheetWriter *self, const char *text);

/* A text that a workbook shows in bold. */
void sheet_writer_heading (SheetWriter *self, const char *text);

/* In full precision; what is not finite is an empty cell. */
void sheet_writer_number (SheetWriter *self, double value);

/* @formula is in English, without its "=": "MAX(0,B2*0.5)". @value is its result, for CSV and for programs that do not
 * calculate. */
void sheet_writer_formula (SheetWriter *self, const char *formula, double value);
void sheet_writer_text_formula (SheetWriter *self, const char *formula, const char *value);

/* FALSE once there is a fault, so that a long loop can stop. */
gboolean sheet_writer_end_row (SheetWriter *self);

/* Freeing it before this leaves the old file and nothing else. */
gboolean sheet_writer_finish (SheetWriter *self, GError **error);
void sheet_writer_free (SheetWriter *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SheetWriter, sheet_writer_free)
