/* What scenes are made of. Members left at zero have a sensible meaning, so name only what matters.
 * Lengths are in units, which the View's text scale turns into pixels. */
#pragma once

#include "explain/quantity.h"
#include "render/scene/box.h"
#include "render/scene/metrics.h"
#include "render/scene/theme.h"

/* Items of two scenes that have the same id glide and change colour from one to the other. The rest fade in and
 * out, except that those with id 0 just switch. */
typedef guint64 ItemId;

/* @group is any small number above 0 that the painter gives to one sort of item. */
static inline ItemId
item_id (guint group, gint64 layer, gint64 unit, gint64 part)
{
  return (guint64) group << 56 | ((guint64) layer & 0xff) << 48 | ((guint64) unit & 0xffffff) << 24
         | ((guint64) part & 0xffffff);
}

/* The order of drawing; within one depth it is the order of adding. */
typedef enum
{
  DEPTH_USUAL, /* images at DEPTH_BACK, curves at DEPTH_WIRES, nodes and paths at DEPTH_NODES, labels at DEPTH_TEXT */
  DEPTH_BACK,
  DEPTH_WIRES,
  DEPTH_NODES,
  DEPTH_FRONT,
  DEPTH_TEXT,
  N_DEPTHS,
} Depth;

typedef enum
{
  SHAPE_CIRCLE,
  SHAPE_BOX,
  SHAPE_TRIANGLE,
  SHAPE_DIAMOND,
  SHAPE_TRIANGLE_DOWN,
  SHAPE_TRIANGLE_LEFT,
  SHAPE_TRIANGLE_RIGHT,
  SHAPE_CROSS, /* ×, in `stroke` */
  SHAPE_PLUS,
} Shape;

/* A neuron, a bar, a marker or a frame. A circle can blend into a box. */
typedef struct
{
  ItemId id;
  Depth depth;
  double delay; /* 0 to 1: when in a blend it starts to change; likewise below */
  Shape shape;
  Box box;
  double corner; /* a box's radius */
  Colour fill, stroke;
  double line_width; /* 0 means STROKE_USUAL; likewise below */
  gboolean dashed;
  Colour halo;
} Node;

/* A wire that leaves and arrives level, or a straight line. */
typedef struct
{
  ItemId id;
  Depth depth;
  double delay;
  Point from, to;
  gboolean straight;
  double lead_out, lead_in; /* level stretches at its start and its end, on which numbers can stand */
  Colour colour;
  double line_width;
  gboolean dashed;
  Colour halo;
  Colour pulse;           /* a dot that runs along it during a blend, from `delay` on */
  double pulse_duration;  /* 0 means to the end of the blend */
  gboolean pulse_returns; /* from `to` to `from` */
} Curve;

/* Joined points; one that is not finite leaves a gap. */
typedef struct
{
  ItemId id;
  Depth depth;
  const Point *points;
  size_t n_points;
  Colour stroke, fill;
  double line_width;
  gboolean dashed;
} Path;

/* The same small shape at many places. */
typedef struct
{
  Depth depth;
  const Point *points;
  size_t n_points;
  Shape shape;
  double size;
  Colour fill, stroke;
  double line_width;
} Markers;

typedef enum
{
  ALIGN_CENTRE,
  ALIGN_LEFT,  /* the text starts at `at` */
  ALIGN_RIGHT, /* the text ends at `at` */
} Align;

/* Plain text, never markup. */
typedef struct
{
  ItemId id;
  double delay;
  const char *text;
  Point at; /* on the text's middle line */
  Align align;
  double size; /* 0 means TEXT_NORMAL */
  gboolean bold;
  Colour colour;     /* none means the theme's ink */
  Colour plate;      /* a background, to stand on wires or images */
  double max_width;  /* longer text is shortened with an ellipsis; 0 for any */
  int max_lines;     /* above 1, text is first wrapped to `max_width` */
  gboolean upright;  /* turned to read upwards, centred on `at` */
  gboolean optional; /* left out if it would leave the panel or touch an earlier label or a reserved box */
  Quantity shows;    /* the value in `text`, if a student could be asked for it */
} Label;

/* Coloured cells, stretched over `box`. */
typedef struct
{
  ItemId id;
  Depth depth;
  double delay;
  Box box;
  double corner;
  size_t n_columns, n_rows;
  const Colour *cells; /* row by row from the top; opaque */
  gboolean smooth;
} Image;
