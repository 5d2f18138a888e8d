/* What stands for a missing value in one column, besides what does in any: texts that end with NULL, or NULL for none.
 * One that is a number, such as -200, is a code, and matches that value however it is written. */
#pragma once

#include <glib.h>

/* The mark that matches whatever is not a number. */
#define MARK_ANY_WORD "<any word>"

/* Copies @mark, unless it is there. */
void marks_add (char ***marks, const char *mark);

gboolean marks_have (char *const *marks, const char *text, size_t length);

/* Of double. */
GArray *marks_get_codes (char *const *marks);
