/* Mark a Folder: the table of marks and the commonest slips, to read and to save. */
#pragma once

#include "app/run/run.h"

#include <adwaita.h>

#define CHALKNET_TYPE_MARKS_DIALOG (marks_dialog_get_type ())
G_DECLARE_FINAL_TYPE (MarksDialog, marks_dialog, CHALKNET, MARKS_DIALOG, AdwWindow)

/* Asks for the assignment, and then for the folder. */
void marks_dialog_ask (Run *run);
void marks_dialog_present (Run *run, const char *assignment, const char *folder);
