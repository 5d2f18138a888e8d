/* An assignment as a web page: what is given in each student's variant, and fields to type into. It has no answers. */
#pragma once

#include "teach/homework/assignment.h"

gboolean homework_page_save (const Assignment *assignment, const char *path, Progress *progress, GError **error);
