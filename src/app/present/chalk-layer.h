/* What a presenter puts over the window: a pen's ink, a spotlight or a blank screen.
 * Its actions are pen, spotlight and blank, which are on or off, and erase. */
#pragma once

#include <adwaita.h>

#define CHALKNET_TYPE_CHALK_LAYER (chalk_layer_get_type ())
G_DECLARE_FINAL_TYPE (ChalkLayer, chalk_layer, CHALKNET, CHALK_LAYER, GtkWidget)

/* Lays one over the content of @window, which owns it. The pen and the spotlight keep to @board, so that the controls
 * around it stay at hand. */
ChalkLayer *chalk_layer_install (AdwApplicationWindow *window, GtkWidget *board);

void chalk_layer_erase (ChalkLayer *self);

/* Both return FALSE if there was nothing to end. The second ends one tool at a time. */
gboolean chalk_layer_end_blank (ChalkLayer *self);
gboolean chalk_layer_put_away (ChalkLayer *self);
