/* A network's answer at every place in a plane of two inputs: decision regions, or a fitted surface. */
#include "core/number-text.h"
#include "render/plots/common-plots.h"
#include "render/plots/contour.h"
#include "render/plots/data-points.h"
#include "render/plots/field-chart.h"
#include "render/plots/neuron-line.h"
#include "render/plots/responses.h"
#include "render/scene/colour-scale.h"
#include "render/scene/scene-content.h"

#include <math.h>

#define FINEST_GRID 120
#define POINT_SHADES 24

/* How strongly a region is coloured where the network is least and most sure. */
#define FAINTEST 0.1
#define STRONGEST 0.46

enum
{
  GROUP_FIELD = 1,
};

/* A lone Perceptron's undecided band is drawn over the cells, whose edges would be jagged. */
static gboolean
has_exact_band (const FieldChart *self)
{
  const Network *network = self->network;

  return self->has_arrows && network->n_outputs == 1 && network->layers[0].activation == ACTIVATION_BAND
         && (network->layers[0].weights[0] != 0 || network->layers[0].weights[1] != 0);
}

static Colour
region_colour (const FieldChart *self, const Responses *field, size_t cell)
{
  const Theme *theme = self->builder->theme;
  double low = self->network->low_target, best = -INFINITY, second = -INFINITY, lead;
  int class_index = field->classes[cell];

  for (size_t i = 0; i < field->width; i++)
    {
      double output = responses_output (field, cell, i);

      second = output > best ? best : MAX (second, output);
      best = MAX (best, output);
    }
  lead = field->width == 1 ? fabs (2 * best - 1 - low) / (1 - low) : (best - second) / (1 - low);
  if (has_exact_band (self))
    lead = 1;
  /* The Perceptron's undecided band stays blank. */
  if (class_index < 0 || isnan (lead) || (lead == 0 && field->width == 1))
    return theme->paper;
  return colour_mix (theme->paper, theme_class (theme, class_index, self->network->n_classes),
                     FAINTEST + (STRONGEST - FAINTEST) * MIN (lead, 1));
}

static Colour
height_colour (const FieldChart *self, double value)
{
  double side = 2 * (value - self->low) / (self->high - self->low) - 1;

  return theme_signed (self->builder->theme, 0.8 * CLAMP (side, -1, 1));
}

/* Points come in few shades, as alike markers are quicker to draw. */
static Colour
point_colour (const FieldChart *self, double value)
{
  double shade = (self->high - self->low) / POINT_SHADES;

  return height_colour (self, self->low + shade * round ((value - self->low) / shade));
}

static void
add_contour (const FieldChart *self, const Field *field, double level, Path look)
{
  g_autoptr (GArray) points = field_contour (field, level);

  look.depth = DEPTH_WIRES;
  look.points = (Point *) points->data;
  look.n_points = points->len;
  scene_add_path (self->builder, &look);
}

static void
add_field (const FieldChart *self)
{
  const Network *layered = network_with_layers (self->network);
  size_t side = (size_t) sqrt ((double) rows_affordable (self->network, 16, FINEST_GRID * FINEST_GRID));
  g_autoptr (Samples) grid = plane_grid (self->plane, side, side);
  g_autoptr (Responses) answers = responses_new (self->network, grid);
  g_autofree Colour *cells = g_new (Colour, side * side);
  Field field = { answers->outputs + self->output, answers->width, side, side, self->axes.box };
  Colour ink = self->builder->theme->ink;

  for (size_t i = 0; i < side * side; i++)
    cells[i] = self->network->n_classes > 0 ? region_colour (self, answers, i)
                                            : height_colour (self, responses_output (answers, i, self->output));
  scene_add_image (self->builder, &(Image){ .id = item_id (GROUP_FIELD, 0, 0, 0),
                                            .box = self->axes.box,
                                            .n_columns = side,
                                            .n_rows = side,
                                            .cells = cells,
                                            .smooth = TRUE });
  if (has_exact_band (self))
    {
      NeuronLine line = neuron_line (self->plane, &self->axes, layered, 0);

      neuron_line_add_band (&line, self->builder, layered->layers[0].theta);
    }
  if (self->network->n_classes == 2 && !field_draws_every_line (layered) && !field_has_threshold_units (layered))
    add_contour (self, &field, (1 + self->network->low_target) / 2,
                 (Path){ .stroke = colour_faded (ink, 0.55), .line_width = 1.3 });
  for (int level = 1; self->network->n_classes == 0 && level < 6; level++)
    add_contour (self, &field, self->low + (self->high - self->low) * level / 6,
                 (Path){ .stroke = colour_faded (ink, 0.25), .line_width = STROKE_FRAME });
}

