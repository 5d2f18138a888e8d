/* Memory for arrays that may be very large and are filled at once. */
#pragma once

#include <glib.h>

/* Like g_new0(), and freed by g_free(). A large block asks for huge pages: faulting in small ones takes several times
 * as long as filling them. */
#define bulk_new(Type, count) ((Type *) bulk_allocate (count, sizeof (Type)))

/* Whether so many more bytes can be had now. Ask before work in which GLib would end the program for want of them. */
gboolean bulk_fits (size_t size);

gpointer bulk_allocate (size_t count, size_t size);
