/* Writes a model's equations as plain text or as LaTeX, from one description.
 *
 * A pattern is mathematics in a small notation: "y_{2} = sign(3 * x^2)". It is a printf format, and never holds a
 * user's text; names come in as the symbols that the functions below return, which are patterns too.
 * A network's own symbols are h, n, s, u, y and z with an index, and capitals followed by digits. */
#pragma once

#include "dataset/prepare/pipeline.h"
#include "model/typesetter.h"

typedef struct FormulaWriter FormulaWriter;

/* The network's own value is (symbol − offset) / scale, so that equations can be in the user's units. */
typedef struct
{
  const char *symbol;
  double offset, scale;
} ScaledSymbol;

/* Begins with the definitions of the inputs. It borrows @pipeline. */
FormulaWriter *formula_writer_new (const Typesetter *typesetter, const Pipeline *pipeline);

/* Defines the functions that were used, frees @self and returns the whole document. */
GString *formula_writer_finish (FormulaWriter *self, const char *title);

/* An input by its column's name. A 0/1 or ±1 column has offset 0 and scale 1. */
ScaledSymbol formula_input (const FormulaWriter *self, size_t input);

/* A regression's target, or the score of a class. */
ScaledSymbol formula_output (const FormulaWriter *self, size_t output);

/* These return patterns that live as long as the writer: one that is printed, one for a user's text, and a number. */
const char *formula_symbol (FormulaWriter *self, const char *pattern, ...) G_GNUC_PRINTF (2, 3);
const char *formula_name (FormulaWriter *self, const char *text);
const char *formula_number (FormulaWriter *self, double value);

/* Writes an intermediate value's equation, unless the same is there already, and returns its symbol: u₁, u₂…. */
const char *formula_define (FormulaWriter *self, const char *pattern, ...) G_GNUC_PRINTF (2, 3);

/* @weights times @symbols, plus @constant, as a pattern: "0.5 + 2 * a - b". Terms of zero are left out. */
const char *formula_sum (FormulaWriter *self, double constant, const double *weights, const char *const *symbols,
                         size_t count);

/* "@symbol - @amount", as a pattern. */
const char *formula_difference (FormulaWriter *self, const char *symbol, double amount);

const Pipeline *formula_pipeline (const FormulaWriter *self);

/* Translated plain text, which may hold anything. */
void formula_add_heading (FormulaWriter *self, const char *text);
void formula_add_sentence (FormulaWriter *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

void formula_add_math (FormulaWriter *self, const char *pattern, ...) G_GNUC_PRINTF (2, 3);

/* Says that the largest of @deciders, a pattern for each output, wins or, with one output, that the second class begins
 * at @threshold. */
void formula_add_class_rule (FormulaWriter *self, const char *const *deciders, double threshold);
