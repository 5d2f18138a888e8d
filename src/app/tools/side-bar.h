/* The column beside the stage: the set-up, What if, Try an input, or the panel of a guest such as a lesson. */
#pragma once

#include "app/stage/stage.h"

#define CHALKNET_TYPE_SIDE_BAR (side_bar_get_type ())
G_DECLARE_FINAL_TYPE (SideBar, side_bar, CHALKNET, SIDE_BAR, AdwBin)

/* Also adds the actions "setup", "what-if" and "try" to the window. */
void side_bar_bind (SideBar *self, Stage *stage);

/* The guest comes back when a tool that covered it is closed. NULL removes it. */
void side_bar_set_guest (SideBar *self, GtkWidget *panel);
void side_bar_close_tools (SideBar *self);
