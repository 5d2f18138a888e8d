/* The ways into the import view. */
#pragma once

#include "app/run/run.h"

void import_actions_install (GActionMap *window, Run *run);

/* Opens a file that was chosen or dropped. */
void open_chosen_file (Run *run, const char *path, gpointer unused);
