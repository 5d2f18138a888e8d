/* A form for an input to send through the network without training. */
#pragma once

#include "app/run/run.h"

#include <adwaita.h>

#define CHALKNET_TYPE_TRY_PANEL (try_panel_get_type ())
G_DECLARE_FINAL_TYPE (TryPanel, try_panel, CHALKNET, TRY_PANEL, AdwBin)

void try_panel_bind (TryPanel *self, Run *run);
