/* Works out arithmetic as it is written on the screen, as a student with a calculator would. */
#pragma once

/* The most that rounding to four decimals changes a number. */
#define HAND_ROUNDING 0.5e-4

typedef struct
{
  double value;
  double doubt; /* how far off it can be for someone who rounds every result to four decimals */
} Estimate;

/* A number that is itself copied to four decimals. */
Estimate estimate_rounded (double value);

/* Knows numbers as symbol_for_number() writes them, + − · / ², round and square brackets, exp(), ln(), tanh(), sqrt(),
 * abs(), sign() and max(;). NaN if @text is anything else. */
double calculate (const char *text);

/* Also knows {7} for @terms[7], has(bits; place), and the comparisons = ≠ < > ≥, which give 1 or 0. */
Estimate calculate_by_hand (const char *text, const Estimate *terms);
