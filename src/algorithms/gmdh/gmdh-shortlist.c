#include "algorithms/gmdh/gmdh-shortlist.h"

#include <stdlib.h>
#include <string.h>

/* Scores that agree but for these last bits of 52 are a tie. */
#define TIE_BITS 16

/* Scores are never negative, so their bits sort as they do. */
static guint64
rounded_score (const Candidate *candidate)
{
  guint64 bits;

  memcpy (&bits, &candidate->score, sizeof bits);
  return (bits + (1U << (TIE_BITS - 1))) >> TIE_BITS;
}

static int
compare_candidates (const void *a, const void *b)
{
  const Candidate *first = a, *second = b;

  if (rounded_score (first) != rounded_score (second))
    return rounded_score (first) < rounded_score (second) ? -1 : 1;
  return (first->pair > second->pair) - (first->pair < second->pair);
}

void
shortlist_sort (Shortlist *self, size_t limit)
{
  qsort (self->candidates, self->count, sizeof (Candidate), compare_candidates);
  self->count = MIN (self->count, limit);
  self->has_bar = self->count == limit;
  if (self->has_bar)
    self->bar = self->candidates[limit - 1];
}

void
shortlist_add (Shortlist *self, size_t limit, const Candidate *candidates, size_t count)
{
  for (size_t i = 0; i < count; i++)
    {
      if (!self->has_bar || compare_candidates (&candidates[i], &self->bar) < 0)
        self->candidates[self->count++] = candidates[i];
      if (self->count == 2 * limit)
        shortlist_sort (self, limit);
    }
}
