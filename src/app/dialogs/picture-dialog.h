/* Saves a panel or the whole slide as a picture, or a range of steps as a PDF. */
#pragma once

#include "app/stage/stage.h"

#define CHALKNET_TYPE_PICTURE_DIALOG (picture_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PictureDialog, picture_dialog, CHALKNET, PICTURE_DIALOG, AdwWindow)

/* @panel may be PANEL_SLIDE. */
void picture_dialog_present (Stage *stage, Panel panel);

/* Saves all the panels as they are, without a dialog. */
void picture_save_slide (Stage *stage, const char *path);
