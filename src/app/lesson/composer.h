/* The lecture that is being composed: its history, its file, and whether it is saved. The lecture itself is the
 * player's lesson, and each change hands the player a new one.
 *
 * Signal: changed, for what the getters here say. */
#pragma once

#include "app/lesson/lesson-player.h"
#include "app/run/unsaved.h"
#include "teach/lecture.h"

#define CHALKNET_TYPE_COMPOSER (composer_get_type ())
G_DECLARE_FINAL_TYPE (Composer, composer, CHALKNET, COMPOSER, GObject)

Composer *composer_new (LessonPlayer *player);
LessonPlayer *composer_get_player (Composer *self);

/* Begins on @lecture, or an empty one if that is NULL, and leaves the run as it is. @path, its file, may be NULL. */
void composer_open (Composer *self, Lesson *lecture, size_t index, const char *path, gboolean is_saved);

/* It asks nothing, and leaves the lecture to the player. */
void composer_close (Composer *self);

gboolean composer_is_open (Composer *self);
gboolean composer_is_unsaved (Composer *self);
const char *composer_get_path (Composer *self);

/* A copy to change, and to hand to composer_change(). */
Lesson *composer_copy (Composer *self);

/* Makes @next, which it takes, the lecture, at page @index. Changes that are typed in one @field, which is otherwise
 * NULL, are undone together. */
void composer_change (Composer *self, Lesson *next, size_t index, gconstpointer field);

gboolean composer_can_undo (Composer *self, gboolean redoes);
void composer_undo (Composer *self, gboolean redoes);

/* Between these a change is on its way, and saving waits for it. */
void composer_hold (Composer *self);
void composer_release (Composer *self);

/* Saves the player's lesson as a lecture. With a NULL @path it asks where. */
void composer_save (Composer *self, const char *path);

/* Calls @confirmed at once if no pages would be lost, else if the user agrees. @destroy is always called. */
void composer_confirm_discard (Composer *self, Confirmed confirmed, gpointer data, GDestroyNotify destroy);
