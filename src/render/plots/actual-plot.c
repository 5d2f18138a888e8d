/* A regression's predictions against the true values. */
#include "core/number-text.h"
#include "render/plots/common-plots.h"
#include "render/plots/data-points.h"
#include "render/plots/responses.h"

#include <math.h>

typedef struct
{
  SceneBuilder *builder;
  Axes axes;
  size_t output;
} Chart;

static double
actual (const Chart *self, const Samples *rows, size_t row)
{
  return pipeline_answer (self->builder->pipeline, rows, row, self->output, samples_targets (rows, row)[self->output]);
}

/* A prediction off the scale is held at its edge. */
static Point
place (const Chart *self, const Samples *rows, size_t row, double output)
{
  double predicted = pipeline_answer (self->builder->pipeline, rows, row, self->output, output);

  return axes_place (&self->axes, actual (self, rows, row), CLAMP (predicted, self->axes.y.low, self->axes.y.high));
}

static void
add_rows (const Chart *self, const Responses *answers, gboolean is_test)
{
  const Samples *rows = answers->rows;
  g_autofree Point *places = g_new (Point, rows->n_rows);

  for (size_t row = 0; row < rows->n_rows; row++)
    places[row] = place (self, rows, row, responses_output (answers, row, self->output));
  data_points_add (self->builder, &self->axes, &(DataPoints){ rows, places, NULL, is_test });
}

static void
add_current (const Chart *self)
{
  const Snapshot *snapshot = self->builder->snapshot;

  if (current_inputs (self->builder) != NULL && snapshot->now->row >= 0)
    current_point_add (self->builder, &self->axes,
                       place (self, snapshot->setup->dataset->train, snapshot->now->row,
                              current_output (self->builder, self->output)));
}

/* R² of all the rows: the run's own figure once it has one, else measured here if that is affordable. */
static void
add_score (SceneBuilder *builder, LegendEntry *entry, const Network *network, const Samples *rows, Scores scores)
{
  if (scores.n_rows == 0 && rows->n_rows <= rows_affordable (network, 1, G_MAXINT))
    scores = scores_measure (network, rows, builder->pipeline, builder->progress);
  if (scores.n_rows > 0 && isfinite (scores.r2) && network->n_outputs == 1)
    entry->text = scene_printf (builder, "%s, R² = %s", entry->text,
                                (scores.r2 > -10 ? number_fixed (scores.r2, 3) : number_rounded (scores.r2, 2)).text);
}

static Responses *
respond_to_some (const Network *network, Samples *all, size_t limit)
{
  g_autoptr (Samples) rows = samples_pick (all, rows_affordable (network, 4, limit));

  return responses_new (network, rows);
}

static void
add_chart (SceneBuilder *builder, const Network *network)
{
  const Snapshot *snapshot = builder->snapshot;
  const Dataset *dataset = snapshot->setup->dataset;
  g_autoptr (Responses) train = respond_to_some (network, dataset->train, MAX_TRAINING_POINTS);
  g_autoptr (Responses) test = respond_to_some (network, dataset->test, MAX_TEST_POINTS);
  g_autoptr (GArray) legend = data_legend_new (builder, FALSE);
  const LegendEntry diagonal = { _ ("exact"), builder->theme->ink, KEY_DASHES };
  Chart chart = { builder, .output = plotted_output (builder) };
  const char *name = builder->pipeline->targets[chart.output].name;
  Axis x = { scene_printf (builder, _ ("actual %s"), name), AXIS_EMPTY, .has_grid = TRUE }, y;
  Box area = builder->area;

  for (size_t row = 0; row < train->rows->n_rows; row++)
    axis_include (&x, actual (&chart, train->rows, row));
  for (size_t row = 0; row < test->rows->n_rows; row++)
    axis_include (&x, actual (&chart, test->rows, row));
  axis_pad (&x, 0.08);
  y = x;
  y.title = _ ("predicted");
  add_score (builder, &g_array_index (legend, LegendEntry, 0), network, dataset->train, snapshot->train);
  if (legend->len > 1)
    add_score (builder, &g_array_index (legend, LegendEntry, 1), network, dataset->test, snapshot->test);
  g_array_append_val (legend, diagonal);
  data_legend_add (builder, &area, legend);
  chart.axes = axes_add (builder, area, x, y);
  add_rows (&chart, train, FALSE);
  add_rows (&chart, test, TRUE);
  scene_add_curve (builder, &(Curve){ .from = axes_place (&chart.axes, x.low, x.low),
                                      .to = axes_place (&chart.axes, x.high, x.high),
                                      .straight = TRUE,
                                      .colour = builder->theme->ink,
                                      .dashed = TRUE });
  add_current (&chart);
  scene_describe (builder, "%s: %s", _ (actual_plot.label), g_array_index (legend, LegendEntry, 0).text);
}

static void
build_actual (SceneBuilder *builder)
{
  plot_network (builder, add_chart);
}

static Suitability
actual_suits (const Snapshot *snapshot, const View *view)
{
  const Dataset *dataset = snapshot->setup->dataset;

  return dataset->pipeline->n_classes == 0 && dataset->train->n_rows > 0 ? SUITS_WELL : SUITS_NOT;
}

const Plot actual_plot = { "actual", N_ ("Predicted against actual"), PANEL_PLOT, actual_suits, build_actual };
