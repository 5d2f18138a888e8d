/* Stands beside a saved model: where it came from, how well it did, and what can be done with it. */
#pragma once

#include "app/run/run.h"

#include <adwaita.h>

#define CHALKNET_TYPE_MODEL_PANEL (model_panel_get_type ())
G_DECLARE_FINAL_TYPE (ModelPanel, model_panel, CHALKNET, MODEL_PANEL, AdwBin)

/* Shows the panel whenever @run opens a model. It leaves when something else is opened. */
void model_panel_install (Run *run);
