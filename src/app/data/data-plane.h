/* Drawing points: a brush for each class, an eraser, and the plane. While it is on screen, the window's own plot can
 * be drawn on too. */
#pragma once

#include "app/data/data-editor.h"

#define CHALKNET_TYPE_DATA_PLANE (data_plane_get_type ())
G_DECLARE_FINAL_TYPE (DataPlane, data_plane, CHALKNET, DATA_PLANE, GtkBox)

void data_plane_bind (DataPlane *self, DataEditor *editor);

/* FALSE if the editor's draft is no plane. */
gboolean data_plane_show (DataPlane *self);
