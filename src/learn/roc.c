#include "learn/roc.h"

#include <math.h>
#include <stdlib.h>

static int
compare_outputs (const void *one, const void *other)
{
  double a = *(const double *) one, b = *(const double *) other;

  return (a > b) - (a < b);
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
  self->outputs[0] = g_new (double, n_rows - n_second);
  self->outputs[1] = g_new (double, n_second);
  for (size_t row = 0; row < n_rows; row++)
    self->outputs[classes[row]][self->counts[classes[row]]++] = outputs[row];
  for (size_t i = 0; i < 2; i++)
    qsort (self->outputs[i], self->counts[i], sizeof (double), compare_outputs);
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
