/* What the parts of the layered network's painter share. Column 0 holds the inputs, and column c layer c − 1. */
#pragma once

#include "algorithms/layered/layered-network.h"
#include "algorithms/layered/show/layered-words.h"
#include "core/number-text.h"
#include "render/panels/painter.h"
#include "render/plots/plane.h"

/* The least height in which a row of small text can stand. */
#define ROW_PITCH 14.5
#define CAPTION_HEIGHT 19.0

enum
{
  GROUP_NEURON = 1,
  GROUP_MAP,
  GROUP_SAMPLE,
  GROUP_BIAS,
  GROUP_TEXT,
  GROUP_WIRE,
  GROUP_WEIGHT,
  GROUP_CHANGE,
  GROUP_MATRIX,
  GROUP_STRIP,
};

/* How much room a column's neurons have. */
typedef enum
{
  DETAIL_STRIP, /* a cell each */
  DETAIL_IMAGE, /* inputs that are the cells of a picture */
  DETAIL_ROW,   /* a node, with one line of text beside it */
  DETAIL_CARD,  /* a large node, with its numbers around it */
} Detail;

/* How the weights that lead into a column are shown. */
typedef enum
{
  LINK_WIRES,
  LINK_MATRIX,
  LINK_IMAGES,
} Link;

typedef struct
{
  size_t count;
  Detail detail;
  Link link;
  double pitch;         /* from one neuron down to the next */
  double top;           /* of the first neuron's room */
  double size;          /* of a node */
  double stagger;       /* how far every second node stands to the right, so that crowded maps can be larger */
  double before, after; /* the room for text at the nodes' left and right */
  double name_size;     /* of the inputs' names */
  double x;             /* the nodes' left edge */
} NeuronColumn;

typedef struct
{
  SceneBuilder *builder;
  const Theme *theme;
  const Observation *now;
  const Network *network;
  const Network *old;       /* before this step's update or edit, else NULL. It is `network` while that is asked */
  const Observation *after; /* this sample sent through the changed weights, while `now` met the old; else NULL */
  Selection focus;          /* what the formula is about */
  gboolean is_selected;     /* by the user, so that the rest steps back */
  double weight_scale;      /* a weight of this size has the widest wire */
  double cell_scale;        /* and one of this size the strongest colour */
  Plane *plane;             /* for the maps in neurons; NULL if there are none */
  Box area;
  size_t n_columns;
  NeuronColumn *columns;
} LayeredPicture;

/* Translated: "logistic", "majority vote". */
const char *activation_label (const Layer *layer);

extern const Plot neuron_plot, chain_rule_plot, history_plot, bowl_plot;

/* layered-layout.c */
void layered_lay_out (LayeredPicture *self);
Box neuron_box (const NeuronColumn *column, size_t unit);

/* Where the nodes end and their text begins. */
static inline double
column_right (const NeuronColumn *column)
{
  return column->x + column->stagger + column->size;
}

/* What the chosen decimals add to the width of a number that would have @usual of them. */
double room_for_decimals (const LayeredPicture *self, int usual);

/* Between the column's text and that of the one before. */
Box link_box (const LayeredPicture *self, size_t column);
gboolean link_has_room_for_changes (const LayeredPicture *self, size_t column);
size_t count_wires (const Network *network, size_t layer);
gboolean inputs_are_scaled (const LayeredPicture *self);

/* layered-step.c: what this step did. */

/* A column's outputs (or the inputs), or another value of its layer; NULL until it is computed. */
const double *column_signals (const LayeredPicture *self, size_t column);
const double *column_values (const LayeredPicture *self, size_t column, const char *name);

/* Whether the neuron's value of this name is NaN only because its turn is still to come. */
gboolean neuron_waits (const LayeredPicture *self, size_t column, size_t unit, const char *name);

/* A value of a neuron that a student could be asked for. */
Quantity column_quantity (const LayeredPicture *self, size_t column, size_t unit, QuantityKind kind, const char *name);

/* When, in a blend, the signal sets out along the wires into @column, and for how long; FALSE if it does not. */
gboolean link_timing (const LayeredPicture *self, size_t column, double *start, double *duration);

/* When the column's new values appear. */
double column_delay (const LayeredPicture *self, size_t column);

/* @input may be EDIT_BIAS. The change is NaN while the class is asked for it. */
Quantity weight_quantity (const LayeredPicture *self, size_t layer, size_t unit, int input);
double weight_change (const LayeredPicture *self, size_t layer, size_t unit, int input);
gboolean is_wired (const Network *network, size_t layer, size_t unit, size_t input);
gboolean neuron_is_chosen (const LayeredPicture *self, size_t column, size_t unit);
gboolean focus_is_on (const LayeredPicture *self, size_t column, size_t unit);

/* A signal as a colour, where @largest is the layer's largest size. */
Colour signal_colour (const LayeredPicture *self, size_t column, double signal, double largest);
double largest_size (const double *values, size_t count, size_t stride);

/* Short enough for a picture. A change has an arrow for its sign, so that it is not read as still to be added. */
NumberText signal_text (double value);
NumberText weight_text (double value);
NumberText change_text (double value);

/* With the chosen decimals, or else with enough of them that this step's @change shows. */
NumberText changed_weight_text (const LayeredPicture *self, double weight, double change);

/* "= −0.0016" or "≈ 0", with as many decimals as give the column's largest error @digits digits. */
const char *delta_text (const LayeredPicture *self, size_t column, size_t unit, int digits);

/* "raw 5.1": a value in the file's units. */
const char *raw_text (SceneBuilder *builder, double value);

static inline gboolean
feature_is_scaled (const Feature *feature)
{
  return feature->offset != 0 || feature->scale != 1;
}

Hit neuron_hit (const LayeredPicture *self, size_t column, size_t unit);
Hit weight_hit (const LayeredPicture *self, size_t layer, size_t unit, int input);

/* The parts, in the order of drawing. Labels that come earlier have the first pick of the room. */
void layered_add_neurons (const LayeredPicture *self, size_t column);
void layered_add_maps (const LayeredPicture *self, size_t column);
void layered_add_names (const LayeredPicture *self, size_t column);
void layered_add_wires (const LayeredPicture *self, size_t column);
void layered_add_matrix (const LayeredPicture *self, size_t column);
void layered_add_weight_images (const LayeredPicture *self, size_t column);
void layered_add_notes (const LayeredPicture *self, size_t column);

/* Whether a change is more than the trace of rounding. */
static inline gboolean
change_shows (double change)
{
  return ABS (change) >= 1e-9;
}

/* Whether the column's nodes hold maps of their responses. */
gboolean column_has_maps (const LayeredPicture *self, size_t column);
