/* One setting. It shows the value in use, dimmed while it is automatic, and starts the run again when changed. */
#pragma once

#include "app/run/run.h"

#include <adwaita.h>

#define CHALKNET_TYPE_PARAMETER_ROW (parameter_row_get_type ())
G_DECLARE_FINAL_TYPE (ParameterRow, parameter_row, CHALKNET, PARAMETER_ROW, GtkBox)

GtkWidget *parameter_row_new (Run *run, const Parameter *parameter);
void parameter_row_show (ParameterRow *self, const Snapshot *snapshot);
