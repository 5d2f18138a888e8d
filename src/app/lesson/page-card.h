/* One page in the strip: its thumbnail, number, title and algorithm. */
#pragma once

#include "teach/page.h"

#include <gtk/gtk.h>

#define CHALKNET_TYPE_PAGE_CARD (page_card_get_type ())
G_DECLARE_FINAL_TYPE (PageCard, page_card, CHALKNET, PAGE_CARD, GtkButton)

/* For the page at @index, whichever that is. */
PageCard *page_card_new (size_t index);
size_t page_card_get_index (PageCard *self);

/* @thumbnail may be NULL. */
void page_card_show (PageCard *self, const Page *page, GdkTexture *thumbnail, gboolean is_present);
