/* One picture of a study. The pointer and the keys in it activate "win.study-cell", "win.study-ring" and
 * "win.study-open". */
#pragma once

#include "render/study/study-scenes.h"

#include <adwaita.h>

#define CHALKNET_TYPE_STUDY_PANEL (study_panel_get_type ())
G_DECLARE_FINAL_TYPE (StudyPanel, study_panel, CHALKNET, STUDY_PANEL, GtkDrawingArea)

/* It borrows @name, @picture, whose results may be NULL, and @view. */
GtkWidget *study_panel_new (StudyPainter paint, const char *name, const StudyPicture *picture, const View *view);

/* Call it when either has changed. */
void study_panel_update (StudyPanel *self);
