/* Workbooks made from XML text, for tests and fuzzing. */
#pragma once

#include <glib.h>

/* A form feed ends each member's text. @paths ends with NULL. */
GBytes *pack_members (const char *const *paths, const char *text, size_t length);

/* A form feed ends each of @parts: the workbook, its relations, styles, shared strings and two sheets. */
GBytes *pack_xlsx (const char *parts, size_t length);

GBytes *pack_ods (const char *content, size_t length);

/* One sheet, from the text of its rows. The xlsx has the styles 1 (a date), 2 (a number of days), 3 ([h]:mm), 4 (h:mm)
 * and 5 (a date's built-in format, redefined as a number), and the shared strings "size" and "R&D". */
GBytes *pack_xlsx_rows (const char *rows, size_t length);
GBytes *pack_ods_rows (const char *rows, size_t length);
