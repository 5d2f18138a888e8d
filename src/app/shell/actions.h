/* The actions that read or write files for a stage, and those of the help. docs/window.md lists them. */
#pragma once

#include "app/stage/stage.h"

void file_actions_install (Stage *stage);
void model_actions_install (GActionMap *actions, Run *run);
void help_actions_install (GtkWindow *window);
