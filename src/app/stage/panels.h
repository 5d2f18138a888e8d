/* The five panels, in their proportions. A table can take the place of the lower ones. */
#pragma once

#include "app/run/run.h"

#define CHALKNET_TYPE_STAGE (stage_get_type ())
G_DECLARE_FINAL_TYPE (Stage, stage, CHALKNET, STAGE, GtkWidget)

/* Also adds the actions "select-neuron", "select-edge", "zoom", "pan", "trace" and "compare" to the window. */
void stage_bind (Stage *self, Session *session);
void stage_set_presenting (Stage *self, gboolean is_presenting);
