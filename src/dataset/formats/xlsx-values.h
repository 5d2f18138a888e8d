/* What an xlsx cell's saved text stands for: number formats tell dates and times from numbers, and text has escapes. */
#pragma once

#include "dataset/formats/xml-part.h"

/* For each style, the Stored that its numbers are, in a byte. @path may name no member. */
GByteArray *xlsx_read_styles (const Archive *archive, const char *path, Reading *reading, GError **error);

/* @epoch is the workbook's count of days at the start of 1970. */
Cell xlsx_number_cell (double value, Stored shown_as, double epoch);

/* Turns _x000D_ and its like into the characters that they stand for, and each kind of line end into one. */
void xlsx_unescape (GString *text);
