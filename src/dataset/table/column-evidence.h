/* What the cells of columns show about their meaning. */
#pragma once

#include "dataset/table/table.h"

/* Whether no number occurs twice. It gives up soon after the first that does. */
gboolean column_never_repeats (const Column *self, size_t n_rows);

/* How much each number is above the one before it, if that is always the same; else NaN. */
double column_step (const Column *self, size_t n_rows);

/* Whether the numbers never rise, or never fall. */
gboolean column_is_sorted (const Column *self, size_t n_rows);

/* Pearson's r between @one and what @other holds @shift rows later, or NaN. A long table is sampled. */
double columns_correlation (const Column *one, const Column *other, size_t shift, size_t n_rows);

/* The share of the mistakes made in always guessing @target's commonest value that knowing @input removes (Goodman and
 * Kruskal's λ), or NaN. Only the first 16 values of each count. A long table is sampled. */
double columns_agreement (const Column *input, const Column *target, size_t n_rows);

/* How many columns, ending with @last, have exactly one 1 between them in every row; 0 if no number of them do. */
size_t table_one_hot_width (const Table *table, size_t last);
