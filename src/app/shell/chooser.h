/* The dialogs that the workspace asks for. */
#pragma once

#include "app/run/prompts.h"

#include <adwaita.h>

/* These handle the Workspace's signals "present", "ask-to-save" and "choose-file". */
void dialog_present (GtkWindow *window, GtkWindow *dialog);
void dialog_ask_to_save (GtkWindow *window, const char *heading, const char *body, Reply *reply);
void dialog_choose_file (GtkWindow *window, const FileRequest *request, Reply *reply);
