/* What field-plots.c and field-lines.c share. */
#pragma once

#include "render/plots/plane.h"

typedef struct
{
  SceneBuilder *builder;
  Network *network; /* may be NULL */
  Plane *plane;
  Axes axes;
  gboolean has_arrows;
  size_t output;    /* of a surface */
  double low, high; /* the range of a surface's colours, in the network's units */
} FieldChart;

/* Both are FALSE for NULL. */
gboolean field_has_threshold_units (const Network *network);
gboolean field_draws_every_line (const Network *network);

/* NULL unless weights have been changed by hand at this step. */
const Network *field_network_before_edit (const FieldChart *self);

/* The lines as they are and as they were before this step, and that of @ideal, which may be NULL. */
void field_add_lines (const FieldChart *self, const Network *ideal);
