/* Whole scenes on a Cairo context, still or changing into one another. */
#include "render/scene/scene-content.h"

#include <math.h>

/* Wires that move are drawn anew for each frame up to this cost. More of them fade from one backdrop to the other. */
#define GLIDING_SCENE 170

/* When a picture is rearranged, its items have arrived by this time, and new ones appear from the second on. */
#define ARRIVAL 0.7
#define LATE_ENTRY 0.55

/* In pixels. Cairo's default of 0.1 takes twice as long and looks the same. */
#define CURVE_TOLERANCE 0.25

typedef struct
{
  const Scene *from, *to;
  double time;
  cairo_t *cr;
  gboolean is_rearranged;
} Blend;

static double
lerp (double from, double to, double share)
{
  return from + (to - from) * share;
}

static Point
point_lerp (Point from, Point to, double share)
{
  return (Point){ lerp (from.x, to.x, share), lerp (from.y, to.y, share) };
}

static Box
box_lerp (Box from, Box to, double share)
{
  return (Box){ lerp (from.x, to.x, share), lerp (from.y, to.y, share), lerp (from.width, to.width, share),
                lerp (from.height, to.height, share) };
}

/* Eased, and squeezed into what is left after @delay. */
static double
share_done (double time, double delay)
{
  double t = delay < 1 ? CLAMP ((time - delay) / (1 - delay), 0, 1) : 0;

  return t * t * (3 - 2 * t);
}

static double
width_lerp (double from, double to, double share)
{
  return from > 0 && to > 0 ? lerp (from, to, share) : to;
}

static double
node_corner (const Node *node)
{
  return node->shape == SHAPE_CIRCLE ? MIN (node->box.width, node->box.height) / 2 : node->corner;
}

static void
blend_node (const Node *from, Node *to, double share)
{
  if (from->shape <= SHAPE_BOX && to->shape <= SHAPE_BOX)
    {
      to->corner = lerp (node_corner (from), node_corner (to), share);
      to->shape = SHAPE_BOX;
    }
  to->box = box_lerp (from->box, to->box, share);
  to->fill = colour_mix (from->fill, to->fill, share);
  to->stroke = colour_mix (from->stroke, to->stroke, share);
  to->halo = colour_mix (from->halo, to->halo, share);
  to->line_width = width_lerp (from->line_width, to->line_width, share);
}

static void
blend_curve (const Curve *from, Curve *to, double share)
{
  to->from = point_lerp (from->from, to->from, share);
  to->to = point_lerp (from->to, to->to, share);
  to->lead_out = lerp (from->lead_out, to->lead_out, share);
  to->lead_in = lerp (from->lead_in, to->lead_in, share);
  to->colour = colour_mix (from->colour, to->colour, share);
  to->halo = colour_mix (from->halo, to->halo, share);
  to->line_width = width_lerp (from->line_width, to->line_width, share);
}

/* Two texts through each other cannot be read, so the new one takes the old one's place at once. */
static void
blend_label (const Item *from, Item *to, double share)
{
  to->bounds.x -= (to->label.at.x - from->label.at.x) * (1 - share);
  to->bounds.y -= (to->label.at.y - from->label.at.y) * (1 - share);
  to->label.colour = colour_mix (from->label.colour, to->label.colour, share);
  to->label.plate = colour_mix (from->label.plate, to->label.plate, share);
}

static Point *
blend_points (const Path *from, const Path *to, double share)
{
  Point *points = g_new (Point, to->n_points);

  for (size_t i = 0; i < to->n_points; i++)
    points[i] = point_lerp (from->points[i], to->points[i], share);
  return points;
}

static void
draw_between (const Blend *blend, const Item *from, Item item, double share)
{
  g_autofree Point *points = NULL;
  double opacity = 1;

  if (share <= 0)
    item = *from;
  else if (item.kind == ITEM_NODE)
    blend_node (&from->node, &item.node, share);
  else if (item.kind == ITEM_CURVE)
    blend_curve (&from->curve, &item.curve, share);
  else if (item.kind == ITEM_LABEL)
    blend_label (from, &item, share);
  else if (item.kind == ITEM_PATH && from->path.n_points == item.path.n_points)
    item.path.points = points = blend_points (&from->path, &item.path, share);
  else if (item.kind == ITEM_IMAGE)
    {
      Item under = *from;

      under.image.box = item.image.box = box_lerp (from->image.box, item.image.box, share);
      item_draw (&under, blend->to->theme, 1, blend->cr);
      opacity = share;
    }
  item_draw (&item, blend->to->theme, opacity, blend->cr);
}

static const Item *
find_twin (const Scene *scene, const Item *item)
{
  const Item *twin = g_hash_table_lookup (scene->by_id, &item->id);

  return twin != NULL && twin->kind == item->kind ? twin : NULL;
}

/* The time for what is new. */
static double
entry_time (const Blend *blend)
{
  return blend->is_rearranged ? (blend->time - LATE_ENTRY) / (1 - LATE_ENTRY) : blend->time;
}

