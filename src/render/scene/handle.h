/* A part of a scene that is dragged to change weights: a slider's knob, a decision line, the end that turns it.
 * The painter draws the part as it likes and says what a drag means. The window does the rest: the pointer, the keys,
 * the preview with its count of mistakes, and one edit on release. Places are in the scene's units. */
#pragma once

#include "render/scene/scene-builder.h"

/* Appends to @edits (Edit) the weights that follow when the handle, grasped at @from, is taken to @to. @data is the
 * Handle's, from the scene in which the drag began, so the edits never build on one another. Append none where @to
 * makes no sense. It runs on the main thread, for every motion of the pointer. */
typedef void (*HandleDrag) (const void *data, Point from, Point to, GArray *edits);

/* The same for a handle that changes only how things are seen, as a threshold does. */
typedef void (*HandleLook) (const void *data, Point from, Point to, View *view);

typedef struct
{
  ItemId id;        /* the same in every scene that has this handle, and not 0 */
  const char *name; /* translated, with the present value: the tooltip, and what a screen reader says */
  Point at;         /* the knob's middle. The keyboard grasps it here, and a ring shows that */
  double radius;    /* how near to `at` the pointer must come; 0 for a line, which has `ends` */
  Point ends[2];
  Point key_step; /* how far an arrow key takes it across and up. If one is 0, all four keys go along the other */
  HandleDrag drag;
  const void *data; /* plain data, which is copied: it must not point into the builder or the stack */
  size_t data_size;
  HandleLook look; /* in place of `drag`. Such a handle is added even where weights cannot be edited */
} Handle;

/* Knobs win over lines and over other targets; lines only where there is no other target. The keyboard visits handles
 * in the order of adding. Nothing is added where weights cannot be edited. While one is dragged, scenes are built from
 * previews (Snapshot.previewed), so take the range of a slider or an axis from that step, or it will slip. */
void scene_add_handle (SceneBuilder *self, const Handle *handle);

/* Whether scene_add_handle() adds anything, for a painter that draws knobs or invites a drag. */
gboolean scene_takes_handles (const SceneBuilder *self);

/* ---- For the window. Here places are in pixels, and a Handle lives as long as its scene. ---- */

const Handle *scene_handle_at (const Scene *self, double x, double y);
const Handle *scene_find_handle (const Scene *self, ItemId id);

/* The handle @steps after that of @id. From 0, 1 is the first and −1 the last. NULL past either end. */
const Handle *scene_next_handle (const Scene *self, ItemId id, int steps);

/* Where the handle is after so many presses of the arrow keys. */
Point scene_nudge_handle (const Scene *self, const Handle *handle, int right, int up);

/* The Edits of a drag. */
GArray *scene_drag_handle (const Scene *self, const Handle *handle, Point from, Point to);

/* The same for a handle that has `look`. */
void scene_slide_handle (const Scene *self, const Handle *handle, Point from, Point to, View *view);
