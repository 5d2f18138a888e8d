#include "render/plots/plane.h"

#include "core/number-text.h"
#include "explain/symbols.h"
#include "render/plots/responses.h"

#include <math.h>
#include <string.h>

#define SURVEY_CELLS 20000
#define SURVEY_BINS 8
#define SERIES_INITIALS 3
#define EFFECT_POINTS 9

/* A few training rows as raw rows. */
typedef struct
{
  Samples *rows;
  size_t n_columns;
  double *raw;
  double *effects; /* of each column, which stand in for the rows that a saved model lacks; else NULL */
} Survey;

static Survey
survey_take (const SceneBuilder *builder)
{
  size_t n_columns = builder->pipeline->n_columns;
  Samples *rows = samples_pick (builder->snapshot->setup->dataset->train, CLAMP (SURVEY_CELLS / n_columns, 20, 400));
  Survey self = { rows, n_columns, g_new (double, rows->n_rows *n_columns) };

  for (size_t row = 0; row < rows->n_rows; row++)
    pipeline_decode (builder->pipeline, samples_inputs (rows, row), self.raw + row * n_columns);
  return self;
}

static double
survey_cell (const Survey *self, size_t row, size_t column)
{
  return self->raw[row * self->n_columns + column];
}

static double
commonest_category (const Survey *survey, size_t index, size_t n_categories)
{
  g_autofree size_t *counts = g_new0 (size_t, n_categories);
  size_t best = 0;

  for (size_t row = 0; row < survey->rows->n_rows; row++)
    {
      double category = survey_cell (survey, row, index);

      if (category >= 0 && category < n_categories && ++counts[(size_t) category] > counts[best])
        best = (size_t) category;
    }
  return (double) best;
}

/* How much of the first targets' spread is explained by knowing which of a few bins the column is in. */
static double
column_worth (const Survey *survey, const PipelineColumn *column, size_t index)
{
  double worth = 0;

  if (column->categories != NULL || !(column->high > column->low))
    return -1;
  if (survey->effects != NULL)
    return survey->effects[index];
  for (size_t output = 0; output < MIN (survey->rows->n_outputs, 10); output++)
    {
      double sums[SURVEY_BINS] = { 0 }, counts[SURVEY_BINS] = { 0 };

      for (size_t row = 0; row < survey->rows->n_rows; row++)
        {
          double share = (survey_cell (survey, row, index) - column->low) / (column->high - column->low);
          size_t bin = (size_t) fmin (fmax (share * SURVEY_BINS, 0), SURVEY_BINS - 1);

          sums[bin] += samples_targets (survey->rows, row)[output];
          counts[bin]++;
        }
      for (size_t bin = 0; bin < SURVEY_BINS; bin++)
        worth += sums[bin] * sums[bin] / fmax (counts[bin], 1);
    }
  return worth;
}

static int
best_column (const Survey *survey, const Pipeline *pipeline, int except)
{
  double best_worth = -INFINITY;
  int best = except == 0 ? 1 : 0;

  for (size_t i = 0; i < pipeline->n_columns; i++)
    {
      double worth = column_worth (survey, &pipeline->columns[i], i);

      if ((int) i != except && worth > best_worth)
        {
          best_worth = worth;
          best = (int) i;
        }
    }
  return best;
}

static void
choose_columns (Plane *self, const Survey *survey, const int wanted[2], size_t n_axes)
{
  int n_columns = (int) self->pipeline->n_columns;
  gboolean has_x = wanted[0] >= 0 && wanted[0] < n_columns;
  gboolean has_y = n_axes == 2 && wanted[1] >= 0 && wanted[1] < n_columns && wanted[1] != wanted[0];
  int x = has_x ? wanted[0] : best_column (survey, self->pipeline, has_y ? wanted[1] : -1);
  int y = has_y ? wanted[1] : n_axes == 2 && n_columns > 1 ? best_column (survey, self->pipeline, x) : -1;
  gboolean swaps = !has_x && !has_y && y >= 0 && y < x;

  self->columns[0] = swaps ? y : x;
  self->columns[1] = swaps ? x : y;
}

static gboolean
is_two_valued (const Survey *survey, const PipelineColumn *column, size_t index)
{
  for (size_t row = 0; row < survey->rows->n_rows; row++)
    if (fabs (survey_cell (survey, row, index) - column->low) > 1e-9
        && fabs (survey_cell (survey, row, index) - 1) > 1e-9)
      return FALSE;
  return column->high == 1 && (column->low == 0 || column->low == -1);
}

static Axis
column_axis (SceneBuilder *builder, const Survey *survey, size_t index)
{
  const PipelineColumn *column = &builder->pipeline->columns[index];
  Axis axis = { input_label (builder, column->name), column->low, column->high };

  if (column->categories != NULL)
    return (Axis){ axis.title, -0.5, column->n_categories - 0.5, .names = (const char *const *) column->categories };
  axis.whole = is_two_valued (survey, column, index);
  axis_pad (&axis, axis.whole ? 0.3 : 0.08);
  return axis;
}

gboolean
plane_has_effects (const Snapshot *snapshot)
{
  size_t n_rows = snapshot->setup->dataset->pipeline->n_columns * EFFECT_POINTS;

  return snapshot->setup->only_shows && rows_affordable (snapshot->now->network, 0, n_rows) == n_rows;
}

static double
measure_effect (const Plane *line, const Network *network)
{
  const Pipeline *pipeline = line->pipeline;
  g_autoptr (Samples) rows = plane_grid (line, EFFECT_POINTS, 1);
  g_autoptr (Responses) answers = responses_new (network, rows);
  double effect = 0;

  for (size_t output = 0; output < answers->width; output++)
    {
      Axis reach = { AXIS_EMPTY };

      for (size_t row = 0; row < EFFECT_POINTS; row++)
        axis_include (&reach, responses_output (answers, row, output));
      effect =
          fmax (effect, (reach.high - reach.low) * (pipeline->n_classes > 0 ? 1 : pipeline->targets[output].scale));
    }
  return effect;
}

