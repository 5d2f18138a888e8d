/* Writes a network as C99 or as Python, with the standard library alone. A NetworkFormat writes its tables and
 * helpers, then this function, in which x has the encoded inputs and y gets the outputs:
 *
 *   static int                                  def respond(x):
 *   respond (const double *x, double *y)            …
 *   { … return winner; }                            return winner, y
 *
 * `winner` is the class's index, CLASS_SPURIOUS (−1) or CLASS_TIE (−2); for a regression it is 0. The code may use
 * N_INPUTS and N_OUTPUTS; C has <math.h>, <stddef.h> and <string.h>, and Python has `math`. */
#pragma once

#include "learn/network.h"

typedef enum
{
  LANGUAGE_C,
  LANGUAGE_PYTHON,
} Language;

typedef struct
{
  Language language;
  GString *text;
} CodeWriter;

/* Appends whichever of the two printf formats is in the writer's language. Both take the same arguments. */
void code_append (CodeWriter *self, const char *c_format, const char *python_format, ...);

/* Constant tables, indexed as NAME[i] and NAME[row][column] in both languages. */
void code_add_numbers (CodeWriter *self, const char *name, const double *values, size_t count);
void code_add_matrix (CodeWriter *self, const char *name, const double *values, size_t n_rows, size_t n_columns);

/* Ends respond() by the usual rule on @deciders, an array with a value for each output: with one output the second
 * class begins at @threshold, and with more the first largest wins. */
void code_end_with_class (CodeWriter *self, const Network *network, const char *deciders, double threshold);

/* A string literal that is safe whatever @text holds, also inside a comment. */
char *code_quote (const CodeWriter *self, const char *text);
