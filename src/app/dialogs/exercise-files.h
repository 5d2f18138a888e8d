/* Saves exercises on the open run's algorithm as the file that the teacher chooses, with a companion beside it. */
#pragma once

#include "app/run/run.h"
#include "teach/exercise/exercise.h"

#include <gtk/gtk.h>

typedef struct ExerciseFiles ExerciseFiles;

typedef struct
{
  /* From @attempt 1 on, each gives another name. */
  char *(*name_companion) (const char *path, int attempt);
  /* On the worker thread. */
  gboolean (*write) (ExerciseFiles *files, const ExerciseOrder *order, Progress *progress, GError **error);
  const char *saved; /* marked with N_(), with a %s for each file's name */
} ExerciseFormat;

/* Shared (shared.h), as it passes from the file chooser to the job. */
struct ExerciseFiles
{
  const ExerciseFormat *format;
  size_t n_variants;
  double seed;
  gboolean uses_data;
  GStrv students; /* may be NULL, as may the next */
  char *title;
  char *path, *companion_path, *remark;
};

/* With the first seed and invented data. */
ExerciseFiles *exercise_files_new (const ExerciseFormat *format, size_t n_variants);

/* With what a dialog's controls say. */
ExerciseFiles *exercise_files_read (const ExerciseFormat *format, GtkSpinButton *n_variants, GtkSpinButton *seed,
                                    GtkSwitch *uses_data);

/* It suits prompt_choose_file(). */
void exercise_files_save (Run *run, const char *path, gpointer files);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ExerciseFiles, shared_unref)
