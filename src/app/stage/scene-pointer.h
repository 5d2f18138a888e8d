/* What the mouse does on a panel: select, seek, try an input, paint a cue, zoom and pan. */
#pragma once

#include "app/stage/scene-view.h"

void scene_pointer_attach (SceneView *view, Stage *stage, Panel panel);
