/* The end of a series: its values, the network's prediction of each from those before, and a forecast past the end. */
#include "render/plots/common-plots.h"
#include "render/plots/data-points.h"
#include "render/plots/responses.h"
#include "render/plots/series-chart.h"

#define MOST_STEPS 160
#define PAST_TO_FUTURE 6

static size_t
step_of (const Dataset *dataset, const Samples *rows, size_t row)
{
  return dataset->series->steps[rows->table_rows[row]];
}

/* Rows are in the order of time, so those on the chart are the last. */
static void
predict (const SceneBuilder *builder, const Network *network, const Samples *rows, size_t first_step, double *predicted)
{
  const Dataset *dataset = builder->snapshot->setup->dataset;

  for (size_t row = rows->n_rows; row-- > 0 && step_of (dataset, rows, row) >= first_step;)
    {
      double output;

      network_respond (network, samples_inputs (rows, row), 1, &output, NULL);
      predicted[step_of (dataset, rows, row) - first_step] = pipeline_answer (builder->pipeline, rows, row, 0, output);
    }
}

/* The run's own figures once it has them, else those of as many test rows as are affordable. */
static Scores
unseen_errors (const SceneBuilder *builder, const Network *network)
{
  const Snapshot *snapshot = builder->snapshot;

  if (snapshot->test.n_rows > 0)
    return snapshot->test;

  g_autoptr (Samples) rows = samples_pick (snapshot->setup->dataset->test, rows_affordable (network, 8, G_MAXINT));
  return scores_measure (network, rows, builder->pipeline, builder->progress);
}

/* The line from which the current row's lags and target are measured. */
static void
add_level (SceneBuilder *builder, const Axes *axes, size_t step, double level)
{
  Point from = axes_place (axes, fmax ((double) step - (double) builder->pipeline->lags, axes->x.low), level);
  Point to = axes_place (axes, (double) step, level);
  Label label = { .text = scene_printf (builder, "L = %s", number_rounded (level, 4).text),
                  .size = TEXT_SMALL,
                  .bold = TRUE,
                  .colour = builder->theme->delta,
                  .plate = builder->theme->paper };

  scene_add_curve (builder,
                   &(Curve){ .from = from, .to = to, .straight = TRUE, .colour = label.colour, .line_width = 2 });
  scene_add_label_near (builder, label, from, axes->box);
}

static void
build_series (SceneBuilder *builder)
{
  const Dataset *dataset = builder->snapshot->setup->dataset;
  const Network *network = plotted_network (builder);
  Series *series = dataset->series;
  size_t end = series->known_until[series->n_steps];
  size_t count = MIN (end, rows_affordable (network, 4, (size_t) CLAMP (builder->area.width / 4, 20, MOST_STEPS)));
  g_autofree double *predicted = g_new (double, count);
  g_autoptr (Forecast) forecast = NULL;
  SeriesChart chart = { .series = series,
                        .name = builder->pipeline->targets[0].name,
                        .first = end - count,
                        .end = end,
                        .first_test = dataset->test->n_rows > 0 ? step_of (dataset, dataset->test, 0) : 0,
                        .predicted = predicted,
                        .n_ahead = MAX (count / PAST_TO_FUTURE, 3) };

  for (size_t i = 0; i < count; i++)
    predicted[i] = NAN;
  if (network != NULL)
    {
      Scores unseen = unseen_errors (builder, network);

      predict (builder, network, dataset->train, chart.first, predicted);
      predict (builder, network, dataset->test, chart.first, predicted);
      chart.forecast = forecast =
          forecast_new (builder->pipeline, network, series, end, chart.n_ahead, &unseen, builder->progress);
    }
  scene_describe (builder,
                  _ ("The latest values of %s, the network's prediction of each, and its forecast beyond them."),
                  chart.name);

  Axes axes = series_chart_add (builder, &chart);
  gssize row = current_inputs (builder) != NULL ? builder->snapshot->now->row : -1;
  size_t step = row >= 0 ? step_of (dataset, dataset->train, (size_t) row) : 0;

  if (pipeline_is_relative (builder->pipeline))
    /* Translators: keep the letter L, which the inputs' names have. */
    scene_set_title (builder, _ ("Forecast · L is the last value"));
  if (row < 0 || step < chart.first)
    return;
  current_point_add (builder, &axes, axes_place (&axes, (double) step, series->values[step]));
  if (pipeline_is_relative (builder->pipeline))
    add_level (builder, &axes, step, dataset->train->levels[row]);
}

static Suitability
series_suits (const Snapshot *snapshot, const View *view)
{
  const Dataset *dataset = snapshot->setup->dataset;

  return dataset->series != NULL && pipeline_task (dataset->pipeline) == TASK_REGRESS && dataset->train->n_rows > 0
             ? SUITS_BEST
             : SUITS_NOT;
}

const Plot series_plot = { "series", N_ ("Series and forecast"), PANEL_PLOT, series_suits, build_series };
