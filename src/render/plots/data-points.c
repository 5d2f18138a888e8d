#include "render/plots/data-points.h"

#include "render/plots/plane.h"
#include "render/plots/responses.h"

#include <math.h>

enum
{
  GROUP_CURRENT = 200,
  GROUP_POINT,
};

Shape
class_shape (size_t class_index)
{
  static const Shape shapes[] = { SHAPE_BOX,           SHAPE_CIRCLE,        SHAPE_TRIANGLE,      SHAPE_DIAMOND,
                                  SHAPE_TRIANGLE_DOWN, SHAPE_TRIANGLE_LEFT, SHAPE_TRIANGLE_RIGHT };

  return shapes[class_index % G_N_ELEMENTS (shapes)];
}

static double
point_size (const SceneBuilder *builder, const Axes *axes)
{
  size_t n_rows = MIN (builder->snapshot->setup->dataset->train->n_rows, MAX_TRAINING_POINTS);
  double size = 0.4 * sqrt (axes->box.width * axes->box.height / MAX (n_rows, 1));

  return CLAMP (size, 5, n_rows <= 8 ? 16 : 9);
}

static Markers
point_look (const SceneBuilder *builder, const DataPoints *points, size_t row, double size)
{
  const Theme *theme = builder->theme;
  const Samples *rows = points->rows;
  Markers look = { .shape = points->is_test ? SHAPE_BOX : SHAPE_CIRCLE, .size = size, .line_width = size / 9 };
  Colour colour = points->is_test ? theme->negative : theme->positive;

  if (points->by_class)
    {
      look.shape = class_shape (rows->classes[row]);
      colour = theme_class (theme, rows->classes[row], rows->n_classes);
    }
  look.fill = points->is_test ? theme->paper : colour;
  look.stroke = points->is_test ? colour : theme->paper;
  if (points->colours != NULL)
    {
      look.fill = points->colours[row];
      look.stroke = theme->ink;
    }
  else if (points->is_test)
    {
      look.size -= 1;
      look.line_width = STROKE_USUAL;
    }
  return look;
}

void
data_points_add (SceneBuilder *builder, const Axes *axes, const DataPoints *points)
{
  double size = point_size (builder, axes);

  for (size_t row = 0; row < points->rows->n_rows; row++)
    {
      Markers marker = point_look (builder, points, row, size);

      if (!box_has_point (box_inset (axes->box, -1), points->places[row]))
        continue;
      marker.points = &points->places[row];
      marker.n_points = 1;
      if (points->glides)
        scene_add_node (builder, &(Node){ .id = item_id (GROUP_POINT, points->is_test, (gint64) row, 0),
                                          .shape = marker.shape,
                                          .box = box_around (points->places[row], marker.size, marker.size),
                                          .fill = marker.fill,
                                          .stroke = marker.stroke,
                                          .line_width = marker.line_width });
      else
        scene_add_markers (builder, &marker);
      scene_add_target (builder, box_around (points->places[row], size + 3, size + 3),
                        (Hit){ HIT_ROW, .table_row = points->rows->table_rows[row] });
    }
}

const double *
current_inputs (const SceneBuilder *builder)
{
  const Snapshot *snapshot = builder->snapshot;

  if (snapshot_cursor (snapshot)->finished && !snapshot->is_probe)
    return NULL;
  return observation_get (snapshot->now, VALUE_INPUTS, 0, NULL);
}

void
current_point_add (SceneBuilder *builder, const Axes *axes, Point place)
{
  double size = point_size (builder, axes) + 13;
  Node ring = { .id = item_id (GROUP_CURRENT, 0, 0, 0),
                .box = box_around (place, size, size),
                .stroke = builder->theme->ink,
                .line_width = STROKE_FOCUS };

  if (!box_has_point (box_inset (axes->box, -1), place))
    return;
  scene_add_node (builder, &ring);
  scene_reserve (builder, ring.box);
  if (!builder->snapshot->is_probe)
    return;
  ring.id = item_id (GROUP_CURRENT, 0, 0, 1);
  ring.shape = SHAPE_PLUS;
  ring.box = box_inset (ring.box, SPACE_TIGHT);
  scene_add_node (builder, &ring);
}

GArray *
data_legend_new (SceneBuilder *builder, gboolean by_class)
{
  const Dataset *dataset = builder->snapshot->setup->dataset;
  const Theme *theme = builder->theme;
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (LegendEntry));
  size_t n_classes = by_class ? builder->pipeline->n_classes : 0;
  LegendEntry train = { _ ("training"), theme->positive, KEY_FILLED, SHAPE_CIRCLE };
  LegendEntry test = { _ ("test"), by_class ? theme->muted : theme->negative, KEY_HOLLOW, SHAPE_BOX };

  for (size_t i = 0; i < n_classes; i++)
    {
      LegendEntry entry = { class_name (builder, i), theme_class (theme, i, n_classes), KEY_FILLED, class_shape (i) };

      g_array_append_val (entries, entry);
    }
  if (!by_class && dataset->train->n_rows > 0)
    g_array_append_val (entries, train);
  if (dataset->test->n_rows > 0)
    g_array_append_val (entries, test);
  return entries;
}

void
data_legend_add (SceneBuilder *builder, Box *area, const GArray *entries)
{
  legend_add (builder, area, (const LegendEntry *) entries->data, entries->len,
              (size_t) CLAMP (area->height / 95, 1, 4));
}
