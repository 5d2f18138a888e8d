/* The five panels, as arrangement.h places them. A table can take the place of the lower ones. */
#pragma once

#include "app/stage/stage.h"

#define CHALKNET_TYPE_PANELS (panels_get_type ())
G_DECLARE_FINAL_TYPE (Panels, panels, CHALKNET, PANELS, GtkWidget)

/* Also adds the actions "select-neuron", "select-edge", "next-large", "next-handle", "zoom", "pan", "trace" and
 * "compare" to @stage, and those of dividers.h. */
GtkWidget *panels_new (Stage *stage);
