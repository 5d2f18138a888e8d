/* The end of a series: its values, the network's prediction of each from those before, and a forecast past the end. */
#include "render/plots/common-plots.h"
#include "render/plots/data-points.h"
#include "render/plots/responses.h"

#include <math.h>
#include <string.h>

#define MOST_STEPS 160
#define DAYS_IN_YEAR 365.2425

enum
{
  GROUP_LINE = 1,
};

/* The training rows and then the test rows, which is their order in time. */
static Samples *
last_rows (const Dataset *dataset, size_t count)
{
  const Samples *train = dataset->train, *test = dataset->test;
  Samples *rows = samples_new (count, train->n_inputs, train->n_outputs, 0);

  for (size_t i = 0; i < count; i++)
    {
      size_t step = train->n_rows + test->n_rows - count + i;
      const Samples *source = step < train->n_rows ? train : test;
      size_t row = step < train->n_rows ? step : step - train->n_rows;

      rows->table_rows[i] = source->table_rows[row];
      memcpy (samples_inputs (rows, i), samples_inputs (source, row), source->stride * sizeof (double));
      memcpy (samples_targets (rows, i), samples_targets (source, row), source->n_outputs * sizeof (double));
    }
  return rows;
}

/* Fills @values from the last known one on, each from the forecasts before it. */
static void
forecast (const Pipeline *pipeline, const Network *network, const Samples *rows, double *values, size_t count)
{
  g_autofree double *raw = g_new (double, pipeline->n_columns);
  g_autofree double *inputs = g_new (double, pipeline->n_features);

  pipeline_decode (pipeline, samples_inputs (rows, rows->n_rows - 1), raw);
  values[0] = pipeline_output_to_units (pipeline, 0, samples_targets (rows, rows->n_rows - 1)[0]);
  for (size_t i = 1; i < count; i++)
    {
      g_autoptr (Responses) answer = NULL;

      pipeline_shift_lags (pipeline, raw, values[i - 1]);
      pipeline_encode (pipeline, raw, inputs);
      answer = isfinite (values[i - 1]) ? responses_new_for_row (network, inputs) : NULL;
      values[i] = answer != NULL ? pipeline_output_to_units (pipeline, 0, answer->outputs[0]) : NAN;
    }
}

static void
add_line (SceneBuilder *builder, const Axes *axes, double first_step, const double *values, size_t count, size_t key,
          const LegendEntry *keys)
{
  g_autofree Point *points = g_new (Point, count);

  for (size_t i = 0; i < count; i++)
    points[i] = axes_place (axes, first_step + i, values[i]);
  scene_clip (builder, &axes->box);
  scene_add_path (builder, &(Path){ .id = item_id (GROUP_LINE, 0, 0, (gint64) key),
                                    .depth = DEPTH_WIRES,
                                    .points = points,
                                    .n_points = count,
                                    .stroke = keys[key].colour,
                                    .line_width = key == 0 ? 1 : 2,
                                    .dashed = keys[key].key == KEY_DASHES });
  if (key == 0)
    scene_add_markers (builder, &(Markers){ .points = points, .n_points = count, .size = 4, .fill = keys[key].colour });
  scene_clip (builder, NULL);
}

static void
shade_test_rows (SceneBuilder *builder, const Axes *axes, double first_step, double last_step)
{
  double left = fmax (axes_place (axes, first_step - 0.5, 0).x, axes->box.x);
  Box band = { left, axes->box.y, axes_place (axes, last_step, 0).x - left, axes->box.height };

  if (first_step > last_step)
    return;
  scene_add_node (builder, &(Node){ .depth = DEPTH_BACK,
                                    .shape = SHAPE_BOX,
                                    .box = band,
                                    .fill = colour_faded (builder->theme->ghost, 0.22) });
  scene_add_label (builder, &(Label){ .text = _ ("test"),
                                      .at = { box_centre (band).x, band.y + 9 },
                                      .size = TEXT_SMALL,
                                      .colour = builder->theme->muted,
                                      .optional = TRUE });
}

