/* A scene as SVG for a web page. Cairo's SVG turns text into outlines, which can be neither selected nor read aloud. */
#pragma once

#include "render/scene/scene.h"

/* An <svg> element without a background, with each item on a line of its own. It takes its typeface from the page. */
char *scene_to_svg (const Scene *self);

/* Appends "#rrggbb", or "#rrggbbaa". */
void svg_append_colour (GString *text, Colour colour);
