/* The neurons themselves: nodes or strips of cells, and their biases. */
#include "algorithms/layered/show/layered-picture.h"

#include <math.h>

#define MOST_STRIP_CELLS 2048

/* A triangle that points up for a positive bias and down for a negative one, and grows with it. */
static void
add_bias_marker (const LayeredPicture *self, size_t index, size_t unit)
{
  const NeuronColumn *column = &self->columns[index];
  double bias = network_weight (self->network, index - 1, unit, EDIT_BIAS);
  double largest = fmin (column->before - 3, column->pitch - 3);
  double size = largest * (0.45 + 0.55 * fmin (fabs (bias) / self->weight_scale, 1));
  Point at = { column->x - column->before / 2, box_centre (neuron_box (column, unit)).y };
  gboolean is_focus =
      focus_is_on (self, index, unit) && self->focus.kind == SELECTED_EDGE && self->focus.input == EDIT_BIAS;

  scene_add_node (self->builder, &(Node){ .id = item_id (GROUP_BIAS, (gint64) index, (gint64) unit, 0),
                                          .shape = bias > 0   ? SHAPE_TRIANGLE
                                                   : bias < 0 ? SHAPE_TRIANGLE_DOWN
                                                              : SHAPE_CIRCLE,
                                          .box = box_around (at, size, size),
                                          .fill = bias > 0   ? self->theme->positive
                                                  : bias < 0 ? self->theme->negative
                                                             : self->theme->ghost,
                                          .halo = is_focus ? self->theme->highlight : (Colour){ 0 } });
  scene_add_target (self->builder, box_around (at, column->before, fmin (column->size, column->pitch)),
                    weight_hit (self, index - 1, unit, EDIT_BIAS));
}

/* Joins a node, across its text, to the wires that leave it. While errors flow it is a bar as long as the neuron's. */
static void
add_text_plate (const LayeredPicture *self, size_t index, size_t unit, Box node)
{
  const NeuronColumn *column = &self->columns[index];
  const double *deltas = column_values (self, index, VALUE_DELTAS);
  double height = fmin (fmin (node.height, column->pitch - 2), 24), share = 0;
  double hidden = column->stagger > 0 ? -2 : node.width / 2; /* behind the node */
  Node plate = {
    .depth = DEPTH_BACK,
    .shape = SHAPE_BOX,
    .box = { column_right (column) - hidden, box_centre (node).y - height / 2, hidden + column->after, height },
    .corner = CORNER_PLATE,
    .fill = focus_is_on (self, index, unit) ? self->theme->highlight : colour_faded (self->theme->grid, 0.5)
  };

  scene_add_node (self->builder, &plate);
  if (deltas != NULL && self->now->flow == FLOW_BACKWARD)
    share = fabs (deltas[unit]) / largest_size (deltas, column->count, 1);
  if (!(share > 0 && share <= 1))
    return;
  plate.id = item_id (GROUP_CHANGE, (gint64) index, (gint64) unit, -1);
  plate.delay = column_delay (self, index);
  plate.box.width = fmax (hidden + column->after * share, 0);
  plate.fill = colour_faded (self->theme->delta, 0.22);
  scene_add_node (self->builder, &plate);
}

/* Carries a staggered node's wires between its two neighbours. */
static void
add_stub (const LayeredPicture *self, const NeuronColumn *column, size_t unit, Box node)
{
  double y = box_centre (node).y;

  scene_add_curve (self->builder, &(Curve){ .from = { unit % 2 ? column->x - 2 : box_right (node), y },
                                            .to = { unit % 2 ? node.x : column_right (column) + 2, y },
                                            .straight = TRUE,
                                            .colour = self->theme->ghost,
                                            .line_width = STROKE_FINE });
}

/* While errors flow, a hidden neuron with no room for text is coloured by its share of the largest, which shows how
 * they fade in a deep network. Negative if it is not. */
