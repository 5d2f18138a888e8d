/* Each kind of item on a Cairo context. */
#include "render/scene/label-text.h"
#include "render/scene/plotter.h"

#include <math.h>

/* Of a sharp image in a vector file: its pixels to a unit, and along a side. */
#define FILE_PIXELS 2
#define LARGEST_FILE_IMAGE 1500.0

typedef struct
{
  cairo_t *cr;
  double opacity;
  const Theme *theme;
  Plotter *plotter; /* takes the paint in place of `cr`; usually NULL */
} Pen;

/* FALSE if nothing would show. */
static gboolean
use_colour (const Pen *pen, Colour colour)
{
  cairo_set_source_rgba (pen->cr, colour.red, colour.green, colour.blue, colour.alpha * pen->opacity);
  return colour.alpha * pen->opacity > 0.004;
}

/* These three keep the path. */
static void
stroke (const Pen *pen, Colour colour, double asked_width, gboolean dashed)
{
  double width = line_width_drawn (pen->theme, asked_width);
  double dashes[] = { dash_length (width), dash_gap (width) };

  if (!use_colour (pen, colour))
    return;
  if (pen->plotter != NULL)
    {
      pen->plotter->stroke (pen->plotter, colour, width, dashed);
      return;
    }
  cairo_set_line_width (pen->cr, width);
  cairo_set_dash (pen->cr, dashes, dashed ? 2 : 0, 0);
  cairo_stroke_preserve (pen->cr);
}

static void
stroke_halo (const Pen *pen, Colour colour, double asked_width)
{
  stroke (pen, colour, (line_width_drawn (pen->theme, asked_width) + 2 * HALO) / pen->theme->line_scale, FALSE);
}

static void
fill (const Pen *pen, Colour colour)
{
  if (!use_colour (pen, colour))
    return;
  if (pen->plotter != NULL)
    pen->plotter->fill (pen->plotter, colour);
  else
    cairo_fill_preserve (pen->cr);
}

void
trace_rounded (cairo_t *cr, Box box, double corner)
{
  double radius = fmin (corner, fmin (box.width, box.height) / 2);

  if (radius <= 0)
    {
      cairo_rectangle (cr, box.x, box.y, box.width, box.height);
      return;
    }
  cairo_new_sub_path (cr);
  cairo_arc (cr, box_right (box) - radius, box.y + radius, radius, -G_PI / 2, 0);
  cairo_arc (cr, box_right (box) - radius, box_bottom (box) - radius, radius, 0, G_PI / 2);
  cairo_arc (cr, box.x + radius, box_bottom (box) - radius, radius, G_PI / 2, G_PI);
  cairo_arc (cr, box.x + radius, box.y + radius, radius, G_PI, 3 * G_PI / 2);
  cairo_close_path (cr);
}

static void
trace_shape (cairo_t *cr, Shape shape, Box box, double corner)
{
  /* Corners as shares of the box: a closed outline, or for the last two, two strokes. */
  static const struct
  {
    int n_corners;
    Point corners[4];
  } outlines[] = {
    [SHAPE_TRIANGLE] = { 3, { { 0.5, -0.1 }, { 1.1, 0.95 }, { -0.1, 0.95 } } },
    [SHAPE_DIAMOND] = { 4, { { 0.5, -0.12 }, { 1.12, 0.5 }, { 0.5, 1.12 }, { -0.12, 0.5 } } },
    [SHAPE_TRIANGLE_DOWN] = { 3, { { 0.5, 1.1 }, { 1.1, 0.05 }, { -0.1, 0.05 } } },
    [SHAPE_TRIANGLE_LEFT] = { 3, { { -0.1, 0.5 }, { 0.95, -0.1 }, { 0.95, 1.1 } } },
    [SHAPE_TRIANGLE_RIGHT] = { 3, { { 1.1, 0.5 }, { 0.05, -0.1 }, { 0.05, 1.1 } } },
    [SHAPE_CROSS] = { 4, { { 0, 0 }, { 1, 1 }, { 1, 0 }, { 0, 1 } } },
    [SHAPE_PLUS] = { 4, { { 0.5, 0 }, { 0.5, 1 }, { 0, 0.5 }, { 1, 0.5 } } },
  };
  gboolean is_closed = shape < SHAPE_CROSS;

  if (shape == SHAPE_CIRCLE || shape == SHAPE_BOX)
    {
      trace_rounded (cr, box, shape == SHAPE_CIRCLE ? G_MAXDOUBLE : corner);
      return;
    }
  for (int i = 0; i < outlines[shape].n_corners; i++)
    {
      Point share = outlines[shape].corners[i];

      if (i == 0 || (i == 2 && !is_closed))
        cairo_new_sub_path (cr);
      cairo_line_to (cr, box.x + share.x * box.width, box.y + share.y * box.height);
    }
  if (is_closed)
    cairo_close_path (cr);
}

