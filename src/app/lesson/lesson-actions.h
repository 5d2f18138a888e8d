/* The Lessons menu and its actions: lesson (a path or "builtin:NAME"), lesson-dialog, lesson-turn (by so many pages;
 * 0 returns to the present one), lesson-close, worksheet-dialog and export-worksheet (a path). */
#pragma once

#include "app/stage/stage.h"

typedef struct LessonActions LessonActions;

/* Adds them to the window of @stage, which plays the lessons. */
LessonActions *lesson_actions_new (Stage *stage);
void lesson_actions_free (LessonActions *self);

/* The source of the open lesson, with its @page; else NULL. */
const char *lesson_actions_get_place (LessonActions *self, size_t *page);

/* Opens a lesson at @page, and leaves the run as it is. */
void lesson_actions_resume (LessonActions *self, const char *source, size_t page);
