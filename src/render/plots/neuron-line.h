/* A first-layer neuron in the plane of its two inputs: its line, which can be dragged, and its weights as an arrow. */
#pragma once

#include "render/plots/plane.h"

typedef struct
{
  Point origin, basis[2]; /* where the inputs (0; 0) lie in the scene, and a step of 1 in each */
  Box box;
  Point weights;
  double bias;
  int unit;
} NeuronLine;

/* Whether @plane's axes are just the network's two inputs, so that the lines are straight. */
gboolean plane_is_of_inputs (const Plane *plane);

/* Gives the axes of such a plane their `unit`, so that weights stand at right angles to their line. FALSE if that would
 * leave the rows in a thin streak. */
gboolean plane_keep_angles (Plane *plane);

NeuronLine neuron_line (const Plane *plane, const Axes *axes, const Network *network, size_t unit);

/* Blanks the places where the net is within @theta of 0. */
void neuron_line_add_band (const NeuronLine *self, SceneBuilder *builder, double theta);

/* In line-handles.c: the line is dragged to move it, and a knob on it to turn it. @grasped is the line as it was when a
 * drag began, or else @self again. */
void neuron_line_add_handles (const NeuronLine *self, const NeuronLine *grasped, SceneBuilder *builder,
                              const char *name);

/* In weight-arrows.c. With @before, which may be NULL, the update is drawn as new w = w + Δw. */
void neuron_line_add_arrows (const NeuronLine *self, const NeuronLine *before, SceneBuilder *builder);

/* A step in the scene as a step in the inputs. */
Point neuron_line_to_inputs (const NeuronLine *self, Point step);

/* How fast the net grows across and down the scene. */
Point neuron_line_gradient (const NeuronLine *self);

/* The place on the line that is nearest to @place. Not finite while both weights are 0. */
Point neuron_line_foot (const NeuronLine *self, Point place);

static inline Point
point_along (Point from, Point direction, double length)
{
  return (Point){ from.x + length * direction.x, from.y + length * direction.y };
}

/* Of the length 1. */
Point point_direction (Point from, Point to);
