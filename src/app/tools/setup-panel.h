/* The settings of the algorithm and the data, made from their ParameterLists. */
#pragma once

#include "app/run/run.h"

#include <adwaita.h>

#define CHALKNET_TYPE_SETUP_PANEL (setup_panel_get_type ())
G_DECLARE_FINAL_TYPE (SetupPanel, setup_panel, CHALKNET, SETUP_PANEL, AdwBin)

void setup_panel_bind (SetupPanel *self, Run *run);
