/* A study of the first stage's set-up. While it is visible it takes the place of the stages.
 *
 * The window's actions: study (shows it), study-hide, study-run (or cancels), study-plan (a plan as text, which it
 * runs), study-cell, study-ring and study-open (an index), study-beside, study-export (a path), study-export-dialog (a
 * suffix). */
#pragma once

#include "app/stage/stage.h"

#define CHALKNET_TYPE_STUDY_VIEW (study_view_get_type ())
G_DECLARE_FINAL_TYPE (StudyView, study_view, CHALKNET, STUDY_VIEW, GtkBox)

void study_view_bind (StudyView *self, Stage *stage);

/* The line that goes above the stages while they show the study's runs. */
GtkWidget *study_view_get_strip (StudyView *self);
