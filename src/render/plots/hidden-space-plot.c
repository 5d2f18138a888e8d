/* The rows as the output layer sees them: each stands at the outputs of the last hidden layer. */
#include "core/number-text.h"
#include "explain/symbols.h"
#include "render/plots/common-plots.h"
#include "render/plots/contour.h"
#include "render/plots/data-points.h"
#include "render/plots/directions.h"
#include "render/plots/plane.h"
#include "render/plots/responses.h"

#include <math.h>
#include <string.h>

#define FIELD_SIDE 72
#define MESH_LINES 9
#define MESH_POINTS 33
#define MOST_TRACKED 8
#define TRACK_POINTS 100
#define TRACK_PITCH 12.0
#define MOST_HIDDEN 512

enum
{
  GROUP_FIELD = 30,
  GROUP_MESH,
};

/* A plane in the space of the hidden outputs. */
typedef struct
{
  SceneBuilder *builder;
  const Network *network;
  size_t layer, width;
  double *origin, *directions[2];
  gboolean shows_answers; /* what the plane leaves out cannot change the network's answer */
  Axes axes;
} HiddenSpace;

static Point
project (const HiddenSpace *self, const double *hidden)
{
  Point point = { 0, 0 };

  for (size_t i = 0; i < self->width; i++)
    {
      point.x += (hidden[i] - self->origin[i]) * self->directions[0][i];
      point.y += (hidden[i] - self->origin[i]) * self->directions[1][i];
    }
  return point;
}

static Point *
place_rows (const HiddenSpace *self, const Network *network, Samples *rows)
{
  g_autoptr (Responses) hidden = responses_new_for_layer (network, self->layer, FALSE, rows);
  Point *places = g_new (Point, rows->n_rows);

  for (size_t row = 0; row < rows->n_rows; row++)
    {
      Point value = project (self, hidden->outputs + row * self->width);

      places[row] = axes_place (&self->axes, value.x, value.y);
    }
  return places;
}

static Axis
unit_axis (const HiddenSpace *self, const Responses *hidden, size_t unit)
{
  Activation activation = self->network->layers[self->layer].activation;
  gboolean is_bounded = activation != ACTIVATION_LINEAR && activation != ACTIVATION_RELU;
  Axis axis = { NULL, activation_low_target (activation), 1, .rounds_out = !is_bounded };

  if (unit == self->width)
    return (Axis){ NULL, -0.9, 0.9, .whole = TRUE };
  axis.title = scene_printf (self->builder, "%s", symbol_for_unit (self->network, (int) self->layer, unit).text);
  self->directions[unit][unit] = 1;
  for (size_t row = 0; row < hidden->rows->n_rows; row++)
    axis_include (&axis, responses_output (hidden, row, unit));
  axis_pad (&axis, activation == ACTIVATION_SIGN ? 0.25 : 0.1);
  return axis;
}

/* A lone output looks along its weights only, so with that direction across, its line is seen exactly. */
static void
choose_directions (HiddenSpace *self, const Responses *hidden, Axis axes[2])
{
  size_t n_rows = hidden->rows->n_rows, width = self->width;
  g_autofree double *centred = g_memdup2 (hidden->outputs, n_rows * width * sizeof (double));
  double reach[2] = { 0.25, 0.25 };

  for (size_t i = 0; i < n_rows * width; i++)
    self->origin[i % width] += centred[i] / (double) n_rows;
  for (size_t i = 0; i < n_rows * width; i++)
    centred[i] -= self->origin[i % width];
  memcpy (self->directions[0], self->network->layers[self->layer + 1].weights, width * sizeof (double));
  self->shows_answers = self->network->n_outputs == 1 && direction_normalise (self->directions[0], width) > 0;
  if (!self->shows_answers)
    direction_find_main (centred, n_rows, width, NULL, self->directions[0]);
  direction_find_main (centred, n_rows, width, self->directions[0], self->directions[1]);

  axes[0].title = self->shows_answers ? _ ("along the output’s weights") : _ ("widest spread");
  axes[1].title = self->shows_answers ? _ ("across them") : _ ("next widest");
  for (size_t i = 0; i < 2; i++)
    {
      for (size_t row = 0; row < n_rows; row++)
        reach[i] = fmax (reach[i], fabs (direction_dot (centred + row * width, self->directions[i], width)));
      /* In steps, so that the frame seldom moves. */
      axes[i].high = exp2 (ceil (2 * log2 (fmin (reach[i], 1e100) * 1.15)) / 2);
      axes[i].low = -axes[i].high;
    }
}

