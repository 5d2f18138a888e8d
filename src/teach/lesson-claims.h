/* A page's claims say in numbers what its text says in words, so that the engine can confirm them. */
#pragma once

#include "teach/lesson.h"

/* Plays page @index of a lesson that was read, and adds to @faults, which owns them, a sentence for each of its claims
 * that does not hold. Returns how many claims there were. A page that cannot be played is a fault too. */
size_t lesson_check_page (const Lesson *self, size_t index, GPtrArray *faults);

/* @claim is the attributes of a <claim> or a <goal>. */
gboolean claim_holds (const Settings *claim, const Snapshot *snapshot);
