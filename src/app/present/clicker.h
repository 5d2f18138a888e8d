/* The action "click", whose 1 and −1 are a clicker's two buttons. It walks the open lecture, or else steps the run. */
#pragma once

#include "app/lesson/lesson-player.h"
#include "app/present/chalk-layer.h"

void clicker_install (GtkWindow *window, LessonPlayer *player, ChalkLayer *chalk);
