/* The frame of a plot: ticks, titles and a legend, laid out by measuring. */
#pragma once

#include "render/scene/scene-builder.h"

typedef struct
{
  const char *title; /* may be NULL */
  double low, high;  /* an empty or infinite range is mended */
  gboolean logarithmic;
  gboolean whole;           /* ticks only at whole numbers */
  gboolean rounds_out;      /* the range grows to the next ticks */
  gboolean has_grid;        /* a faint line at each tick */
  double unit;              /* if both axes have one, their ranges grow until it is equally long: angles are true */
  const char *const *names; /* for categories: the ticks at 0, 1, … are these; ends with NULL */
} Axis;

typedef struct
{
  Box box; /* where the data goes */
  Axis x, y;
} Axes;

/* Draws both axes so that they and their text fill @area. */
Axes axes_add (SceneBuilder *builder, Box area, Axis x, Axis y);

/* From data to the scene. Values far outside are held to a distance that Cairo can draw; NaN stays NaN. */
Point axes_place (const Axes *self, double x, double y);

/* From the scene to data. */
Point axes_value (const Axes *self, Point place);

/* The nearest category, or @value without the digits that a pointer cannot mean. */
double axis_snap (const Axis *self, double value);

/* Widens the range to hold @value, if it is finite. Start from AXIS_EMPTY. */
void axis_include (Axis *self, double value);

#define AXIS_EMPTY .low = G_MAXDOUBLE, .high = -G_MAXDOUBLE

/* Adds @share of the range at each end. */
void axis_pad (Axis *self, double share);

typedef struct
{
  const char *text;
  Colour colour;
  enum
  {
    KEY_LINE,
    KEY_DASHES,
    KEY_FILLED, /* `shape` */
    KEY_HOLLOW,
  } key;
  Shape shape;
} LegendEntry;

/* Takes up to @max_rows rows off the bottom of @area. Entries that do not fit even when shortened are counted. */
void legend_add (SceneBuilder *builder, Box *area, const LegendEntry *entries, size_t n_entries, size_t max_rows);

/* One row, for words that mean nothing once shortened: the last entries give way instead. */
void legend_add_whole (SceneBuilder *builder, Box *area, const LegendEntry *entries, size_t n_entries);
