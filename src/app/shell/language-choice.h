/* The language that was chosen in the window. GTK translates a widget once, when it is made, so a change starts the
 * program again and resumes the work there. */
#pragma once

#include "app/shell/window.h"

/* Call it in main() before language_init(), and before there are other threads. @program is how to start again. */
void language_choice_apply (const char *program);

/* Adds the action "language", whose parameter is a code such as "cs", or "" for the system's. */
void language_choice_install (Window *window);
