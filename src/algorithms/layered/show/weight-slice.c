#include "algorithms/layered/show/weight-slice.h"

#include "algorithms/layered/block.h"
#include "explain/symbols.h"
#include "render/plots/directions.h"
#include "render/plots/responses.h"

#include <math.h>
#include <string.h>

#define MOST_WEIGHTS 12000
#define COARSEST_GRID 9
#define USUAL_GRID 20
#define FINEST_GRID 44
#define MOST_ROWS 160

gboolean
weight_slice_suits (const Network *network)
{
  return network->layers[0].activation != ACTIVATION_SIGN && !network->layers[network->n_layers - 1].is_fixed
         && network_cost (network) <= MOST_WEIGHTS;
}

static gboolean
follow_path (WeightSlice *self, const UnitHistory *history, const double *now)
{
  size_t width = self->width;
  g_autofree double *offsets = g_new (double, history->n_points *width);

  for (size_t i = 0; i < width; i++)
    self->directions[0][i] = now[i] - history->weights[i];
  if (!isnormal (direction_normalise (self->directions[0], width)))
    return FALSE;
  memcpy (self->origin, history->weights, width * sizeof (double));
  /* Each point counts by the stretch that led to it, so it hardly matters which moments were kept. */
  for (size_t point = 0; point < history->n_points; point++)
    {
      const double *row = history->weights + point * width, *previous = point > 0 ? row - width : row;
      double squares = 0, worth;

      for (size_t i = 0; i < width; i++)
        squares += (row[i] - previous[i]) * (row[i] - previous[i]);
      worth = pow (squares, 0.25);
      for (size_t i = 0; i < width; i++)
        offsets[point * width + i] = worth * (row[i] - self->origin[i]);
    }
  direction_find_main (offsets, history->n_points, width, self->directions[0], self->directions[1]);
  self->axes[0].title = _ ("weights: from the start to now");
  self->axes[1].title = _ ("main detour");
  return TRUE;
}

static void
take_two_weights (WeightSlice *self, SceneBuilder *builder, Selection selection, const double *now)
{
  const Layer *layers = self->network->layers;
  int n_inputs = (int) layers[selection.layer].n_inputs, inputs[2] = { 0, n_inputs > 1 ? 1 : EDIT_BIAS };
  size_t first = (size_t) selection.unit * (n_inputs + 1);

  if (selection.kind == SELECTED_EDGE && selection.input != 0)
    inputs[1] = selection.input;
  for (int layer = 0; layer < selection.layer; layer++)
    first += layers[layer].n_units * (layers[layer].n_inputs + 1);
  memcpy (self->origin, now, self->width * sizeof (double));
  for (size_t axis = 0; axis < 2; axis++)
    {
      size_t index = first + (inputs[axis] == EDIT_BIAS ? n_inputs : inputs[axis]);

      memset (self->directions[axis], 0, self->width * sizeof (double));
      self->directions[axis][index] = 1;
      self->origin[index] = 0;
      self->axes[axis].title = scene_printf (
          builder, "%s", symbol_for_weight (self->network, selection.layer, selection.unit, inputs[axis]).text);
    }
}

static void
add_to_path (WeightSlice *self, const double *weights)
{
  Point point = { 0, 0 };

  for (size_t i = 0; i < self->width; i++)
    {
      point.x += (weights[i] - self->origin[i]) * self->directions[0][i];
      point.y += (weights[i] - self->origin[i]) * self->directions[1][i];
    }
  g_array_append_val (self->path, point);
}

/* The lengths are powers of √2, so that the frame seldom moves. */
static double
round_up (double length)
{
  return exp2 (ceil (2 * log2 (fmin (length, 1e100))) / 2);
}

