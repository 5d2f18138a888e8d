/* Changes a weight, a bias, the rate or a cue by hand, at the present step. */
#pragma once

#include "app/stage/stage.h"

#define CHALKNET_TYPE_WHAT_IF_PANEL (what_if_panel_get_type ())
G_DECLARE_FINAL_TYPE (WhatIfPanel, what_if_panel, CHALKNET, WHAT_IF_PANEL, AdwBin)

void what_if_panel_bind (WhatIfPanel *self, Stage *stage);
