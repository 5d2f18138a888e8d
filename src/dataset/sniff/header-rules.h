/* Whether a table's first row names its columns. */
#pragma once

#include "dataset/sniff/top-rows.h"

/* Judges the row at @top's start, and notes the answer unless it is plain to see. */
gboolean header_rules_decide (const TopRows *top);

/* Whether the row at @index could be nothing but a header. */
gboolean header_rules_is_unmistakable (const TopRows *top, size_t index);
