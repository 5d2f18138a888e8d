/* Makes the widgets' text grow with the window, and for presenting, as the panels' text does. */
#pragma once

#include <gtk/gtk.h>

/* It follows the size of @window, which is realized, and its CSS class "presenting". */
void widget_scale_follow (GtkWindow *window);

/* Gives @dialog the size of text that @window has. */
void widget_scale_share (GtkWindow *window, GtkWindow *dialog);
