/* The form for the present page of the lecture that is being composed. */
#pragma once

#include "app/lesson/composer.h"

#define CHALKNET_TYPE_PAGE_EDITOR (page_editor_get_type ())
G_DECLARE_FINAL_TYPE (PageEditor, page_editor, CHALKNET, PAGE_EDITOR, AdwBin)

PageEditor *page_editor_new (Composer *composer);
