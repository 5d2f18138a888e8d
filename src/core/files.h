#pragma once

#include <glib.h>

/* Reads a whole file of at most @limit bytes; a larger one is refused unread. A zero byte follows the data. */
GBytes *file_read (const char *path, size_t limit, GError **error);

/* Replaces @path atomically: after a failure the old file is whole, and the message says so.
 * A negative @length means that @contents ends with a zero byte. */
gboolean file_replace (const char *path, const void *contents, gssize length, GError **error);
