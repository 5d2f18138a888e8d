/* The rows of a data set as points in a plot. Training rows are filled and test rows hollow. */
#pragma once

#include "render/plots/axes.h"

#define MAX_TRAINING_POINTS 600
#define MAX_TEST_POINTS 200

typedef struct
{
  const Samples *rows;
  const Point *places;   /* one for each row, in the scene */
  const Colour *colours; /* one for each row; NULL for the class's own, or a regression's usual one */
  gboolean is_test;
  gboolean by_class; /* each class has its shape */
  gboolean glides;   /* the points move from step to step */
} DataPoints;

Shape class_shape (size_t class_index);

/* Each can be clicked, as HIT_ROW. */
void data_points_add (SceneBuilder *builder, const Axes *axes, const DataPoints *points);

/* Rings the row that is being learned, or marks the input that is being tried. */
void current_point_add (SceneBuilder *builder, const Axes *axes, Point place);

/* The inputs of that row; NULL if there is none. */
const double *current_inputs (const SceneBuilder *builder);

/* LegendEntry: the classes if @by_class, else training rows; then test rows, if there are any. */
GArray *data_legend_new (SceneBuilder *builder, gboolean by_class);

/* Adds the legend in as many rows as @area can spare. */
void data_legend_add (SceneBuilder *builder, Box *area, const GArray *entries);
