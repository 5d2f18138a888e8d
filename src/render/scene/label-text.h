/* Labels through Pango. Each thread keeps its recent layouts, so measuring and drawing are cheap. */
#pragma once

#include "render/scene/items.h"

#include <cairo.h>

/* Draws the text, in the current colour, into the @box that label_measure() gave for it. */
void label_show (const Label *label, Box box, cairo_t *cr);

/* One line of a label as label_show() sets it. */
typedef struct
{
  char *text;  /* with its ellipsis */
  Point start; /* of its baseline, from the corner of the label's box, before an upright label is turned */
  double width, size;
} LabelLine;

/* LabelLine, for a format that keeps text as text. */
GArray *label_get_lines (const Label *label);
