/* What the pictures of one neuron and of one weight share. */
#pragma once

#include "algorithms/layered/show/inside/chain.h"
#include "algorithms/layered/show/layered-picture.h"

/* The groups of their items' ids. */
enum
{
  GROUP_TERM = 40,
  GROUP_RESPONSE,
  GROUP_LINK,
  GROUP_SLOPE,
};

/* One row on its way through a network. */
typedef struct
{
  SceneBuilder *builder;
  const Theme *theme;
  const Network *network;
  Observation *signals;
  gboolean is_example; /* the step has no sample, so it is the first training row */
} Passage;

/* The step's sample through @network. */
Passage passage_new (SceneBuilder *builder, Network *network);
void passage_clear (Passage *self);

/* NaN while the class is asked for it, or has not seen it computed. */
double passage_value (const Passage *self, const char *name, int layer, size_t unit);
double passage_input (const Passage *self, int layer, int input);

/* A copy of @text, which is @value written out, or "?" if that is NaN. */
const char *figure_or_question (SceneBuilder *builder, double value, NumberText text);

/* With a plus if it is positive. */
const char *signed_figure (SceneBuilder *builder, double value, NumberText text);

/* f′ in terms of the output called @name: "h₁(1 − h₁)". NULL where the slope needs no formula. */
const char *slope_formula (SceneBuilder *builder, Activation activation, const char *name);
Colour slope_colour (const Theme *theme);

/* Enlarges the scene as far as an area of this size still fits. */
void magnify_to (SceneBuilder *builder, double width, double height);

/* Adds @label, smaller if it is wider than @width. It is left out if that does not help. */
Box put_fitted (SceneBuilder *builder, Label label, double width);

void put_line (SceneBuilder *builder, ItemId id, Point from, Point to, Colour colour, double width, gboolean dashed);

/* Level or upright. It uses @id and the next. */
void put_arrow (SceneBuilder *builder, ItemId id, Point from, Point to, Colour colour, double width);

/* The present point of a curve, or with @is_other a hollow one from before or after the step. */
void put_dot (SceneBuilder *builder, ItemId id, Point at, gboolean is_other);

/* A straight piece of @slope through (@x, @y). */
void put_tangent (SceneBuilder *builder, ItemId id, const Axes *axes, Point value, double slope, Colour colour);

/* "slope 0.235" near @dot, on two lines where one would reach across the curve. */
void put_slope (SceneBuilder *builder, const Axes *axes, Point dot, double slope, Colour colour);

/* ---- Inside a neuron ---- */

typedef struct
{
  Passage passage;
  Selection subject;
  const Layer *layer;
  const Network *old;    /* before this step's update or edit; else the network itself */
  const Network *steady; /* as it was when a drag began: what the rows and the sliders' range are chosen by */
  double net, output;
  gboolean is_roomy;
} Inside;

/* The least height for a weight with its slider. */
#define TERM_PITCH 27.0

/* The weighing in @weights and the adding in @bars, which are level. Returns the middle of the sum's right end. */
Point inside_add_sum (const Inside *inside, Box weights, Box bars);

/* Returns where the neuron stands on its curve, which is NaN while that is not known. */
Point inside_add_curve (const Inside *self, Box area);

/* ---- The chain rule ---- */

/* A value on the path, and the factor of the segment that leads to it. */
typedef struct
{
  Quantity reaches;
  const char *over;    /* the factor is ∂reaches / ∂over */
  const char *formula; /* may be NULL */
  const char *words;
  double factor;
  Colour colour;
  Selection wire; /* if the segment is one */
} Segment;

typedef struct
{
  Passage passage;
  Chain chain;
  Symbol weight;
  double gradient, change; /* ∂E/∂w and −α ∂E/∂w; NaN while they are not to be shown */
  size_t n_segments;
  Segment segments[2 * MAX_LAYERS + 1];
} ChainPicture;

/* The least width of a segment of the diagram, and what the diagram needs beside them. */
#define SEGMENT_WIDTH 96.0
#define DIAGRAM_MARGIN 72.0
#define DIAGRAM_HEIGHT 186.0

/* The path with a card on each segment, and under them the factors' values. */
void chain_add_diagram (const ChainPicture *picture, Box area);

/* The same as a line for each segment, for a small panel. */
void chain_add_list (const ChainPicture *self, Box area);

/* The error against the weight. */
void chain_add_slope (const ChainPicture *self, Box area);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Passage, passage_clear)