/* After a change by hand, the rows that are still wrong are crossed out. */
static void
mark_mistakes (const FieldChart *self)
{
  const Snapshot *snapshot = self->builder->snapshot;
  g_autoptr (Samples) rows =
      samples_pick (snapshot->setup->dataset->train, rows_affordable (self->network, 1, MAX_TRAINING_POINTS));
  g_autoptr (Responses) answers = responses_new (self->network, rows);
  g_autofree Point *places = g_new (Point, rows->n_rows);
  Markers marks = { DEPTH_FRONT,
                    places,
                    0,
                    SHAPE_CROSS,
                    rows->n_rows <= SMALL_TABLE_ROWS ? 22 : 10,
                    .stroke = self->builder->theme->bad,
                    .line_width = STROKE_GUIDE };

  for (size_t row = 0; row < rows->n_rows; row++)
    if (responses_is_mistake (answers, self->network, row))
      {
        Point value = plane_project (self->plane, samples_inputs (rows, row));

        places[marks.n_points++] = axes_place (&self->axes, value.x, value.y);
      }
  if (marks.n_points > 0)
    scene_add_markers (self->builder, &marks);
}

static void
add_rows (const FieldChart *self, Samples *all, gboolean is_test)
{
  size_t limit = is_test ? MAX_TEST_POINTS : MAX_TRAINING_POINTS;
  g_autoptr (Samples) rows = samples_pick (all, MIN (limit, (size_t) (WORK_BUDGET / 20 / all->stride)));
  g_autofree Point *places = g_new (Point, rows->n_rows);
  g_autofree Colour *colours = all->n_classes == 0 ? g_new (Colour, rows->n_rows) : NULL;

  for (size_t row = 0; row < rows->n_rows; row++)
    {
      Point value = plane_project (self->plane, samples_inputs (rows, row));

      places[row] = axes_place (&self->axes, value.x, value.y);
      if (colours != NULL)
        colours[row] = point_colour (self, samples_targets (rows, row)[self->output]);
    }
  data_points_add (self->builder, &self->axes, &(DataPoints){ rows, places, colours, is_test, all->n_classes > 0 });
}

static void
reserve_rows (const FieldChart *self, const Samples *rows)
{
  for (size_t row = 0; rows->n_rows <= SMALL_TABLE_ROWS && row < rows->n_rows; row++)
    {
      Point value = plane_project (self->plane, samples_inputs (rows, row));

      scene_reserve (self->builder, box_around (axes_place (&self->axes, value.x, value.y), 30, 30));
    }
}

static void
add_chart (FieldChart *self, Box area, const Network *ideal)
{
  SceneBuilder *builder = self->builder;
  const Snapshot *snapshot = builder->snapshot;
  const Dataset *dataset = snapshot->setup->dataset;
  const double *inputs = current_inputs (builder);

  self->axes = axes_add (builder, area, self->plane->axes[0], self->plane->axes[1]);
  self->plane->axes[0] = self->axes.x;
  self->plane->axes[1] = self->axes.y;
  scene_set_input_plane (builder, &self->axes, self->plane->base, self->plane->columns);
  if (self->network != NULL)
    add_field (self);
  reserve_rows (self, dataset->train);
  field_add_lines (self, ideal);
  scene_add_node (builder, &(Node){ .depth = DEPTH_WIRES,
                                    .shape = SHAPE_BOX,
                                    .box = self->axes.box,
                                    .stroke = builder->theme->ghost,
                                    .line_width = STROKE_FRAME });
  add_rows (self, dataset->train, FALSE);
  add_rows (self, dataset->test, TRUE);
  if (self->network != NULL && self->network->n_classes > 0 && field_network_before_edit (self) != NULL)
    mark_mistakes (self);
  if (inputs != NULL)
    {
      Point value = plane_project (self->plane, inputs);

      current_point_add (builder, &self->axes, axes_place (&self->axes, value.x, value.y));
    }
}

