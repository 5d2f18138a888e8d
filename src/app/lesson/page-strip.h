/* The lecture's pages in a row, to choose, reorder, duplicate and delete, beside its title and its buttons. */
#pragma once

#include "app/lesson/composer.h"

#define CHALKNET_TYPE_PAGE_STRIP (page_strip_get_type ())
G_DECLARE_FINAL_TYPE (PageStrip, page_strip, CHALKNET, PAGE_STRIP, AdwBin)

/* The thumbnails have the theme of @stage. */
PageStrip *page_strip_new (Composer *composer, Stage *stage);
