/* The five panels, in their proportions. A table can take the place of the lower ones. */
#pragma once

#include "app/stage/stage.h"

#define CHALKNET_TYPE_PANELS (panels_get_type ())
G_DECLARE_FINAL_TYPE (Panels, panels, CHALKNET, PANELS, GtkWidget)

/* Also adds the actions "select-neuron", "select-edge", "zoom", "pan", "trace" and "compare" to @stage. */
GtkWidget *panels_new (Stage *stage);
