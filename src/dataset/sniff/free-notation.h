/* What people write among numbers that is not quite one: a mark for a gap, a bound, or a time. */
#pragma once

#include "dataset/sniff/cell.h"

/* @cell is text, and not empty. Returns one of the free notation's kinds, or CELL_WORD and leaves @value alone. */
CellKind free_notation_read (const Cell *cell, char decimal, double *value);

/* Python writes None for a gap, and people write it for a count of nothing. */
gboolean mark_may_mean_zero (const Cell *mark);
