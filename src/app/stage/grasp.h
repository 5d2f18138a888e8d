/* A handle of a panel (handle.h) from when it is grasped, by the pointer or the keyboard, until it is let go. */
#pragma once

#include "app/stage/scene-view.h"
#include "render/scene/box.h"

typedef struct Grasp Grasp;

/* It belongs to @view, whose arrow keys move a handle that the keyboard has grasped, and whose Enter lets it go. */
Grasp *grasp_attach (SceneView *view, Stage *stage);
Grasp *grasp_of (SceneView *view);

gboolean grasp_is_holding (const Grasp *self);

/* FALSE if there is no handle at @place. */
gboolean grasp_at (Grasp *self, Point place);

/* Lets go, and grasps the next handle or with −1 the one before. FALSE past either end. */
gboolean grasp_next (Grasp *self, int steps);

/* Previews the handle at @place. */
void grasp_move (Grasp *self, Point place);

/* Makes the previewed edit, if there is one. */
void grasp_let_go (Grasp *self);
