/* The main window. Its parts reach it through session-prompts.h. */
#pragma once

#include "app/run/run.h"

#define CHALKNET_TYPE_WINDOW (window_get_type ())
G_DECLARE_FINAL_TYPE (Window, window, CHALKNET, WINDOW, AdwApplicationWindow)

Window *window_new (GtkApplication *application);
Session *window_get_session (Window *self);

void window_show_toast (Window *self, const char *message);
void window_show_warning (Window *self, const char *message);
void window_show_guest_panel (Window *self, GtkWidget *panel);
void window_point_at (Window *self, const char *part);
