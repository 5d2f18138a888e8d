#include "learn/roc.h"

#include <math.h>

#define DIGIT_BITS 8
#define N_BUCKETS (1U << DIGIT_BITS)

/* A digit of a key that rises with @value. */
static inline size_t
digit_of (double value, int shift)
{
  guint64 bits;

  memcpy (&bits, &value, sizeof bits);
  return ((bits ^ (-(bits >> 63) | G_GUINT64_CONSTANT (1) << 63)) >> shift) % N_BUCKETS;
}

/* A radix sort, since qsort() took a third of a short run on a million rows. Its even number of passes ends in @values.
 */
static void
sort_rising (double *values, size_t count)
{
  g_autofree double *spare = g_new0 (double, count);
  double *from = values, *to = spare;

  for (int shift = 0; shift < 64; shift += DIGIT_BITS)
    {
      size_t starts[N_BUCKETS + 1] = { 0 };

      for (size_t i = 0; i < count; i++)
        starts[digit_of (from[i], shift) + 1]++;
      for (size_t i = 1; i < N_BUCKETS; i++)
        starts[i] += starts[i - 1];
      for (size_t i = 0; i < count; i++)
        to[starts[digit_of (from[i], shift)]++] = from[i];
      from = to;
      to = from == values ? spare : values;
    }
}

Roc *
roc_new (const double *outputs, const guint32 *classes, size_t n_rows)
{
  size_t n_second = 0;

  for (size_t row = 0; row < n_rows; row++)
    {
      if (isnan (outputs[row]))
        return NULL;
      n_second += classes[row];
    }
  if (n_second == 0 || n_second == n_rows)
    return NULL;

  Roc *self = g_new0 (Roc, 1);
  self->outputs[0] = g_new0 (double, n_rows - n_second);
  self->outputs[1] = g_new0 (double, n_second);
  for (size_t row = 0; row < n_rows; row++)
    self->outputs[classes[row]][self->counts[classes[row]]++] = outputs[row];
  for (size_t i = 0; i < 2; i++)
    sort_rising (self->outputs[i], self->counts[i]);
  return self;
}

void
roc_free (Roc *self)
{
  g_free (self->outputs[0]);
  g_free (self->outputs[1]);
  g_free (self);
}

double
roc_area (const Roc *self)
{
  size_t n_below = 0, n_not_above = 0;
  guint64 halves = 0;

  for (const double *output = self->outputs[1]; output < self->outputs[1] + self->counts[1]; output++)
    {
      while (n_below < self->counts[0] && self->outputs[0][n_below] < *output)
        n_below++;
      while (n_not_above < self->counts[0] && self->outputs[0][n_not_above] <= *output)
        n_not_above++;
      halves += n_below + n_not_above;
    }
  return (double) halves / (2 * (double) self->counts[0] * (double) self->counts[1]);
}

size_t
roc_count_from (const Roc *self, size_t class_index, double threshold)
{
  size_t low = 0, high = self->counts[class_index];

  while (low < high)
    {
      size_t middle = low + (high - low) / 2;

      if (self->outputs[class_index][middle] < threshold)
        low = middle + 1;
      else
        high = middle;
    }
  return self->counts[class_index] - low;
}
