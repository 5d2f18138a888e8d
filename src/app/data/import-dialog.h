/* The import view: what the reader makes of some data, and the choices that change it. The run is kept until Open. */
#pragma once

#include "app/data/import-preview.h"

#define CHALKNET_TYPE_IMPORT_DIALOG (import_dialog_get_type ())
G_DECLARE_FINAL_TYPE (ImportDialog, import_dialog, CHALKNET, IMPORT_DIALOG, AdwWindow)

/* @first is not made yet. The view closes if other data is loaded meanwhile. */
void import_dialog_present (Run *run, Preview *first);
