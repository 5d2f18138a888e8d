/* A lesson's pages beside the live window. Turning to a page loads its run and goes to its step; in between, the user
 * is free to do anything, and is offered the way back. */
#pragma once

#include "app/stage/stage.h"
#include "teach/lesson.h"

#define CHALKNET_TYPE_LESSON_PANEL (lesson_panel_get_type ())
G_DECLARE_FINAL_TYPE (LessonPanel, lesson_panel, CHALKNET, LESSON_PANEL, AdwBin)

/* It stands at no page until the first lesson_panel_turn_to(). */
LessonPanel *lesson_panel_new (Stage *stage, Lesson *lesson);

/* From 0. A page that does not exist is ignored. */
void lesson_panel_turn_to (LessonPanel *self, gssize index);

/* Shows its text alone, and leaves the run as it is. */
void lesson_panel_show_page (LessonPanel *self, size_t index);
size_t lesson_panel_get_page (LessonPanel *self);

/* Takes back the ring, the pinned runs and the table that the page put in the window. */
void lesson_panel_tidy_up (LessonPanel *self);
