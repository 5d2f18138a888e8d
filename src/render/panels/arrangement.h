/* Where the panels stand, in the window and on a slide. */
#pragma once

#include "render/scene/box.h"
#include "render/scene/view.h"

#define MIN_SHARE 0.12
#define MAX_SHARE 0.8

/* The table that takes the place of the panels of words. */
typedef enum
{
  OPEN_TABLE_NONE,
  OPEN_TABLE_TRACE,
  OPEN_TABLE_COMPARE,
} OpenTable;

typedef struct
{
  Box gap;   /* between the two sides; without width if the divider is not in use */
  Box whole; /* both sides */
  gboolean is_upright;
  double share;
} Seam;

/* What is not shown has no width. */
typedef struct
{
  Box panels[N_PANELS];
  Box table;
  Seam seams[N_DIVIDERS];
} Arrangement;

/* Fills @area as @view wishes. All is in whole pixels. */
Arrangement arrange_panels (const View *view, OpenTable table, Box area, double gap);

/* The share that puts the divider at @place. */
double seam_share_at (const Seam *self, Point place);
