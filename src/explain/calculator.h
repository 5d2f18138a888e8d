/* Works out arithmetic as it is written on the screen, as a student with a calculator would. */
#pragma once

/* Knows numbers as symbol_for_number() writes them, + − · / ², round and square brackets, exp(), ln(), tanh(), sign()
 * and max(;). NaN if @text is anything else. */
double calculate (const char *text);
