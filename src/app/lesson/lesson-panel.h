/* The present page of a lesson or lecture, as the class reads it, with the buttons that lead on. */
#pragma once

#include "app/lesson/lesson-player.h"

#define CHALKNET_TYPE_LESSON_PANEL (lesson_panel_get_type ())
G_DECLARE_FINAL_TYPE (LessonPanel, lesson_panel, CHALKNET, LESSON_PANEL, AdwBin)

/* One that @is_wide fills the stage, and shows the pages of text alone. */
LessonPanel *lesson_panel_new (LessonPlayer *player, gboolean is_wide);

/* A presenter has a pen, which the pencil for editing would be taken for. */
void lesson_panel_set_presenting (LessonPanel *self, gboolean is_presenting);

/* A preview has no buttons. */
void lesson_panel_set_preview (LessonPanel *self, gboolean is_preview);
