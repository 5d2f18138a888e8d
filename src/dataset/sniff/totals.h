/* The rows that people add below a table to sum it up. */
#pragma once

#include "dataset/sniff/column-builder.h"

/* Whether @row is labelled Total, Sum, Mean or the like, in English, Czech or Russian. */
gboolean row_is_total (const Row *row);

/* Whether it is labelled Min, Max or the like. One such row alone is data: Max is also a name. */
gboolean row_is_statistic (const Row *row);

/* Whether the last of @n_rows is the only one without a first cell, and holds the sums of the others. */
gboolean columns_end_with_sums (const ColumnBuilder *columns, size_t n_columns, size_t n_rows);
