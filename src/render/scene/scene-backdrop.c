/* What lies under the nodes of a crowded scene, drawn once for all its frames, and by quicker means than Cairo's. */
#include "render/scene/scene-content.h"
#include "render/scene/wire-pixels.h"

#include <math.h>

/* What can be drawn in a few milliseconds, counted in solid curves. */
#define LIGHT_SCENE 70

#define MAX_STAMPS 64

/* A marker's picture, to be copied to each of its places. */
typedef struct
{
  Markers look;
  cairo_surface_t *surface;
  int reach; /* from its edge to its centre */
} Stamp;

typedef struct
{
  const Scene *scene;
  cairo_t *cr;
  double pixels; /* to a unit */
  Stamp stamps[MAX_STAMPS];
  size_t n_stamps;
} Backdrop;

static double
item_cost (const Item *item)
{
  switch (item->kind)
    {
    case ITEM_CURVE:
      return item->curve.straight ? 0.1 : 1 + 0.5 * item->curve.dashed;
    case ITEM_MARKERS:
      return 0.3 * item->markers.n_points;
    case ITEM_PATH:
      return 0.1 * item->path.n_points;
    case ITEM_IMAGE:
      return 0.5 + item->bounds.width * item->bounds.height / (item->image.smooth ? 2000 : 6000);
    default:
      return 0.3;
    }
}

static gboolean
look_alike (const Markers *a, const Markers *b)
{
  return a->shape == b->shape && a->size == b->size && a->line_width == b->line_width
         && colour_to_pixel (a->fill) == colour_to_pixel (b->fill) && a->fill.alpha == b->fill.alpha
         && colour_to_pixel (a->stroke) == colour_to_pixel (b->stroke) && a->stroke.alpha == b->stroke.alpha;
}

static Stamp
stamp_make (const Backdrop *self, const Markers *look)
{
  Stamp stamp = { *look, .reach = (int) ceil ((look->size * 0.65 + 2) * self->pixels) };
  Item item = { ITEM_MARKERS, .markers = *look };
  cairo_t *cr;

  stamp.surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 2 * stamp.reach, 2 * stamp.reach);
  item.markers.points = &(Point){ 0, 0 };
  item.markers.n_points = 1;
  cr = cairo_create (stamp.surface);
  cairo_translate (cr, stamp.reach, stamp.reach);
  scene_begin_drawing (cr, self->pixels);
  item_draw (&item, self->scene->theme, 1, cr);
  cairo_destroy (cr);
  return stamp;
}

/* FALSE if there are too many kinds of marker already. */
static gboolean
stamp_markers (Backdrop *self, const Markers *markers)
{
  Stamp *stamp = self->stamps;

  while (stamp < self->stamps + self->n_stamps && !look_alike (&stamp->look, markers))
    stamp++;
  if (stamp == self->stamps + MAX_STAMPS)
    return FALSE;
  if (stamp == self->stamps + self->n_stamps)
    self->stamps[self->n_stamps++] = stamp_make (self, markers);
  cairo_save (self->cr);
  cairo_identity_matrix (self->cr);
  for (const Point *at = markers->points; at < markers->points + markers->n_points; at++)
    if (box_has_point (self->scene->window, *at))
      {
        cairo_set_source_surface (self->cr, stamp->surface, round (at->x * self->pixels) - stamp->reach,
                                  round (at->y * self->pixels) - stamp->reach);
        cairo_paint (self->cr);
      }
  cairo_restore (self->cr);
  return TRUE;
}

static void
draw_wire (const Backdrop *self, const Item *item)
{
  const Scene *scene = self->scene;
  const Curve *curve = &item->curve;
  Box clip = item->clip.width > 0 ? item->clip : (Box){ 0, 0, scene->width, scene->height };
  double width = line_width_drawn (scene->theme, curve->line_width);

  cairo_surface_flush (scene->backdrop);
  wire_pixels_stroke (scene->backdrop, self->pixels, clip, curve, (WireStroke){ curve->halo, width + 2 * HALO });
  wire_pixels_stroke (scene->backdrop, self->pixels, clip, curve,
                      (WireStroke){ curve->colour, width, curve->dashed ? dash_length (width) : 0, dash_gap (width) });
  cairo_surface_mark_dirty (scene->backdrop);
}

void
scene_draw_ahead (Scene *scene, double device_scale)
{
  Backdrop self = { scene, .pixels = scene->scale * device_scale };
  const Item *items = (const Item *) scene->items->data;
  Colour paper = scene->theme->paper;
  guint count = 0;

  for (; count < scene->items->len && items[count].depth <= DEPTH_WIRES; count++)
    scene->cost += item_cost (&items[count]);
  if (scene->cost <= LIGHT_SCENE)
    return;
  scene->backdrop = cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) ceil (scene->width * self.pixels - 0.01),
                                                (int) ceil (scene->height * self.pixels - 0.01));
  self.cr = cairo_create (scene->backdrop);
  scene_begin_drawing (self.cr, self.pixels);
  cairo_set_source_rgb (self.cr, paper.red, paper.green, paper.blue);
  cairo_paint (self.cr);
  for (const Item *item = items; item < items + count; item++)
    if (item->kind == ITEM_CURVE && !item->curve.straight)
      draw_wire (&self, item);
    else if (item->kind != ITEM_MARKERS || item->clip.width > 0 || !stamp_markers (&self, &item->markers))
      item_draw (item, scene->theme, 1, self.cr);
  cairo_destroy (self.cr);
  for (size_t i = 0; i < self.n_stamps; i++)
    cairo_surface_destroy (self.stamps[i].surface);
  cairo_surface_set_device_scale (scene->backdrop, device_scale, device_scale);
}
