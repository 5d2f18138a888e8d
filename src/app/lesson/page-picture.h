/* The pictures of pages, as the window needs them. */
#pragma once

#include "render/scene/theme.h"
#include "teach/page.h"

#include <gdk/gdk.h>

#define THUMBNAIL_WIDTH 148
#define THUMBNAIL_HEIGHT 76

/* Any picture file, reduced to what a projector shows. Safe on any thread. */
Illustration *page_picture_read (const char *path, GError **error);

/* A thumbnail of @moment, of twice the size above. NULL after a failure. Safe on any thread. */
GdkTexture *page_picture_of_moment (const Moment *moment, const Theme *theme, Progress *progress);
