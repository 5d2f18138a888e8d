/* A cut through the inputs, in the user's units: one or two columns vary, and the rest stay at usual values. */
#pragma once

#include "render/plots/axes.h"

typedef struct
{
  const Pipeline *pipeline;
  int columns[2]; /* the second is −1 on a line */
  Axis axes[2];
  double *base; /* a raw row: means, and the commonest categories */
} Plane;

/* Over the View's pair, or else the @n_axes columns that tell most about the target. */
Plane *plane_new (SceneBuilder *builder, size_t n_axes);
void plane_free (Plane *self);

/* The inputs at the centres of a grid of cells, row by row from the top. */
Samples *plane_grid (const Plane *self, size_t n_columns, size_t n_rows);

/* Where a row of the network's inputs lies. A line has no y. */
Point plane_project (const Plane *self, const double *inputs);

/* Whether @snapshot shows a saved model that is small enough for plane_measure_effects(). */
gboolean plane_has_effects (const Snapshot *snapshot);

/* For each column, the most that an output moves, in the user's units, as that column alone crosses its range. */
double *plane_measure_effects (const SceneBuilder *builder);

/* For the title, when other columns are held still. */
void plane_set_title (const Plane *self, SceneBuilder *builder, const char *label);

/* A column's or input's name for the screen: x1 becomes x₁. */
const char *input_label (SceneBuilder *builder, const char *name);

/* A class's name for the screen: -1 becomes −1. */
const char *class_name (SceneBuilder *builder, size_t class_index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Plane, plane_free)
