#include "core/shared.h"

#include <stdatomic.h>
#include <stddef.h>

typedef struct
{
  _Alignas(max_align_t) atomic_size_t references;
  GDestroyNotify clear;
} Header;

gpointer
shared_allocate (size_t size, GDestroyNotify clear)
{
  Header *header = g_malloc0 (sizeof (Header) + size);

  atomic_init (&header->references, 1);
  header->clear = clear;
  return header + 1;
}

gpointer
shared_acquire (gconstpointer value)
{
  if (value != NULL)
    atomic_fetch_add (&((Header *) value - 1)->references, 1);
  return (gpointer) value;
}

void
shared_unref (gconstpointer value)
{
  if (value == NULL)
    return;

  Header *header = (Header *) value - 1;

  if (atomic_fetch_sub (&header->references, 1) > 1)
    return;
  if (header->clear != NULL)
    header->clear (header + 1);
  g_free (header);
}