double *
plane_measure_effects (const SceneBuilder *builder)
{
  const Pipeline *pipeline = builder->pipeline;
  double *effects = g_new0 (double, pipeline->n_columns);
  g_autofree double *base = g_new (double, pipeline->n_columns);

  for (size_t i = 0; i < pipeline->n_columns; i++)
    base[i] = pipeline->columns[i].categories != NULL ? 0 : pipeline->columns[i].fill;
  for (size_t i = 0; i < pipeline->n_columns; i++)
    {
      const PipelineColumn *column = &pipeline->columns[i];
      Plane line = { pipeline, { (int) i, -1 }, { { NULL, column->low, column->high } }, base };

      if (column->categories != NULL)
        line.axes[0] =
            (Axis){ NULL, 0, (double) column->n_categories - 1, .names = (const char *const *) column->categories };
      if (!(line.axes[0].high > line.axes[0].low))
        continue;
      /* The grid's points are the centres of cells, and the outer ones are to lie on the ends of the range. */
      axis_pad (&line.axes[0], 0.5 / (EFFECT_POINTS - 1));
      effects[i] = measure_effect (&line, plotted_network (builder));
    }
  return effects;
}

Plane *
plane_new (SceneBuilder *builder, size_t n_axes)
{
  const Pipeline *pipeline = builder->pipeline;
  Plane *self = g_new0 (Plane, 1);
  Survey survey = survey_take (builder);

  self->pipeline = pipeline;
  self->base = g_new (double, pipeline->n_columns);
  for (size_t i = 0; i < pipeline->n_columns; i++)
    self->base[i] = pipeline->columns[i].categories != NULL
                        ? commonest_category (&survey, i, pipeline->columns[i].n_categories)
                        : pipeline->columns[i].fill;
  if (pipeline->n_columns > n_axes && plane_has_effects (builder->snapshot))
    survey.effects = plane_measure_effects (builder);
  choose_columns (self, &survey, builder->view->pair, n_axes);
  for (size_t axis = 0; axis < 2 && self->columns[axis] >= 0; axis++)
    self->axes[axis] = column_axis (builder, &survey, self->columns[axis]);
  shared_unref (survey.rows);
  g_free (survey.raw);
  g_free (survey.effects);
  return self;
}

void
plane_free (Plane *self)
{
  g_free (self->base);
  g_free (self);
}

static double
value_at (const Axis *axis, double share)
{
  double value = axis->low + share * (axis->high - axis->low);

  return axis->names != NULL ? axis_snap (axis, value) : value;
}

Samples *
plane_grid (const Plane *self, size_t n_columns, size_t n_rows)
{
  const Pipeline *pipeline = self->pipeline;
  Samples *grid = samples_new (n_columns * n_rows, pipeline->n_features, pipeline_n_outputs (pipeline), 0);
  g_autofree double *raw = g_memdup2 (self->base, pipeline->n_columns * sizeof (double));

  for (size_t row = 0; row < n_rows; row++)
    {
      if (self->columns[1] >= 0)
        raw[self->columns[1]] = value_at (&self->axes[1], 1 - (row + 0.5) / n_rows);
      for (size_t column = 0; column < n_columns; column++)
        {
          raw[self->columns[0]] = value_at (&self->axes[0], (column + 0.5) / n_columns);
          pipeline_encode (pipeline, raw, samples_inputs (grid, row * n_columns + column));
        }
    }
  return grid;
}

Point
plane_project (const Plane *self, const double *inputs)
{
  g_autofree double *raw = g_new (double, self->pipeline->n_columns);

  pipeline_decode (self->pipeline, inputs, raw);
  return (Point){ raw[self->columns[0]], self->columns[1] >= 0 ? raw[self->columns[1]] : 0 };
}

void
plane_set_title (const Plane *self, SceneBuilder *builder, const char *label)
{
  if (self->pipeline->n_columns > (self->columns[1] >= 0 ? 2u : 1u))
    /* Translators: %s is a plot's name, such as "Decision regions". */
    scene_set_title (builder, _ ("%s · other inputs at their means"), label);
}

/* The series' own name gives way, as the lag and the level are what tell its inputs apart. */
static const char *
shorten_series_name (SceneBuilder *builder, const char *name)
{
  const char *series = builder->pipeline->targets[0].name;

  if (g_utf8_strlen (series, -1) <= SERIES_INITIALS + 2 || !g_str_has_prefix (name, series)
      || !g_str_has_suffix (name, " − L") || strlen (name) < strlen (series) + strlen (" − L"))
    return name;
  return scene_printf (builder, "%.*s…%s", (int) (g_utf8_offset_to_pointer (series, SERIES_INITIALS) - series), series,
                       name + strlen (series));
}

const char *
input_label (SceneBuilder *builder, const char *name)
{
  guint64 number;

  if (builder->pipeline != NULL && pipeline_is_relative (builder->pipeline))
    return shorten_series_name (builder, name);
  if (name[0] == 'x' && name[1] != '0' && g_ascii_string_to_unsigned (name + 1, 10, 1, 99999, &number, NULL))
    return scene_printf (builder, "%s", symbol_indexed ("x", number).text);
  return name;
}

const char *
class_name (SceneBuilder *builder, size_t class_index)
{
  const char *name = builder->pipeline->classes[class_index];
  double number;

  return name[0] == '-' && number_parse (name, &number) ? scene_printf (builder, "−%s", name + 1) : name;
}
