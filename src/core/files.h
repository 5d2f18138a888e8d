#pragma once

#include <glib.h>

/* Reads a whole file of at most @limit bytes; a larger one is refused unread. A zero byte follows the data. */
GBytes *file_read (const char *path, size_t limit, GError **error);

/* Whether @path can be saved to: its folder takes files, and it is no folder, device or write-protected file. */
gboolean file_check_writable (const char *path, GError **error);

/* Whether both paths lead to one file, or would once it is saved. Either may be NULL. */
gboolean file_is_same (const char *one, const char *other);

/* Refuses, with CHALKNET_ERROR_USAGE, a @path that would replace @input, which may be NULL. */
gboolean file_check_spares (const char *path, const char *input, GError **error);

/* Replaces @path atomically and keeps its mode: after a failure the old file is whole, and the message says so.
 * A negative @length means that @contents ends with a zero byte. */
gboolean file_replace (const char *path, const void *contents, gssize length, GError **error);

/* Takes the next piece of a text that is too long to hold. */
typedef gboolean (*TextSink) (const GString *text, gpointer data, GError **error);

/* file_replace() in pieces. Freeing it before replacement_finish() leaves the old file and nothing else. */
typedef struct Replacement Replacement;

Replacement *replacement_new (const char *path, GError **error);
gboolean replacement_write (const GString *text, gpointer replacement, GError **error);
gboolean replacement_finish (Replacement *self, GError **error);
void replacement_free (Replacement *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Replacement, replacement_free)
