/* Weights too many for wires: a matrix with a row for each neuron, or for image inputs a picture for each neuron. */
#include "algorithms/layered/show/layered-picture.h"
#include "explain/symbols.h"

#include <math.h>

#define TILE_CAPTION 15.0
#define MOST_NUMBERS 400

/* The cells along one side that are in sight, and how many of them to show. */
typedef struct
{
  size_t first, count, n_shown;
  double start, length;
} Span;

static Span
visible_span (double start, double length, size_t n_cells, double sight_start, double sight_length, double pixels)
{
  double cell = length / n_cells;
  double first = CLAMP (floor ((sight_start - 12 - start) / cell), 0, (double) n_cells);
  double end = CLAMP (ceil ((sight_start + sight_length + 12 - start) / cell), first, (double) n_cells);
  double shown = fmin (end - first, ceil ((end - first) * cell * pixels));

  return (Span){ (size_t) first, (size_t) (end - first), (size_t) shown, start + first * cell, (end - first) * cell };
}

static size_t
span_cell (Span span, size_t shown)
{
  return span.first + shown * span.count / span.n_shown;
}

static void
add_frame (const LayeredPicture *self, ItemId id, Box box, gboolean is_focus)
{
  scene_add_node (self->builder, &(Node){ .id = id,
                                          .depth = is_focus ? DEPTH_FRONT : DEPTH_WIRES,
                                          .shape = SHAPE_BOX,
                                          .box = box_inset (box, is_focus ? -1 : 0),
                                          .stroke = is_focus ? self->theme->ink : self->theme->ghost,
                                          .line_width = is_focus ? STROKE_FIRM : STROKE_FRAME });
}

static Box
matrix_cell (Box box, const Layer *layer, size_t unit, size_t input)
{
  double width = box.width / layer->n_inputs, height = box.height / layer->n_units;

  return (Box){ box.x + input * width, box.y + unit * height, width, height };
}

static void
add_numbers (const LayeredPicture *self, size_t column, Box box, Span rows, Span columns)
{
  const Layer *layer = &self->network->layers[column - 1];
  Box cell = matrix_cell (box, layer, 0, 0);

  if (cell.width < 46 || cell.height < ROW_PITCH || rows.count * columns.count > MOST_NUMBERS)
    return;
  for (size_t unit = rows.first; unit < rows.first + rows.count; unit++)
    for (size_t input = columns.first; input < columns.first + columns.count; input++)
      scene_add_label (self->builder,
                       &(Label){ .text = signal_text (layer->weights[unit * layer->n_inputs + input]).text,
                                 .at = box_centre (matrix_cell (box, layer, unit, input)),
                                 .size = TEXT_SMALL,
                                 .plate = colour_faded (self->theme->paper, 0.6),
                                 .optional = TRUE });
}

/* The focus's row; its column in the next matrix; and one weight's cell. */
static void
add_matrix_focus (const LayeredPicture *self, size_t column, Box box)
{
  const Layer *layer = &self->network->layers[column - 1];
  size_t unit = (size_t) self->focus.unit;
  gboolean has_cell = self->focus.kind == SELECTED_EDGE && self->focus.input != EDIT_BIAS;

  if (focus_is_on (self, column, unit))
    {
      Box cell = matrix_cell (box, layer, unit, has_cell ? self->focus.input : 0);

      add_frame (self, item_id (GROUP_MATRIX, (gint64) column, 0, 1), (Box){ box.x, cell.y, box.width, cell.height },
                 TRUE);
      if (has_cell)
        add_frame (self, item_id (GROUP_MATRIX, (gint64) column, 0, 2), box_inset (cell, -SPACE_HAIR), TRUE);
    }
  else if (focus_is_on (self, column - 1, unit))
    {
      Box cell = matrix_cell (box, layer, 0, unit);

      add_frame (self, item_id (GROUP_MATRIX, (gint64) column, 0, 3), (Box){ cell.x, box.y, cell.width, box.height },
                 TRUE);
    }
}

/* The signal sweeps across the matrix, where it would run along wires. */
static void
add_sweep (const LayeredPicture *self, size_t column, Box box)
{
  Curve curve = { .straight = TRUE, .pulse_returns = self->now->flow == FLOW_BACKWARD };

  if (!link_timing (self, column, &curve.delay, &curve.pulse_duration))
    return;
  curve.pulse = curve.pulse_returns ? self->theme->delta : self->theme->ink;
  for (int i = 0; i < 9; i++)
    {
      curve.from = (Point){ box.x, box.y + box.height * (i + 0.5) / 9 };
      curve.to = (Point){ box_right (box), curve.from.y };
      scene_add_curve (self->builder, &curve);
    }
}