static void
draw_node (const Pen *pen, const Item *item)
{
  const Node *node = &item->node;

  if (node->halo.alpha > 0)
    {
      /* Wholly outside, so that it does not cover an image in the node. */
      trace_shape (pen->cr, node->shape, box_inset (node->box, -HALO * 0.75), node->corner + HALO * 0.75);
      stroke (pen, node->halo, HALO * 1.5 / pen->theme->line_scale, FALSE);
      cairo_new_path (pen->cr);
    }
  trace_shape (pen->cr, node->shape, node->box, node->corner);
  fill (pen, node->fill);
  stroke (pen, node->stroke, node->line_width, node->dashed);
}

static void
draw_curve (const Pen *pen, const Item *item)
{
  const Curve *curve = &item->curve;
  double left = curve->from.x + curve->lead_out, right = curve->to.x - curve->lead_in;

  cairo_move_to (pen->cr, curve->from.x, curve->from.y);
  if (!curve->straight)
    {
      cairo_line_to (pen->cr, left, curve->from.y);
      cairo_curve_to (pen->cr, (left + right) / 2, curve->from.y, (left + right) / 2, curve->to.y, right, curve->to.y);
    }
  cairo_line_to (pen->cr, curve->to.x, curve->to.y);
  stroke_halo (pen, curve->halo, curve->line_width);
  stroke (pen, curve->colour, curve->line_width, curve->dashed);
}

Point
curve_point (const Curve *curve, double share)
{
  double span = curve->to.x - curve->from.x, rise = curve->to.y - curve->from.y;
  double bend = span - curve->lead_out - curve->lead_in;
  double t = bend != 0 ? (share * span - curve->lead_out) / bend : share;

  if (curve->straight)
    return (Point){ curve->from.x + share * span, curve->from.y + share * rise };
  if (t <= 0 || t >= 1)
    return (Point){ curve->from.x + share * span, t <= 0 ? curve->from.y : curve->to.y };
  return (Point){ curve->from.x + curve->lead_out + bend * (1.5 * t * (1 - t) + t * t * t),
                  curve->from.y + rise * t * t * (3 - 2 * t) };
}

static void
draw_path (const Pen *pen, const Item *item)
{
  const Path *path = &item->path;

  for (size_t i = 0; i < path->n_points; i++)
    if (isfinite (path->points[i].x) && isfinite (path->points[i].y))
      cairo_line_to (pen->cr, path->points[i].x, path->points[i].y);
    else
      cairo_new_sub_path (pen->cr);
  fill (pen, path->fill);
  stroke (pen, path->stroke, path->line_width, path->dashed);
}

static void
draw_markers (const Pen *pen, const Item *item)
{
  const Markers *markers = &item->markers;

  for (size_t i = 0; i < markers->n_points; i++)
    {
      if (!isfinite (markers->points[i].x) || !isfinite (markers->points[i].y))
        continue;
      trace_shape (pen->cr, markers->shape, box_around (markers->points[i], markers->size, markers->size), 0);
      fill (pen, markers->fill);
      stroke (pen, markers->stroke, markers->line_width, FALSE);
      cairo_new_path (pen->cr);
    }
}

