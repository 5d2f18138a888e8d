/* Asks for a formula, and opens its data. */
#pragma once

#include "app/run/run.h"

#include <adwaita.h>

#define CHALKNET_TYPE_FORMULA_DIALOG (formula_dialog_get_type ())
G_DECLARE_FINAL_TYPE (FormulaDialog, formula_dialog, CHALKNET, FORMULA_DIALOG, AdwWindow)

void formula_dialog_present (Run *run);
