#include "render/plots/series-chart.h"

#define DAYS_IN_YEAR 365.2425
#define YEARS_FOR_AN_AXIS 3
#define MOST_DATE_TICKS 8
#define DATE_GAP 28.0
#define LEAST_MARKER_PITCH 3.5
#define FEWEST_STEPS_BACK 48

typedef enum
{
  LINE_ACTUAL,
  LINE_PREDICTED,
  LINE_FORECAST,
  LINE_BAND,
  LINE_NAIVE,
  N_LINES,
} SeriesLine;

enum
{
  GROUP_LINE = 1,
};

typedef struct
{
  SceneBuilder *builder;
  const SeriesChart *chart;
  LegendEntry keys[N_LINES];
  Axes axes;
} Drawing;

static size_t
last_step (const SeriesChart *chart)
{
  return (chart->forecast != NULL ? chart->forecast->first_step : chart->end) + chart->n_ahead - 1;
}

static gboolean
has_band (const SeriesChart *chart)
{
  return chart->forecast != NULL && chart->forecast->reaches != NULL;
}

static void
add_path (const Drawing *self, SeriesLine line, const Point *points, size_t count)
{
  const LegendEntry *key = &self->keys[line];

  scene_add_path (self->builder, &(Path){ .id = item_id (GROUP_LINE, 0, 0, line),
                                          .depth = DEPTH_WIRES,
                                          .points = points,
                                          .n_points = count,
                                          .stroke = line != LINE_BAND ? key->colour : (Colour){ 0 },
                                          .fill = line == LINE_BAND ? key->colour : (Colour){ 0 },
                                          .line_width = line == LINE_ACTUAL || line == LINE_NAIVE ? 1 : 2,
                                          .dashed = key->key == KEY_DASHES });
}

static void
add_past (const Drawing *self, SeriesLine line, const double *values)
{
  size_t count = self->chart->end - self->chart->first, n_known = 0;
  g_autofree Point *points = g_new (Point, count);

  for (size_t i = 0; i < count; i++)
    points[i] = axes_place (&self->axes, (double) (self->chart->first + i), values[i]);
  add_path (self, line, points, count);
  scene_reserve_line (self->builder, points, count);
  for (size_t i = 0; i < count; i++)
    if (!isnan (values[i]))
      points[n_known++] = points[i];
  if (line == LINE_ACTUAL && self->axes.box.width >= LEAST_MARKER_PITCH * (double) count)
    scene_add_markers (self->builder,
                       &(Markers){ .points = points, .n_points = n_known, .size = 4, .fill = self->keys[line].colour });
}

/* The forecast, its band and the naive one all start from the last known value. */
static void
add_future (const Drawing *self)
{
  const Forecast *forecast = self->chart->forecast;
  double known = (double) forecast->series->known_until[forecast->first_step] - 1;
  Point start = axes_place (&self->axes, known, forecast->naive);
  size_t count = 0;

  while (count < self->chart->n_ahead && !isnan (forecast->values[count])
         && (forecast->reaches == NULL || isfinite (forecast->reaches[count])))
    count++;

  g_autofree Point *line = g_new (Point, count + 1), *band = g_new (Point, 2 * count + 1);
  line[0] = band[0] = start;
  for (size_t i = 0; i < count; i++)
    {
      double step = (double) (forecast->first_step + i), reach = forecast->reaches != NULL ? forecast->reaches[i] : 0;

      line[i + 1] = axes_place (&self->axes, step, forecast->values[i]);
      band[i + 1] = axes_place (&self->axes, step, forecast->values[i] + reach);
      band[2 * count - i] = axes_place (&self->axes, step, forecast->values[i] - reach);
    }
  if (has_band (self->chart))
    add_path (self, LINE_BAND, band, 2 * count + 1);
  add_path (self, LINE_NAIVE,
            (Point[]){ start, axes_place (&self->axes, (double) last_step (self->chart), forecast->naive) }, 2);
  add_path (self, LINE_FORECAST, line, count + 1);
}

static void
shade_test_rows (const Drawing *self)
{
  const Axes *axes = &self->axes;
  double left = fmax (axes_place (axes, (double) self->chart->first_test - 0.5, 0).x, axes->box.x);
  Box band = { left, axes->box.y, axes_place (axes, (double) self->chart->end - 1, 0).x - left, axes->box.height };

  scene_add_node (self->builder, &(Node){ .depth = DEPTH_BACK,
                                          .shape = SHAPE_BOX,
                                          .box = band,
                                          .fill = colour_faded (self->builder->theme->ghost, 0.22) });
  scene_add_label (self->builder, &(Label){ .text = _ ("test"),
                                            .at = { box_centre (band).x, band.y + 9 },
                                            .size = TEXT_SMALL,
                                            .colour = self->builder->theme->muted,
                                            .optional = TRUE });
}

static const char *
date_of_step (const Drawing *self, double step)
{
  const Series *series = self->chart->series;
  g_autofree char *text = calendar_text (&series->calendar, series_date (series, step));

  return scene_printf (self->builder, "%s", text);
}

