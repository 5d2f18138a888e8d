#include "render/plots/axes.h"
#include "render/study/study-scenes.h"

#include <math.h>

#define MOST_LINES 8
#define LEAST_CHART_WIDTH 190
#define BAND_OPACITY 0.14
#define HALO_WIDTH 8
#define MARKER_SIZE 10
#define MOST_LINEAR_EPOCHS 30
#define MOST_DECADES 10

/* An error that grows past this many times the first ones leaves the chart. */
#define HEADROOM 1.5

typedef struct
{
  SceneBuilder *builder;
  const StudyPicture *picture;
  size_t first_line, n_lines, first_chart, n_charts;
  GPtrArray *bands; /* chart after chart */
} Curves;

Scene *
study_scene_new (StudyPainter paint, const StudyPicture *picture, const View *view, double width, double height)
{
  SceneBuilder *builder = scene_builder_new (NULL, view, width, height, NULL);

  paint (builder, picture);
  return scene_builder_finish (builder);
}

const char *
scene_take_text (SceneBuilder *builder, char *text)
{
  g_autofree char *taken = text;

  return scene_printf (builder, "%s", taken);
}

Colour
study_colour_of (const SceneBuilder *builder, const Study *study, size_t cell)
{
  return builder->theme->classes[cell % study_plan_count_values (study->plan, 0) % MOST_LINES];
}

static Shape
shape_of (size_t line)
{
  return (Shape) (line % SHAPE_CROSS);
}

static size_t
cell_at (const Curves *self, size_t chart, size_t line)
{
  return (self->first_chart + chart) * study_plan_count_values (self->picture->results->study->plan, 0)
         + self->first_line + line;
}

/* Where the median has come about half of its way down, which is where the lines stand apart. */
static const BandPoint *
find_midway (const GArray *band, size_t line)
{
  const BandPoint *points = &g_array_index (band, BandPoint, 0);
  double share = line % 2 == 0 ? 0.4 : 0.6;
  guint at = 0;

  while (at + 1 < band->len
         && points[at].median > share * points[0].median + (1 - share) * points[band->len - 1].median)
    at++;
  return &points[at];
}

static void
add_line (const Curves *self, const Axes *axes, size_t chart, size_t line)
{
  SceneBuilder *builder = self->builder;
  const Study *study = self->picture->results->study;
  const GArray *band = self->bands->pdata[chart * self->n_lines + line];
  size_t cell = cell_at (self, chart, line), count = band->len;
  Colour colour = study_colour_of (builder, study, cell);
  g_autofree Point *median = g_new (Point, 3 * count);

  if (count == 0)
    return;

  Point *outline = median + count;
  for (size_t i = 0; i < count; i++)
    {
      const BandPoint *point = &g_array_index (band, BandPoint, i);
      double ceiling = 4 * axes->y.high, across = axes->x.names != NULL ? log10 (point->epoch) : point->epoch;

      median[i] = axes_place (axes, across, fmin (point->median, ceiling));
      outline[i] = axes_place (axes, across, fmin (point->lower_quartile, ceiling));
      outline[2 * count - 1 - i] = axes_place (axes, across, fmin (point->upper_quartile, ceiling));
    }
  scene_add_path (builder,
                  &(Path){ .depth = DEPTH_BACK, outline, 2 * count, .fill = colour_faded (colour, BAND_OPACITY) });
  if (cell == self->picture->cell)
    scene_add_path (
        builder, &(Path){ .depth = DEPTH_WIRES, median, count, builder->theme->highlight, .line_width = HALO_WIDTH });
  scene_add_path (builder, &(Path){ .points = median, count, colour, .line_width = STROKE_SERIES });

  Point *mark = &median[find_midway (band, line) - &g_array_index (band, BandPoint, 0)];
  scene_add_markers (builder,
                     &(Markers){ DEPTH_FRONT, mark, 1, shape_of (line), MARKER_SIZE, colour, builder->theme->paper });
  scene_add_target (
      builder, box_around (*mark, 2 * MARKER_SIZE, 2 * MARKER_SIZE),
      (Hit){ HIT_ROW, .table_row = cell, .tip = scene_take_text (builder, study_name_cell (study, cell)) });
}

static void
add_legend (const Curves *self, Box *area)
{
  SceneBuilder *builder = self->builder;
  const Study *study = self->picture->results->study;
  LegendEntry entries[MOST_LINES + 1];
  size_t count = 0;

  for (; study->plan->n_axes > 0 && count < self->n_lines; count++)
    {
      size_t cell = cell_at (self, 0, count);
      char *name = count == 0 ? study_name_choice (study, cell, 0) : study_name_value (study, cell, 0);

      entries[count] = (LegendEntry){ scene_take_text (builder, name), study_colour_of (builder, study, cell),
                                      KEY_FILLED, shape_of (count) };
    }
  if (study->n_repeats > 1)
    entries[count++] = (LegendEntry){ _ ("middle half of the runs"), builder->theme->grid, KEY_FILLED, SHAPE_BOX };
  legend_add (builder, area, entries, count, 2);
}