static void
build_regions (SceneBuilder *builder)
{
  g_autoptr (Plane) plane = plane_new (builder, 2);
  g_autoptr (GArray) legend = data_legend_new (builder, TRUE);
  g_autoptr (Network) ideal = builder->pipeline->n_classes == 2 ? least_squares_for (builder) : NULL;
  const LegendEntry line = { "net = 0", builder->theme->ink, KEY_LINE };
  const LegendEntry ideal_line = { _ ("least squares"), builder->theme->good, KEY_DASHES };
  FieldChart chart = { builder, plotted_network (builder), plane };
  Box area = builder->area;

  if (field_draws_every_line (network_with_layers (chart.network)))
    {
      g_array_append_val (legend, line);
      chart.has_arrows = plane_is_of_inputs (plane) && plane_keep_angles (plane);
    }
  if (ideal != NULL)
    g_array_append_val (legend, ideal_line);
  plane_set_title (plane, builder, _ (regions_plot.label));
  scene_describe (builder, _ ("The class that the network gives at each value of %1$s and %2$s."), plane->axes[0].title,
                  plane->axes[1].title);
  data_legend_add (builder, &area, legend);
  add_chart (&chart, area, ideal);
}

static void
find_height_range (FieldChart *self)
{
  g_autoptr (Samples) rows = samples_pick (self->builder->snapshot->setup->dataset->train, MAX_TRAINING_POINTS);
  Axis range = { AXIS_EMPTY };

  for (size_t row = 0; row < rows->n_rows; row++)
    axis_include (&range, samples_targets (rows, row)[self->output]);
  if (rows->n_rows == 0)
    range = (Axis){ .low = -2, .high = 2 };
  axis_pad (&range, 0);
  self->low = range.low;
  self->high = range.high;
}

static void
build_surface (SceneBuilder *builder)
{
  const Pipeline *pipeline = builder->pipeline;
  g_autoptr (Plane) plane = plane_new (builder, 2);
  g_autoptr (GArray) legend = data_legend_new (builder, FALSE);
  FieldChart chart = { builder, plotted_network (builder), plane, .output = plotted_output (builder) };
  const char *name = pipeline_output_name (pipeline, chart.output);
  Box area = builder->area;

  find_height_range (&chart);
  for (guint i = 0; i < legend->len; i++)
    {
      g_array_index (legend, LegendEntry, i).key = KEY_HOLLOW;
      g_array_index (legend, LegendEntry, i).colour = builder->theme->ink;
    }
  plane_set_title (plane, builder, _ (surface_plot.label));
  scene_describe (builder, _ ("The network's %1$s at each value of %2$s and %3$s."), name, plane->axes[0].title,
                  plane->axes[1].title);
  data_legend_add (builder, &area, legend);
  colour_scale_add (
      builder, box_cut_bottom (&area, 17),
      scene_printf (builder, "%s: %s", name,
                    number_rounded (pipeline_output_to_units (pipeline, chart.output, chart.low), 3).text),
      number_rounded (pipeline_output_to_units (pipeline, chart.output, chart.high), 3).text,
      height_colour (&chart, chart.low), builder->theme->paper, height_colour (&chart, chart.high));
  add_chart (&chart, area, NULL);
}

static Suitability
plane_suits (const Snapshot *snapshot, gboolean classifies)
{
  const Pipeline *pipeline = snapshot->setup->dataset->pipeline;

  if ((pipeline->n_classes > 0) != classifies || pipeline->n_columns < 2 || pipeline_hides_level (pipeline))
    return SUITS_NOT;
  return pipeline->n_columns == 2 && pipeline->lags == 0 ? SUITS_BEST : SUITS_ON_REQUEST;
}

static Suitability
regions_suit (const Snapshot *snapshot, const View *view)
{
  return plane_suits (snapshot, TRUE);
}

static Suitability
surface_suits (const Snapshot *snapshot, const View *view)
{
  return plane_suits (snapshot, FALSE);
}

const Plot regions_plot = { "regions",    N_ ("Decision regions"), PANEL_PLOT,
                            regions_suit, build_regions,           .uses_pair = TRUE };
const Plot surface_plot = { "surface",     N_ ("Fitted surface"), PANEL_PLOT,
                            surface_suits, build_surface,         .uses_pair = TRUE };
