/* A step's arithmetic: each equation in symbols, again with this step's numbers, and its result. */
#pragma once

#include "explain/quantity.h"

/* Reads "name = symbols = numbers = result", then the remark. Any member may be NULL, and a line of words has only
 * a remark. A line that is too long is best broken before an equals sign, then at any space. */
typedef struct
{
  char *name;
  char *symbols;
  char *numbers;
  char *result;
  Quantity shows; /* what the result is */
  char *remark;
  gboolean builds_on_results; /* `numbers` has results of this step that no earlier line states */
  gboolean is_given;          /* an earlier step found the result, and this step decides the remark */
} FormulaLine;

typedef struct
{
  char *title;
  GArray *lines; /* FormulaLine, the most important first: where room is short, the last ones can be left out */
  int decimals;  /* of the results that are added; 0 for the usual digits */
} Formula;

/* The numbers of an equation, before their digits are chosen. */
typedef struct Arithmetic Arithmetic;

/* In @pattern each # stands for the next argument, a double: arithmetic_new ("# · (1 − #)", y, y). A pattern may hold
 * whole numbers, spaces, + − · / ² ( ), exp(), ln(), tanh(), sign() and max(;). Negative values get brackets where
 * needed. */
Arithmetic *arithmetic_new (const char *pattern, ...);
void arithmetic_append (Arithmetic *self, const char *pattern, ...);

/* Appends " + a₁ · b₁ + a₂ · b₂ …", without the first plus if @self is empty or ends with "(" or a space.
 * Of a long sum it writes the largest terms, and then the total of the others in square brackets; the line's remark
 * says how many those are. */
void arithmetic_append_products (Arithmetic *self, const double *a, const double *b, size_t count);

/* Appends " + [total]", which stands for @n_terms more terms of a sum. */
void arithmetic_append_remainder (Arithmetic *self, double total, size_t n_terms);

/* What it comes to, for a figure that the engine did not keep. */
double arithmetic_value (const Arithmetic *self);

Formula *formula_new (void);
void formula_free (Formula *self);
void formula_set_title (Formula *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Adds "name = symbols = @numbers = value", and frees @numbers. @result has the engine's own value. The numbers get
 * the fewest digits with which a calculator gives the result as shown. @numbers and @symbols_format may be NULL. */
void formula_add_equation (Formula *self, Quantity result, Arithmetic *numbers, const char *symbols_format, ...)
    G_GNUC_PRINTF (4, 5);

/* The line that was added last. */
FormulaLine *formula_last_line (Formula *self);

/* Copies a line whose parts are already text, such as a polynomial or a class as the result. */
void formula_add_line (Formula *self, const FormulaLine *line);

/* Adds a list such as "a = 1;  b = 2", which breaks only between its members. */
void formula_add_values (Formula *self, const char *list);

/* Adds a line of words. */
void formula_add_remark (Formula *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* For Ask the class: results become "?", and what would give them away goes. */
void formula_hide_results (Formula *self);

/* The title and the lines, one under another: for screen readers and tests. */
char *formula_to_text (const Formula *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Formula, formula_free)
