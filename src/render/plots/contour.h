/* Level lines of values on a grid. */
#pragma once

#include "render/scene/box.h"

/* Values at the centres of the cells that fill `box`, row by row from the top. */
typedef struct
{
  const double *values;
  size_t stride; /* from one cell's value to the next */
  size_t n_columns, n_rows;
  Box box;
} Field;

/* Where @field crosses @level: Points for a Path, with a gap between separate lines. It reaches the box's edges. */
GArray *field_contour (const Field *field, double level);
