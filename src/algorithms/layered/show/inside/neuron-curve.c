/* The activation curve, with the neuron's net on it. */
#include "algorithms/layered/show/inside/inside.h"

#include <math.h>

#define N_POINTS 120

/* Past this net, the logistic curve has less than a fifth of its greatest slope. */
#define SATURATION 2.9

enum
{
  ITEM_LINE,
  ITEM_DOT,
  ITEM_OLD_DOT,
  ITEM_TANGENT,
  ITEM_NET,
  ITEM_UP,
  ITEM_ACROSS,
};

static ItemId
curve_id (int item)
{
  return item_id (GROUP_RESPONSE, 0, 0, item);
}

static gboolean
is_step (const Layer *layer)
{
  return activation_is_hard (layer->activation);
}

static gboolean
is_sigmoid (const Layer *layer)
{
  return !is_step (layer) && layer->activation != ACTIVATION_LINEAR && layer->activation != ACTIVATION_RELU;
}

/* The net at the curve's middle, which for softmax is where the neuron draws level with all the others. */
static double
find_middle (const Inside *self)
{
  size_t count;
  const double *nets = observation_get (self->passage.signals, VALUE_NETS, self->subject.layer, &count);

  return self->layer->activation == ACTIVATION_SOFTMAX && !isnan (self->output)
             ? log_sum_exp (nets, count, self->subject.unit)
             : 0;
}

/* This sample's net before the weights changed; NaN if they did not. */
static double
find_old_net (const Inside *self)
{
  if (self->old == self->passage.network || isnan (self->net))
    return NAN;

  g_autoptr (Observation) old =
      network_probe ((Network *) self->old, observation_get (self->passage.signals, VALUE_INPUTS, 0, NULL));

  return observed (old, VALUE_NETS, self->subject.layer, self->subject.unit);
}

static Axes
add_axes (const Inside *self, Box area, double middle)
{
  SceneBuilder *builder = self->passage.builder;
  const Layer *layer = self->layer;
  Symbol net = symbol_of_unit ("net", self->passage.network, self->subject.layer, self->subject.unit);
  Symbol name = symbol_for_unit (self->passage.network, self->subject.layer, self->subject.unit);
  double reach = is_sigmoid (layer) && layer->activation != ACTIVATION_TANH ? 6 : 3;

  /* In doublings, so that the axis stands still from one sample to the next. */
  reach *= exp2 (fmax (0, ceil (log2 (1.1 * fmax (fmax (fabs (self->net), fabs (middle)), layer->theta) / reach))));

  Axis x = { self->is_roomy && !isnan (self->net)
                 ? scene_printf (builder, "%s = %s", net.text, weight_text (self->net).text)
                 : net.text,
             -reach, reach };
  Axis y = { self->is_roomy ? scene_printf (builder, "%s = f(%s)", name.text, net.text) : NULL,
             is_sigmoid (layer) ? activation_low_target (layer->activation) : layer_activate (layer, -reach),
             is_sigmoid (layer) ? 1 : layer_activate (layer, reach), .whole = is_step (layer), .has_grid = TRUE };

  axis_pad (&y, is_step (layer) ? 0.2 : 0.06);
  return axes_add (builder, area, x, y);
}

static void
add_flat (const Inside *self, const Axes *axes, double from, double to, const char *words)
{
  SceneBuilder *builder = self->passage.builder;
  double left = axes_place (axes, fmax (from, axes->x.low), 0).x,
         right = axes_place (axes, fmin (to, axes->x.high), 0).x;
  Box band = { left, axes->box.y, right - left, axes->box.height };
  Label label = { .text = words,
                  .at = { box_centre (band).x, band.y + band.height * (from < axes->x.low ? 0.3 : 0.72) },
                  .size = TEXT_SMALL,
                  .colour = self->passage.theme->muted,
                  .optional = TRUE };

  if (band.width <= 0)
    return;
  scene_add_node (builder, &(Node){ .depth = DEPTH_BACK,
                                    .shape = SHAPE_BOX,
                                    .box = band,
                                    .fill = colour_faded (self->passage.theme->ghost, 0.16) });
  if (text_width (words, TEXT_SMALL, FALSE) > 1.75 * band.width)
    return;
  label.max_width = band.width - SPACE_HAIR;
  label.max_lines = 3;
  scene_add_label (builder, &label);
}

