/* The main window. It has a Stage for each run of its Workspace, and answers the workspace's signals. The header, the
 * side bar, the bottom bar and the keys serve the first stage, whose actions are also the window's. */
#pragma once

#include "app/data/data-actions.h"
#include "app/lesson/lesson-actions.h"
#include "app/practice/practice-view.h"
#include "app/run/workspace.h"

/* What a window shows when nothing else is asked for. */
#define FIRST_SOURCE "builtin:xor"

#define CHALKNET_TYPE_WINDOW (window_get_type ())
G_DECLARE_FINAL_TYPE (Window, window, CHALKNET, WINDOW, AdwApplicationWindow)

/* It begins with one run, which has nothing loaded. */
Window *window_new (GtkApplication *application);
Workspace *window_get_workspace (Window *self);
DataActions *window_get_data_actions (Window *self);
LessonActions *window_get_lesson_actions (Window *self);

/* Of the workspace's run at @index. */
Stage *window_get_stage (Window *self, guint index);
PracticeView *window_get_practice_view (Window *self);
