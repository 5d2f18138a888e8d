/* The picture of a Draft's points, in the manner of the window's plots. */
#pragma once

#include "dataset/table/table-edit-shapes.h"
#include "render/plots/axes.h"

/* The eraser's radius, as a share of each axis. */
#define ERASER_SHARE 0.05

typedef struct
{
  Draft *draft;
  DraftPlane plane;
  GPtrArray *classes;
  Axis ranges[2];
  double cursor[2];
  gboolean shows_cursor, shows_eraser;
} PlanePicture;

/* Sets the ranges to hold every point. Unless @afresh they stay as they are if they already do. */
void plane_picture_fit (PlanePicture *self, gboolean afresh);

/* Returns the axes that it drew, in units of the View's text scale. */
Axes plane_picture_draw (const PlanePicture *self, const View *view, cairo_t *cr, int width, int height);
