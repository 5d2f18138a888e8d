/* The error over a plane of weights, with the path that training took. A lone neuron's plane is two of its weights;
 * a deeper network's is a WeightSlice. */
#include "algorithms/layered/show/layered-picture.h"
#include "algorithms/layered/show/weight-slice.h"
#include "explain/symbols.h"
#include "render/plots/contour.h"
#include "render/plots/responses.h"
#include "render/scene/colour-scale.h"

#include <math.h>

#define GRID 56
#define MOST_ROWS 160
#define N_LEVELS 9

typedef struct
{
  SceneBuilder *builder;
  const Network *network;
  const Network *ideal; /* the least-squares solution; NULL unless the neuron is linear */
  size_t unit;
  int inputs[2]; /* the weights on the axes; EDIT_BIAS for the bias */
  Axes axes;
} Bowl;

static Point
weights_of (const Bowl *self, const Network *network)
{
  return (Point){ network_weight (network, 0, self->unit, self->inputs[0]),
                  network_weight (network, 0, self->unit, self->inputs[1]) };
}

static double
input_of (const Samples *rows, size_t row, int input)
{
  return input == EDIT_BIAS ? 1 : samples_inputs (rows, row)[input];
}

/* Rows of three inputs: the two on the axes, and the part of the net that the other weights give. Those are held at
 * their best values where they are known, so that the bowl stands still, and else at their present ones. */
static Samples *
reduce_rows (const Bowl *self)
{
  const Network *held = self->ideal != NULL ? self->ideal : self->network;
  g_autoptr (Samples) rows = samples_pick (self->builder->snapshot->setup->dataset->train, MOST_ROWS);
  g_autoptr (Responses) nets = responses_new_for_layer (held, 0, TRUE, rows);
  Samples *reduced = samples_new (rows->n_rows, 3, 1, 0);
  Point weights = weights_of (self, held);

  for (size_t row = 0; row < rows->n_rows; row++)
    {
      double *inputs = samples_inputs (reduced, row), net = responses_output (nets, row, self->unit);
      double target = samples_targets (rows, row)[self->unit];

      inputs[0] = input_of (rows, row, self->inputs[0]);
      inputs[1] = input_of (rows, row, self->inputs[1]);
      inputs[2] = net - weights.x * inputs[0] - weights.y * inputs[1];
      /* Around the least-squares point the error grows as if that point's answers were the targets, and unlike the
       * true targets they keep the bottom in its place when only some rows are used. */
      if (self->ideal != NULL)
        target = net;
      else if (rows->n_classes > 0 && target < 0)
        target = self->network->low_target;
      samples_targets (reduced, row)[0] = target;
    }
  return reduced;
}

/* The root of the squared error at each cell. A row of cells is one layer of trial neurons. */
static double *
measure_errors (const Bowl *self)
{
  g_autoptr (Samples) rows = reduce_rows (self);
  g_autoptr (Network) trials = layered_network_new (3, (size_t[]){ GRID }, 1, 0);
  double *errors = g_new0 (double, GRID *GRID);
  Box box = self->axes.box;

  trials->layers[0].activation = self->network->layers[0].activation;
  trials->layers[0].theta = self->network->layers[0].theta;
  for (size_t down = 0; down < GRID; down++)
    {
      g_autoptr (Responses) answers = NULL;

      for (size_t across = 0; across < GRID; across++)
        {
          Point at = axes_value (&self->axes, (Point){ box.x + box.width * (across + 0.5) / GRID,
                                                       box.y + box.height * (down + 0.5) / GRID });
          double *weights = trials->layers[0].weights + 3 * across;

          weights[0] = at.x, weights[1] = at.y, weights[2] = 1;
        }
      answers = responses_new_for_layer (trials, 0, FALSE, rows);
      for (size_t i = 0; i < rows->n_rows * GRID; i++)
        {
          double miss = samples_targets (rows, i / GRID)[0] - answers->outputs[i];

          errors[down * GRID + i % GRID] += miss * miss;
        }
    }
  for (size_t i = 0; i < GRID * GRID; i++)
    errors[i] = sqrt (errors[i]);
  return errors;
}

static Colour
error_colour (const Theme *theme, double share)
{
  return colour_mix (theme->paper, theme->delta, 0.42 * fmin (fmax (share, 0), 1));
}

