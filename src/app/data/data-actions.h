/* The window's actions for bringing in data and for making it. docs/own-data.md lists them. */
#pragma once

#include "app/run/run.h"

void import_actions_install (GActionMap *window, Session *session);

/* Those above too. Call it after window_keys_install(), so that its Undo key is asked first. */
void data_actions_install (GActionMap *window, Session *session);
