/* The inside of a Scene, for src/render and its tests. Lengths are in units. */
#pragma once

#include "render/plots/axes.h"

typedef enum
{
  ITEM_NODE,
  ITEM_CURVE,
  ITEM_PATH,
  ITEM_MARKERS,
  ITEM_LABEL,
  ITEM_IMAGE,
} ItemKind;

typedef struct
{
  ItemKind kind;
  ItemId id;
  Depth depth;
  double delay;
  Box bounds;
  Box clip;                /* none if it has no width */
  double reduction;        /* a label is drawn this many times smaller than it was measured; 0 means 1 */
  cairo_surface_t *pixels; /* an image's cells */
  union
  {
    Node node;
    Curve curve;
    Path path;
    Markers markers;
    Label label;
    Image image;
  };
} Item;

typedef struct
{
  enum
  {
    TARGET_BOX,
    TARGET_CURVE,
    TARGET_MATRIX,
  } kind;
  Hit hit;
  Box box;
  Curve curve;
  size_t n_rows, n_columns;
} Target;

/* How a place in a plot becomes an input. */
typedef struct
{
  Axes axes;
  size_t n_columns; /* 0 when the scene has no such plot */
  double *base_row; /* the columns that are on neither axis */
  int columns[2];   /* on the axes; −1 where an axis shows the target */
} InputPlane;

struct Scene
{
  double width, height;
  double scale;         /* pixels to a unit */
  double magnification; /* the part of `scale` that scene_magnify() gave */
  const Theme *theme;
  char *title, *description;
  gboolean is_large, title_is_news;
  GArray *items;     /* Item, by depth once finished */
  GHashTable *by_id; /* ItemId * to Item * */
  GArray *targets;   /* Target */
  GArray *handles;   /* Handle */
  GArray *taken;     /* Box: where no optional label may go */
  GArray *lines;     /* Point: close together along the lines that labels avoid */
  Box window;        /* all but the title shows only here */
  Box clip;          /* of the next item */
  GPtrArray *blocks; /* the items' text and points */
  InputPlane plane;
  double cost;               /* of drawing all up to DEPTH_WIRES, counted in solid curves */
  cairo_surface_t *backdrop; /* the paper and all up to DEPTH_WIRES, drawn ahead; NULL for a light scene */
};

/* A panel without its margins and title. */
Box panel_area (double width, double height);

/* Lets scene_input_at() read @axes. */
void scene_set_input_plane (SceneBuilder *builder, const Axes *axes, const double *base_row, const int columns[2]);

double distance_to_segment (Point point, Point a, Point b);

/* Adds the outline of @box to the path. */
void trace_rounded (cairo_t *cr, Box box, double corner);

/* How far a halo reaches past its line. */
#define HALO 4.5

/* For a `line_width` of @asked. */
static inline double
line_width_drawn (const Theme *theme, double asked)
{
  return (asked > 0 ? asked : STROKE_USUAL) * theme->line_scale;
}

static inline double
dash_length (double line_width)
{
  return 5 + 1.6 * line_width;
}

static inline double
dash_gap (double line_width)
{
  return 3 + 0.7 * line_width;
}

/* Prepares @cr for item_draw(), with @scale pixels to a unit. */
void scene_begin_drawing (cairo_t *cr, double scale);

void item_draw (const Item *item, const Theme *theme, double opacity, cairo_t *cr);

/* Draws what lies under the nodes into self->backdrop, if it is too much to draw for every frame. */
void scene_draw_ahead (Scene *scene, double device_scale);
