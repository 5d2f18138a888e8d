#include "algorithms/layered/show/inside/inside.h"

#include <math.h>

#define DOT_SIZE 11.0

Passage
passage_new (SceneBuilder *builder, Network *network)
{
  const Snapshot *snapshot = builder->snapshot;
  const double *inputs = observation_get (snapshot->now, VALUE_INPUTS, 0, NULL);
  Passage self = { builder, builder->theme, network, .is_example = inputs == NULL };

  if (self.is_example)
    self.signals = network_probe (network, samples_inputs (snapshot->setup->dataset->train, 0));
  else if (snapshot->unedited != NULL || snapshot->now->flow == FLOW_UPDATE)
    self.signals = network_probe (network, inputs);
  else
    self.signals = shared_ref (snapshot->now);
  return self;
}

void
passage_clear (Passage *self)
{
  shared_clear (&self->signals);
}

double
passage_value (const Passage *self, const char *name, int layer, size_t unit)
{
  const Snapshot *snapshot = self->builder->snapshot;
  gboolean is_hidden =
      self->is_example ? snapshot->is_question : isnan (observed (snapshot->now, name, (size_t) layer, unit));

  return is_hidden ? NAN : observed (self->signals, name, (size_t) layer, unit);
}

double
passage_input (const Passage *self, int layer, int input)
{
  return layer == 0 || input == EDIT_BIAS ? observed_input (self->signals, layer, input)
                                          : passage_value (self, VALUE_OUTPUTS, layer - 1, (size_t) input);
}

const char *
figure_or_question (SceneBuilder *builder, double value, NumberText text)
{
  return isnan (value) ? "?" : scene_printf (builder, "%s", text.text);
}

const char *
signed_figure (SceneBuilder *builder, double value, NumberText text)
{
  return value > 0 ? scene_printf (builder, "+%s", text.text) : figure_or_question (builder, value, text);
}

const char *
slope_formula (SceneBuilder *builder, Activation activation, const char *name)
{
  if (activation == ACTIVATION_LOGISTIC || activation == ACTIVATION_SOFTMAX)
    return scene_printf (builder, "%s(1 − %s)", name, name);
  if (activation == ACTIVATION_BIPOLAR)
    return scene_printf (builder, "(1 − %s²)/2", name);
  return activation == ACTIVATION_TANH ? scene_printf (builder, "1 − %s²", name) : NULL;
}

Colour
slope_colour (const Theme *theme)
{
  return colour_mix (theme->delta, theme->bad, 0.55);
}

void
magnify_to (SceneBuilder *builder, double width, double height)
{
  double factor = fmin (builder->area.width / width, builder->area.height / height);

  scene_magnify (builder, CLAMP (floor (16 * factor) / 16, 1, 2.5));
}

Box
put_fitted (SceneBuilder *builder, Label label, double width)
{
  if (label.text != NULL)
    label.size = text_size_to_fit (label.text, label.size > 0 ? label.size : TEXT_NORMAL, label.bold, width);
  if (label.text == NULL || label_measure (&label).width > width + 1)
    return (Box){ label.at.x, label.at.y, 0, 0 };
  label.optional = TRUE;
  return scene_add_label (builder, &label);
}

void
put_line (SceneBuilder *builder, ItemId id, Point from, Point to, Colour colour, double width, gboolean dashed)
{
  scene_add_curve (builder, &(Curve){ .id = id,
                                      .from = from,
                                      .to = to,
                                      .straight = TRUE,
                                      .colour = colour,
                                      .line_width = width,
                                      .dashed = dashed });
}

void
put_arrow (SceneBuilder *builder, ItemId id, Point from, Point to, Colour colour, double width)
{
  double length = hypot (to.x - from.x, to.y - from.y), head = fmin (5 + 1.6 * width, length);

  if (!(length > 1))
    return;

  Point way = { (to.x - from.x) / length, (to.y - from.y) / length };
  Point neck = { to.x - way.x * head, to.y - way.y * head };
  Point corners[] = { to,
                      { neck.x - way.y * head / 2, neck.y + way.x * head / 2 },
                      { neck.x + way.y * head / 2, neck.y - way.x * head / 2 } };

  put_line (builder, id, from, neck, colour, width, FALSE);
  scene_add_path (
      builder,
      &(Path){ .id = id != 0 ? id + 1 : 0, .depth = DEPTH_WIRES, .points = corners, .n_points = 3, .fill = colour });
}

void
put_dot (SceneBuilder *builder, ItemId id, Point at, gboolean is_other)
{
  const Theme *theme = builder->theme;
  Box box = box_around (at, DOT_SIZE, DOT_SIZE);

  if (isnan (at.x + at.y))
    return;
  scene_add_node (builder, &(Node){ .id = id,
                                    .depth = is_other ? DEPTH_NODES : DEPTH_FRONT,
                                    .box = box,
                                    .fill = is_other ? theme->paper : theme->ink,
                                    .stroke = is_other ? theme->muted : theme->paper,
                                    .halo = is_other ? (Colour){ 0 } : theme->highlight });
  scene_reserve (builder, box_inset (box, -SPACE_HAIR));
}

void
put_slope (SceneBuilder *builder, const Axes *axes, Point dot, double slope, Colour colour)
{
  scene_add_label_near (builder,
                        (Label){ /* Translators: %s is a number, the slope of a curve. */
                                 .text = scene_printf (builder, _ ("slope %s"), symbol_for_number (slope, 3).text),
                                 .size = TEXT_FIGURE,
                                 .bold = TRUE,
                                 .colour = colour,
                                 .plate = colour_faded (builder->theme->paper, PLATE_OPACITY),
                                 .max_width = fmax (0.42 * axes->box.width, 5.5 * TEXT_FIGURE),
                                 .max_lines = 2 },
                        dot, axes->box);
}

void
put_tangent (SceneBuilder *builder, ItemId id, const Axes *axes, Point value, double slope, Colour colour)
{
  double run = fmin ((axes->x.high - axes->x.low) * 0.22, (axes->y.high - axes->y.low) * 0.36 / fabs (slope));
  Point ends[] = { axes_place (axes, value.x - run, value.y - run * slope),
                   axes_place (axes, value.x + run, value.y + run * slope) };

  scene_clip (builder, &axes->box);
  scene_add_path (builder,
                  &(Path){ .id = id, .points = ends, .n_points = 2, .stroke = colour, .line_width = STROKE_GUIDE });
  scene_clip (builder, NULL);
  scene_reserve_line (builder, ends, 2);
}
