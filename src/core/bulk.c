#include "core/bulk.h"

#include <sys/mman.h>

#define HUGE_PAGE ((size_t) 2 << 20)

gpointer
bulk_allocate (size_t count, size_t size)
{
  char *block = g_malloc0_n (count, size);
  size_t before_first_page = -(guintptr) block % HUGE_PAGE;

  if (count * size >= 2 * HUGE_PAGE)
    madvise (block + before_first_page, (count * size - before_first_page) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
  return block;
}