/* FALSE if there is nothing to draw. */
static gboolean
list_bands (Curves *self, Axis *x, Axis *y)
{
  const StudyResults *results = self->picture->results;
  size_t n_points = 0;
  double first_errors = 0;

  for (size_t i = 0; i < results->study->n_runs; i++)
    n_points = MAX (n_points, results->runs[i] != NULL ? results->runs[i]->n_errors : 0);
  for (size_t i = 0; i < self->n_charts * self->n_lines; i++)
    {
      GArray *band = study_results_list_band (results, cell_at (self, i / self->n_lines, i % self->n_lines), n_points);

      g_ptr_array_add (self->bands, band);
      for (guint at = 0; at < band->len; at++)
        {
          const BandPoint *point = &g_array_index (band, BandPoint, at);

          axis_include (x, point->epoch);
          axis_include (y, point->upper_quartile);
          /* A line that ends above its start is running away, and must not flatten the others. */
          if (at == 0 && isfinite (point->median)
              && g_array_index (band, BandPoint, band->len - 1).median <= point->median)
            first_errors = fmax (first_errors, point->median);
        }
    }
  y->high = first_errors > 0 ? fmin (y->high, HEADROOM * first_errors) : y->high;
  return x->high >= x->low;
}

/* A logarithmic Axis would round out to a whole power of ten, and leave much of a narrow chart empty. */
static void
make_logarithmic (SceneBuilder *builder, Axis *x, const char *names[MOST_DECADES + 1])
{
  x->low = 0;
  x->high = log10 (x->high);
  x->names = names;
  for (int decade = 0; decade <= x->high && decade < MOST_DECADES; decade++)
    names[decade] = decade < 4
                        ? scene_printf (builder, "%.0f", pow (10, decade))
                        : scene_printf (builder, "10%s", (const char *[]){ "⁴", "⁵", "⁶", "⁷", "⁸", "⁹" }[decade - 4]);
}

void
study_paint_curves (SceneBuilder *builder, const StudyPicture *picture)
{
  const Study *study = picture->results->study;
  size_t n_across = study_plan_count_values (study->plan, 0), n_down = study_plan_count_values (study->plan, 1);
  size_t chosen = picture->cell != NO_CELL ? picture->cell : picture->results->best % study->n_cells;
  size_t n_repeats = MIN (study->n_repeats, MAX_BAND_RUNS);
  g_autoptr (GPtrArray) bands = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  Curves self = { builder, picture, .bands = bands };
  Axis x = { study_name_epochs (study), AXIS_EMPTY, .whole = TRUE }, y = { .has_grid = TRUE };
  const char *decades[MOST_DECADES + 1] = { NULL };
  Box area = builder->area;
  const char *title = scene_printf (
      builder, ngettext ("Mean squared error · %zu run", "Mean squared error · median of %zu runs", n_repeats),
      n_repeats);

  /* Of many values, those around the chosen cell are shown. */
  self.first_line = chosen % n_across / MOST_LINES * MOST_LINES;
  self.n_lines = MIN (n_across - self.first_line, MOST_LINES);
  self.n_charts = MIN (n_down, (size_t) fmax (area.width / LEAST_CHART_WIDTH, 1));
  self.first_chart = MIN (chosen / n_across / self.n_charts * self.n_charts, n_down - self.n_charts);
  scene_set_title (builder, "%s", title);
  scene_describe (builder, "%s", title);
  if (!list_bands (&self, &x, &y))
    {
      scene_add_notice (builder, _ ("There are no errors to draw yet."));
      return;
    }
  if (x.high > MOST_LINEAR_EPOCHS)
    make_logarithmic (builder, &x, decades);
  add_legend (&self, &area);
  for (size_t chart = 0; chart < self.n_charts; chart++)
    {
      Box box = box_cut_left (&area, area.width / (double) (self.n_charts - chart));

      box_cut_right (&box, SPACE_SNUG);
      if (study->plan->n_axes > 1)
        scene_add_label (builder, &(Label){ .text = scene_take_text (
                                                builder, study_name_choice (study, cell_at (&self, chart, 0), 1)),
                                            .at = box_centre (box_cut_top (&box, TEXT_NORMAL * TEXT_LINE)),
                                            .bold = TRUE,
                                            .max_width = builder->area.width / (double) self.n_charts - SPACE_SNUG });

      Axes axes = axes_add (builder, box, x, y);
      scene_clip (builder, &axes.box);
      for (size_t line = 0; line < self.n_lines; line++)
        add_line (&self, &axes, chart, line);
      scene_clip (builder, NULL);
    }
}
