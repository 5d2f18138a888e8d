#include "render/scene/handle.h"

#include "render/scene/scene-content.h"

#include <math.h>

/* A knob is never harder to hit than this. */
#define MIN_RADIUS 9.0

gboolean
scene_takes_handles (const SceneBuilder *self)
{
  const Snapshot *snapshot = self->snapshot;

  return snapshot != NULL && (snapshot->setup->type->edits & EDIT_WEIGHT) && !snapshot_is_still (snapshot)
         && !snapshot->is_question;
}

void
scene_add_handle (SceneBuilder *self, const Handle *handle)
{
  Handle kept = *handle;
  gpointer data;

  if ((handle->look == NULL && !scene_takes_handles (self)) || !box_has_point (self->scene->window, handle->at))
    return;
  kept.name = scene_printf (self, "%s", handle->name);
  kept.data = data = g_memdup2 (handle->data, handle->data_size);
  g_ptr_array_add (self->scene->blocks, data);
  g_array_append_val (self->scene->handles, kept);
  if (handle->id == self->view->grasped)
    {
      double size = 2 * (MIN_RADIUS + SPACE_HAIR);

      scene_add_node (self, &(Node){ .depth = DEPTH_FRONT,
                                     .box = box_around (handle->at, size, size),
                                     .stroke = self->theme->ink,
                                     .line_width = STROKE_FOCUS });
    }
}

static const Handle *
handle_at_index (const Scene *self, gssize index)
{
  return index >= 0 && index < (gssize) self->handles->len ? &g_array_index (self->handles, Handle, index) : NULL;
}

static Point
in_units (const Scene *self, Point place)
{
  return (Point){ place.x / self->scale, place.y / self->scale };
}

static const Handle *
nearest_handle (const Scene *self, Point point, gboolean is_knob)
{
  const Handle *handle, *nearest = NULL;
  double least = INFINITY;

  for (gssize i = 0; (handle = handle_at_index (self, i)) != NULL; i++)
    {
      double distance = is_knob ? hypot (point.x - handle->at.x, point.y - handle->at.y)
                                : distance_to_segment (point, handle->ends[0], handle->ends[1]);

      if ((handle->radius > 0) == is_knob && distance <= fmax (handle->radius, MIN_RADIUS) && distance < least)
        {
          least = distance;
          nearest = handle;
        }
    }
  return nearest;
}

const Handle *
scene_handle_at (const Scene *self, double x, double y)
{
  Point point = in_units (self, (Point){ x, y });
  const Handle *knob = nearest_handle (self, point, TRUE);
  Hit hit = scene_hit (self, x, y);

  /* A plotted point has only a tooltip, and must not keep a line among points from being grasped. */
  return knob != NULL || (hit.kind != HIT_NOTHING && hit.kind != HIT_ROW) ? knob : nearest_handle (self, point, FALSE);
}

static gssize
index_of (const Scene *self, ItemId id)
{
  for (guint i = 0; i < self->handles->len; i++)
    if (handle_at_index (self, i)->id == id)
      return i;
  return -1;
}

const Handle *
scene_find_handle (const Scene *self, ItemId id)
{
  return handle_at_index (self, index_of (self, id));
}

const Handle *
scene_next_handle (const Scene *self, ItemId id, int steps)
{
  gssize index = index_of (self, id);

  return handle_at_index (self, (index < 0 && steps < 0 ? (gssize) self->handles->len : index) + steps);
}

Point
scene_nudge_handle (const Scene *self, const Handle *handle, int right, int up)
{
  Point step = handle->key_step;

  if (step.x == 0 || step.y == 0)
    right = up = right + up;
  return (Point){ (handle->at.x + right * step.x) * self->scale, (handle->at.y - up * step.y) * self->scale };
}

GArray *
scene_drag_handle (const Scene *self, const Handle *handle, Point from, Point to)
{
  GArray *edits = g_array_new (FALSE, FALSE, sizeof (Edit));

  handle->drag (handle->data, in_units (self, from), in_units (self, to), edits);
  return edits;
}

void
scene_slide_handle (const Scene *self, const Handle *handle, Point from, Point to, View *view)
{
  handle->look (handle->data, in_units (self, from), in_units (self, to), view);
}
