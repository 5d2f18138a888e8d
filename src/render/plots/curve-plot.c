/* The network's output along one input, over the rows. */
#include "render/plots/curve-plot.h"

#include "render/plots/common-plots.h"
#include "render/plots/data-points.h"
#include "render/plots/plane.h"
#include "render/plots/responses.h"
#include "render/scene/scene-content.h"

#include <math.h>

#define CURVE_POINTS 200

enum
{
  GROUP_CURVE = 1,
};

typedef struct
{
  SceneBuilder *builder;
  const Plane *plane;
  Axes axes;
  size_t output;
} Chart;

static gboolean
classifies (const Chart *self)
{
  return self->builder->pipeline->n_classes > 0;
}

static double
shown_value (const Chart *self, double output)
{
  return classifies (self) ? output : pipeline_output_to_units (self->builder->pipeline, self->output, output);
}

/* A row of several classes stands where its own output should be. */
static double
row_height (const Chart *self, const Samples *rows, size_t row)
{
  double target = samples_targets (rows, row)[self->output];

  if (!classifies (self))
    return shown_value (self, target);
  return rows->n_outputs > 1 || target > 0 ? 1 : self->builder->snapshot->now->network->low_target;
}

static void
add_rows (const Chart *self, const Samples *rows, gboolean is_test)
{
  g_autofree Point *places = g_new (Point, rows->n_rows);

  for (size_t row = 0; row < rows->n_rows; row++)
    places[row] = axes_place (&self->axes, plane_project (self->plane, samples_inputs (rows, row)).x,
                              row_height (self, rows, row));
  data_points_add (self->builder, &self->axes, &(DataPoints){ rows, places, NULL, is_test, classifies (self) });
}

static void
add_curve (const Chart *self, const Responses *answers, size_t output, Path look)
{
  size_t count = answers->rows->n_rows;
  g_autofree Point *points = g_new (Point, count);

  for (size_t i = 0; i < count; i++)
    points[i] = (Point){ self->axes.box.x + self->axes.box.width * (i + 0.5) / count,
                         axes_place (&self->axes, 0, shown_value (self, responses_output (answers, i, output))).y };
  look.points = points;
  look.n_points = count;
  scene_clip (self->builder, &self->axes.box);
  scene_add_path (self->builder, &look);
  scene_clip (self->builder, NULL);
}

static void
add_answers (const Chart *self, const Responses *answers)
{
  const Theme *theme = self->builder->theme;
  gboolean has_several = classifies (self) && answers->width > 1;

  for (size_t i = 0; i < (has_several ? MIN (answers->width, 20) : 1); i++)
    add_curve (self, answers, has_several ? i : self->output,
               (Path){ .id = item_id (GROUP_CURVE, 0, (gint64) i, 0),
                       .stroke = has_several ? theme_class (theme, i, answers->width) : theme->ink,
                       .line_width = STROKE_ANSWER });
}

static void
add_current (const Chart *self)
{
  const Snapshot *snapshot = self->builder->snapshot;
  const double *inputs = current_inputs (self->builder);
  double height = NAN;

  if (inputs == NULL)
    return;
  if (snapshot->is_probe)
    height = shown_value (self, current_output (self->builder, self->output));
  else if (snapshot->now->row >= 0)
    height = row_height (self, snapshot->setup->dataset->train, snapshot->now->row);
  current_point_add (self->builder, &self->axes,
                     axes_place (&self->axes, plane_project (self->plane, inputs).x, height));
}

/* It follows the rows, so that it stands still while the network learns; without rows, the curve. */
static Axis
height_axis (const Chart *self, const Samples *train, const Samples *test, const Responses *answers, Axis axis)
{
  axis.title = classifies (self) ? _ ("output") : pipeline_output_name (self->builder->pipeline, self->output);
  for (size_t row = 0; row < train->n_rows; row++)
    axis_include (&axis, row_height (self, train, row));
  for (size_t row = 0; row < test->n_rows; row++)
    axis_include (&axis, row_height (self, test, row));
  for (size_t i = 0; train->n_rows == 0 && i < answers->rows->n_rows; i++)
    axis_include (&axis, shown_value (self, responses_output (answers, i, self->output)));
  if (classifies (self))
    axis_include (&axis, self->builder->snapshot->now->network->low_target);
  axis_pad (&axis, 0.12);
  axis.has_grid = TRUE;
  return axis;
}

Axes
curve_chart_add (SceneBuilder *builder, Box area, const Plane *plane, Axis heights, const LegendEntry *key)
{
  const Dataset *dataset = builder->snapshot->setup->dataset;
  const Network *network = plotted_network (builder);
  g_autoptr (Samples) train = samples_pick (dataset->train, MAX_TRAINING_POINTS);
  g_autoptr (Samples) test = samples_pick (dataset->test, MAX_TEST_POINTS);
  g_autoptr (Samples) line = plane_grid (plane, rows_affordable (network, 8, CURVE_POINTS), 1);
  g_autoptr (Responses) answers = responses_new (network, line);
  g_autoptr (Network) ideal = builder->pipeline->n_classes <= 2 ? least_squares_for (builder) : NULL;
  Chart chart = { builder, plane, .output = plotted_output (builder) };
  g_autoptr (GArray) legend = data_legend_new (builder, classifies (&chart));
  const LegendEntry keys[] = { { _ ("network"), builder->theme->ink, KEY_LINE },
                               { _ ("least squares"), builder->theme->good, KEY_DASHES } };

  g_array_append_vals (legend, keys, builder->pipeline->n_classes > 2 ? 0 : ideal != NULL ? 2 : 1);
  g_array_append_vals (legend, key, key != NULL);
  data_legend_add (builder, &area, legend);
  chart.axes = axes_add (builder, area, plane->axes[0], height_axis (&chart, train, test, answers, heights));
  scene_describe (builder, _ ("The network's %1$s at each value of %2$s."), chart.axes.y.title, chart.axes.x.title);
  scene_set_input_plane (builder, &chart.axes, plane->base, plane->columns);
  add_rows (&chart, train, FALSE);
  add_rows (&chart, test, TRUE);
  if (ideal != NULL)
    {
      g_autoptr (Responses) best = responses_new (ideal, line);

      add_curve (&chart, best, chart.output,
                 (Path){ .stroke = builder->theme->good, .line_width = STROKE_GUIDE, .dashed = TRUE });
    }
  if (network_before_update (builder) != NULL)
    {
      g_autoptr (Responses) before = responses_new (network_before_update (builder), line);

      add_curve (&chart, before, chart.output, (Path){ .stroke = builder->theme->muted, .dashed = TRUE });
    }
  add_answers (&chart, answers);
  add_current (&chart);
  return chart.axes;
}

static void
build_curve (SceneBuilder *builder)
{
  g_autoptr (Plane) plane = plane_new (builder, 1);

  plane_set_title (plane, builder, _ (curve_plot.label));
  curve_chart_add (builder, builder->area, plane, (Axis){ AXIS_EMPTY }, NULL);
}

static Suitability
curve_suits (const Snapshot *snapshot, const View *view)
{
  const Pipeline *pipeline = snapshot->setup->dataset->pipeline;

  if (pipeline_hides_level (pipeline))
    return SUITS_NOT;
  if (pipeline->n_columns == 1 && pipeline->lags == 0)
    return SUITS_BEST;
  return pipeline->n_classes == 0 || pipeline->n_columns == 1 ? SUITS_ON_REQUEST : SUITS_NOT;
}

const Plot curve_plot = { "curve", N_ ("Fitted curve"), PANEL_PLOT, curve_suits, build_curve, .uses_pair = TRUE };