static void
add_flats (const Inside *self, const Axes *axes, double middle)
{
  double edge = self->layer->activation == ACTIVATION_TANH ? SATURATION / 2 : SATURATION;

  if (self->layer->activation == ACTIVATION_RELU)
    add_flat (self, axes, -INFINITY, 0, _ ("off: does not learn"));
  if (self->layer->activation == ACTIVATION_BAND)
    add_flat (self, axes, -self->layer->theta, self->layer->theta, _ ("undecided"));
  /* Under cross-entropy an output's slope cancels, so it learns at full speed. */
  if (is_sigmoid (self->layer)
      && !((size_t) self->subject.layer + 1 == self->passage.network->n_layers
           && settings_is (self->passage.builder->snapshot->setup->settings, "loss", "cross-entropy")))
    {
      add_flat (self, axes, -INFINITY, middle - edge, _ ("flat: learns slowly"));
      add_flat (self, axes, middle + edge, INFINITY, _ ("flat: learns slowly"));
    }
}

static void
add_line (const Inside *self, const Axes *axes, double middle)
{
  double theta = self->layer->activation == ACTIVATION_BAND ? self->layer->theta : 0;
  double low = activation_low_target (self->layer->activation);
  const Point step[] = { { axes->x.low, low }, { -theta, low }, { -theta, 0 },
                         { theta, 0 },         { theta, 1 },    { axes->x.high, 1 } };
  size_t count = is_step (self->layer) ? G_N_ELEMENTS (step) : N_POINTS + 1;
  Point points[N_POINTS + 1];

  for (size_t i = 0; i < count; i++)
    {
      double net = axes->x.low + (axes->x.high - axes->x.low) * (double) i / N_POINTS;

      points[i] = is_step (self->layer) ? axes_place (axes, step[i].x, step[i].y)
                                        : axes_place (axes, net, layer_activate (self->layer, net - middle));
    }
  put_line (self->passage.builder, 0, axes_place (axes, 0, axes->y.low), axes_place (axes, 0, axes->y.high),
            self->passage.theme->grid, STROKE_FRAME, FALSE);
  scene_add_path (self->passage.builder, &(Path){ .id = curve_id (ITEM_LINE),
                                                  .points = points,
                                                  .n_points = count,
                                                  .stroke = self->passage.theme->ink,
                                                  .line_width = STROKE_ANSWER });
  scene_reserve_line (self->passage.builder, points, count);
}

/* The sum's bar, laid on the axis, and the way from its end to the output. */
static void
add_reading (const Inside *self, const Axes *axes, Point dot)
{
  SceneBuilder *builder = self->passage.builder;
  Colour ink = builder->theme->ink;
  Point foot = { dot.x, box_bottom (axes->box) },
        way[] = { foot, dot, { self->is_roomy ? box_right (axes->box) : dot.x, dot.y } };

  put_line (builder, curve_id (ITEM_NET), axes_place (axes, 0, axes->y.low), foot, ink, 5, FALSE);
  put_line (builder, curve_id (ITEM_UP), foot, dot, ink, STROKE_FRAME, TRUE);
  put_line (builder, curve_id (ITEM_ACROSS), (Point){ axes->box.x, dot.y }, dot, ink, STROKE_FRAME, TRUE);
  scene_reserve_line (builder, way, G_N_ELEMENTS (way));
  scene_reserve_line (builder, (Point[]){ { axes->box.x, dot.y }, dot }, 2);
  put_dot (builder, curve_id (ITEM_DOT), dot, FALSE);
  if (self->is_roomy)
    scene_reserve (builder, (Box){ dot.x, dot.y - SPACE_HAIR, box_right (axes->box) - dot.x, SPACE_TIGHT });
}

static void
add_slope (const Inside *self, const Axes *axes, Point dot)
{
  SceneBuilder *builder = self->passage.builder;
  double slope = activation_slope (self->layer->activation, self->output);

  put_tangent (builder, curve_id (ITEM_TANGENT), axes, (Point){ self->net, self->output }, slope,
               slope_colour (builder->theme));
  put_slope (builder, axes, dot, slope, slope_colour (builder->theme));
}

Point
inside_add_curve (const Inside *self, Box area)
{
  SceneBuilder *builder = self->passage.builder;
  double middle = find_middle (self), old_net = find_old_net (self);
  Axes axes = add_axes (self, area, middle);
  Point dot = axes_place (&axes, self->net, self->output);

  add_line (self, &axes, middle);
  if (fabs (old_net) <= axes.x.high)
    put_dot (builder, curve_id (ITEM_OLD_DOT),
             axes_place (&axes, old_net, layer_activate (self->layer, old_net - middle)), TRUE);
  if (!isnan (dot.x + dot.y))
    {
      add_reading (self, &axes, dot);
      if (!is_step (self->layer))
        add_slope (self, &axes, dot);
    }
  add_flats (self, &axes, middle);
  return dot;
}
