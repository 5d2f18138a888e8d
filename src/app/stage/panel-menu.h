#pragma once

#include "app/stage/stage.h"

/* The panel's name for people, translated. @panel may be PANEL_SLIDE. */
const char *panel_label (Panel panel);

/* What can be chosen for @panel at this step. */
GMenuModel *panel_menu_new (Stage *stage, Panel panel);

/* The outputs, of which the network's panel shows one at a time. */
GMenuModel *output_menu_new (const Pipeline *pipeline);
