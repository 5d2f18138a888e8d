#include "app/data/data-editor.h"

#include "app/data/draft-setup.h"
#include "app/run/loads.h"
#include "app/widgets/widgets.h"

/* A draft on its way to the run. Shared (shared.h). */
typedef struct
{
  DataEditor *editor;
  DraftSetup made;
  gboolean is_sent;
} Delivery;

struct _DataEditor
{
  GObject parent_instance;

  Stage *stage;
  Run *run;
  DraftHistory *history;
  GHashTable *wishes; /* Settings, by the drafts' names */
  gboolean is_open, trains, stroke_has_step;
  char *problem;

  Setup *seen;          /* the run, as it last was */
  gboolean has_adopted; /* its data has been offered to the history */
  gboolean is_detached; /* and could not be edited, so no draft is shown */
  Draft *applied;       /* the run's data; NULL if that is not in the history */
  Draft *saved, *stranded;
  GPtrArray *replaced;   /* unsaved Drafts that other data has pushed back into the history */
  GPtrArray *beginnings; /* the Drafts that Start Anew made */
  GHashTable *originals; /* by name, the Drafts that were taken over from the run */

  gboolean is_preparing;
  GPtrArray *sent; /* Delivery, oldest first, that the run does not have yet */
};

G_DEFINE_FINAL_TYPE (DataEditor, data_editor, G_TYPE_OBJECT)

static void deliver (DataEditor *self);

static void
set_draft (Draft **location, Draft *draft)
{
  Draft *old = *location;

  *location = shared_ref (draft);
  shared_unref (old);
}

static void
announce (DataEditor *self, const char *problem)
{
  g_free (self->problem);
  self->problem = problem != NULL ? g_utf8_make_valid (problem, -1) : NULL;
  g_signal_emit_by_name (self, "changed");
}

static void
delivery_clear (Delivery *self)
{
  draft_setup_clear (&self->made);
}

static gboolean
prepare (Snapshot *snapshot, gpointer delivery, Progress *progress, GError **error)
{
  return draft_setup_make (&((Delivery *) delivery)->made, progress, error);
}

static void
send_to_run (Run *run, gpointer data)
{
  Delivery *delivery = data;

  delivery->is_sent = TRUE;
  if (!run_has_unsaved_data (run))
    g_ptr_array_remove (delivery->editor->replaced, delivery->editor->applied);
  g_ptr_array_add (delivery->editor->sent, shared_ref (delivery));
  run_load_setup (run, delivery->made.setup, delivery->made.warning, LOSES_NOTHING);
  if (delivery->editor->trains)
    run_move (run, &(Move){ MOVE_RUN, .until = { UNTIL_END } });
}

/* Changes that came meanwhile go next, all as one. */
static void
finish_delivery (const Delivery *delivery)
{
  DataEditor *self = delivery->editor;
  gboolean was_declined = delivery->made.setup != NULL && !delivery->is_sent;

  self->is_preparing = FALSE;
  if (was_declined)
    announce (self, _ ("The run was kept, and does not have this change."));
  else if (delivery->made.draft != data_editor_get_draft (self))
    deliver (self);
}

static void
finish_question (gpointer data)
{
  Delivery *delivery = data;

  finish_delivery (delivery);
  g_object_unref (delivery->editor);
  shared_unref (delivery);
}

static void
prepared (Run *run, gpointer data, const GError *error)
{
  Delivery *delivery = data;
  DataEditor *self = delivery->editor;

  announce (self, error != NULL ? error->message : NULL);
  if (error != NULL)
    {
      finish_delivery (delivery);
      return;
    }
  g_object_ref (self);
  run_confirm_discard (run, self->applied != NULL || self->sent->len > 0 ? LOSES_EDITS : LOSES_ALL, send_to_run,
                       shared_ref (delivery), finish_question);
}

