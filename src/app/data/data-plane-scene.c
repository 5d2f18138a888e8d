#include "app/data/data-plane-scene.h"

#include "render/plots/data-points.h"
#include "render/plots/plane.h"

#include <math.h>

#define MARGIN 6
#define ROOM_AROUND_POINTS 0.15
#define CURSOR_SIZE 17

/* Of a large set only a sample is drawn, and the newest points. */
#define MAX_SAMPLED_POINTS 800
#define N_NEWEST_POINTS 200

void
plane_picture_fit (PlanePicture *self, gboolean afresh)
{
  Axis held[2] = { { AXIS_EMPTY }, { AXIS_EMPTY } };
  double point[2];

  for (size_t row = 1; row <= draft_n_rows (self->draft); row++)
    if (draft_get_point (self->draft, &self->plane, row, point))
      for (size_t i = 0; i < 2; i++)
        axis_include (&held[i], point[i]);

  for (size_t i = 0; i < 2; i++)
    {
      if (!afresh && held[i].low >= self->ranges[i].low && held[i].high <= self->ranges[i].high)
        continue;
      if (held[i].low < held[i].high)
        axis_pad (&held[i], ROOM_AROUND_POINTS);
      else
        {
          axis_include (&held[i], -1);
          axis_include (&held[i], 1);
        }
      self->ranges[i] = held[i];
      self->cursor[i] = held[i].low / 2 + held[i].high / 2;
    }
}

static gboolean
is_drawn (size_t row, size_t n_rows)
{
  /* The golden ratio spreads the sample over classes that take turns. */
  return row + N_NEWEST_POINTS > n_rows || fmod ((double) row * 0.6180339887, 1) * (double) n_rows < MAX_SAMPLED_POINTS;
}

/* With a NULL @name, every point. */
static void
add_points (const PlanePicture *self, SceneBuilder *builder, const Axes *axes, const char *name, Markers look)
{
  g_autofree Point *places = g_new (Point, draft_n_rows (self->draft) + 1);
  double point[2];

  for (size_t row = 1; row <= draft_n_rows (self->draft); row++)
    if (is_drawn (row, draft_n_rows (self->draft))
        && (name == NULL || g_str_equal (name, draft_cell (self->draft, row, self->plane.class_column)))
        && draft_get_point (self->draft, &self->plane, row, point))
      places[look.n_points++] = axes_place (axes, point[0], point[1]);
  look.points = places;
  look.size = CLAMP (120 / sqrt ((double) draft_n_rows (self->draft) + 1), 5, 11);
  look.stroke = builder->theme->paper;
  look.line_width = look.size / 10;
  if (look.n_points > 0)
    scene_add_markers (builder, &look);
}

static void
add_cursor (const PlanePicture *self, SceneBuilder *builder, const Axes *axes)
{
  Point place = axes_place (axes, self->cursor[0], self->cursor[1]);
  Node node = { .depth = DEPTH_FRONT, .stroke = builder->theme->ink, .dashed = self->shows_eraser };
  double size = self->shows_eraser ? 2 * ERASER_SHARE * MIN (axes->box.width, axes->box.height) : CURSOR_SIZE;

  node.shape = self->shows_eraser ? SHAPE_CIRCLE : SHAPE_PLUS;
  node.box = box_around (place, size, size);
  scene_add_node (builder, &node);
}

Axes
plane_picture_draw (const PlanePicture *self, const View *view, cairo_t *cr, int width, int height)
{
  SceneBuilder *builder = scene_builder_new (NULL, view, width, height, NULL);
  Box area = { MARGIN, MARGIN, width / view->text_scale - 2 * MARGIN, height / view->text_scale - 2 * MARGIN };
  Axis ranges[2] = { self->ranges[0], self->ranges[1] };

  for (size_t i = 0; i < 2; i++)
    {
      ranges[i].title = input_label (builder, draft_cell (self->draft, DRAFT_HEADER, self->plane.columns[i]));
      ranges[i].has_grid = TRUE;
    }

  Axes axes = axes_add (builder, area, ranges[0], ranges[1]);
  if (!self->plane.has_classes)
    add_points (self, builder, &axes, NULL, (Markers){ .fill = view->theme->positive });
  for (guint i = 0; self->plane.has_classes && i < self->classes->len; i++)
    add_points (self, builder, &axes, self->classes->pdata[i],
                (Markers){ .shape = class_shape (i), .fill = theme_class (view->theme, i, self->classes->len) });
  if (self->shows_cursor)
    add_cursor (self, builder, &axes);

  g_autoptr (Scene) scene = scene_builder_finish (builder);
  scene_draw (scene, cr);
  return axes;
}
