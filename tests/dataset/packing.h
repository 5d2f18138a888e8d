/* Workbooks made from XML text, for tests and fuzzing. */
#pragma once

#include <glib.h>

/* A form feed ends each of @parts: the workbook, its relations, styles, shared strings and two sheets. */
GBytes *pack_xlsx (const char *parts, size_t length);

GBytes *pack_ods (const char *content, size_t length);

/* One sheet, from the text of its rows. The xlsx has the styles 1 (a date) and 2 (a number of days), and the shared
 * strings "size" and "R&D". */
GBytes *pack_xlsx_rows (const char *rows, size_t length);
GBytes *pack_ods_rows (const char *rows, size_t length);
