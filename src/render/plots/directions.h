/* Directions in a space of many dimensions, from which to look at points in it. */
#pragma once

#include <glib.h>

double direction_dot (const double *a, const double *b, size_t width);

/* Gives @direction the length 1, unless it has none. Returns its former length. */
double direction_normalise (double *direction, size_t width);

/* Fills @direction with the one in which @points, which are rows of @width, lie furthest from 0. It is at right angles
 * to @across, which has the length 1 or is NULL. Alike points give alike directions, never opposite ones. */
void direction_find_main (const double *points, size_t n_points, size_t width, const double *across, double *direction);