static void
deliver (DataEditor *self)
{
  Draft *draft = data_editor_get_draft (self);

  if (self->is_preparing || draft == NULL || run_is_closed (self->run))
    return;
  if (draft == self->applied && self->sent->len == 0)
    {
      announce (self, NULL);
      return;
    }

  Delivery *delivery = shared_new (Delivery, delivery_clear);
  gboolean is_other_data = self->applied == NULL || !g_str_equal (self->applied->name, draft->name);
  Settings *given =
      draft_settings (self->run, is_other_data ? NULL : self->seen, g_hash_table_lookup (self->wishes, draft->name));

  *delivery = (Delivery){ self, { shared_ref (draft), data_editor_name_draft (self, draft), given, is_other_data } };
  self->is_preparing = TRUE;
  job_start (self->run, NULL, prepare, prepared, delivery, SHARED_UNREF);
}

static void
present_changed (DataEditor *self)
{
  Draft *draft = draft_history_present (self->history);

  self->is_detached = FALSE;
  g_ptr_array_remove (self->replaced, draft);
  set_draft (&self->stranded,
             draft != self->saved && draft != self->applied && draft_n_rows (draft) > 0 ? draft : NULL);
  g_signal_emit_by_name (self, "changed");
  deliver (self);
}

/* Called before other data covers the present draft. */
static void
set_aside (DataEditor *self)
{
  Draft *draft = draft_history_present (self->history);
  gboolean is_unsaved = draft == self->stranded || (draft == self->applied && run_has_unsaved_data (self->run));

  if (draft != NULL && is_unsaved && !g_ptr_array_find (self->beginnings, draft, NULL))
    g_ptr_array_add (self->replaced, shared_ref (draft));
  if (draft == self->stranded)
    shared_clear (&self->stranded);
}

static void
adopt (DataEditor *self)
{
  const Dataset *dataset = self->seen->dataset;
  g_autoptr (GError) error = NULL;
  g_autoptr (Draft) draft = NULL;

  if (dataset->table == NULL)
    fail (&error, CHALKNET_ERROR_DATA, _ ("A saved model has no rows to learn from. Open a data set first."));
  else
    draft = draft_from_table (dataset->table, dataset->pipeline, self->seen->settings, &error);
  self->has_adopted = TRUE;
  self->is_detached = draft == NULL;
  if (draft != NULL)
    {
      Settings *wishes = draft_settings_to_keep (self->seen);
      DraftPlane plane;

      /* A third class of two points is still a class. */
      if (dataset->pipeline->classes != NULL && draft_find_plane (draft, &plane))
        settings_set (wishes, "task", "classification");
      g_hash_table_insert (self->wishes, g_strdup (draft->name), wishes);
      set_aside (self);
      draft_history_push (self->history, draft, FALSE);
      set_draft (&self->applied, draft_history_present (self->history));
      g_hash_table_insert (self->originals, g_strdup (draft->name), shared_ref (self->applied));
      if (!run_has_unsaved_data (self->run))
        set_draft (&self->saved, self->applied);
    }
  announce (self, error != NULL ? error->message : NULL);
}

static gboolean
take_receipt (DataEditor *self, const Setup *setup)
{
  for (guint i = 0; i < self->sent->len; i++)
    {
      const Delivery *delivery = self->sent->pdata[i];

      if (delivery->made.setup->dataset->table != setup->dataset->table)
        continue;
      set_draft (&self->applied, delivery->made.draft);
      g_ptr_array_remove_range (self->sent, 0, i + 1);
      if (self->stranded == self->applied)
        shared_clear (&self->stranded);
      if (self->saved == self->applied)
        run_mark_saved (self->run, run_get_snapshot (self->run), LOSES_DATA);
      return TRUE;
    }
  return FALSE;
}

