/* Assertions on scenes, for the tests of every painter. */
#pragma once

#include "render/scene/scene.h"

/* Every label is inside the panel, apart from the others, no smaller than TEXT_SMALL and free of NaN; every other
 * item has a finite place; and the scene can be drawn and blended. @what goes into the failure's message, and with
 * SCENE_FAILURES set to a folder, a picture of the scene goes there. */
void assert_scene_is_tidy (const Scene *scene, const char *what);

/* The same for every panel of @snapshot, with each plot that suits it, at the sizes that they have in a window of
 * @width by @height pixels. */
void assert_panels_are_tidy (const Snapshot *snapshot, const View *view, double width, double height, const char *what);

/* Whether some label contains @text. */
gboolean scene_has_text (const Scene *scene, const char *text);

/* What the window shows on opening the model that @trained would save. */
Snapshot *saved_model_snapshot (const Snapshot *trained);
