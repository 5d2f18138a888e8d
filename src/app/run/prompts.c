#include "app/run/prompts.h"

#include "core/files.h"

/* A closed run has nobody to talk to. */
#define emit(run, ...) (run_is_closed (run) ? (void) 0 : g_signal_emit_by_name (workspace_of (run), __VA_ARGS__))

void
prompt_tell (Run *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  emit (self, "told", message);
}

void
prompt_tell_saved (Run *self, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);

  /* Translators: a file's name. */
  prompt_tell (self, _ ("Saved %s"), name);
}

void
prompt_warn (Run *self, const char *message)
{
  emit (self, "warned", message);
}

void
prompt_show_error (Run *self, const GError *error)
{
  emit (self, "failed", error);
}

void
prompt_show_panel (Run *self, gpointer panel)
{
  emit (self, "show-panel", panel);
}

void
prompt_point_at (Run *self, const char *part)
{
  emit (self, "point-at", part);
}

void
prompt_present (Run *self, gpointer dialog)
{
  emit (self, "present", dialog);
}

struct Reply
{
  Run *run;
  Replied replied;
  gpointer data;
  GDestroyNotify destroy;
};

static void
reply_clear (Reply *self)
{
  if (self->destroy != NULL)
    self->destroy (self->data);
  g_object_unref (self->run);
}

static Reply *
reply_new (Run *run, Replied replied, gpointer data, GDestroyNotify destroy)
{
  Reply *self = shared_new (Reply, reply_clear);

  *self = (Reply){ g_object_ref (run), replied, data, destroy };
  return self;
}

void
reply_give (Reply *self, const char *answer)
{
  if (!run_is_closed (self->run))
    self->replied (self->run, answer, self->data);
}

Run *
reply_get_run (Reply *self)
{
  return self->run;
}

void
prompt_choose_file (Run *self, const FileRequest *request, Replied chosen, gpointer data, GDestroyNotify destroy)
{
  Reply *reply = reply_new (self, chosen, data, destroy);

  emit (self, "choose-file", request, reply);
  shared_unref (reply);
}

void
prompt_ask_to_save (Run *self, const char *heading, const char *body, Replied answered, gpointer data,
                    GDestroyNotify destroy)
{
  Reply *reply = reply_new (self, answered, data, destroy);

  emit (self, "ask-to-save", heading, body, reply);
  shared_unref (reply);
}

typedef struct
{
  char *path;
  FileWriter write;
  gpointer data;
  GDestroyNotify destroy;
} Writing;

static void
writing_free (gpointer data)
{
  Writing *self = data;

  if (self->destroy != NULL)
    self->destroy (self->data);
  g_free (self->path);
  g_free (self);
}

static gboolean
write_file (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  Writing *self = data;

  if (snapshot == NULL)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Open some data first."));
  return self->write (snapshot, self->path, self->data, progress, error);
}

static void
file_written (Run *run, gpointer data, const GError *error)
{
  if (error == NULL)
    prompt_tell_saved (run, ((Writing *) data)->path);
}

static gboolean
write_model (Snapshot *snapshot, const char *path, gpointer unused, Progress *progress, GError **error)
{
  g_autoptr (Model) model = snapshot_to_model (snapshot, progress, error);

  return model != NULL && model_save (model, path, error);
}

gboolean
run_may_write (Run *self, const char *path, SourceKind renewed)
{
  g_autoptr (GError) error = NULL;

  for (SourceKind kind = 0; kind < N_SOURCES; kind++)
    if (kind != renewed && !file_check_spares (path, workspace_get_ledger (self)->sources[kind], &error))
      {
        prompt_show_error (self, error);
        return FALSE;
      }
  return TRUE;
}

void
run_write_file (Run *self, const char *path, FileWriter write, gpointer data, GDestroyNotify destroy)
{
  Writing *writing = g_new (Writing, 1);

  *writing = (Writing){ g_strdup (path), write, data, destroy };
  if (run_may_write (self, path, write == write_model ? SOURCE_MODEL : N_SOURCES))
    job_start (self, _ ("Saving…"), write_file, file_written, writing, writing_free);
  else
    writing_free (writing);
}

void
run_write_model (Run *self, const char *path, gpointer unused)
{
  run_write_file (self, path, write_model, NULL, NULL);
}

char *
run_suggest_name (Run *self, const char *suffix)
{
  const Setup *setup = run_get_setup (self);

  if (setup == NULL)
    return g_strconcat ("chalknet", suffix, NULL);

  g_autofree char *stem = g_strdup (setup_data_name (setup));
  char *dot = strrchr (stem, '.');
  if (dot != NULL && dot != stem)
    *dot = '\0';
  return g_strconcat (g_strdelimit (stem, "/\\*?:<>|\"", '-'), "-", setup->type->name, suffix, NULL);
}
