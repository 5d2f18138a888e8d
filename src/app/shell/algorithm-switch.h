/* A button for each main algorithm, and a menu of the others. */
#pragma once

#include "app/run/run.h"

#include <adwaita.h>

#define CHALKNET_TYPE_ALGORITHM_SWITCH (algorithm_switch_get_type ())
G_DECLARE_FINAL_TYPE (AlgorithmSwitch, algorithm_switch, CHALKNET, ALGORITHM_SWITCH, GtkBox)

void algorithm_switch_bind (AlgorithmSwitch *self, Run *run);
