/* The part of an Arithmetic (formula.h) that only formula.c needs. */
#pragma once

#include "core/number-text.h"
#include "explain/formula.h"

/* Writes @self with the fewest digits from which a calculator gets @result as it is left in @shown. NULL if no digits
 * do, as after an overflow. */
char *arithmetic_write (const Arithmetic *self, double result, NumberText *shown);

/* How many terms stand behind the totals in square brackets. */
size_t arithmetic_count_hidden_terms (const Arithmetic *self);

void arithmetic_free (Arithmetic *self);

/* A result that no arithmetic leads to, with the usual digits. */
NumberText arithmetic_round_result (double result);
