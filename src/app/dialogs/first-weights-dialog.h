/* All the first weights in one form, to follow a textbook exercise. */
#pragma once

#include "app/run/run.h"

#include <adwaita.h>

#define CHALKNET_TYPE_FIRST_WEIGHTS_DIALOG (first_weights_dialog_get_type ())
G_DECLARE_FINAL_TYPE (FirstWeightsDialog, first_weights_dialog, CHALKNET, FIRST_WEIGHTS_DIALOG, AdwWindow)

void first_weights_dialog_present (Run *run);
