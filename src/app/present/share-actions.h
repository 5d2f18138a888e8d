/* The actions share (a path), share-dialog and lecture-pdf-dialog. They take the lesson or lecture that is open, or
 * else the run on the stage. */
#pragma once

#include "app/lesson/lesson-player.h"

void share_actions_install (GtkWindow *window, Stage *stage, LessonPlayer *player);