static void
draw_depth (const Blend *blend, Depth depth)
{
  const Scene *from = blend->from, *to = blend->to;

  for (guint i = 0; from != NULL && i < from->items->len; i++)
    {
      const Item *item = &g_array_index (from->items, Item, i);

      if (item->depth == depth && item->id != 0 && find_twin (to, item) == NULL)
        item_draw (item, to->theme,
                   1 - share_done (blend->time * (depth == DEPTH_TEXT || blend->is_rearranged ? 3 : 1), 0), blend->cr);
    }
  for (guint i = 0; i < to->items->len; i++)
    {
      const Item *item = &g_array_index (to->items, Item, i), *twin;

      if (item->depth != depth)
        continue;
      if (from == NULL || item->id == 0)
        item_draw (item, to->theme, 1, blend->cr);
      else if ((twin = find_twin (from, item)) != NULL)
        draw_between (blend, twin, *item,
                      blend->is_rearranged ? share_done (blend->time / ARRIVAL, 0)
                                           : share_done (blend->time, item->delay));
      else
        item_draw (item, to->theme, share_done (entry_time (blend), item->delay), blend->cr);
    }
}

static void
draw_pulses (const Blend *blend)
{
  for (guint i = 0; i < blend->to->items->len; i++)
    {
      const Item *item = &g_array_index (blend->to->items, Item, i);
      const Curve *curve = &item->curve;
      Item dot = { ITEM_NODE, .clip = item->clip };
      double share, size;

      if (item->kind != ITEM_CURVE || curve->pulse.alpha == 0)
        continue;
      share =
          (entry_time (blend) - curve->delay) / (curve->pulse_duration > 0 ? curve->pulse_duration : 1 - curve->delay);
      if (!(share > 0 && share < 1))
        continue;
      size = 6 + 1.5 * curve->line_width;
      dot.node.box = box_around (curve_point (curve, curve->pulse_returns ? 1 - share : share), size, size);
      dot.node.fill = curve->pulse;
      item_draw (&dot, blend->to->theme, 1, blend->cr);
    }
}

static void
draw_backdrop_items (const Blend *blend)
{
  Colour paper = blend->to->theme->paper;

  cairo_set_source_rgb (blend->cr, paper.red, paper.green, paper.blue);
  cairo_rectangle (blend->cr, 0, 0, blend->to->width, blend->to->height);
  cairo_fill (blend->cr);
  draw_depth (blend, DEPTH_BACK);
  draw_depth (blend, DEPTH_WIRES);
}

static void
paint_backdrop (const Scene *scene, double opacity, cairo_t *cr)
{
  cairo_save (cr);
  cairo_scale (cr, 1 / scene->scale, 1 / scene->scale);
  cairo_set_source_surface (cr, scene->backdrop, 0, 0);
  cairo_paint_with_alpha (cr, opacity);
  cairo_restore (cr);
}

static void
draw_still_backdrop (const Scene *scene, cairo_t *cr)
{
  if (scene->backdrop != NULL)
    paint_backdrop (scene, 1, cr);
  else
    draw_backdrop_items (&(Blend){ NULL, scene, 1, cr });
}

static void
draw_backdrop (const Blend *blend)
{
  const Scene *from = blend->from, *to = blend->to;
  double share = share_done (blend->time, 0);

  if (from == NULL)
    draw_still_backdrop (to, blend->cr);
  else if ((from->backdrop == NULL && to->backdrop == NULL)
           || (blend->is_rearranged && fmax (from->cost, to->cost) <= GLIDING_SCENE))
    draw_backdrop_items (blend);
  else
    {
      /* Only a backdrop can be painted with an opacity, so one goes on top. */
      draw_still_backdrop (to->backdrop != NULL ? from : to, blend->cr);
      paint_backdrop (to->backdrop != NULL ? to : from, to->backdrop != NULL ? share : 1 - share, blend->cr);
    }
}

/* Whether the end of any wire has far to go. */
static gboolean
is_rearranged (const Scene *from, const Scene *to)
{
  for (guint i = 0; i < to->items->len; i++)
    {
      const Item *item = &g_array_index (to->items, Item, i);
      const Item *twin =
          item->kind == ITEM_CURVE && item->id != 0 && !item->curve.straight ? find_twin (from, item) : NULL;

      if (twin != NULL && hypot (twin->curve.to.x - item->curve.to.x, twin->curve.to.y - item->curve.to.y) > 12)
        return TRUE;
    }
  return FALSE;
}

void
scene_begin_drawing (cairo_t *cr, double scale)
{
  cairo_new_path (cr);
  cairo_scale (cr, scale, scale);
  cairo_set_tolerance (cr, CURVE_TOLERANCE);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
}

static gboolean
can_blend (const Scene *from, const Scene *to)
{
  return from != NULL && from->width == to->width && from->height == to->height && from->scale == to->scale
         && from->theme == to->theme;
}

void
scene_draw_blend (const Scene *from, const Scene *to, double time, cairo_t *cr)
{
  Blend blend = { time < 1 && can_blend (from, to) ? from : NULL, to, time, cr };

  blend.is_rearranged = blend.from != NULL && is_rearranged (from, to);
  cairo_save (cr);
  scene_begin_drawing (cr, to->scale);
  draw_backdrop (&blend);
  if (blend.from != NULL)
    draw_pulses (&blend);
  for (Depth depth = DEPTH_NODES; depth < N_DEPTHS; depth++)
    draw_depth (&blend, depth);
  cairo_restore (cr);
}

void
scene_draw (const Scene *self, cairo_t *cr)
{
  scene_draw_blend (NULL, self, 1, cr);
}
