/* Exercises as PDF files: a sheet for each student, and the answers apart. Safe on any thread. */
#pragma once

#include "teach/exercise/exercise.h"

/* "sheet.pdf" gives "sheet-key.pdf". */
char *worksheet_key_path (const char *path);

/* Nothing is written until both documents are made. @remark is that of exercises_make(). */
gboolean worksheet_save (const ExerciseOrder *order, const char *path, const char *key_path, char **remark,
                         Progress *progress, GError **error);
