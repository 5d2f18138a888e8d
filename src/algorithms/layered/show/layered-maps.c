/* Inside each neuron, its response to every input: a map over two inputs, or a curve over one. */
#include "algorithms/layered/show/layered-picture.h"
#include "render/plots/responses.h"

#include <math.h>

#define SMALLEST_MAP 11.0
#define CURVE_POINTS 32

gboolean
column_has_maps (const LayeredPicture *self, size_t column)
{
  return self->plane != NULL && column > 0 && self->columns[column].detail >= DETAIL_ROW
         && self->columns[column].size >= SMALLEST_MAP;
}

static double
axis_share (const Axis *axis, double value)
{
  double share = (value - axis->low) / (axis->high - axis->low);

  return CLAMP (share, 0, 1);
}

/* How high a signal stands in a node, from 0 to 1. */
static double
signal_height (const LayeredPicture *self, size_t column, double signal, double largest)
{
  Activation activation = self->network->layers[column - 1].activation;
  gboolean is_signed =
      activation != ACTIVATION_LOGISTIC && activation != ACTIVATION_SOFTMAX && activation != ACTIVATION_RELU;
  double share = signal / MAX (largest, 1);

  return 0.12 + 0.76 * (is_signed ? (share + 1) / 2 : share);
}

static void
add_map (const LayeredPicture *self, size_t column, size_t unit, const Responses *answers, size_t side)
{
  double largest = largest_size (answers->outputs + unit, side * side, answers->width);
  gboolean is_class_output = column + 1 == self->n_columns && self->network->n_classes > 0;
  g_autofree Colour *cells = g_new (Colour, side * side);

  for (size_t i = 0; i < side * side; i++)
    cells[i] = signal_colour (self, column, responses_output (answers, i, unit), is_class_output ? 1 : largest);
  scene_add_image (self->builder, &(Image){ .id = item_id (GROUP_MAP, (gint64) column, (gint64) unit, 0),
                                            .depth = DEPTH_WIRES,
                                            .box = box_inset (neuron_box (&self->columns[column], unit), 0.5),
                                            .n_columns = side,
                                            .n_rows = side,
                                            .cells = cells,
                                            .smooth = TRUE });
}

static void
add_curve (const LayeredPicture *self, size_t column, size_t unit, const Responses *answers)
{
  Box box = neuron_box (&self->columns[column], unit);
  double largest = largest_size (answers->outputs + unit, CURVE_POINTS, answers->width);
  Point points[CURVE_POINTS];

  for (size_t i = 0; i < CURVE_POINTS; i++)
    points[i] =
        (Point){ box.x + box.width * (i + 0.5) / CURVE_POINTS,
                 box_bottom (box)
                     - box.height * signal_height (self, column, responses_output (answers, i, unit), largest) };
  scene_add_path (self->builder, &(Path){ .id = item_id (GROUP_MAP, (gint64) column, (gint64) unit, 0),
                                          .points = points,
                                          .n_points = CURVE_POINTS,
                                          .stroke = self->theme->positive,
                                          .line_width = box.width < 30 ? 1.4 : 2.4 });
}

static void
add_sample_dot (const LayeredPicture *self, size_t column, size_t unit, const Responses *answers, Point sample)
{
  const Plane *plane = self->plane;
  const double *signals = column_signals (self, column);
  Box box = neuron_box (&self->columns[column], unit);
  double size = CLAMP (box.width * 0.15, 4.5, 11), height = NAN;

  if (plane->columns[1] >= 0)
    height = axis_share (&plane->axes[1], sample.y);
  else if (signals != NULL)
    height = signal_height (self, column, signals[unit],
                            largest_size (answers->outputs + unit, CURVE_POINTS, answers->width));
  if (height >= 0 && height <= 1 && isfinite (sample.x))
    scene_add_node (self->builder,
                    &(Node){ .id = item_id (GROUP_SAMPLE, (gint64) column, (gint64) unit, 0),
                             .depth = DEPTH_FRONT,
                             .box = box_around ((Point){ box.x + box.width * axis_share (&plane->axes[0], sample.x),
                                                         box_bottom (box) - box.height * height },
                                                size, size),
                             .fill = self->theme->ink,
                             .stroke = self->theme->paper,
                             .line_width = size / 7 });
}

/* A step needs a finer grid than a slope does. */
static size_t
map_side (const LayeredPicture *self, size_t column)
{
  Activation activation = self->network->layers[column - 1].activation;
  double pixels = self->columns[column].size * self->builder->view->text_scale;
  double wanted = activation_is_hard (activation) ? fmin (pixels, 96) : fmin (pixels / 2, 40);
  double affordable = sqrt ((double) rows_affordable (self->network, 16, G_MAXINT) / self->n_columns);

  return (size_t) fmax (fmin (wanted, affordable), 4);
}

void
layered_add_maps (const LayeredPicture *self, size_t column)
{
  gboolean is_map = self->plane->columns[1] >= 0;
  size_t side = map_side (self, column);
  const double *inputs = column_signals (self, 0);
  g_autoptr (Samples) grid = plane_grid (self->plane, is_map ? side : CURVE_POINTS, is_map ? side : 1);
  g_autoptr (Responses) answers = responses_new_for_layer (self->network, column - 1, FALSE, grid);

  for (size_t unit = 0; unit < answers->width; unit++)
    {
      if (!box_overlaps (box_inset (neuron_box (&self->columns[column], unit), -12), self->builder->visible))
        continue;
      if (is_map)
        add_map (self, column, unit, answers, side);
      else
        add_curve (self, column, unit, answers);
      if (inputs != NULL)
        add_sample_dot (self, column, unit, answers, plane_project (self->plane, inputs));
    }
}