/* Years if there are several, else dates at even distances, which go into @names; without a calendar, steps from 1. */
static Axis
time_axis (const Drawing *self, Axis steps, const char *names[MOST_DATE_TICKS + 1])
{
  const Series *series = self->chart->series;
  double first = series_date (series, steps.low), last = series_date (series, steps.high);
  double span = steps.high - steps.low;

  if (isnan (first + last))
    return (Axis){ _ ("time step"), steps.low + 1, steps.high + 1, .whole = TRUE };
  if (last - first >= YEARS_FOR_AN_AXIS * DAYS_IN_YEAR)
    return (Axis){ _ ("year"), 1970 + first / DAYS_IN_YEAR, 1970 + last / DAYS_IN_YEAR, .whole = TRUE };

  double pitch = DATE_GAP
                 + fmax (text_width (date_of_step (self, steps.low), TEXT_SMALL, FALSE),
                         text_width (date_of_step (self, steps.low + 1), TEXT_SMALL, FALSE));
  double stride = ceil (span / CLAMP (floor (self->builder->area.width / pitch) - 1, 1, MOST_DATE_TICKS - 1));
  double inset = floor (stride / 2);

  for (size_t i = 0; inset + (double) i * stride <= span; i++)
    names[i] = date_of_step (self, steps.low + inset + (double) i * stride);
  return (Axis){ NULL, -inset / stride, (span - inset) / stride, .names = names };
}

/* A forecast that runs away may take as much room again as the series, and no more. */
static Axis
value_axis (const SeriesChart *chart)
{
  Axis axis = { chart->name, AXIS_EMPTY, .has_grid = TRUE };

  for (size_t step = chart->first; step < chart->end; step++)
    axis_include (&axis, chart->series->values[step]);

  double floor = 2 * axis.low - axis.high, ceiling = 2 * axis.high - axis.low;
  for (size_t i = 0; chart->forecast != NULL && i < chart->n_ahead; i++)
    for (int side = -1; side <= 1; side += 2)
      {
        double value = chart->forecast->values[i] + (has_band (chart) ? side * chart->forecast->reaches[i] : 0);

        axis_include (&axis, CLAMP (value, floor, ceiling));
      }
  axis_pad (&axis, 0.08);
  return axis;
}

static void
add_legend (const Drawing *self, Box *area)
{
  const SeriesChart *chart = self->chart;
  const gboolean is_shown[N_LINES] = { TRUE, chart->predicted != NULL, TRUE, has_band (chart), TRUE };
  LegendEntry shown[N_LINES];
  size_t count = 0;

  for (SeriesLine line = 0; line < N_LINES; line++)
    if (is_shown[line])
      shown[count++] = self->keys[line];
  legend_add (self->builder, area, shown, count, 2);
}

Axes
series_chart_add (SceneBuilder *builder, const SeriesChart *chart)
{
  const Theme *theme = builder->theme;
  Drawing self = { builder,
                   chart,
                   { [LINE_ACTUAL] = { _ ("actual"), theme->muted, KEY_FILLED },
                     [LINE_PREDICTED] = { _ ("predicted"), theme->positive, KEY_LINE },
                     [LINE_FORECAST] = { _ ("forecast"), theme->negative, KEY_DASHES },
                     /* Translators: the range that should hold this percentage of outcomes. */
                     [LINE_BAND] = { scene_printf (builder, _ ("%d%% band"), BAND_PERCENT),
                                     colour_faded (theme->negative, 0.2), KEY_FILLED, SHAPE_BOX },
                     /* Translators: the forecast that repeats the last value. */
                     [LINE_NAIVE] = { _ ("naive"), theme->ink, KEY_LINE } } };
  Axis steps = { .low = (double) chart->first, .high = (double) last_step (chart) };
  const char *dates[MOST_DATE_TICKS + 1] = { NULL };
  Box area = builder->area;

  add_legend (&self, &area);
  self.axes = axes_add (builder, area, time_axis (&self, steps, dates), value_axis (chart));
  self.axes.x = steps;
  if (chart->first_test > 0)
    shade_test_rows (&self);
  scene_clip (builder, &self.axes.box);
  add_past (&self, LINE_ACTUAL, chart->series->values + chart->first);
  if (chart->predicted != NULL)
    add_past (&self, LINE_PREDICTED, chart->predicted);
  if (chart->forecast != NULL)
    add_future (&self);
  scene_clip (builder, NULL);
  return self.axes;
}

Scene *
forecast_scene_new (const Forecast *forecast, size_t n_ahead, const char *name, const View *view, double width,
                    double height)
{
  SceneBuilder *builder = scene_builder_new (NULL, view, width, height, NULL);
  size_t end = forecast->first_step;
  size_t n_back = MIN (end, MAX (3 * n_ahead, FEWEST_STEPS_BACK));

  scene_set_title (builder, _ ("Forecast of %s"), name);
  scene_describe (builder, _ ("The latest values of %s, and the forecast beyond them."), name);
  series_chart_add (builder, &(SeriesChart){ forecast->series, name, end - n_back, end, 0, NULL, forecast, n_ahead });
  return scene_builder_finish (builder);
}
