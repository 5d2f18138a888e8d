#include "app/run/unsaved.h"

#include "app/run/preferences.h"
#include "experiment/demonstration.h"

/* What waits for the user's answer. Shared (shared.h), as it passes from dialog to dialog. */
typedef struct
{
  Run *run;
  Confirmed confirmed;
  gpointer data;
  GDestroyNotify destroy;
  char *path;
  OnScreen on_screen;
  Snapshot *saved;
} Question;

static void
question_clear (Question *self)
{
  if (self->destroy != NULL)
    self->destroy (self->data);
  g_signal_emit_by_name (self->run, "refused");
  g_object_unref (self->run);
  shared_unref (self->saved);
  on_screen_clear (&self->on_screen);
  g_free (self->path);
}

static Question *
question_new (Run *run, Confirmed confirmed, gpointer data, GDestroyNotify destroy)
{
  Question *self = shared_new (Question, question_clear);

  *self = (Question){ g_object_ref (run), confirmed, data, destroy };
  return self;
}

void
run_mark_saved (Run *self, Snapshot *snapshot, Loss part)
{
  ledger_mark_saved (workspace_get_ledger (self), snapshot, part);
}

gboolean
run_has_unsaved_data (Run *self)
{
  return (ledger_find_unsaved (workspace_get_ledger (self), run_get_snapshot (self)) & LOSES_DATA) != 0;
}

static gboolean
write_demonstration (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  Question *question = data;

  if (snapshot == NULL)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Open some data first."));
  question->saved = shared_ref (snapshot);
  return demonstration_save (snapshot, &question->on_screen, question->path, progress, error);
}

static void
demonstration_written (Run *self, gpointer data, const GError *error)
{
  Question *question = data;

  if (error != NULL)
    return;
  if (question->saved->setup == run_get_setup (self))
    run_mark_saved (self, question->saved, LOSES_ALL);
  preferences_add_recent (question->path);
  prompt_tell_saved (self, question->path);
  if (question->confirmed != NULL)
    question->confirmed (self, question->data);
}

static void
save_and_go_on (Run *self, const char *path, gpointer data)
{
  Question *question = data;

  question->path = g_strdup (path);
  question->on_screen = run_get_on_screen (self);
  if (run_may_write (self, path, SOURCE_DEMONSTRATION))
    job_start (self, _ ("Saving…"), write_demonstration, demonstration_written, shared_ref (question), SHARED_UNREF);
}

static void
ask_where_to_save (Question *question)
{
  static const char *const suffixes[] = { &DEMONSTRATION_SUFFIX[1], NULL };
  g_autofree char *name = run_suggest_name (question->run, DEMONSTRATION_SUFFIX);
  FileRequest request = { _ ("Save Demonstration"), name, _ ("Demonstrations"), suffixes };

  prompt_choose_file (question->run, &request, save_and_go_on, shared_ref (question), SHARED_UNREF);
}

void
run_save (Run *self, const char *path)
{
  Question *question = question_new (self, NULL, NULL, NULL);

  if (path != NULL)
    save_and_go_on (self, path, question);
  else
    ask_where_to_save (question);
  shared_unref (question);
}

static void
answered (Run *self, const char *response, gpointer data)
{
  Question *question = data;

  if (g_str_equal (response, "discard"))
    question->confirmed (self, question->data);
  else if (g_str_equal (response, "save"))
    ask_where_to_save (question);
}

void
run_confirm_discard (Run *self, Loss loss, Confirmed confirmed, gpointer data, GDestroyNotify destroy)
{
  Loss unsaved = loss & ledger_find_unsaved (workspace_get_ledger (self), run_get_snapshot (self));

  if (unsaved != LOSES_NOTHING)
    {
      prompt_ask_to_save (self, _ ("Save the Demonstration?"),
                          unsaved & LOSES_DATA
                              ? _ ("The data that you made is not saved, and would be lost.")
                              : _ ("The changes that you made by hand are not saved, and would be lost."),
                          answered, question_new (self, confirmed, data, destroy), SHARED_UNREF);
      return;
    }
  confirmed (self, data);
  if (destroy != NULL)
    destroy (data);
}

static void
confirm_next (Run *run, gpointer data)
{
  const Question *last = data;
  GListModel *runs = G_LIST_MODEL (workspace_of (run));
  g_autoptr (Run) next = g_list_model_get_item (runs, workspace_find (workspace_of (run), run) + 1);

  if (next != NULL)
    run_confirm_discard (next, LOSES_ALL, confirm_next, shared_ref (data), SHARED_UNREF);
  else
    last->confirmed (run, last->data);
}

void
workspace_confirm_closing (Workspace *workspace, Confirmed confirmed, gpointer data)
{
  g_autoptr (Run) first = g_list_model_get_item (G_LIST_MODEL (workspace), 0);

  run_confirm_discard (first, LOSES_ALL, confirm_next, question_new (first, confirmed, data, NULL), SHARED_UNREF);
}
