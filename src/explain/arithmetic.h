/* The part of an Arithmetic (formula.h) that only formula.c needs. */
#pragma once

#include "core/number-text.h"
#include "explain/formula.h"

/* Writes @self with the fewest digits from which a calculator gets @result as it is left in @shown. NULL if no digits
 * do, as after an overflow. @decimals are as in a Formula. */
char *arithmetic_write (const Arithmetic *self, double result, int decimals, NumberText *shown);

/* How many terms stand behind the totals in square brackets. */
size_t arithmetic_count_hidden_terms (const Arithmetic *self);

void arithmetic_free (Arithmetic *self);

/* A result that no arithmetic leads to. */
NumberText arithmetic_round_result (double result, int decimals);