/* What the output layer alone answers at each place. */
static void
add_answers (const HiddenSpace *self)
{
  const Theme *theme = self->builder->theme;
  Network top = *self->network;
  size_t side = (size_t) sqrt ((double) rows_affordable (self->network, 16, (size_t) FIELD_SIDE * FIELD_SIDE));
  g_autoptr (Samples) grid = samples_new (side * side, self->width, top.n_outputs, 0);
  g_autofree Colour *cells = g_new (Colour, side * side);
  g_autoptr (Responses) answers = NULL;
  Box box = self->axes.box;

  top.n_inputs = self->width;
  top.layers += self->layer + 1;
  top.n_layers = top.n_groups = 1;
  for (size_t down = 0; down < side; down++)
    for (size_t across = 0; across < side; across++)
      {
        Point at = axes_value (&self->axes, (Point){ box.x + box.width * ((double) across + 0.5) / (double) side,
                                                     box.y + box.height * ((double) down + 0.5) / (double) side });
        double *hidden = samples_inputs (grid, down * side + across);

        for (size_t i = 0; i < self->width; i++)
          hidden[i] = self->origin[i] + at.x * self->directions[0][i] + at.y * self->directions[1][i];
      }
  answers = responses_new (&top, grid);
  for (size_t i = 0; i < side * side; i++)
    cells[i] = colour_mix (theme->paper, theme_class (theme, MAX (answers->classes[i], 0), top.n_classes), 0.16);
  scene_add_image (self->builder, &(Image){ .id = item_id (GROUP_FIELD, 0, 0, 0),
                                            .box = box,
                                            .n_columns = side,
                                            .n_rows = side,
                                            .cells = cells,
                                            .smooth = TRUE });
  if (top.n_outputs == 1)
    {
      g_autoptr (Responses) nets = responses_new_for_layer (&top, 0, TRUE, grid);
      g_autoptr (GArray) line = field_contour (&(Field){ nets->outputs, 1, side, side, box },
                                               activation_threshold (top.layers[0].activation, top.low_target));

      scene_add_path (self->builder, &(Path){ .points = (Point *) line->data,
                                              .n_points = line->len,
                                              .stroke = theme->ink,
                                              .line_width = STROKE_SERIES });
      scene_reserve_line (self->builder, (Point *) line->data, line->len);
    }
}

/* A square grid over the two inputs, as the hidden neurons bend it. */
static void
add_mesh (const HiddenSpace *self)
{
  g_autoptr (Plane) plane = plane_new (self->builder, 2);
  g_autoptr (Samples) grid = plane_grid (plane, MESH_POINTS, MESH_POINTS);
  g_autofree Point *places = place_rows (self, self->network, grid);

  for (size_t line = 0; line < (size_t) 2 * MESH_LINES; line++)
    {
      size_t fixed = line / 2 * (MESH_POINTS - 1) / (MESH_LINES - 1);
      Point points[MESH_POINTS];

      for (size_t i = 0; i < MESH_POINTS; i++)
        points[i] = places[line % 2 == 0 ? fixed * MESH_POINTS + i : i * MESH_POINTS + fixed];
      scene_add_path (self->builder, &(Path){ .id = item_id (GROUP_MESH, 0, (gint64) line, 0),
                                              .depth = DEPTH_WIRES,
                                              .points = points,
                                              .n_points = MESH_POINTS,
                                              .stroke = colour_faded (self->builder->theme->muted, 0.3),
                                              .line_width = STROKE_FRAME });
    }
}