static double
error_share (const LayeredPicture *self, size_t index, size_t unit)
{
  const double *deltas = column_values (self, index, VALUE_DELTAS);
  double largest = 0;

  if (deltas == NULL || self->now->flow != FLOW_BACKWARD || self->columns[index].after > 0
      || self->columns[index].detail != DETAIL_ROW || isnan (deltas[unit]))
    return -1;
  for (size_t i = 1; i + 1 < self->n_columns; i++)
    if (column_values (self, i, VALUE_DELTAS) != NULL)
      largest = fmax (largest, largest_size (column_values (self, i, VALUE_DELTAS), self->columns[i].count, 1));
  return largest > 0 ? fmin (fabs (deltas[unit]) / largest, 1) : 0;
}

static void
add_node (const LayeredPicture *self, size_t index, size_t unit, const double *signals, double largest)
{
  const NeuronColumn *column = &self->columns[index];
  gboolean has_map = column_has_maps (self, index), is_focus = focus_is_on (self, index, unit);
  double error = error_share (self, index, unit);
  Node node = { .id = item_id (GROUP_NEURON, (gint64) index, (gint64) unit, 0),
                .delay = column_delay (self, index),
                .shape = index > 0 ? SHAPE_BOX : SHAPE_CIRCLE,
                .box = neuron_box (column, unit),
                .corner = column->size * (has_map ? 0.07 : 0.2),
                .stroke = neuron_is_chosen (self, index, unit) ? self->theme->delta : self->theme->ink,
                .line_width =
                    (column->pitch < 28 ? 1 : 1.6) * (is_focus || neuron_is_chosen (self, index, unit) ? 2.1 : 1),
                .halo = is_focus ? self->theme->highlight : (Colour){ 0 } };

  if (!has_map && error >= 0)
    node.fill = colour_mix (self->theme->paper, self->theme->delta, 0.85 * sqrt (error));
  else if (!has_map)
    node.fill = signals != NULL ? signal_colour (self, index, signals[unit], largest) : self->theme->paper;

  if (column->detail == DETAIL_ROW && column->after > 0 && index + 1 < self->n_columns)
    add_text_plate (self, index, unit, node.box);
  if (column->stagger > 0)
    add_stub (self, column, unit, node.box);
  scene_add_node (self->builder, &node);
  if (has_map || column->detail != DETAIL_CARD)
    scene_reserve (self->builder, node.box);
  if (index > 0)
    scene_add_target (self->builder, node.box, neuron_hit (self, index, unit));
  if (index > 0 && column->detail == DETAIL_ROW)
    add_bias_marker (self, index, unit);
}

static void
add_cells (const LayeredPicture *self, ItemId id, Box box, const Colour *cells, size_t n_columns, size_t n_rows)
{
  scene_add_image (
      self->builder,
      &(Image){ .id = id, .depth = DEPTH_NODES, .box = box, .n_columns = n_columns, .n_rows = n_rows, .cells = cells });
  scene_add_node (self->builder,
                  &(Node){ .shape = SHAPE_BOX, .box = box, .stroke = self->theme->ghost, .line_width = STROKE_FRAME });
  scene_reserve (self->builder, box);
}

/* Side by side: the biases, the signals and the errors. */
static void
add_strips (const LayeredPicture *self, size_t index, const double *signals, double largest)
{
  const NeuronColumn *column = &self->columns[index];
  const double *deltas = column_values (self, index, VALUE_DELTAS);
  double largest_delta = deltas != NULL ? largest_size (deltas, column->count, 1) : 0;
  size_t n_cells = MIN (column->count, MOST_STRIP_CELLS);
  g_autofree Colour *cells = g_new (Colour, 3 * n_cells);
  Box box = { column->x, column->top, column->size, column->pitch * column->count };

  for (size_t i = 0; i < n_cells; i++)
    {
      size_t unit = i * column->count / n_cells;

      cells[i] = signals != NULL ? signal_colour (self, index, signals[unit], largest) : self->theme->paper;
      if (index > 0)
        cells[n_cells + i] =
            theme_signed (self->theme, network_weight (self->network, index - 1, unit, EDIT_BIAS) / self->cell_scale);
      if (deltas != NULL && largest_delta > 0)
        cells[2 * n_cells + i] =
            colour_mix (self->theme->paper, self->theme->delta, fmin (fabs (deltas[unit]) / largest_delta, 1));
    }
  add_cells (self, item_id (GROUP_STRIP, (gint64) index, 0, 0), box, cells, 1, n_cells);
  if (index > 0)
    add_cells (self, item_id (GROUP_STRIP, (gint64) index, 0, 1),
               (Box){ box.x - column->before + SPACE_HAIR, box.y, column->before * 0.5, box.height }, cells + n_cells,
               1, n_cells);
  if (largest_delta > 0)
    add_cells (self, item_id (GROUP_STRIP, (gint64) index, 0, 2),
               (Box){ box_right (box) + 3, box.y, column->size * 0.6, box.height }, cells + 2 * n_cells, 1, n_cells);
}

