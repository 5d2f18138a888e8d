#include "core/bulk.h"

#include "core/system.h"

gpointer
bulk_allocate (size_t count, size_t size)
{
  char *block = g_malloc0_n (count, size);

  system_advise_huge_pages (block, count * size);
  return block;
}

gboolean
bulk_fits (size_t size)
{
  g_autofree char *room = g_try_malloc (size + 1);

  return room != NULL;
}
