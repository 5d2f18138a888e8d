/* The actions that open, walk, compose and close lessons and lectures, and those of worksheets.
 * They also decide which of a lesson's widgets are in the window. */
#pragma once

#include "app/lesson/composer.h"

typedef struct LessonActions LessonActions;

/* Adds them to the window of @stage, which plays the lessons and has the action "present". @cover lies over the stage,
 * and @strip below it. */
LessonActions *lesson_actions_new (Stage *stage, AdwBin *cover, AdwBin *strip);
void lesson_actions_free (LessonActions *self);

Composer *lesson_actions_get_composer (LessonActions *self);

/* The open lesson, or the lecture that is being composed; NULL if there is none, or it has no pages. */
Lesson *lesson_actions_get_lesson (LessonActions *self);

/* The source of the open lesson, or the file of the lecture, with its @page; else NULL. */
const char *lesson_actions_get_place (LessonActions *self, size_t *page);

/* Opens a lesson at @page, and leaves the run as it is. */
void lesson_actions_resume (LessonActions *self, const char *source, size_t page);