static void
add_strip_targets (const LayeredPicture *self, size_t index)
{
  const NeuronColumn *column = &self->columns[index];
  size_t stride = column->count / 512 + 1;

  for (size_t unit = 0; unit < column->count; unit += stride)
    {
      Box cell = neuron_box (column, unit);

      cell.height *= stride;
      scene_add_target (self->builder, cell, neuron_hit (self, index, unit));
    }
  if (focus_is_on (self, index, self->focus.unit))
    scene_add_node (self->builder, &(Node){ .id = item_id (GROUP_NEURON, (gint64) index, -1, 0),
                                            .shape = SHAPE_BOX,
                                            .box = box_inset (neuron_box (column, self->focus.unit), -1),
                                            .stroke = self->theme->ink,
                                            .line_width = STROKE_GUIDE });
}

/* In the user's units, because scaling each cell by its own spread would hide the picture. */
static void
add_input_image (const LayeredPicture *self, const double *inputs)
{
  const Pipeline *pipeline = self->builder->pipeline;
  const NeuronColumn *column = &self->columns[0];
  size_t n_columns = pipeline->grid_width, n_rows = column->count / n_columns;
  g_autofree Colour *cells = g_new (Colour, column->count);
  Axis range = { AXIS_EMPTY };

  for (size_t i = 0; i < pipeline->n_columns; i++)
    {
      axis_include (&range, pipeline->columns[i].low);
      axis_include (&range, pipeline->columns[i].high);
    }
  axis_pad (&range, 0);
  for (size_t i = 0; i < column->count; i++)
    {
      const Feature *feature = &pipeline->features[i];
      double value = inputs != NULL ? inputs[i] * feature->scale + feature->offset : range.low;

      cells[i] = colour_mix (self->theme->paper, self->theme->ink,
                             fmin (fmax ((value - range.low) / (range.high - range.low), 0), 1));
    }
  if (inputs == NULL)
    scene_add_label (self->builder, &(Label){ .text = scene_printf (self->builder, "%zu × %zu", n_columns, n_rows),
                                              .at = { column->x + column->size / 2, box_centre (self->area).y },
                                              .colour = self->theme->muted,
                                              .optional = TRUE });
  add_cells (self, item_id (GROUP_STRIP, 0, 0, 0),
             box_around ((Point){ column->x + column->size / 2, box_centre (self->area).y }, column->size,
                         column->size * n_rows / n_columns),
             cells, n_columns, n_rows);
}

void
layered_add_neurons (const LayeredPicture *self, size_t column)
{
  const NeuronColumn *place = &self->columns[column];
  const double *signals = column_signals (self, column);
  double largest = signals != NULL ? largest_size (signals, place->count, 1) : 0;

  if (place->detail == DETAIL_IMAGE)
    add_input_image (self, signals);
  else if (place->detail == DETAIL_STRIP)
    add_strips (self, column, signals, largest);
  if (place->detail == DETAIL_STRIP && column > 0)
    add_strip_targets (self, column);
  for (size_t unit = 0; place->detail >= DETAIL_ROW && unit < place->count; unit++)
    add_node (self, column, unit, signals, largest);
}
