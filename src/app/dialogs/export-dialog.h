/* Shows the network as a formula or as code, to copy or to save. */
#pragma once

#include "app/run/run.h"
#include "model/export.h"

#include <adwaita.h>

#define CHALKNET_TYPE_EXPORT_DIALOG (export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (ExportDialog, export_dialog, CHALKNET, EXPORT_DIALOG, AdwWindow)

void export_dialog_present (Run *run, const ExportFormat *chosen);
