/* The rows of buttons that stand for a Practice's steps, questions and options. Each function replaces the children of
 * @box, and the buttons send the window's practice actions. */
#pragma once

#include "teach/exercise/practice.h"

#include <gtk/gtk.h>

void practice_list_steps (GtkBox *box, const Practice *practice);

/* The current step's, under their headings. */
void practice_list_questions (GtkBox *box, const Practice *practice);

/* A segment for each question of the current step. Returns "7 of 13". */
char *practice_list_progress (GtkBox *box, const Practice *practice);

/* The current question's, while it is asked. The keyboard's focus stays on the same option. */
void practice_list_options (GtkBox *box, const Practice *practice);