/* The table's first column, if it counts the rows' time evenly; dates become years. Else the steps themselves. */
static Axis
time_axis (const SceneBuilder *builder, const Samples *rows, Axis steps)
{
  const Table *table = builder->snapshot->setup->dataset->table;
  const Column *column = &table->columns[0];
  double first, pace;

  if (column->type == COLUMN_TEXT || builder->pipeline->targets[0].position == 0 || rows->n_rows < 2)
    return steps;
  first = column->numbers[rows->table_rows[0]];
  pace = (column->numbers[rows->table_rows[rows->n_rows - 1]] - first) / (rows->n_rows - 1);
  for (size_t i = 0; i < rows->n_rows; i++)
    if (!(fabs (column->numbers[rows->table_rows[i]] - first - pace * i) < pace / 2))
      return steps;
  if (column->type == COLUMN_NUMBER)
    return (Axis){ column->name, first, first + pace * (steps.high - steps.low), .whole = pace >= 1 };
  if (pace * rows->n_rows < 2 * DAYS_IN_YEAR)
    return steps;
  return (Axis){ _ ("year"), 1970 + first / DAYS_IN_YEAR,
                 1970 + (first + pace * (steps.high - steps.low)) / DAYS_IN_YEAR, .whole = TRUE };
}

static void
build_series (SceneBuilder *builder)
{
  const Dataset *dataset = builder->snapshot->setup->dataset;
  const Pipeline *pipeline = builder->pipeline;
  const Network *network = plotted_network (builder);
  const LegendEntry keys[] = { { _ ("actual"), builder->theme->muted, KEY_FILLED },
                               { _ ("predicted"), builder->theme->positive, KEY_LINE },
                               { _ ("forecast"), builder->theme->negative, KEY_DASHES } };
  size_t total = dataset->train->n_rows + dataset->test->n_rows;
  size_t count = MIN (total, rows_affordable (network, 4, (size_t) CLAMP (builder->area.width / 4, 20, MOST_STEPS)));
  size_t ahead = MAX (count / 6, 3) + 1;
  double last = (double) (total + pipeline->lags), first = last - count + 1;
  g_autoptr (Samples) rows = last_rows (dataset, count);
  g_autoptr (Responses) answers = responses_new (network, rows);
  g_autofree double *actual = g_new (double, 2 * count + ahead);
  double *predicted = actual + count, *future = predicted + count;
  Axis steps = { _ ("time step"), first, last + ahead - 1, .whole = TRUE };
  Axis y = { pipeline_output_name (pipeline, 0), AXIS_EMPTY, .has_grid = TRUE };
  gssize row = current_inputs (builder) != NULL ? builder->snapshot->now->row : -1;
  Box area = builder->area;
  Axes axes;

  for (size_t i = 0; i < count; i++)
    {
      actual[i] = pipeline_output_to_units (pipeline, 0, samples_targets (rows, i)[0]);
      predicted[i] = pipeline_output_to_units (pipeline, 0, responses_output (answers, i, 0));
      axis_include (&y, actual[i]);
    }
  axis_pad (&y, 0.18);
  legend_add (builder, &area, keys, G_N_ELEMENTS (keys), 2);
  axes = axes_add (builder, area, time_axis (builder, rows, steps), y);
  axes.x = steps;
  scene_describe (
      builder, _ ("The latest values of %s, the network's prediction of each, and its forecast beyond them."), y.title);
  shade_test_rows (builder, &axes, last - dataset->test->n_rows + 1, last);
  add_line (builder, &axes, first, actual, count, 0, keys);
  add_line (builder, &axes, first, predicted, count, 1, keys);
  if (network != NULL)
    {
      forecast (pipeline, network, rows, future, ahead);
      add_line (builder, &axes, last, future, ahead, 2, keys);
    }
  if (row >= (gssize) (total - count))
    current_point_add (builder, &axes, axes_place (&axes, row + pipeline->lags + 1.0, actual[row - (total - count)]));
}

static Suitability
series_suits (const Snapshot *snapshot, const View *view)
{
  const Dataset *dataset = snapshot->setup->dataset;

  return dataset->pipeline->lags > 0 && dataset->pipeline->n_classes == 0 && dataset->train->n_rows > 0 ? SUITS_BEST
                                                                                                        : SUITS_NOT;
}

const Plot series_plot = { "series", N_ ("Series and forecast"), PANEL_PLOT, series_suits, build_series };
