/* Which way time runs through the rows of a series. */
#pragma once

#include "dataset/table/table.h"

/* Goes by the first column of dates, or else by whole numbers that count down in the first column, as years do.
 * What is worth knowing is added to @notes. */
gboolean table_runs_newest_first (const Table *table, size_t target, GPtrArray *notes);
