#include "app/dialogs/exercise-files.h"

#include "app/run/prompts.h"

static void
exercise_files_clear (ExerciseFiles *self)
{
  g_strfreev (self->students);
  g_free (self->title);
  g_free (self->path);
  g_free (self->companion_path);
  g_free (self->remark);
}

ExerciseFiles *
exercise_files_new (const ExerciseFormat *format, size_t n_variants)
{
  ExerciseFiles *self = shared_new (ExerciseFiles, exercise_files_clear);

  *self = (ExerciseFiles){ format, n_variants, .seed = 1 };
  return self;
}

ExerciseFiles *
exercise_files_read (const ExerciseFormat *format, GtkSpinButton *n_variants, GtkSpinButton *seed, GtkSwitch *uses_data)
{
  gtk_spin_button_update (n_variants);
  gtk_spin_button_update (seed);

  ExerciseFiles *self = exercise_files_new (format, gtk_spin_button_get_value_as_int (n_variants));
  self->seed = gtk_spin_button_get_value (seed);
  self->uses_data = gtk_switch_get_active (uses_data);
  return self;
}

/* The file chooser has asked only about @path, so an older companion is replaced only along with that. */
static char *
choose_companion (const ExerciseFormat *format, const char *path)
{
  for (int attempt = 1;; attempt++)
    {
      g_autofree char *companion = format->name_companion (path, attempt);

      if (g_file_test (path, G_FILE_TEST_EXISTS) || !g_file_test (companion, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&companion);
    }
}

static gboolean
write_files (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  ExerciseFiles *self = data;
  g_autoptr (Settings) options = settings_new ();

  if (snapshot == NULL || (self->uses_data && snapshot->setup->dataset->train->n_rows == 0))
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Open some data first."));

  const Setup *setup = snapshot->setup;
  ExerciseOrder order = { setup->algorithm, self->uses_data ? setup->dataset : NULL, options, self->n_variants,
                          snapshot };

  settings_set_number (options, "seed", self->seed);
  return self->format->write (self, &order, progress, error);
}

static void
tell_written (Run *run, gpointer data, const GError *error)
{
  const ExerciseFiles *self = data;

  if (error != NULL)
    return;

  g_autofree char *file = g_filename_display_basename (self->path);
  g_autofree char *companion = g_filename_display_basename (self->companion_path);
  prompt_tell (run, _ (self->format->saved), file, companion);
  if (self->remark != NULL)
    prompt_warn (run, self->remark);
}

void
exercise_files_save (Run *run, const char *path, gpointer files)
{
  ExerciseFiles *self = files;

  self->path = g_strdup (path);
  self->companion_path = choose_companion (self->format, path);
  if (run_may_write (run, path, N_SOURCES) && run_may_write (run, self->companion_path, N_SOURCES))
    job_start (run, _ ("Saving…"), write_files, tell_written, shared_ref (self), SHARED_UNREF);
}
