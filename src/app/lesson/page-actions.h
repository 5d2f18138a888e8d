/* The actions that change the pages of the lecture that is being composed. */
#pragma once

#include "app/lesson/composer.h"

void page_actions_install (GActionMap *actions, Composer *composer);

/* Adds what is on the stage after the present page. The composer is open. */
void composer_add_moment (Composer *self);

/* The present page is then the one that was moved. */
void composer_move_page (Composer *self, size_t from, size_t to);