/* Keeps the ends, and drops the jitter from sample to sample, which dashes would turn into a blot. Returns the count.
 */
static size_t
thin_track (Point *points, size_t count)
{
  size_t n_kept = 1;

  for (size_t i = 1; i < count; i++)
    if (i + 1 == count || hypot (points[i].x - points[n_kept - 1].x, points[i].y - points[n_kept - 1].y) >= TRACK_PITCH)
      points[n_kept++] = points[i];
  return n_kept;
}

/* The way that each row has come since the start, ending at @places. */
static void
add_tracks (const HiddenSpace *self, Samples *rows, const Point *places)
{
  const UnitHistory *path = &self->builder->snapshot->path;
  size_t count = MIN (path->n_points, TRACK_POINTS), n_rows = rows->n_rows;
  g_autoptr (Network) earlier = network_with_weights (self->network, path->weights);
  g_autofree Point *tracks = g_new (Point, n_rows * (count + 1));

  for (size_t i = 0; i < count; i++)
    {
      g_autofree Point *then = NULL;

      network_take_weights (earlier, path->weights + i * path->n_points / count * path->width);
      then = place_rows (self, earlier, rows);
      for (size_t row = 0; row < n_rows; row++)
        tracks[row * (count + 1) + i] = then[row];
    }
  for (size_t row = 0; row < n_rows; row++)
    {
      tracks[row * (count + 1) + count] = places[row];
      scene_add_path (self->builder,
                      &(Path){ .depth = DEPTH_WIRES,
                               .points = tracks + row * (count + 1),
                               .n_points = thin_track (tracks + row * (count + 1), count + 1),
                               .stroke = theme_class (self->builder->theme, rows->classes[row], rows->n_classes),
                               .line_width = STROKE_GUIDE,
                               .dashed = TRUE });
    }
}

static void
add_names (const HiddenSpace *self, const Samples *rows, const Point *places)
{
  SceneBuilder *builder = self->builder;
  g_autofree double *raw = g_new (double, builder->pipeline->n_columns);

  for (size_t row = 0; row < rows->n_rows; row++)
    scene_reserve (builder, box_around (places[row], 16, 16));
  for (size_t row = 0; row < rows->n_rows; row++)
    {
      g_autoptr (GString) name = g_string_new (NULL);

      pipeline_decode (builder->pipeline, samples_inputs (rows, row), raw);
      for (size_t i = 0; i < builder->pipeline->n_columns; i++)
        {
          char *const *categories = builder->pipeline->columns[i].categories;

          g_string_append_printf (name, "%s%s", i > 0 ? "; " : "",
                                  categories != NULL && raw[i] >= 0 ? categories[(size_t) raw[i]]
                                                                    : number_rounded (raw[i], 3).text);
        }
      scene_add_label_near (
          builder,
          (Label){ .text = scene_printf (builder, "(%s)", name->str), .bold = TRUE, .plate = builder->theme->paper },
          places[row], self->axes.box);
    }
}

static void
add_current (const HiddenSpace *self)
{
  const double *inputs = current_inputs (self->builder);
  g_autoptr (Samples) row = samples_new (1, self->network->n_inputs, 1, 0);
  g_autofree Point *place = NULL;

  if (inputs == NULL || current_answer_is_asked (self->builder))
    return;
  memcpy (row->inputs, inputs, row->n_inputs * sizeof (double));
  place = place_rows (self, self->network, row);
  current_point_add (self->builder, &self->axes, *place);
}