static gboolean
has_same_data (DataEditor *self, const Setup *before, const Setup *now)
{
  if (before == NULL || !setups_have_same_roles (before, now))
    return FALSE;
  /* A built-in set is made afresh for each change of a setting, which must not push unfinished work aside. */
  return now->dataset->table == before->dataset->table
         || (self->is_open && self->applied != data_editor_get_draft (self) && now->source != NULL
             && g_strcmp0 (now->source, before->source) == 0);
}

static void
run_changed (DataEditor *self)
{
  g_autoptr (Setup) before = self->seen;

  self->seen = shared_ref (run_get_setup (self->run));
  if (take_receipt (self, self->seen))
    return;
  if (!has_same_data (self, before, self->seen))
    {
      g_ptr_array_remove (self->replaced, self->applied);
      shared_clear (&self->applied);
      g_ptr_array_set_size (self->sent, 0);
      self->has_adopted = FALSE;
    }
  if (self->is_open && !self->has_adopted)
    adopt (self);
  else if (self->is_open && self->problem != NULL)
    deliver (self);
}

void
data_editor_set_open (DataEditor *self, gboolean is_open)
{
  self->is_open = is_open;
  if (is_open && !self->has_adopted && self->seen != NULL)
    adopt (self);
}

gboolean
data_editor_is_open (DataEditor *self)
{
  return self->is_open;
}

Draft *
data_editor_get_draft (DataEditor *self)
{
  return self->is_detached ? NULL : draft_history_present (self->history);
}

const char *
data_editor_get_problem (DataEditor *self)
{
  return self->problem;
}

void
data_editor_start (DataEditor *self, Draft *draft, const Settings *wishes)
{
  g_hash_table_insert (self->wishes, g_strdup (draft->name), settings_copy (wishes));
  g_hash_table_remove (self->originals, draft->name);
  g_ptr_array_add (self->beginnings, shared_ref (draft));
  set_aside (self);
  draft_history_push (self->history, draft, FALSE);
  present_changed (self);
}

void
data_editor_change (DataEditor *self, Draft *draft, gboolean continues)
{
  self->stroke_has_step &= continues;
  if (!draft_history_push (self->history, draft, self->stroke_has_step))
    return;
  self->stroke_has_step = TRUE;
  present_changed (self);
}

/* Data that cannot be edited stands after the present draft, without being in the history. */
gboolean
data_editor_can_move (DataEditor *self, int steps)
{
  return self->is_detached ? steps < 0 && draft_history_present (self->history) != NULL
                           : draft_history_can_move (self->history, steps);
}

static gboolean
redoes_a_beginning (DataEditor *self)
{
  draft_history_move (self->history, 1);
  gboolean is_beginning = g_ptr_array_find (self->beginnings, draft_history_present (self->history), NULL);
  draft_history_move (self->history, -1);
  return is_beginning;
}

void
data_editor_move (DataEditor *self, int steps)
{
  if (!data_editor_can_move (self, steps))
    return;
  if (steps > 0 && redoes_a_beginning (self))
    set_aside (self);
  draft_history_move (self->history, self->is_detached ? 0 : steps);
  self->stroke_has_step = FALSE;
  present_changed (self);
}

Draft *
data_editor_get_stranded (DataEditor *self)
{
  for (guint i = 0; self->stranded == NULL && i < self->replaced->len; i++)
    if (self->replaced->pdata[i] != self->applied)
      return self->replaced->pdata[i];
  return self->stranded;
}

char *
data_editor_name_draft (DataEditor *self, const Draft *draft)
{
  const Draft *original = g_hash_table_lookup (self->originals, draft->name);
  /* Translators: the name of a data set that was changed by hand. */
  const char *format = _ ("%s (edited)");
  g_autofree char *mark = g_strdup_printf (format, "");

  return original == NULL || draft_equal (original, draft) || strstr (draft->name, mark) != NULL
             ? g_strdup (draft->name)
             : g_strdup_printf (format, draft->name);
}

