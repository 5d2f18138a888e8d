/* Practice and homework, in place of the stage. It shows itself when it gets a Practice, and adds the "practice"
 * actions to the window.
 *
 * Signals:
 *   answered   the student may have changed an answer */
#pragma once

#include "app/stage/stage.h"
#include "teach/exercise/practice.h"

#define CHALKNET_TYPE_PRACTICE_VIEW (practice_view_get_type ())
G_DECLARE_FINAL_TYPE (PracticeView, practice_view, CHALKNET, PRACTICE_VIEW, AdwBin)

/* Problems are made for @stage's run, and drawn in its theme. */
void practice_view_bind (PracticeView *self, Stage *stage);

/* Takes a reference to @practice, in place of the one there; NULL closes the view. For homework, @footer stands at the
 * foot of the side panel in place of Another Problem, until the next call. It may be NULL. */
void practice_view_show (PracticeView *self, Practice *practice, GtkWidget *footer);

/* NULL while it is closed. */
Practice *practice_view_get_practice (PracticeView *self);
