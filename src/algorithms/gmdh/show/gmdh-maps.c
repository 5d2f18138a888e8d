/* Inside each of GMDH's neurons, its response to every input: a map over two inputs, or a curve over one. */
#include "algorithms/gmdh/show/gmdh-parts.h"
#include "render/plots/plane.h"

#define SIDE 24
#define CELLS ((size_t) SIDE * SIDE)
#define MOST_ROWS_READ 2000

struct GmdhMaps
{
  Plane *plane;
  Samples *grid;
  double middle, reach; /* of the target */
};

gboolean
gmdh_can_map (const SceneBuilder *builder)
{
  return builder->pipeline->n_columns <= 2;
}

GmdhMaps *
gmdh_maps_new (const GmdhLayout *layout)
{
  const Samples *train = layout->builder->snapshot->setup->dataset->train;
  size_t n_axes = layout->story.pipeline->n_columns;
  GmdhMaps *self = g_new0 (GmdhMaps, 1);
  Axis range = { AXIS_EMPTY };

  self->plane = plane_new (layout->builder, n_axes);
  self->grid = plane_grid (self->plane, SIDE, n_axes == 2 ? SIDE : 1);
  for (size_t row = 0; row < train->n_rows; row += train->n_rows / MOST_ROWS_READ + 1)
    axis_include (&range, samples_targets (train, row)[layout->story.output]);
  self->middle = range.high > range.low ? (range.low + range.high) / 2 : 0;
  self->reach = range.high > range.low ? (range.high - range.low) / 2 : 1.5;
  return self;
}

void
gmdh_maps_free (GmdhMaps *self)
{
  plane_free (self->plane);
  shared_unref (self->grid);
  g_free (self);
}

static void
add_curve (const GmdhLayout *layout, const Node *body, ItemId id, const double *levels, gboolean is_faint)
{
  const Theme *theme = layout->builder->theme;
  Box box = box_inset (body->box, body->box.height * 0.17);
  Point points[SIDE];

  for (size_t i = 0; i < SIDE; i++)
    points[i] = (Point){ box.x + box.width * (double) i / (SIDE - 1),
                         box_centre (box).y - box.height / 2 * CLAMP (levels[i], -1, 1) };
  scene_add_path (layout->builder, &(Path){ id, DEPTH_FRONT, points, SIDE, is_faint ? theme->ghost : theme->ink,
                                            .line_width = box.height < 24 ? 1.3 : STROKE_GUIDE });
}

static void
add_tried_input (const GmdhMaps *self, const GmdhLayout *layout, Signal neuron, Box box)
{
  const Axis *axes = self->plane->axes;
  Point at = plane_project (self->plane, observation_get (layout->builder->snapshot->now, VALUE_INPUTS, 0, NULL));
  Point share = { (at.x - axes[0].low) / (axes[0].high - axes[0].low),
                  (at.y - axes[1].low) / (axes[1].high - axes[1].low) };
  double size = CLAMP (box.width * 0.16, 4.5, 10);

  if (box_has_point ((Box){ 0, 0, 1, 1 }, share))
    scene_add_node (layout->builder, &(Node){ gmdh_item (&layout->story, GMDH_MAP, neuron, 1), DEPTH_FRONT,
                                              .box = box_around ((Point){ box.x + box.width * share.x,
                                                                          box_bottom (box) - box.height * share.y },
                                                                 size, size),
                                              .fill = layout->builder->theme->ink,
                                              .stroke = layout->builder->theme->paper, .line_width = STROKE_FRAME });
}

void
gmdh_maps_fill (const GmdhMaps *self, const GmdhLayout *layout, Signal neuron, Node *body, gboolean is_faint)
{
  const Samples *grid = self->grid;
  ItemId id = gmdh_item (&layout->story, GMDH_MAP, neuron, 0);
  double levels[CELLS] = { 0 };
  Colour cells[CELLS];

  polynomial_stack_evaluate (layout->story.growth.stack, neuron, grid->inputs, grid->stride, grid->n_rows, levels);
  for (size_t cell = 0; cell < grid->n_rows; cell++)
    levels[cell] = (levels[cell] - self->middle) / self->reach;
  if (grid->n_rows < CELLS)
    {
      add_curve (layout, body, id, levels, is_faint);
      return;
    }

  for (size_t cell = 0; cell < CELLS; cell++)
    cells[cell] = theme_signed (layout->builder->theme, (is_faint ? 0.25 : 0.8) * tanh (1.6 * levels[cell]));
  scene_add_image (layout->builder, &(Image){ id, DEPTH_NODES, body->delay, body->box, body->corner, SIDE, SIDE, cells,
                                              .smooth = TRUE });
  body->fill = (Colour){ 0 };
  if (layout->builder->snapshot->is_probe)
    add_tried_input (self, layout, neuron, body->box);
}
