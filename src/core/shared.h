/* Reference counting for immutable values that cross threads.
 * It uses C11 atomics because ThreadSanitizer cannot see those inside GLib. */
#pragma once

#include <glib.h>

/* A zeroed @Type with one reference. @clear, which may be NULL, frees its members. */
#define shared_new(Type, clear) ((Type *) shared_allocate (sizeof (Type), (GDestroyNotify) (clear)))

/* Both accept NULL. */
#define shared_ref(value) ((__typeof__ (value)) shared_acquire (value))
void shared_unref (gconstpointer value);

/* Drops the reference at @location and sets it to NULL. */
#define shared_clear(location) shared_unref (g_steal_pointer (location))

/* For g_ptr_array_new_with_free_func() and the like. */
#define SHARED_UNREF ((GDestroyNotify) shared_unref)

gpointer shared_allocate (size_t size, GDestroyNotify clear);
gpointer shared_acquire (gconstpointer value);
