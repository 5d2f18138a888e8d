/* Labels through Pango. Each thread keeps its recent layouts, so measuring and drawing are cheap. */
#pragma once

#include "render/scene/items.h"

#include <cairo.h>

/* Draws the text, in the current colour, into the @box that label_measure() gave for it. */
void label_show (const Label *label, Box box, cairo_t *cr);
