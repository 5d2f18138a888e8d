#pragma once

#include "render/scene/scene-builder.h"

/* A bar from @low_colour through @middle_colour to @high_colour between two texts, at the left of the strip @box.
 * Returns the width that it took. */
double colour_scale_add (SceneBuilder *builder, Box box, const char *low, const char *high, Colour low_colour,
                         Colour middle_colour, Colour high_colour);
