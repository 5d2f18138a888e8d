/* Sets homework on the open run's algorithm: an assignment, with its web page beside it. */
#pragma once

#include "app/run/run.h"

#include <adwaita.h>

#define CHALKNET_TYPE_ASSIGN_DIALOG (assign_dialog_get_type ())
G_DECLARE_FINAL_TYPE (AssignDialog, assign_dialog, CHALKNET, ASSIGN_DIALOG, AdwWindow)

void assign_dialog_present (Run *run);

/* With the dialog's first choices. */
void assign_homework (Run *run, const char *path);