/* Returns the range of @errors, which has @side by @side cells. */
static Axis
add_surface (const Bowl *self, const double *errors, size_t side)
{
  const Theme *theme = self->builder->theme;
  g_autofree Colour *cells = g_new (Colour, side * side);
  Activation activation = self->network->layers[0].activation;
  Axis range = { AXIS_EMPTY };

  for (size_t i = 0; i < side * side; i++)
    axis_include (&range, errors[i]);
  axis_pad (&range, 0);
  for (size_t i = 0; i < side * side; i++)
    cells[i] = error_colour (theme, (errors[i] - range.low) / (range.high - range.low));
  scene_add_image (
      self->builder,
      &(Image){ .box = self->axes.box, .n_columns = side, .n_rows = side, .cells = cells, .smooth = TRUE });
  for (int level = 1; !activation_is_hard (activation) && level < N_LEVELS; level++)
    {
      g_autoptr (GArray) line = field_contour (&(Field){ errors, 1, side, side, self->axes.box },
                                               range.low + (range.high - range.low) * level / N_LEVELS);

      scene_add_path (self->builder, &(Path){ .depth = DEPTH_WIRES,
                                              .points = (Point *) line->data,
                                              .n_points = line->len,
                                              .stroke = colour_faded (theme->delta, 0.45),
                                              .line_width = STROKE_FRAME });
    }
  return range;
}

/* Points, in weights: from the start to now. */
static GArray *
find_path (const Bowl *self)
{
  const UnitHistory *history = &self->builder->snapshot->history;
  GArray *path = g_array_new (FALSE, FALSE, sizeof (Point));
  size_t n_points = history->layer == 0 && history->unit == self->unit ? history->n_points : 0;
  Point now = weights_of (self, self->network);

  for (size_t i = 0; i + 1 < n_points; i++)
    {
      const double *row = history->weights + i * history->width;
      Point point = { row[self->inputs[0] == EDIT_BIAS ? history->width - 1 : (size_t) self->inputs[0]],
                      row[self->inputs[1] == EDIT_BIAS ? history->width - 1 : (size_t) self->inputs[1]] };

      g_array_append_val (path, point);
    }
  g_array_append_val (path, now);
  return path;
}

/* Both axes have the same length, a power of √2, so that the frame seldom moves. */
static void
add_axes (Bowl *self, Box area, const GArray *path)
{
  Point centre = self->ideal != NULL ? weights_of (self, self->ideal) : (Point){ 0, 0 };
  double reach = self->ideal != NULL ? 0.2 : 1;
  Symbol x = symbol_for_weight (self->network, 0, self->unit, self->inputs[0]);
  Symbol y = symbol_for_weight (self->network, 0, self->unit, self->inputs[1]);

  for (guint i = 0; i < path->len; i++)
    reach = fmax (reach, fmax (fabs (g_array_index (path, Point, i).x - centre.x),
                               fabs (g_array_index (path, Point, i).y - centre.y)));
  reach = exp2 (ceil (2 * log2 (fmin (reach, 1e100) * 1.15)) / 2);
  self->axes = axes_add (self->builder, area,
                         (Axis){ scene_printf (self->builder, "%s", x.text), centre.x - reach, centre.x + reach },
                         (Axis){ scene_printf (self->builder, "%s", y.text), centre.y - reach, centre.y + reach });
}

static void
add_mark (const Bowl *self, int part, Point weights, Node node)
{
  Point at = axes_place (&self->axes, weights.x, weights.y);

  node.id = item_id (GROUP_SAMPLE, 0, 0, part);
  node.box = box_around (at, 12, 12);
  if (box_has_point (self->axes.box, at))
    scene_add_node (self->builder, &node);
}

static void
add_path (const Bowl *self, const GArray *path)
{
  const Theme *theme = self->builder->theme;
  g_autofree Point *places = g_new (Point, path->len);

  for (guint i = 0; i < path->len; i++)
    places[i] = axes_place (&self->axes, g_array_index (path, Point, i).x, g_array_index (path, Point, i).y);
  scene_clip (self->builder, &self->axes.box);
  scene_add_path (
      self->builder,
      &(Path){
          .depth = DEPTH_WIRES, .points = places, .n_points = path->len, .stroke = theme->ink, .line_width = 1.6 });
  scene_clip (self->builder, NULL);
  add_mark (self, 0, g_array_index (path, Point, 0), (Node){ .fill = theme->paper, .stroke = theme->ink });
  add_mark (self, 1, g_array_index (path, Point, path->len - 1),
            (Node){ .fill = theme->positive, .stroke = theme->paper });
  if (self->ideal != NULL)
    add_mark (self, 2, weights_of (self, self->ideal),
              (Node){ .shape = SHAPE_CROSS, .stroke = theme->good, .line_width = 2.4 });
}

