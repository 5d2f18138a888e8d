/* Workbooks made from XML text, for tests and fuzzing. */
#pragma once

#include <glib.h>

/* A form feed ends each of @parts: the workbook, its relations, styles, shared strings and two sheets. */
GBytes *pack_xlsx (const char *parts, size_t length);

GBytes *pack_ods (const char *content, size_t length);