void
data_editor_mark_saved (DataEditor *self, Draft *draft)
{
  set_draft (&self->saved, draft);
  if (self->applied != NULL && (draft == self->applied || draft == self->stranded)
      && g_str_equal (draft->name, self->applied->name) && !g_ptr_array_find (self->replaced, self->applied, NULL))
    run_mark_saved (self->run, run_get_snapshot (self->run), LOSES_DATA);
  if (draft == self->stranded)
    shared_clear (&self->stranded);
  g_ptr_array_remove (self->replaced, draft);
}

static void
loose_draft_clear (LooseDraft *self)
{
  shared_unref (self->draft);
  settings_free (self->wishes);
}

LooseDraft *
loose_draft_new (Draft *draft, const Settings *wishes, gboolean is_present)
{
  LooseDraft *self = shared_new (LooseDraft, loose_draft_clear);

  *self = (LooseDraft){ shared_ref (draft), settings_copy (wishes), is_present };
  return self;
}

void
data_editor_list_loose (DataEditor *self, GPtrArray *loose)
{
  for (guint i = 0; i <= self->replaced->len; i++)
    {
      Draft *draft = i < self->replaced->len ? self->replaced->pdata[i] : self->stranded;

      if (draft != NULL && draft != self->applied)
        g_ptr_array_add (loose, loose_draft_new (draft, g_hash_table_lookup (self->wishes, draft->name),
                                                 self->is_open && draft == self->stranded));
    }
}

void
data_editor_take_loose (DataEditor *self, const LooseDraft *loose)
{
  if (!g_hash_table_contains (self->wishes, loose->draft->name))
    g_hash_table_insert (self->wishes, g_strdup (loose->draft->name), settings_copy (loose->wishes));
  set_aside (self);
  if (!draft_history_push (self->history, loose->draft, FALSE))
    return;
  if (loose->is_present)
    present_changed (self);
  else
    g_ptr_array_add (self->replaced, shared_ref (loose->draft));
  self->has_adopted &= loose->is_present;
}

void
data_editor_set_trains (DataEditor *self, gboolean trains)
{
  self->trains = trains;
  if (trains && self->applied != NULL)
    run_move (self->run, &(Move){ MOVE_RUN, .until = { UNTIL_END } });
}

Stage *
data_editor_get_stage (DataEditor *self)
{
  return self->stage;
}

Run *
data_editor_get_run (DataEditor *self)
{
  return self->run;
}

DataEditor *
data_editor_new (Stage *stage)
{
  DataEditor *self = g_object_new (CHALKNET_TYPE_DATA_EDITOR, NULL);

  self->stage = g_object_ref (stage);
  self->run = stage_get_run (stage);
  follow (self->run, "setup-changed", run_changed, self);
  return self;
}

static void
data_editor_finalize (GObject *object)
{
  DataEditor *self = CHALKNET_DATA_EDITOR (object);

  g_object_unref (self->stage);
  draft_history_free (self->history);
  g_hash_table_unref (self->wishes);
  g_free (self->problem);
  shared_unref (self->seen);
  shared_unref (self->applied);
  shared_unref (self->saved);
  shared_unref (self->stranded);
  g_ptr_array_unref (self->sent);
  g_ptr_array_unref (self->replaced);
  g_ptr_array_unref (self->beginnings);
  g_hash_table_unref (self->originals);
  G_OBJECT_CLASS (data_editor_parent_class)->finalize (object);
}

static void
data_editor_class_init (DataEditorClass *class)
{
  G_OBJECT_CLASS (class)->finalize = data_editor_finalize;
  g_signal_new ("changed", CHALKNET_TYPE_DATA_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
data_editor_init (DataEditor *self)
{
  self->history = draft_history_new ();
  self->wishes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) settings_free);
  self->sent = g_ptr_array_new_with_free_func (SHARED_UNREF);
  self->replaced = g_ptr_array_new_with_free_func (SHARED_UNREF);
  self->beginnings = g_ptr_array_new_with_free_func (SHARED_UNREF);
  self->originals = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, SHARED_UNREF);
}
