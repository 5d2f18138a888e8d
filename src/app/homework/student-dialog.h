/* Opens an assignment, and asks who is to work it. */
#pragma once

#include "app/practice/practice-view.h"

#define CHALKNET_TYPE_STUDENT_DIALOG (student_dialog_get_type ())
G_DECLARE_FINAL_TYPE (StudentDialog, student_dialog, CHALKNET, STUDENT_DIALOG, AdwWindow)

void student_dialog_present (Run *run, const char *path, gpointer practice_view);
