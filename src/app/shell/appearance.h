/* Light, dark and high contrast, for the widgets and the panels together. */
#pragma once

#include "app/stage/stage.h"

/* Adds the action "theme": "system", "light", "dark" or "contrast". The choice is remembered. */
void appearance_install (GActionMap *window);

/* Keeps @stage, and the window that it is in, in the chosen look. */
void appearance_follow (Stage *stage);
