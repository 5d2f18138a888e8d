/* Worksheets on the window's present algorithm. */
#pragma once

#include "app/run/run.h"

#include <adwaita.h>

#define CHALKNET_TYPE_WORKSHEET_DIALOG (worksheet_dialog_get_type ())
G_DECLARE_FINAL_TYPE (WorksheetDialog, worksheet_dialog, CHALKNET, WORKSHEET_DIALOG, AdwWindow)

/* Asks for the number of variants, the seed and the data, and then for the file. */
void worksheet_dialog_present (Run *run);

/* One variant with invented data, without asking. */
void worksheet_export (Run *run, const char *path);
