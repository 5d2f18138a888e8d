/* Lessons and demonstrations for those who have no Chalknet. Safe on any thread. A file is replaced atomically, and not
 * at all after a failure. */
#pragma once

#include "render/scene/view.h"
#include "teach/lesson.h"

#define MAX_PUBLISHED_STEPS 500

/* A web page, or if @path ends in .pdf a slide for each stop. */
gboolean publish_lesson (const Lesson *lesson, const char *path, Progress *progress, GError **error);

typedef struct
{
  Grain grain;    /* 0 for the smallest that keeps the page light; `every` is then chosen too */
  guint64 every;  /* only each so many steps are shown, and the last; 0 is 1 */
  Position first; /* where the range starts */
  Position last;  /* where it ends; POSITION_END for the end of the run */
} StepRange;

/* From the start to @snapshot's step; the whole run if that is the start. */
StepRange step_range_up_to (const Snapshot *snapshot);

/* Where @snapshot's run stands @count steps after @start. */
Position step_range_find (const Snapshot *snapshot, Position start, Grain grain, guint64 count,
                          const Progress *progress);

/* A web page of @range of @snapshot's run. Of @focus only the framed part and the table count. More than
 * MAX_PUBLISHED_STEPS are refused before anything is drawn. */
gboolean publish_steps (const Snapshot *snapshot, const View *view, const Focus *focus, StepRange range,
                        const char *path, Progress *progress, GError **error);

/* Refuses, with CHALKNET_ERROR_USAGE, a name that a browser would not open. */
gboolean publish_check_name (const char *path, gboolean may_be_pdf, GError **error);