static void
choose_weights (Bowl *self)
{
  Selection selection = self->builder->view->selection;
  int n_inputs = (int) self->network->n_inputs;

  self->unit = plotted_output (self->builder);
  self->inputs[0] = 0;
  self->inputs[1] = n_inputs > 1 ? 1 : EDIT_BIAS;
  if (selection.kind == SELECTED_EDGE && selection.input != 0 && selection.input < n_inputs)
    self->inputs[1] = selection.input;
}

static void
add_legend (const Bowl *self, Box *area, gboolean with_shade)
{
  const Theme *theme = self->builder->theme;
  const LegendEntry keys[] = { { _ ("start"), theme->ink, KEY_HOLLOW },
                               { _ ("now"), theme->positive, KEY_FILLED },
                               { _ ("more error"), error_colour (theme, 1), KEY_FILLED, SHAPE_BOX },
                               { _ ("least squares"), theme->good, KEY_HOLLOW, SHAPE_CROSS } };

  legend_add (self->builder, area, keys, self->ideal != NULL ? 4 : with_shade ? 3 : 2, area->height > 240 ? 3 : 2);
}

static void
add_lone_neuron (Bowl *self)
{
  g_autoptr (GArray) path = NULL;
  g_autofree double *errors = NULL;
  Box area = self->builder->area;

  choose_weights (self);
  path = find_path (self);
  add_legend (self, &area, TRUE);
  add_axes (self, area, path);
  errors = measure_errors (self);
  add_surface (self, errors, GRID);
  add_path (self, path);
}

static void
add_slice (Bowl *self)
{
  SceneBuilder *builder = self->builder;
  g_autoptr (WeightSlice) slice = weight_slice_new (builder, self->network);
  g_autofree double *errors = NULL;
  Box area = builder->area, scale;
  size_t side;
  Axis range;

  if (!slice->follows_path && self->network->n_layers > 1)
    scene_set_title (builder, _ ("Error surface · other weights as they are now"));
  add_legend (self, &area, FALSE);
  scale = box_cut_bottom (&area, builder->key_size + SPACE_TEXT);
  self->axes = axes_add (builder, area, slice->axes[0], slice->axes[1]);
  errors = weight_slice_measure (slice, builder, &self->axes, &side);
  range = add_surface (self, errors, side);
  colour_scale_add (builder, scale,
                    scene_printf (builder, errors_are_scaled (builder) ? _ ("scaled error: %s") : _ ("error: %s"),
                                  number_rounded (range.low * range.low, 2).text),
                    number_rounded (range.high * range.high, 2).text, error_colour (builder->theme, 0),
                    error_colour (builder->theme, 0.5), error_colour (builder->theme, 1));
  add_path (self, slice->path);
}

static gboolean
is_lone_neuron (const Network *network)
{
  return network->n_layers == 1 && network->layers[0].activation != ACTIVATION_SOFTMAX;
}

static void
add_bowl (SceneBuilder *builder, const Network *network)
{
  g_autoptr (Network) ideal = least_squares_for (builder);
  Bowl bowl = { builder, network, ideal };

  if (is_lone_neuron (network))
    add_lone_neuron (&bowl);
  else
    add_slice (&bowl);
  scene_describe (builder, _ ("The error at each value of %1$s and %2$s, and the path that training has taken."),
                  bowl.axes.x.title, bowl.axes.y.title);
}

static void
build_bowl (SceneBuilder *builder)
{
  plot_network (builder, add_bowl);
}

static Suitability
bowl_suits (const Snapshot *snapshot, const View *view)
{
  const Network *network = snapshot->now->network;

  return (is_lone_neuron (network) || weight_slice_suits (network)) && snapshot->setup->dataset->train->n_rows > 0
             ? SUITS_ON_REQUEST
             : SUITS_NOT;
}

const Plot bowl_plot = { "error-surface", N_ ("Error surface"), PANEL_PLOT, bowl_suits, build_bowl, SNAPSHOT_HISTORY };
