/* Keeps the best of any number of candidates in a fixed space. Ties go to the earlier pair. */
#pragma once

#include "algorithms/gmdh/gmdh-fit.h"

typedef struct
{
  Candidate *candidates; /* room for twice the limit */
  size_t count;
  gboolean has_bar;
  Candidate bar; /* what is worse than this cannot be among the best */
} Shortlist;

void shortlist_add (Shortlist *self, size_t limit, const Candidate *candidates, size_t count);

/* Leaves at most @limit candidates, the best first. */
void shortlist_sort (Shortlist *self, size_t limit);