void
layered_add_matrix (const LayeredPicture *self, size_t column)
{
  const Layer *layer = &self->network->layers[column - 1];
  const NeuronColumn *to = &self->columns[column];
  Box link = link_box (self, column), sight = self->builder->visible;
  double margin = fmin (link.width / 8, 14), right_margin = to->detail == DETAIL_CARD ? margin : margin / 3;
  double height = fmin (to->pitch * to->count, self->area.height - (to->top - self->area.y));
  Box box = { link.x + margin, to->top, link.width - margin - right_margin, height };
  double pixels = fmin (self->builder->view->text_scale, 1.5);
  Span columns = visible_span (box.x, box.width, layer->n_inputs, sight.x, sight.width, pixels);
  Span rows = visible_span (box.y, box.height, layer->n_units, sight.y, sight.height, pixels);
  g_autofree Colour *cells = g_new (Colour, rows.n_shown * columns.n_shown);

  for (size_t row = 0; row < rows.n_shown; row++)
    {
      const double *weights = layer->weights + span_cell (rows, row) * layer->n_inputs;

      for (size_t i = 0; i < columns.n_shown; i++)
        cells[row * columns.n_shown + i] =
            theme_signed (self->theme, weights[span_cell (columns, i)] / self->cell_scale);
    }
  scene_add_image (self->builder, &(Image){ .id = item_id (GROUP_MATRIX, (gint64) column, 0, 0),
                                            .box = { columns.start, rows.start, columns.length, rows.length },
                                            .n_columns = columns.n_shown,
                                            .n_rows = rows.n_shown,
                                            .cells = cells });
  add_frame (self, 0, box, FALSE);
  add_numbers (self, column, box, rows, columns);
  add_matrix_focus (self, column, box);
  add_sweep (self, column, box);
  scene_add_matrix_target (self->builder, box, (int) column - 1, layer->n_units, layer->n_inputs);
}

typedef struct
{
  size_t n_across, n_down;
  double width, height, caption;
} Tiling;

static Tiling
largest_tiling (Box box, size_t count, double aspect, double caption)
{
  Tiling best = { 1, count };

  for (size_t n_across = 1; n_across <= count; n_across++)
    {
      size_t n_down = (count + n_across - 1) / n_across;
      double width = fmin (box.width / n_across - SPACE_TIGHT, (box.height / n_down - SPACE_TIGHT - caption) / aspect);

      if (width > best.width)
        best = (Tiling){ n_across, n_down, width, width * aspect, caption };
    }
  return best;
}

static void
add_tile (const LayeredPicture *self, size_t unit, Box box, gboolean has_caption)
{
  const Pipeline *pipeline = self->builder->pipeline;
  const Layer *layer = &self->network->layers[0];
  g_autofree Colour *cells = g_new (Colour, layer->n_inputs);

  scene_add_target (self->builder, box, neuron_hit (self, 1, unit));
  if (!box_overlaps (box_inset (box, -SPACE_WIDE), self->builder->visible))
    return;
  for (size_t i = 0; i < layer->n_inputs; i++)
    cells[i] = theme_signed (self->theme, layer->weights[unit * layer->n_inputs + i] / self->cell_scale);
  scene_add_image (self->builder, &(Image){ .id = item_id (GROUP_MATRIX, 1, (gint64) unit, 4),
                                            .box = box,
                                            .n_columns = pipeline->grid_width,
                                            .n_rows = layer->n_inputs / pipeline->grid_width,
                                            .cells = cells });
  add_frame (self, 0, box, focus_is_on (self, 1, unit));
  if (has_caption)
    scene_add_label (self->builder,
                     &(Label){ .text = self->n_columns == 2 ? pipeline_output_name (pipeline, unit)
                                                            : symbol_for_unit (self->network, 0, unit).text,
                               .at = { box_centre (box).x, box.y - TILE_CAPTION / 2 - 1 },
                               .size = TEXT_SMALL,
                               .bold = focus_is_on (self, 1, unit),
                               .max_width = box.width,
                               .optional = TRUE });
}

void
layered_add_weight_images (const LayeredPicture *self, size_t column)
{
  const Layer *layer = &self->network->layers[0];
  size_t grid_width = self->builder->pipeline->grid_width;
  double aspect = (double) layer->n_inputs / (double) (grid_width * grid_width);
  Box box = link_box (self, column), all;
  Tiling tiling;

  box_cut_left (&box, fmin (box.width / 10, 16));
  box_cut_right (&box, fmin (box.width / 20, 8));
  tiling = largest_tiling (box, layer->n_units, aspect, TILE_CAPTION);
  if (tiling.width < 34)
    tiling = largest_tiling (box, layer->n_units, aspect, 0);
  all = box_around (box_centre (box), tiling.n_across * (tiling.width + SPACE_TIGHT),
                    tiling.n_down * (tiling.height + tiling.caption + SPACE_TIGHT));
  for (size_t unit = 0; unit < layer->n_units; unit++)
    {
      size_t across = unit % tiling.n_across, down = unit / tiling.n_across;

      add_tile (self, unit,
                (Box){ all.x + across * all.width / tiling.n_across + SPACE_TIGHT / 2,
                       all.y + down * all.height / tiling.n_down + tiling.caption + SPACE_TIGHT / 2, tiling.width,
                       tiling.height },
                tiling.caption > 0);
    }
  add_sweep (self, column, box);
}
