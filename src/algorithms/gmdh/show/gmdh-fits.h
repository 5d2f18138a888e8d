/* A neuron as a model in itself: what it makes of the training rows, on few enough of them to draw. */
#pragma once

#include "algorithms/gmdh/show/gmdh-words.h"
#include "render/plots/axes.h"

#define MOST_FIT_ROWS 96

typedef struct
{
  SceneBuilder *builder;
  const GmdhStory *story;
  size_t n_rows, n_fitting;   /* the fitting rows come first, and then the selection rows */
  size_t rows[MOST_FIT_ROWS]; /* in the training Samples */
  double targets[MOST_FIT_ROWS];
  Axis scale; /* of targets and predictions alike */
} GmdhFits;

/* Of @limit rows at most, which is MOST_FIT_ROWS or less. All values are in the file's units. */
GmdhFits gmdh_fits_read (SceneBuilder *builder, const GmdhStory *story, size_t limit);
void gmdh_fits_evaluate (const GmdhFits *self, Signal signal, double values[MOST_FIT_ROWS]);

/* The range of some @values, out to round numbers. */
Axis gmdh_fits_range (const GmdhFits *self, const double *values);

/* From 0 to 1. A value off the scale is held at its edge. */
double gmdh_fits_share (const Axis *scale, double value);

/* The selection rows come into view when the scoring begins. */
gboolean gmdh_fits_show_selection (const GmdhFits *self);

/* A dot at each row's place: pale for a fitting row, and strong for a selection row. They glide with @id. */
void gmdh_fits_add_dots (const GmdhFits *self, ItemId id, const Point *places, double size, Colour colour);

/* Takes its room off the bottom of @area, and its colour from @neuron. @line names the diagonal or the stalks. */
void gmdh_fits_add_legend (const GmdhFits *self, Box *area, Signal neuron, const char *line);

/* The focus's polynomial over its two inputs, with the rows around it. It must be fitted. */
void gmdh_add_surface (const GmdhFits *fits, Box area);
