/* One picture of one panel, made on the threads that do nothing else. */
#pragma once

#include "render/scene/scene.h"

#include <gdk/gdk.h>

/* The Frame owns its members. */
typedef struct
{
  Panel panel;
  int width, height, scale;
  Snapshot *snapshot; /* with `view`, what to build `to` from; NULL if `to` is given */
  View *view;
  Scene *from, *to;
  double time; /* of the blend, from 0 to 1 */
  Progress progress;
  GdkTexture *texture; /* the result; NULL if cancelled */
} Frame;

void frame_free (Frame *self);

/* Calls @done (NULL, …, @owner) on the main thread. Until then only `progress` may be touched. */
void frame_paint (Frame *self, gpointer owner, GAsyncReadyCallback done);

/* Waits for the threads to end. */
void frame_stop_painting (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Frame, frame_free)
