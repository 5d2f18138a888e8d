#pragma once

#include "dataset/prepare/roles.h"

ColumnSummary column_summarise (const Column *column, size_t n_rows);

/* The distinct numbers among @rows, or among the first @n_rows when that is NULL, in rising order. */
GArray *column_distinct_numbers (const Column *column, const guint32 *rows, size_t n_rows);

/* The names of the distinct values there, as they were typed. Numbers are sorted by size, and words by code point,
 * so that the order is the same in every locale. */
char **column_categories (const Column *column, const guint32 *rows, size_t n_rows);
