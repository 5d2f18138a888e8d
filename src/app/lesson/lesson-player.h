/* Where a window stands in a lesson or lecture. Turning to a page loads its run and goes to its step; in between, the
 * user is free to do anything, and can come back.
 *
 * Signals:
 *   changed   the lesson, the page, the step, or what the getters here say of the stage
 *   turned    the user has gone to a page; "changed" comes first */
#pragma once

#include "app/stage/stage.h"
#include "teach/lesson.h"

#define CHALKNET_TYPE_LESSON_PLAYER (lesson_player_get_type ())
G_DECLARE_FINAL_TYPE (LessonPlayer, lesson_player, CHALKNET, LESSON_PLAYER, GObject)

LessonPlayer *lesson_player_new (Stage *stage);
Run *lesson_player_get_run (LessonPlayer *self);

/* Stands at page @index, or the last, and leaves the run as it is. A NULL @lesson also takes back the ring, the pinned
 * runs and the table that a page put in the window. */
void lesson_player_set_lesson (LessonPlayer *self, Lesson *lesson, size_t index);

/* NULL while there is none. */
Lesson *lesson_player_get_lesson (LessonPlayer *self);
const Page *lesson_player_get_page (LessonPlayer *self);

size_t lesson_player_get_index (LessonPlayer *self);
size_t lesson_player_get_step (LessonPlayer *self);

/* From 0. A page that does not exist is ignored. */
void lesson_player_turn_to (LessonPlayer *self, gssize index);

/* To the next stop or the one before: through a page's steps, and then to its neighbour. */
void lesson_player_walk (LessonPlayer *self, gboolean forwards);
void lesson_player_come_back (LessonPlayer *self);

/* Takes it that @snapshot, which is or was on the stage, is the present page's last stop. */
void lesson_player_adopt (LessonPlayer *self, const Snapshot *snapshot);

/* Whether the stage shows the present stop, or is on its way there. */
gboolean lesson_player_is_on_path (LessonPlayer *self);

/* Whether the stage shows the page's run, at any step. */
gboolean lesson_player_shows_run (LessonPlayer *self);

/* A page of text alone covers the stage until the user does something with the run. */
gboolean lesson_player_covers_stage (LessonPlayer *self);
