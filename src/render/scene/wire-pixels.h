/* Wires drawn straight into an opaque image. Cairo's general stroker takes several times as long, and a network has
 * hundreds of them in every frame. */
#pragma once

#include "render/scene/items.h"

#include <cairo.h>

typedef struct
{
  Colour colour;
  double width;
  double dash, gap; /* no dash means a solid line */
} WireStroke;

/* @surface is a flushed CAIRO_FORMAT_RGB24 image. Lengths are in units, of @scale pixels each. */
void wire_pixels_stroke (cairo_surface_t *surface, double scale, Box clip, const Curve *curve, WireStroke stroke);
