/* Light, dark and high contrast, for the widgets and the panels together. */
#pragma once

#include "app/run/run.h"

/* Adds the action "theme": "system", "light", "dark" or "contrast". The choice is remembered. */
void appearance_install (GActionMap *window, Session *session);
