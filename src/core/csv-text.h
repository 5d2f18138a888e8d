/* Writes the cells of comma-separated text. The caller adds the commas and line ends. */
#pragma once

#include <glib.h>

/* Quotes @text where needed. What a spreadsheet would run as a formula gets a leading apostrophe. */
void csv_append_text (GString *out, const char *text);

/* Undoes that apostrophe: @text, or what follows its first character. */
const char *csv_unguard (const char *text);

/* In full precision; what is not finite is an empty cell. */
void csv_append_number (GString *out, double value);
