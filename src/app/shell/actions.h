/* The window's actions, which its buttons, menus and keys call, and which GTK exports on the session bus.
 * docs/window.md lists them. */
#pragma once

#include "app/run/run.h"

void run_actions_install (GActionMap *window, Session *session);
void file_actions_install (GActionMap *window, Session *session);
void view_actions_install (GActionMap *window, Session *session);
void help_actions_install (GActionMap *window, Session *session);

/* Opens a file that was chosen or dropped. */
void open_chosen_file (Session *session, const char *path, gpointer unused);
