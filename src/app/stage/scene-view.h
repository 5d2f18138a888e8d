/* Shows one panel of the stage. Building, blending and drawing all happen off the main thread. */
#pragma once

#include "app/stage/stage.h"
#include "render/scene/scene.h"

#define CHALKNET_TYPE_SCENE_VIEW (scene_view_get_type ())
G_DECLARE_FINAL_TYPE (SceneView, scene_view, CHALKNET, SCENE_VIEW, GtkWidget)

/* @corner lies over the top right corner, which the scene then leaves free. */
void scene_view_bind (SceneView *self, Stage *stage, Panel panel, GtkWidget *corner);

/* The scene on screen; NULL until there is one. */
const Scene *scene_view_get_scene (SceneView *self);

/* Whether that scene is of the present run, and not of one that has been replaced. */
gboolean scene_view_shows_run (SceneView *self);

/* Whether a change is still on its way to the screen. */
gboolean scene_view_is_moving (SceneView *self);

/* Fills @raw, a raw row of the present run, with the input that the scene shows at this place. */
gboolean scene_view_input_at (SceneView *self, double x, double y, double *raw);