static void
add_chart (SceneBuilder *builder, const Network *network)
{
  const Dataset *dataset = builder->snapshot->setup->dataset;
  size_t layer = network->n_layers - 2, width = network->layers[layer].n_units;
  size_t limit = MIN (rows_affordable (network, 8, MAX_TRAINING_POINTS), (size_t) (WORK_BUDGET / 100) / width);
  g_autoptr (Samples) train = samples_pick (dataset->train, limit);
  g_autoptr (Samples) test = samples_pick (dataset->test, MIN (limit, MAX_TEST_POINTS));
  g_autoptr (Responses) hidden = responses_new_for_layer (network, layer, FALSE, train);
  g_autoptr (GArray) legend = data_legend_new (builder, TRUE);
  g_autofree double *frame = g_new0 (double, 3 * width);
  g_autofree Point *places = NULL, *test_places = NULL;
  HiddenSpace space = { builder, network, layer, width, frame, { frame + width, frame + 2 * width }, TRUE };
  gboolean is_smooth = network->layers[layer].activation != ACTIVATION_SIGN, is_few = train->n_rows <= MOST_TRACKED;
  gboolean has_tracks = is_smooth && is_few && width <= 2 && builder->snapshot->path.n_points > 0;
  gboolean has_mesh =
      is_smooth && width > 1 && builder->pipeline->n_columns == 2
      && rows_affordable (network, 0, (size_t) MESH_POINTS * MESH_POINTS) == (size_t) MESH_POINTS * MESH_POINTS;
  Axis axes[2] = { 0 };
  Box area = builder->area;

  if (width > 2)
    choose_directions (&space, hidden, axes);
  for (size_t i = 0; width <= 2 && i < 2; i++)
    axes[i] = unit_axis (&space, hidden, i);
  g_array_append_vals (legend, &(LegendEntry){ _ ("the output’s line"), builder->theme->ink, KEY_LINE },
                       space.shows_answers && network->n_outputs == 1);
  g_array_append_vals (legend, &(LegendEntry){ _ ("way so far"), builder->theme->muted, KEY_DASHES }, has_tracks);
  g_array_append_vals (legend, &(LegendEntry){ _ ("input grid"), builder->theme->ghost, KEY_LINE }, has_mesh);
  data_legend_add (builder, &area, legend);
  space.axes = axes_add (builder, area, axes[0], axes[1]);
  if (width > 2)
    scene_set_title (builder, ngettext ("Hidden space · %zu neuron", "Hidden space · %zu neurons", width), width);
  scene_describe (builder, _ ("Each row, placed by the outputs of the last hidden layer."));

  places = place_rows (&space, network, train);
  test_places = place_rows (&space, network, test);
  if (space.shows_answers)
    add_answers (&space);
  scene_clip (builder, &space.axes.box);
  if (has_mesh)
    add_mesh (&space);
  if (has_tracks)
    add_tracks (&space, train, places);
  scene_clip (builder, NULL);
  data_points_add (builder, &space.axes, &(DataPoints){ train, places, NULL, FALSE, TRUE, .glides = TRUE });
  data_points_add (builder, &space.axes, &(DataPoints){ test, test_places, NULL, TRUE, TRUE, .glides = TRUE });
  add_current (&space);
  /* A named point would give its hidden outputs away. */
  if (is_few && builder->pipeline->n_columns <= 3 && !current_answer_is_asked (builder))
    add_names (&space, train, places);
}

static void
build_hidden_space (SceneBuilder *builder)
{
  plot_network (builder, add_chart);
}

static Suitability
hidden_space_suits (const Snapshot *snapshot, const View *view)
{
  const Network *network = network_with_layers (snapshot->now->network);

  return network != NULL && network->n_layers > 1 && network->n_classes > 0
                 && network->layers[network->n_layers - 2].n_units <= MOST_HIDDEN
                 && snapshot->setup->dataset->train->n_rows > 0
             ? SUITS_ON_REQUEST
             : SUITS_NOT;
}

const Plot hidden_space_plot = { "hidden-space",     N_ ("Hidden space"), PANEL_PLOT,
                                 hidden_space_suits, build_hidden_space,  SNAPSHOT_HISTORY };