static void
find_ranges (WeightSlice *self)
{
  Point reach = { 1, 1 };

  for (guint i = 0; i < self->path->len; i++)
    {
      reach.x = fmax (reach.x, fabs (g_array_index (self->path, Point, i).x));
      reach.y = fmax (reach.y, fabs (g_array_index (self->path, Point, i).y));
    }
  reach.x = round_up (1.2 * (self->follows_path ? reach.x : fmax (reach.x, reach.y)));
  reach.y = self->follows_path ? fmax (round_up (1.2 * reach.y), reach.x / 2) : reach.x;
  self->axes[0].low = self->follows_path ? -reach.x / 4 : -reach.x;
  self->axes[0].high = reach.x;
  self->axes[1].low = -reach.y;
  self->axes[1].high = reach.y;
}

WeightSlice *
weight_slice_new (SceneBuilder *builder, const Network *network)
{
  const UnitHistory *history = &builder->snapshot->path;
  Selection selection = builder->view->selection;
  g_autoptr (GArray) weights = network_list_weights (network);
  const double *now = (const double *) weights->data;
  size_t width = weights->len;
  double *frame = g_new0 (double, 3 * width);
  WeightSlice *self = g_new (WeightSlice, 1);
  gboolean is_chosen = selection.kind != SELECTED_NOTHING && network_has_selection (network, selection);

  *self = (WeightSlice){ network, width, frame, { frame + width, frame + 2 * width } };
  self->follows_path = !is_chosen && history->n_points > 0 && follow_path (self, history, now);
  if (!self->follows_path)
    take_two_weights (self, builder, is_chosen ? selection : (Selection){ SELECTED_NEURON }, now);
  self->path = g_array_new (FALSE, FALSE, sizeof (Point));
  for (size_t i = 0; i + 1 < history->n_points; i++)
    add_to_path (self, history->weights + i * width);
  add_to_path (self, now);
  find_ranges (self);
  return self;
}

void
weight_slice_free (WeightSlice *self)
{
  g_array_unref (self->path);
  g_free (self->origin);
  g_free (self);
}

static double
measure_error (const Network *network, const Samples *rows, double *outputs)
{
  double sum = 0;

  network_respond (network, rows->inputs, rows->n_rows, outputs, NULL);
  for (size_t row = 0; row < rows->n_rows; row++)
    for (size_t i = 0; i < network->n_outputs; i++)
      {
        double target = samples_targets (rows, row)[i];
        double miss = (rows->n_classes > 0 && target < 0 ? network->low_target : target) - *outputs++;

        sum += miss * miss;
      }
  return sqrt (sum / (double) (rows->n_rows * network->n_outputs));
}

double *
weight_slice_measure (const WeightSlice *self, const SceneBuilder *builder, const Axes *axes, size_t *side)
{
  size_t budget = rows_affordable (self->network, 1, G_MAXINT);
  g_autoptr (Samples) rows = samples_pick (builder->snapshot->setup->dataset->train,
                                           CLAMP (budget / USUAL_GRID / USUAL_GRID, BLOCK_ROWS, MOST_ROWS));
  double affordable = sqrt ((double) budget / (double) MAX (rows->n_rows, BLOCK_ROWS));
  size_t count = (size_t) CLAMP (affordable, COARSEST_GRID, FINEST_GRID);
  g_autoptr (Network) trial = network_with_weights (self->network, self->origin);
  g_autofree double *weights = g_new (double, self->width);
  g_autofree double *outputs = g_new (double, rows->n_rows * trial->n_outputs);
  double *errors = g_new0 (double, count *count);
  Box box = axes->box;

  for (size_t down = 0; down < count && !progress_is_cancelled (builder->progress); down++)
    for (size_t across = 0; across < count; across++)
      {
        Point at = axes_value (axes, (Point){ box.x + box.width * ((double) across + 0.5) / (double) count,
                                              box.y + box.height * ((double) down + 0.5) / (double) count });

        for (size_t i = 0; i < self->width; i++)
          weights[i] = self->origin[i] + at.x * self->directions[0][i] + at.y * self->directions[1][i];
        network_take_weights (trial, weights);
        errors[down * count + across] = measure_error (trial, rows, outputs);
      }
  *side = count;
  return errors;
}
