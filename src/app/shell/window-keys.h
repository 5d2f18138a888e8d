/* The keyboard, and the window that lists it. */
#pragma once

#include <gtk/gtk.h>

void window_keys_install (GtkWindow *window);
GtkWindow *window_keys_new_list (void);
