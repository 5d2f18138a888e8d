#include "render/plots/neuron-line.h"

#include <math.h>

#define MOST_STRETCH 4.0

gboolean
plane_is_of_inputs (const Plane *plane)
{
  const Pipeline *pipeline = plane->pipeline;

  return pipeline->n_columns == 2 && pipeline->n_features == 2 && pipeline->lags == 0 && plane->axes[0].names == NULL
         && plane->axes[1].names == NULL;
}

gboolean
plane_keep_angles (Plane *plane)
{
  double units[2], lengths[2];

  for (size_t i = 0; i < 2; i++)
    {
      units[i] = plane->pipeline->features[plane->columns[i]].scale;
      lengths[i] = (plane->axes[i].high - plane->axes[i].low) / units[i];
    }
  if (!(lengths[0] < MOST_STRETCH * lengths[1] && lengths[1] < MOST_STRETCH * lengths[0]))
    return FALSE;
  for (size_t i = 0; i < 2; i++)
    plane->axes[i].unit = units[i];
  return TRUE;
}

NeuronLine
neuron_line (const Plane *plane, const Axes *axes, const Network *network, size_t unit)
{
  const Feature *across = &plane->pipeline->features[plane->columns[0]];
  const Feature *up = &plane->pipeline->features[plane->columns[1]];
  Point pixel = { axes->box.width / (axes->x.high - axes->x.low), axes->box.height / (axes->y.high - axes->y.low) };
  NeuronLine self = {
    .origin = { axes->box.x + (across->offset - axes->x.low) * pixel.x,
                box_bottom (axes->box) - (up->offset - axes->y.low) * pixel.y },
    .box = axes->box,
    .weights = { network_weight (network, 0, unit, 0), network_weight (network, 0, unit, 1) },
    .bias = network_weight (network, 0, unit, EDIT_BIAS),
    .unit = (int) unit,
  };

  self.basis[plane->columns[0]] = (Point){ across->scale * pixel.x, 0 };
  self.basis[plane->columns[1]] = (Point){ 0, -up->scale * pixel.y };
  return self;
}

static double
dot (Point a, Point b)
{
  return a.x * b.x + a.y * b.y;
}

Point
neuron_line_to_inputs (const NeuronLine *self, Point step)
{
  return (Point){ dot (step, self->basis[0]) / dot (self->basis[0], self->basis[0]),
                  dot (step, self->basis[1]) / dot (self->basis[1], self->basis[1]) };
}

Point
neuron_line_gradient (const NeuronLine *self)
{
  return (Point){ dot (self->weights, neuron_line_to_inputs (self, (Point){ 1, 0 })),
                  dot (self->weights, neuron_line_to_inputs (self, (Point){ 0, 1 })) };
}

Point
neuron_line_foot (const NeuronLine *self, Point place)
{
  Point gradient = neuron_line_gradient (self);
  double net = self->bias + dot (gradient, point_along (place, self->origin, -1));

  return point_along (place, gradient, -net / dot (gradient, gradient));
}

Point
point_direction (Point from, Point to)
{
  double length = hypot (to.x - from.x, to.y - from.y);

  return (Point){ (to.x - from.x) / length, (to.y - from.y) / length };
}

void
neuron_line_add_band (const NeuronLine *self, SceneBuilder *builder, double theta)
{
  Point gradient = neuron_line_gradient (self), across = point_direction ((Point){ 0, 0 }, gradient), corners[4];
  Point centre = box_centre (self->box);
  double reach = self->box.width + self->box.height, slope = dot (gradient, across);
  double net = self->bias + dot (gradient, point_along (centre, self->origin, -1));

  for (size_t i = 0; i < G_N_ELEMENTS (corners); i++)
    {
      double offset = ((i < 2 ? theta : -theta) - net) / slope;

      corners[i] = point_along (point_along (centre, across, CLAMP (offset, -reach, reach)),
                                (Point){ -across.y, across.x }, i % 3 == 0 ? reach : -reach);
    }
  scene_clip (builder, &self->box);
  scene_add_path (builder, &(Path){ 0, DEPTH_BACK, corners, G_N_ELEMENTS (corners), .fill = builder->theme->paper });
  scene_clip (builder, NULL);
}
