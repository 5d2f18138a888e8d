#include "core/bulk.h"

#include "core/system.h"

gpointer
bulk_allocate (size_t count, size_t size)
{
  char *block = g_malloc0_n (count, size);

  system_advise_huge_pages (block, count * size);
  return block;
}
