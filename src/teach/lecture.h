/* A lecture is a Lesson whose pages each stand alone, with a Moment or as text. They can so be put in any order, and
 * its file needs no other. To change one, change a copy before it is shared. */
#pragma once

#include "teach/lesson.h"

/* Whether it is a lecture already, and saving it as one would lose nothing. */
gboolean lesson_is_lecture (const Lesson *self);

/* Any lesson as a lecture. Its pages are played for that, and its claims are left behind. */
Lesson *lecture_from_lesson (const Lesson *lesson, Progress *progress, GError **error);

Lesson *lecture_copy (const Lesson *self);

/* It copies @page, which may be one of its own, and returns the copy. */
Page *lecture_insert (Lesson *self, size_t index, const Page *page);
void lecture_remove (Lesson *self, size_t index);
void lecture_move (Lesson *self, size_t from, size_t to);

/* Refuses what could not be opened again: a lecture without pages, and one that is too large. */
GString *lecture_print (const Lesson *self, Progress *progress, GError **error);
gboolean lecture_save (const Lesson *self, const char *path, Progress *progress, GError **error);
