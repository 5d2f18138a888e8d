#pragma once

#include "teach/lesson.h"

/* A slide for each stop, with its page's text beside the stage. */
gboolean lesson_save_pdf (const Lesson *lesson, const char *path, Progress *progress, GError **error);