static void
draw_label (const Pen *pen, const Item *item)
{
  Box box = item->bounds;
  double reduction = item->reduction > 0 ? item->reduction : 1;

  if (item->label.plate.alpha > 0)
    {
      trace_rounded (pen->cr, (Box){ box.x - SPACE_TIGHT, box.y, box.width + 2 * SPACE_TIGHT, box.height }, 4);
      fill (pen, item->label.plate);
      cairo_new_path (pen->cr);
    }
  if (pen->plotter != NULL || !use_colour (pen, item->label.colour))
    return;
  cairo_save (pen->cr);
  cairo_scale (pen->cr, 1 / reduction, 1 / reduction);
  label_show (&item->label, box_scaled (box, reduction), pen->cr);
  cairo_restore (pen->cr);
}

/* SVG viewers and some PDF viewers smooth every image, so for them each sharp cell becomes a block of pixels. */
static cairo_surface_t *
pixels_for_target (const Item *item, cairo_t *cr)
{
  const Image *image = &item->image;
  double across = ceil (FILE_PIXELS * image->box.width / image->n_columns),
         down = ceil (FILE_PIXELS * image->box.height / image->n_rows);
  cairo_surface_t *large;
  cairo_t *enlarger;

  if (image->smooth || cairo_surface_get_type (cairo_get_target (cr)) == CAIRO_SURFACE_TYPE_IMAGE)
    return cairo_surface_reference (item->pixels);
  across = fmin (across, ceil (LARGEST_FILE_IMAGE / image->n_columns));
  down = fmin (down, ceil (LARGEST_FILE_IMAGE / image->n_rows));
  large =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) (across * image->n_columns), (int) (down * image->n_rows));
  enlarger = cairo_create (large);
  cairo_scale (enlarger, across, down);
  cairo_set_source_surface (enlarger, item->pixels, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (enlarger), CAIRO_FILTER_NEAREST);
  cairo_paint (enlarger);
  cairo_destroy (enlarger);
  return large;
}

static void
draw_image (const Pen *pen, const Item *item)
{
  const Image *image = &item->image;
  cairo_t *cr = pen->cr;
  cairo_surface_t *pixels = pixels_for_target (item, cr);

  cairo_save (cr);
  trace_rounded (cr, image->box, image->corner);
  cairo_clip (cr);
  cairo_translate (cr, image->box.x, image->box.y);
  cairo_scale (cr, image->box.width / cairo_image_surface_get_width (pixels),
               image->box.height / cairo_image_surface_get_height (pixels));
  cairo_set_source_surface (cr, pixels, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_pattern_set_filter (cairo_get_source (cr), image->smooth ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_NEAREST);
  cairo_paint_with_alpha (cr, pen->opacity);
  cairo_restore (cr);
  cairo_surface_destroy (pixels);
}

static void (*const draw[]) (const Pen *, const Item *) = {
  [ITEM_NODE] = draw_node,       [ITEM_CURVE] = draw_curve, [ITEM_PATH] = draw_path,
  [ITEM_MARKERS] = draw_markers, [ITEM_LABEL] = draw_label, [ITEM_IMAGE] = draw_image,
};

void
item_plot (const Item *item, const Theme *theme, Plotter *plotter)
{
  if (item->kind != ITEM_IMAGE)
    draw[item->kind](&(Pen){ plotter->cr, 1, theme, plotter }, item);
  cairo_new_path (plotter->cr);
}

void
item_draw (const Item *item, const Theme *theme, double opacity, cairo_t *cr)
{
  gboolean is_clipped = item->clip.width > 0;

  if (opacity <= 0)
    return;
  if (is_clipped)
    {
      cairo_save (cr);
      cairo_rectangle (cr, item->clip.x, item->clip.y, item->clip.width, item->clip.height);
      cairo_clip (cr);
    }
  draw[item->kind](&(Pen){ cr, opacity, theme }, item);
  cairo_new_path (cr);
  if (is_clipped)
    cairo_restore (cr);
}
