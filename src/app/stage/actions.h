/* The actions that move a stage's run, and those that change its View. docs/window.md lists them. */
#pragma once

#include "app/stage/stage.h"

void run_actions_install (Stage *stage);
void view_actions_install (Stage *stage);
