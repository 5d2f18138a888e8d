/* A plane through the space of all of a network's weights, on which the present ones lie. */
#pragma once

#include "render/plots/axes.h"

typedef struct
{
  const Network *network;
  size_t width;
  double *origin, *directions[2];
  gboolean follows_path; /* the start lies on it too; else its axes are two weights */
  GArray *path;          /* Point, along the directions: from the start to now */
  Axis axes[2];
} WeightSlice;

/* Whether @network is smooth, and small enough to be tried all over a plane. */
gboolean weight_slice_suits (const Network *network);

/* Over two weights of the selected neuron. With none selected, it goes from the start to now, and sideways where the
 * path strayed most. */
WeightSlice *weight_slice_new (SceneBuilder *builder, const Network *network);
void weight_slice_free (WeightSlice *self);

/* The root of the mean squared error at each of @side by @side cells of @axes, row by row from the top. */
double *weight_slice_measure (const WeightSlice *self, const SceneBuilder *builder, const Axes *axes, size_t *side);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeightSlice, weight_slice_free)
