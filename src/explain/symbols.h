/* The names of units and weights, the same in pictures, formulas, trace tables and worksheets.
 *
 * Inputs are x₁, x₂…; hidden neurons h₁, h₂…, numbered on through all hidden layers; outputs y, or y₁, y₂….
 * w₂₁ leads into neuron 2 from input or neuron 1, and a lone neuron has w₁, w₂…. Behind a hidden layer the outputs'
 * weights are called v. */
#pragma once

#include "core/number-text.h"
#include "learn/learner.h"

/* Returned by value, like a NumberText. */
typedef struct
{
  char text[64];
} Symbol;

/* Cut short, at a whole character, if it is too long. */
Symbol symbol_plain (const char *text);

/* ("x", 12) gives x₁₂. */
Symbol symbol_indexed (const char *letter, size_t number);

/* ("w", 2, 1) gives w₂₁, and ("w", 12, 3) gives w₁₂,₃. */
Symbol symbol_indexed_twice (const char *letter, size_t first, size_t second);

/* Layers, units and inputs count from 0, as in a Selection. Layer −1 is the inputs. */
Symbol symbol_for_unit (const Network *network, int layer, size_t unit);

/* Something that a unit has one of: with "δ" it gives δ₂ for h₂, and δ for a lone output. Where a hidden layer
 * and several outputs would both have a second neuron, it gives δ(h₂) and δ(y₂). */
Symbol symbol_of_unit (const char *letter, const Network *network, int layer, size_t unit);

/* A negative @input (EDIT_BIAS) gives the unit's bias. */
Symbol symbol_for_weight (const Network *network, int layer, size_t unit, int input);

/* "new w₁", for the left side of an update. */
Symbol symbol_after_step (Symbol symbol);

/* As number_rounded(), but to be read and never typed in: 1.53×10⁻⁷ in place of 1.53e−7. */
NumberText symbol_for_number (double value, int digits);

/* t, or t₁, t₂…. */
Symbol symbol_for_target (const Network *network, size_t output);

/* "w₁ = 0.5;  w₂ = −1;  b = 0", shortened if they are many. */
char *symbols_list_weights (const Network *network, int layer, size_t unit);
