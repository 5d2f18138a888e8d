/* A student's homework in the practice view. What is typed is kept in the user's state folder. */
#pragma once

#include "app/practice/practice-view.h"
#include "teach/homework/assignment.h"

/* Goes on from what @student typed earlier, if anything. */
gboolean student_work_begin (PracticeView *view, Run *run, Assignment *assignment, const char *student, GError **error);

/* Who last worked on @assignment here; NULL if nobody did. */
char *student_work_find_last (const Assignment *assignment);

/* Saves the hand-in of the homework that @view shows. Without a @path it asks where. */
void student_work_hand_in (PracticeView *view, const char *path);
