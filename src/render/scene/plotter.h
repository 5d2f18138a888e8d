/* Lets another format have the very outlines that Cairo would paint. */
#pragma once

#include "render/scene/scene-content.h"

typedef struct Plotter Plotter;

/* Both functions are about the current path of `cr`, and leave it. */
struct Plotter
{
  cairo_t *cr;
  void (*fill) (Plotter *self, Colour colour);
  void (*stroke) (Plotter *self, Colour colour, double width, gboolean dashed);
};

/* The clip, a label's text and an image are left to the caller. */
void item_plot (const Item *item, const Theme *theme, Plotter *plotter);
