/* The chart of the fitted curve, for plots that draw more into it. */
#pragma once

#include "render/plots/plane.h"

/* Over @plane, a line. The vertical axis holds @heights as well as the rows. @key, if any, joins the legend. */
Axes curve_chart_add (SceneBuilder *builder, Box area, const Plane *plane, Axis heights, const LegendEntry *key);
