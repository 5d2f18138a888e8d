/* What the mouse does on a panel: select, seek, drag a handle, try an input, paint a cue, zoom, pan and enlarge. */
#pragma once

#include "app/stage/scene-view.h"

void scene_pointer_attach (SceneView *view, Stage *stage, Panel panel);
