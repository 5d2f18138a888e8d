#include "render/plots/directions.h"

#include <math.h>
#include <string.h>

#define ROUNDS 12

double
direction_dot (const double *a, const double *b, size_t width)
{
  double sum = 0;

  for (size_t i = 0; i < width; i++)
    sum += a[i] * b[i];
  return sum;
}

double
direction_normalise (double *direction, size_t width)
{
  double length = sqrt (direction_dot (direction, direction, width));

  for (size_t i = 0; length > 0 && i < width; i++)
    direction[i] /= length;
  return length;
}

static void
add_scaled (double *sum, double factor, const double *added, size_t width)
{
  for (size_t i = 0; i < width; i++)
    sum[i] += factor * added[i];
}

/* Returns the share of its length that is left. */
static double
straighten (double *direction, const double *across, size_t width)
{
  direction_normalise (direction, width);
  if (across != NULL)
    add_scaled (direction, -direction_dot (direction, across, width), across, width);
  return direction_normalise (direction, width);
}

/* Power iteration, always from the same start, which settles the sign. */
void
direction_find_main (const double *points, size_t n_points, size_t width, const double *across, double *direction)
{
  g_autofree double *next = g_new (double, width);

  for (size_t i = 0; i < width; i++)
    direction[i] = sin (1.0 + 2.4 * (double) i);
  straighten (direction, across, width);
  for (int round = 0; round < ROUNDS; round++)
    {
      memset (next, 0, width * sizeof (double));
      for (const double *point = points; point < points + n_points * width; point += width)
        add_scaled (next, direction_dot (point, direction, width), point, width);
      if (!(straighten (next, across, width) > 1e-6))
        return;
      memcpy (direction, next, width * sizeof (double));
    }
}
