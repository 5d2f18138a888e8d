/* The Lessons menu and its actions: lesson (a path or "builtin:NAME"), lesson-dialog, lesson-turn (by so many pages;
 * 0 returns to the present one), lesson-close, worksheet-dialog and export-worksheet (a path). */
#pragma once

#include "app/run/run.h"

void lesson_actions_install (GActionMap *window, Session *session);
