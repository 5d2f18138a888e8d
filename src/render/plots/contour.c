#include "render/plots/contour.h"

#include <math.h>

/* A field that is all noise gets no more than this. */
#define MAX_SEGMENTS 3000

typedef struct
{
  Point ends[2];
} Segment;

/* The outermost centres are moved out to the box's edge, with their values extrapolated to match. */
typedef struct
{
  size_t index, inner;
  double share, overshoot;
} Station;

static Station
station_at (size_t index, size_t count)
{
  if (index == 0)
    return (Station){ 0, 1, 0, 0.5 };
  if (index == count - 1)
    return (Station){ index, index - 1, 1, 0.5 };
  return (Station){ index, index, (index + 0.5) / count, 0 };
}

static double
row_value (const Field *field, size_t row, Station x)
{
  const double *values = field->values + row * field->n_columns * field->stride;

  return values[x.index * field->stride] * (1 + x.overshoot) - values[x.inner * field->stride] * x.overshoot;
}

static double
corner_value (const Field *field, size_t column, size_t row)
{
  Station x = station_at (column, field->n_columns), y = station_at (row, field->n_rows);

  return row_value (field, y.index, x) * (1 + y.overshoot) - row_value (field, y.inner, x) * y.overshoot;
}

static Point
corner_place (const Field *field, size_t column, size_t row)
{
  return (Point){ field->box.x + station_at (column, field->n_columns).share * field->box.width,
                  field->box.y + station_at (row, field->n_rows).share * field->box.height };
}

/* Marching squares. Each side is walked right or down, so that neighbouring cells find the very same point. */
static void
add_cell_segments (GArray *segments, const Field *field, const double *heights, size_t column, size_t row)
{
  static const size_t sides[4][4] = { { 0, 0, 1, 0 }, { 1, 0, 1, 1 }, { 0, 1, 1, 1 }, { 0, 0, 0, 1 } };
  Segment found[2];
  size_t n_ends = 0;

  for (size_t i = 0; i < 4; i++)
    {
      const size_t *side = sides[i];
      double a = heights[(row + side[1]) * field->n_columns + column + side[0]];
      double b = heights[(row + side[3]) * field->n_columns + column + side[2]];
      Point from, to;

      if ((a > 0) == (b > 0))
        continue;
      if (!isfinite (a - b))
        return;
      from = corner_place (field, column + side[0], row + side[1]);
      to = corner_place (field, column + side[2], row + side[3]);
      found[n_ends / 2].ends[n_ends % 2] =
          (Point){ from.x + (to.x - from.x) * a / (a - b), from.y + (to.y - from.y) * a / (a - b) };
      n_ends++;
    }
  if (n_ends > 0)
    g_array_append_vals (segments, found, n_ends / 2);
}

/* Removes a segment that touches @end and moves @end to its other end. */
static gboolean
follow (GArray *segments, Point *end)
{
  for (guint i = segments->len; i-- > 0;)
    for (size_t side = 0; side < 2; side++)
      {
        const Point *ends = g_array_index (segments, Segment, i).ends;

        if (ends[side].x == end->x && ends[side].y == end->y)
          {
            *end = ends[1 - side];
            g_array_remove_index (segments, i);
            return TRUE;
          }
      }
  return FALSE;
}

/* Whole lines, unlike loose segments, can be dashed. */
static GArray *
join_segments (GArray *segments)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (Point));

  while (segments->len > 0)
    {
      const Point start = g_array_index (segments, Segment, segments->len - 1).ends[0], gap = { NAN, NAN };
      guint first = points->len;

      g_array_append_val (points, start);
      for (Point end = start; follow (segments, &end);)
        g_array_append_val (points, end);
      for (Point end = start; follow (segments, &end);)
        g_array_insert_val (points, first, end);
      g_array_append_val (points, gap);
    }
  return points;
}

GArray *
field_contour (const Field *field, double level)
{
  g_autoptr (GArray) segments = g_array_new (FALSE, FALSE, sizeof (Segment));
  g_autofree double *heights = g_new (double, field->n_columns * field->n_rows);

  g_return_val_if_fail (field->n_columns > 1 && field->n_rows > 1, NULL);
  for (size_t row = 0; row < field->n_rows; row++)
    for (size_t column = 0; column < field->n_columns; column++)
      heights[row * field->n_columns + column] = corner_value (field, column, row) - level;
  for (size_t row = 0; row + 1 < field->n_rows && segments->len < MAX_SEGMENTS; row++)
    for (size_t column = 0; column + 1 < field->n_columns; column++)
      add_cell_segments (segments, field, heights, column, row);
  return join_segments (segments);
}
