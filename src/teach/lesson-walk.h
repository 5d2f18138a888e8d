/* A lesson from its first click to its last. A page has one stop, and one more for each of its steps. */
#pragma once

#include "render/scene/view.h"
#include "teach/lesson.h"

/* Borrowed for the visit. */
typedef struct
{
  size_t page, step;
  Snapshot *snapshot; /* with the parts that `view` needs; NULL on a page of text alone */
  View *view;         /* with the page's focus and pinned runs; the visitor may change it */
} LessonStop;

typedef gboolean (*StopVisitor) (const LessonStop *stop, gpointer data, GError **error);

/* @experiment's present step, with the parts that @view and the table of @focus need. */
Snapshot *stop_take_snapshot (Experiment *experiment, const View *view, const Focus *focus, const Progress *progress);

size_t lesson_count_stops (const Lesson *self);

/* Ends at the first failure, its own or @visit's. */
gboolean lesson_walk (const Lesson *self, StopVisitor visit, gpointer data, Progress *progress, GError **error);
