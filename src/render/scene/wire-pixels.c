#include "render/scene/wire-pixels.h"

#include "render/scene/scene-builder.h"

#include <math.h>

#define N_PIECES 48

/* In pixels. */
typedef struct
{
  guchar *data;
  int stride;
  Box clip;
  guint32 colour;
  double opacity; /* out of 256 */
  double reach;   /* from the middle line to where no ink falls */
  double dash, period;
} Brush;

/* Each end is cut square to the wire's heading there, so that neighbouring pieces share no pixel and leave none out. */
typedef struct
{
  Point from, to;
  Point heading_from, heading_to;
  double start; /* along the wire */
} Piece;

static double
unit_clamp (double value)
{
  return CLAMP (value, 0, 1);
}

static guint32
mix_pixels (guint32 under, guint32 over, guint32 share)
{
  guint32 red_blue = (under & 0xff00ff) * (256 - share) + (over & 0xff00ff) * share;
  guint32 green = (under & 0xff00) * (256 - share) + (over & 0xff00) * share;

  return 0xff000000 | (red_blue >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

static double
dash_cover (const Brush *brush, double along)
{
  double place = along + 0.5 + brush->period;

  place -= brush->period * (double) (gint64) (place / brush->period);
  return unit_clamp (MIN (place, brush->dash + 1 - place));
}

static void
paint_row (const Brush *brush, const Piece *piece, Point unit, int y, int left, int right)
{
  guint32 *row = (guint32 *) (brush->data + (size_t) y * brush->stride);

  for (int x = left; x < right; x++)
    {
      Point at = { x + 0.5 - piece->from.x, y + 0.5 - piece->from.y };
      double cover = unit_clamp (brush->reach - fabs (at.x * unit.y - at.y * unit.x));

      if (at.x * piece->heading_from.x + at.y * piece->heading_from.y < 0
          || (x + 0.5 - piece->to.x) * piece->heading_to.x + (y + 0.5 - piece->to.y) * piece->heading_to.y >= 0)
        continue;
      if (brush->dash > 0)
        cover *= dash_cover (brush, piece->start + at.x * unit.x + at.y * unit.y);
      row[x] = mix_pixels (row[x], brush->colour, (guint32) (cover * brush->opacity));
    }
}

/* Returns its length. */
static double
paint_piece (const Brush *brush, const Piece *piece)
{
  Point from = piece->from, to = piece->to;
  double length = sqrt ((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
  Point unit = { (to.x - from.x) / length, (to.y - from.y) / length };
  Box clip = brush->clip;
  double left = CLAMP (MIN (from.x, to.x) - brush->reach, clip.x, box_right (clip));
  double right = CLAMP (MAX (from.x, to.x) + brush->reach, left, box_right (clip));
  int top = (int) (CLAMP (MIN (from.y, to.y) - brush->reach, clip.y, box_bottom (clip)) + 0.5);
  int bottom = (int) (CLAMP (MAX (from.y, to.y) + brush->reach, clip.y, box_bottom (clip)) + 0.5);
  gboolean is_level = fabs (unit.y) < 1e-6;
  double run = is_level ? 0 : unit.x / unit.y, half = is_level ? INFINITY : brush->reach / fabs (unit.y);

  for (int y = top; y < bottom && length > 0; y++)
    {
      double middle = from.x + (y + 0.5 - from.y) * run;

      paint_row (brush, piece, unit, y, (int) (CLAMP (middle - half, left, right) + 0.5),
                 (int) (CLAMP (middle + half, left, right) + 0.5));
    }
  return length;
}

static Point
heading_at (const Point *points, int index)
{
  Point before = points[MAX (index - 1, 0)], after = points[MIN (index + 1, N_PIECES)];

  return (Point){ after.x - before.x, after.y - before.y };
}

void
wire_pixels_stroke (cairo_surface_t *surface, double scale, Box clip, const Curve *curve, WireStroke stroke)
{
  Box whole = { 0, 0, cairo_image_surface_get_width (surface), cairo_image_surface_get_height (surface) };
  Brush brush = { .data = cairo_image_surface_get_data (surface),
                  .stride = cairo_image_surface_get_stride (surface),
                  .clip = box_intersection (box_scaled (clip, scale), whole),
                  .colour = colour_to_pixel (stroke.colour),
                  .opacity = 256 * stroke.colour.alpha * fmin (stroke.width * scale, 1),
                  .reach = fmax (stroke.width * scale, 1) / 2 + 0.5,
                  .dash = stroke.dash * scale,
                  .period = (stroke.dash + stroke.gap) * scale };
  Point points[N_PIECES + 1];
  double along = 0;

  if (brush.data == NULL || brush.opacity < 1 || !box_overlaps (box_scaled (clip, scale), whole))
    return;
  for (int i = 0; i <= N_PIECES; i++)
    {
      Point at = curve_point (curve, (double) i / N_PIECES);

      points[i] = (Point){ at.x * scale, at.y * scale };
    }
  for (int i = 0; i < N_PIECES; i++)
    along += paint_piece (
        &brush, &(Piece){ points[i], points[i + 1], heading_at (points, i), heading_at (points, i + 1), along });
}
