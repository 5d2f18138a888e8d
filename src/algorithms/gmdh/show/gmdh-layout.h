/* Where GMDH's neurons stand: a column for each layer. Candidates stand in the order of their birth until they are
 * ranked. Then the survivors are on top, the nearest losers below the cut-off line, and the rest in a crowd of dots. */
#pragma once

#include "algorithms/gmdh/show/gmdh-words.h"
#include "render/scene/scene-builder.h"

#define GMDH_DOT_PITCH 13.0
#define GMDH_COUNT_LINE 17.0
#define GMDH_CAPTION 24.0 /* the room for a name under a node */

/* Groups of item ids. */
enum
{
  GMDH_BODY = 1,
  GMDH_CROSS,
  GMDH_MAP,
  GMDH_NAME,
  GMDH_FIGURE,
  GMDH_WORD,
  GMDH_WIRE,
  GMDH_LANE,
  GMDH_HEADING,
  GMDH_CUT,
  GMDH_COUNT,
  GMDH_OUTPUT,
  GMDH_DOTS,
  GMDH_SURFACE,
};

typedef enum
{
  SPOT_HIDDEN,
  SPOT_DOT, /* in the crowd */
  SPOT_ROW, /* with its wires and text */
} SpotKind;

typedef struct
{
  SpotKind kind;
  Fate fate;
  Point at;
  gboolean is_behind; /* in the second of two interlocking rows of candidates */
  gboolean is_lit;    /* the focus depends on it */
} GmdhSpot;

typedef enum
{
  USE_NONE,
  USE_WIRED, /* by a living neuron */
  USE_LIT,
  USE_FOCUS,
} InputUse;

typedef struct
{
  Box node;
  InputUse use;
  gboolean is_named;
} InputSpot;

typedef enum
{
  NAMES_INSIDE,
  NAMES_BEFORE_FIGURE,
  NAMES_OVER_FIGURE,
  NAMES_UNDER_NODE,
} NamePlace;

typedef struct
{
  const PolynomialLayer *layer;
  GmdhSpot *spots; /* by rank */
  double x;        /* the middle of its neurons */
  double pitch, node_width, node_height, text_size;
  double name_width;   /* of the names that stand before the figures */
  double figure_width; /* of the text beside a neuron; 0 when there is no room for it */
  double stagger;      /* how far the second row of candidates is behind the first, or 0 */
  double gap;          /* before it, for its wires */
  double room;         /* the width that its heading and crowd may take */
  NamePlace names;
  double cut_y; /* NaN without a cut-off line */
  Box crowd;    /* only its top and height count */
  double dot_pitch;
  size_t n_abreast; /* not 0 while the selection is at hand, when the whole crowd stands in view */
  Box count;        /* for the number of the crowd */
  Align count_align;
  size_t n_crowd; /* with those that have no dot */
} GmdhColumn;

typedef struct
{
  SceneBuilder *builder;
  GmdhStory story;
  gboolean is_ranked; /* the last layer stands by score */
  gboolean is_pruned;
  gboolean has_maps;
  size_t n_columns;
  GmdhColumn *columns;
  InputSpot *input_spots;
  double heading_y;
  Box lanes;  /* where inputs run past the layers, when later ones reuse them */
  Box inputs; /* their names, with their nodes at its right edge */
  Box rows;   /* the neurons, and the output */
  Box key;    /* for the legend of the dead and the pruned; it may have no height */
  Box output; /* its name, once the network is pruned */
} GmdhLayout;

/* Lays out in @area. */
GmdhLayout gmdh_layout_make (SceneBuilder *builder, Box area, gboolean has_maps);
void gmdh_layout_clear (GmdhLayout *self);

/* Stays the same through the run, and in the pruned network. */
ItemId gmdh_item (const GmdhStory *story, guint group, Signal signal, int part);

/* The number beside a neuron: its score, or its value for a tried input. It may be empty. */
const char *gmdh_layout_figure (const GmdhLayout *self, Signal neuron);

const char *gmdh_layout_output_name (const GmdhLayout *self);

/* Where wires leave an input or a neuron. */
Point gmdh_layout_exit (const GmdhLayout *self, Signal signal);

/* The stages of gmdh_layout_make(). */

/* gmdh-rows.c: which of a column's neurons get a row, how high each stands, and its size. */
void gmdh_place_rows (const GmdhLayout *self, GmdhColumn *column, Box graveyard);

/* gmdh-columns.c: the room for text, and each column's place across. */
void gmdh_place_columns (GmdhLayout *self);

/* gmdh-inputs.c. The width comes first, and the spots last, as they depend on the neurons that are shown. */
double gmdh_measure_inputs (const GmdhLayout *layout);
InputSpot *gmdh_place_inputs (const GmdhLayout *layout);

/* What each column would get, were the width shared out evenly. */
static inline double
gmdh_layout_share (const GmdhLayout *self)
{
  return self->rows.width / (double) (self->n_columns + 1);
}

/* Whether a crowd's count stands beside its dots, and not under them. */
static inline gboolean
gmdh_layout_counts_beside (const GmdhLayout *self)
{
  return !self->is_pruned && gmdh_layout_share (self) >= 170;
}

static inline gboolean
gmdh_column_has_captions (const GmdhColumn *column)
{
  return column->pitch >= column->node_height + column->text_size * TEXT_LINE + 3;
}

static inline const GmdhSpot *
gmdh_layout_spot (const GmdhLayout *self, Signal neuron)
{
  return &self->columns[neuron.layer].spots[neuron.unit];
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GmdhLayout, gmdh_layout_clear)
