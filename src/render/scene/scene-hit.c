/* What the pointer and the keyboard find in a scene. */
#include "render/scene/scene-content.h"

#include <math.h>
#include <string.h>

/* How near a click must come to a wire, in units. */
#define REACH 7.0
#define CURVE_PIECES 24

double
distance_to_segment (Point point, Point a, Point b)
{
  double dx = b.x - a.x, dy = b.y - a.y;
  double along = ((point.x - a.x) * dx + (point.y - a.y) * dy) / fmax (dx * dx + dy * dy, 1e-9);

  along = CLAMP (along, 0, 1);
  return hypot (a.x + along * dx - point.x, a.y + along * dy - point.y);
}

static double
distance_to_curve (Point point, const Curve *curve)
{
  double nearest = INFINITY;

  for (int i = 0; i < CURVE_PIECES; i++)
    nearest = fmin (nearest, distance_to_segment (point, curve_point (curve, (double) i / CURVE_PIECES),
                                                  curve_point (curve, (i + 1.0) / CURVE_PIECES)));
  return nearest;
}

static size_t
target_n_cells (const Target *target)
{
  return target->kind == TARGET_MATRIX ? target->n_rows * target->n_columns : 1;
}

static Hit
target_hit (const Target *target, size_t cell)
{
  Hit hit = target->hit;

  if (target->kind == TARGET_MATRIX)
    {
      hit.selection.unit = (int) (cell / target->n_columns);
      hit.selection.input = (int) (cell % target->n_columns);
    }
  return hit;
}

static size_t
cell_at (const Target *target, Point point)
{
  size_t row = (size_t) ((point.y - target->box.y) / target->box.height * target->n_rows);
  size_t column = (size_t) ((point.x - target->box.x) / target->box.width * target->n_columns);

  return MIN (row, target->n_rows - 1) * target->n_columns + MIN (column, target->n_columns - 1);
}

Hit
scene_hit (const Scene *self, double x, double y)
{
  Point point = { x / self->scale, y / self->scale };
  double nearest = REACH;
  Hit hit = { HIT_NOTHING };

  for (guint i = box_has_point (self->window, point) ? self->targets->len : 0; i-- > 0;)
    {
      const Target *target = &g_array_index (self->targets, Target, i);

      if (target->kind != TARGET_CURVE && box_has_point (target->box, point))
        return target_hit (target, target->kind == TARGET_MATRIX ? cell_at (target, point) : 0);
      if (target->kind == TARGET_CURVE && box_has_point (box_inset (target->box, -REACH), point))
        {
          double distance = distance_to_curve (point, &target->curve);

          if (distance < nearest)
            {
              nearest = distance;
              hit = target->hit;
            }
        }
    }
  return hit;
}

gboolean
scene_input_at (const Scene *self, double x, double y, double *raw)
{
  const InputPlane *plane = &self->plane;
  Point place = { x / self->scale, y / self->scale }, value;

  if (plane->n_columns == 0 || !box_has_point (plane->axes.box, place))
    return FALSE;
  value = axes_value (&plane->axes, place);
  memcpy (raw, plane->base_row, plane->n_columns * sizeof *raw);
  raw[plane->columns[0]] = axis_snap (&plane->axes.x, value.x);
  if (plane->columns[1] >= 0)
    raw[plane->columns[1]] = axis_snap (&plane->axes.y, value.y);
  return TRUE;
}

gboolean
selection_equal (Selection a, Selection b)
{
  if (a.kind != b.kind || a.output != b.output)
    return FALSE;
  return a.kind == SELECTED_NOTHING
         || (a.layer == b.layer && a.unit == b.unit && (a.kind == SELECTED_NEURON || a.input == b.input));
}

/* Which of @target's cells is @selection, or −1. */
static gssize
cell_of (const Target *target, Selection selection)
{
  if (target->kind != TARGET_MATRIX)
    return selection_equal (target->hit.selection, selection) ? 0 : -1;
  if (selection.kind != SELECTED_EDGE || selection.layer != target->hit.selection.layer || selection.input < 0
      || (size_t) selection.input >= target->n_columns || (size_t) selection.unit >= target->n_rows)
    return -1;
  return (gssize) (selection.unit * target->n_columns + selection.input);
}

/* A neuron comes first, then the edges into it. */
static int
compare_stops (gconstpointer first, gconstpointer second)
{
  Selection a = (*(Target *const *) first)->hit.selection, b = (*(Target *const *) second)->hit.selection;

  return a.layer - b.layer ?: a.unit - b.unit ?: (int) a.kind - (int) b.kind ?: a.input - b.input;
}

/* A thing with several targets, such as a wire and its number, is visited once. */
static GPtrArray *
keyboard_stops (const Scene *self, gboolean neurons_only)
{
  GPtrArray *stops = g_ptr_array_new ();

  for (guint i = 0; i < self->targets->len; i++)
    {
      Target *target = &g_array_index (self->targets, Target, i);
      gboolean is_new =
          target->hit.kind == HIT_SELECTION && !(neurons_only && target->hit.selection.kind != SELECTED_NEURON);

      for (guint j = 0; is_new && j < stops->len; j++)
        is_new = cell_of (stops->pdata[j], target->hit.selection) < 0;
      if (is_new)
        g_ptr_array_add (stops, target);
    }
  if (!neurons_only)
    g_ptr_array_sort (stops, compare_stops);
  return stops;
}

Hit
scene_next_selection (const Scene *self, Selection selection, int steps, gboolean neurons_only)
{
  g_autoptr (GPtrArray) stops = keyboard_stops (self, neurons_only);
  gssize total = 0, place = steps > 0 ? -1 : 0;

  if (neurons_only && selection.kind == SELECTED_EDGE)
    selection.kind = SELECTED_NEURON;
  for (guint i = 0; i < stops->len; i++)
    {
      gssize cell = cell_of (stops->pdata[i], selection);

      if (cell >= 0)
        place = total + cell;
      total += (gssize) target_n_cells (stops->pdata[i]);
    }
  if (total == 0)
    return (Hit){ HIT_NOTHING };
  place = ((place + steps) % total + total) % total;
  for (guint i = 0;; i++)
    {
      if ((size_t) place < target_n_cells (stops->pdata[i]))
        return target_hit (stops->pdata[i], place);
      place -= (gssize) target_n_cells (stops->pdata[i]);
    }
}

const Quantity *
scene_find_quantity (const Scene *self, const Quantity *wanted, double *x, double *y)
{
  for (guint i = 0; wanted->kind != QUANTITY_NONE && i < self->items->len; i++)
    {
      const Item *item = &g_array_index (self->items, Item, i);

      if (item->kind == ITEM_LABEL && quantity_is_same (&item->label.shows, wanted))
        {
          *x = box_centre (item->bounds).x * self->scale;
          *y = box_centre (item->bounds).y * self->scale;
          return &item->label.shows;
        }
    }
  return NULL;
}
