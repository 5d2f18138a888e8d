/* Keeps a window's work on a Shelf while it is open, and brings back what earlier windows left. */
#pragma once

#include "app/shell/window.h"

/* Adds the actions "resume" and "decline-resuming". The second is enabled while resuming is on offer. */
void recovery_start (Window *window);

/* Closes @window without a question once its work is safely kept, and then calls @successor, which can resume it. If
 * the work cannot be kept, the window says so and stays. */
void recovery_hand_over (Window *window, void (*successor) (void));
