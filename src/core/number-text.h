/* Numbers as text. Files and options always have a decimal point; the screen has the locale's mark. */
#pragma once

#include <glib.h>

/* Returned by value, so that `number_exact (x).text` can be an argument. It lives to the end of that statement. */
typedef struct
{
  char text[48];
} NumberText;

/* For files: short text that reads back to the same bits. */
NumberText number_exact (double value);

/* For people: at most @digits significant digits, a typographic minus, and "—" in place of what is not finite. */
NumberText number_rounded (double value, int digits);

/* For people: as number_rounded(), with exactly @decimals places while the value is below 10⁹. */
NumberText number_fixed (double value, int decimals);

/* Reads a whole finite number with a decimal point, as options have them. */
gboolean number_parse (const char *text, double *value);

/* Reads what a person typed into a field: either decimal mark, either minus. */
gboolean number_parse_typed (const char *text, double *value);
