/* Work that is in no file yet, and asking before it is lost. */
#include "app/run/session-private.h"

#include "app/run/prompts.h"
#include "app/run/preferences.h"
#include "experiment/demonstration.h"

/* What waits for the user's answer. Shared (shared.h), as it passes from dialog to dialog. */
typedef struct
{
  Session *session;
  Confirmed confirmed;
  gpointer data;
  GDestroyNotify destroy;
  char *path;
  Snapshot *saved;
} Question;

static void
question_clear (Question *self)
{
  if (self->destroy != NULL)
    self->destroy (self->data);
  g_signal_emit_by_name (self->session, "refused");
  g_object_unref (self->session);
  shared_unref (self->saved);
  g_free (self->path);
}

static Question *
question_new (Session *session, Confirmed confirmed, gpointer data, GDestroyNotify destroy)
{
  Question *self = shared_new (Question, question_clear);

  *self = (Question){ g_object_ref (session), confirmed, data, destroy };
  return self;
}

void
session_mark_saved (Session *self, Snapshot *snapshot, Loss part)
{
  if (part & LOSES_EDITS)
    {
      g_clear_pointer (&self->saved_edits, g_array_unref);
      self->saved_edits = g_array_copy (snapshot->edits);
    }
  if (part & LOSES_DATA)
    {
      shared_unref (self->saved_table);
      self->saved_table = shared_ref (snapshot->setup->dataset->table);
    }
}

static gboolean
is_same_edit (const TimedEdit *a, const TimedEdit *b)
{
  return a->position == b->position && a->edit.kind == b->edit.kind && a->edit.layer == b->edit.layer
         && a->edit.unit == b->edit.unit && a->edit.input == b->edit.input && a->edit.value == b->edit.value;
}

static gboolean
has_unsaved_edits (Session *self)
{
  const GArray *edits = self->snapshot->edits;

  if (edits->len > self->saved_edits->len)
    return TRUE;
  for (guint i = 0; i < edits->len; i++)
    if (!is_same_edit (&g_array_index (edits, TimedEdit, i), &g_array_index (self->saved_edits, TimedEdit, i)))
      return TRUE;
  return FALSE;
}

static gboolean
write_demonstration (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  Question *question = data;

  if (snapshot == NULL)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Open some data first."));
  question->saved = shared_ref (snapshot);
  return demonstration_save (snapshot, question->path, progress, error);
}

static void
demonstration_written (Session *self, gpointer data, const GError *error)
{
  Question *question = data;

  if (error != NULL)
    return;
  if (question->saved->setup == session_get_setup (self))
    session_mark_saved (self, question->saved, LOSES_ALL);
  preferences_add_recent (question->path);
  session_tell_saved (self, question->path);
  if (question->confirmed != NULL)
    question->confirmed (self, question->data);
}

static void
save_and_go_on (Session *self, const char *path, gpointer data)
{
  Question *question = data;

  question->path = g_strdup (path);
  session_run_job (self, _ ("Saving…"), write_demonstration, demonstration_written, shared_ref (question),
                   SHARED_UNREF);
}

static void
ask_where_to_save (Question *question)
{
  static const char *const suffixes[] = { &DEMONSTRATION_SUFFIX[1], NULL };
  g_autofree char *name = session_suggest_name (question->session, DEMONSTRATION_SUFFIX);
  FileRequest request = { _ ("Save Demonstration"), name, _ ("Demonstrations"), suffixes };

  session_choose_file (question->session, &request, save_and_go_on, shared_ref (question), SHARED_UNREF);
}

void
session_save (Session *self, const char *path)
{
  Question *question = question_new (self, NULL, NULL, NULL);

  if (path != NULL)
    save_and_go_on (self, path, question);
  else
    ask_where_to_save (question);
  shared_unref (question);
}

static void
answered (AdwMessageDialog *dialog, const char *response, Question *question)
{
  if (question->session->window == NULL)
    return;
  if (g_str_equal (response, "discard"))
    question->confirmed (question->session, question->data);
  else if (g_str_equal (response, "save"))
    ask_where_to_save (question);
}

GtkWidget *
session_ask_to_save (Session *self, const char *heading, const char *body)
{
  GtkWidget *widget = adw_message_dialog_new (self->window, heading, body);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (widget);

  adw_message_dialog_add_responses (dialog, "cancel", _ ("Cancel"), "discard", _ ("Discard"), "save", _ ("Save…"),
                                    NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  adw_message_dialog_set_close_response (dialog, "cancel");
  gtk_window_set_destroy_with_parent (GTK_WINDOW (dialog), TRUE);
  gtk_window_present (GTK_WINDOW (dialog));
  return widget;
}

static void
ask (Question *question, const char *body)
{
  GtkWidget *dialog = session_ask_to_save (question->session, _ ("Save the Demonstration?"), body);

  g_object_set_data_full (G_OBJECT (dialog), "question", question, SHARED_UNREF);
  g_signal_connect (dialog, "response", G_CALLBACK (answered), question);
}

void
session_confirm_discard (Session *self, Loss loss, Confirmed confirmed, gpointer data, GDestroyNotify destroy)
{
  if (self->snapshot != NULL && (loss & LOSES_DATA) && session_has_unsaved_data (self))
    ask (question_new (self, confirmed, data, destroy), _ ("The data that you made is not saved, and would be lost."));
  else if (self->snapshot != NULL && (loss & LOSES_EDITS) && has_unsaved_edits (self))
    ask (question_new (self, confirmed, data, destroy),
         _ ("The changes that you made by hand are not saved, and would be lost."));
  else
    {
      confirmed (self, data);
      if (destroy != NULL)
        destroy (data);
    }
}
