/* The keyboard. ui/shortcuts.ui lists the same keys for people. */
#pragma once

#include <gtk/gtk.h>

void window_keys_install (GtkWindow *window);
