/* Applies the network on screen to a file: its scores, confusion matrix and predictions, which can be saved. */
#pragma once

#include "app/run/run.h"

#include <adwaita.h>

#define CHALKNET_TYPE_MODEL_DIALOG (model_dialog_get_type ())
G_DECLARE_FINAL_TYPE (ModelDialog, model_dialog, CHALKNET, MODEL_DIALOG, AdwWindow)

/* @source is a path or "builtin:NAME". */
void model_dialog_present (Run *run, const char *source);
