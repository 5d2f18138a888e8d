/* A teacher's own picture on a page. Shared (shared.h) and immutable; safe on any thread. */
#pragma once

#include "core/shared.h"

#include <cairo.h>

#define MAX_ILLUSTRATION_SIDE 4096
#define MAX_ILLUSTRATION_BYTES (8 << 20)

typedef struct
{
  GBytes *png;
  int width, height;
  char *description; /* for those who cannot see it; may be empty */
} Illustration;

/* Refuses, with CHALKNET_ERROR_DATA, what is too large or is no whole PNG. @description may be NULL. */
Illustration *illustration_new (GBytes *png, const char *description, GError **error);

/* A new image surface. */
cairo_surface_t *illustration_decode (const Illustration *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Illustration, shared_unref)
