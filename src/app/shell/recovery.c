#include "app/shell/recovery.h"

#include "app/run/loads.h"
#include "app/shell/kept-work.h"
#include "app/widgets/widgets.h"

/* With the time that writing takes, what is kept is then at most five seconds old. */
#define KEEPING_MILLISECONDS 2000

/* The loading of a shelf that was left. Shared (shared.h); the worker fills in the rest and then sets `is_read`. */
typedef struct
{
  Shelf *shelf;
  Ledger *ledger;
  KeptWork *work;
  Setup *setup;
  atomic_bool is_read;
} Resumption;

#define CHALKNET_TYPE_RECOVERY (recovery_get_type ())
G_DECLARE_FINAL_TYPE (Recovery, recovery, CHALKNET, RECOVERY, GObject)

struct _Recovery
{
  GObject parent_instance;
  Window *window; /* NULL once it has closed */
  GApplication *application;
  Run *run;
  guint timer;
  gboolean has_changed, has_kept, has_warned;
  void (*successor) (void); /* while the work is being handed over */
  Resumption *resumption;   /* the one under way */
  GPtrArray *resumed;       /* Shelf: their work is in the window, and they go once it is kept anew */
  KeptWork *last;           /* of the closed window, while it waits for its turn */

  /* The thread that writes has these to itself. */
  KeptWork *writing; /* NULL while there is no such thread */
  GPtrArray *superseded;
  Shelf *shelf;
  Bulk bulk;
};

G_DEFINE_FINAL_TYPE (Recovery, recovery, G_TYPE_OBJECT)

static Recovery *recovery_new (Window *window);
static void write_last (Recovery *self);

static Composer *
composer_of (Recovery *self)
{
  return lesson_actions_get_composer (window_get_lesson_actions (self->window));
}

static KeptWork *
gather (Recovery *self)
{
  Ledger *ledger = workspace_get_ledger (self->run);
  DataEditor *editor = data_actions_get_editor (window_get_data_actions (self->window));
  KeptWork *work = kept_work_new ();

  work->snapshot = shared_ref (run_get_snapshot (self->run));
  work->on_screen = run_get_on_screen (self->run);
  work->unsaved = ledger_find_unsaved (ledger, work->snapshot);
  for (SourceKind kind = 0; kind < N_SOURCES; kind++)
    work->sources[kind] = g_strdup (ledger->sources[kind]);
  data_editor_list_loose (editor, work->drafts);
  work->is_editing = data_editor_is_open (editor);
  work->lesson = g_strdup (lesson_actions_get_place (window_get_lesson_actions (self->window), &work->page));
  if (composer_is_open (composer_of (self)))
    work->lecture = shared_ref (lesson_actions_get_lesson (window_get_lesson_actions (self->window)));
  work->is_lecture_saved = !composer_is_unsaved (composer_of (self));
  return work;
}

/* A window that was only opened must not push the work of the one before aside. */
static gboolean
is_untouched (const KeptWork *work)
{
  const Snapshot *snapshot = work->snapshot;

  return g_strcmp0 (snapshot->setup->source, FIRST_SOURCE) == 0 && settings_count (snapshot->setup->given) <= 1
         && snapshot->reached == 0 && snapshot->edits->len == 0 && work->on_screen.pinned->len == 0
         && work->on_screen.study == NULL && work->drafts->len == 0 && work->lesson == NULL && work->lecture == NULL;
}

/* NULL if there is nothing to keep. */
static KeptWork *
gather_worthwhile (Recovery *self)
{
  g_autoptr (KeptWork) work = run_get_snapshot (self->run) != NULL ? gather (self) : NULL;

  self->has_kept |= work != NULL && !is_untouched (work);
  return self->has_kept ? g_steal_pointer (&work) : NULL;
}

static void
write_on_thread (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  Recovery *self = data;
  GError *error = NULL;

  if (self->shelf == NULL)
    self->shelf = shelf_new (&error);
  if (self->shelf == NULL || !kept_work_write (self->writing, self->shelf, &self->bulk, &error))
    {
      bulk_clear (&self->bulk);
      g_task_return_error (task, error);
      return;
    }
  while (self->superseded->len > 0)
    shelf_delete (g_ptr_array_steal_index (self->superseded, 0));
  g_task_return_boolean (task, TRUE);
}

static void
written (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (Recovery) self = data;
  g_autoptr (GError) error = NULL;

  shared_clear (&self->writing);
  if (!g_task_propagate_boolean (G_TASK (result), &error) && !self->has_warned)
    {
      /* Translators: the cause follows. */
      g_autofree char *warning =
          g_strdup_printf (_ ("Your work could not be resumed after a crash, so save it. %s"), error->message);

      self->has_warned = TRUE;
      prompt_warn (self->run, warning);
    }
  if (error != NULL && self->window != NULL)
    self->successor = NULL;
  if (self->window == NULL)
    write_last (self);
  else if (self->successor != NULL && workspace_is_writing (workspace_of (self->run)))
    self->has_changed = TRUE;
  else if (self->successor != NULL)
    gtk_window_destroy (GTK_WINDOW (self->window));
}

/* Takes @work. This is no job, since it must not make the window busy. */
static void
start_writing (Recovery *self, KeptWork *work)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, written, g_object_ref (self));

  self->writing = work;
  while (self->resumed->len > 0)
    g_ptr_array_add (self->superseded, g_ptr_array_steal_index (self->resumed, 0));
  g_task_set_task_data (task, self, NULL);
  g_task_run_in_thread (task, write_on_thread);
}

static gboolean
keep_changes (gpointer data)
{
  Recovery *self = data;
  if (!self->has_changed || self->writing != NULL)
    return G_SOURCE_CONTINUE;

  KeptWork *work = gather_worthwhile (self);
  self->has_changed = FALSE;
  if (work != NULL)
    start_writing (self, work);
  return G_SOURCE_CONTINUE;
}

static void
note_change (Recovery *self)
{
  self->has_changed = TRUE;
}

static void
write_last (Recovery *self)
{
  if (self->last != NULL)
    {
      start_writing (self, g_steal_pointer (&self->last));
      return;
    }
  if (self->shelf != NULL)
    shelf_end (self->shelf);
  g_clear_pointer (&self->shelf, shelf_free);
  if (self->successor != NULL)
    self->successor ();
  g_application_release (self->application);
  g_object_unref (self);
}

static void
window_closed (Recovery *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  self->last = gather_worthwhile (self);
  self->window = NULL;
  shared_clear (&self->resumption);
  if (self->writing == NULL)
    write_last (self);
}

static void
resumption_clear (Resumption *self)
{
  shelf_free (self->shelf);
  shared_unref (self->ledger);
  shared_unref (self->work);
  shared_unref (self->setup);
}

static Experiment *
read_shelf (gpointer data, Progress *progress, GError **error)
{
  Resumption *self = data;
  Experiment *experiment = kept_work_read (self->work, self->shelf, progress, error);

  if (experiment == NULL)
    return NULL;
  self->setup = shared_ref (experiment_setup (experiment));
  ledger_hand_over (self->ledger, self->setup, &self->work->on_screen);
  self->is_read = TRUE;
  return experiment;
}

/* What stands around the run comes back once the run is there. */
static void
finish_resuming (Recovery *self)
{
  Resumption *done = self->resumption;
  if (done == NULL || !done->is_read || done->setup != run_get_setup (self->run))
    return;

  const KeptWork *work = done->work;
  ledger_mark_unsaved (done->ledger, run_get_snapshot (self->run), work->unsaved);
  for (SourceKind kind = 0; kind < N_SOURCES; kind++)
    ledger_set_source (done->ledger, kind, work->sources[kind]);
  if (work->lecture != NULL)
    composer_open (composer_of (self), work->lecture, work->page, work->lesson, work->is_lecture_saved);
  data_actions_resume (window_get_data_actions (self->window), work->drafts, work->is_editing);
  if (work->lesson != NULL && work->lecture == NULL && !work->is_editing)
    lesson_actions_resume (window_get_lesson_actions (self->window), work->lesson, work->page);
  self->has_kept = TRUE;
  g_ptr_array_add (self->resumed, g_steal_pointer (&done->shelf));
  shared_clear (&self->resumption);
}

/* Once the load has failed or was called off, the shelf is free for another try. */
static void
give_up_resuming (Recovery *self)
{
  if (!run_is_busy (self->run))
    shared_clear (&self->resumption);
}

static void
offer (Recovery *self, gboolean is_offered)
{
  g_object_set (g_action_map_lookup_action (G_ACTION_MAP (self->window), "decline-resuming"), "enabled", is_offered,
                NULL);
}

/* Takes @shelf. */
static void
resume_from (Recovery *self, Shelf *shelf)
{
  self->resumption = shared_new (Resumption, resumption_clear);
  self->resumption->shelf = shelf;
  self->resumption->ledger = shared_ref (workspace_get_ledger (self->run));
  self->resumption->work = kept_work_new ();
  offer (self, FALSE);
  run_load (self->run, LOSES_NOTHING, read_shelf, shared_ref (self->resumption), SHARED_UNREF);
}

/* The newest goes into this window, and each of the others into a new one. */
static void
resume_all (Run *run, gpointer data)
{
  Recovery *self = data;
  if (self->resumption != NULL)
    return;

  g_autoptr (GPtrArray) left = shelves_take_left ();
  if (left->len == 0)
    prompt_tell (run, "%s", _ ("There is nothing to resume."));
  else
    resume_from (self, g_ptr_array_steal_index (left, 0));
  offer (self, FALSE);
  while (left->len > 0)
    {
      Window *window = window_new (GTK_APPLICATION (self->application));
      Recovery *other = recovery_new (window);

      run_open (other->run, FIRST_SOURCE, NULL);
      resume_from (other, g_ptr_array_steal_index (left, 0));
      gtk_window_present (GTK_WINDOW (window));
    }
}

static void
confirm_leaving_run (Run *run, gpointer self)
{
  run_confirm_discard (run, LOSES_ALL, resume_all, self, NULL);
}

static void
resume (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  composer_confirm_discard (composer_of (self), confirm_leaving_run, self, NULL);
}

static void
decline (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GPtrArray) left = shelves_take_left ();

  for (guint i = 0; i < left->len; i++)
    shelf_end (left->pdata[i]);
  offer (self, FALSE);
}

/* It holds itself and the application until the window has closed and its work is written. */
static Recovery *
recovery_new (Window *window)
{
  static const GActionEntry entries[] = { { "resume", resume }, { "decline-resuming", decline } };
  Recovery *self = g_object_new (CHALKNET_TYPE_RECOVERY, NULL);
  Stage *stage = window_get_stage (window, 0);

  self->window = window;
  self->application = G_APPLICATION (gtk_window_get_application (GTK_WINDOW (window)));
  self->run = g_object_ref (stage_get_run (stage));
  self->timer = g_timeout_add (KEEPING_MILLISECONDS, keep_changes, self);
  g_object_set_data (G_OBJECT (window), "recovery", self);
  g_application_hold (self->application);
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), self);
  follow (window, "unrealize", window_closed, self);
  follow (self->run, "setup-changed", finish_resuming, self);
  follow (self->run, "notify::busy", give_up_resuming, self);
  follow (self->run, "notify::grain", note_change, self);
  follow (self->run, "changed", note_change, self);
  follow (stage, "view-changed", note_change, self);
  follow (composer_of (self), "changed", note_change, self);
  follow (composer_get_player (composer_of (self)), "turned", note_change, self);
  follow (workspace_of (self->run), "told", note_change, self);
  follow (workspace_of (self->run), "show-panel", note_change, self);
  follow (data_actions_get_editor (window_get_data_actions (window)), "changed", note_change, self);
  return self;
}

void
recovery_start (Window *window)
{
  g_autoptr (GPtrArray) left = shelves_take_left ();

  offer (recovery_new (window), left->len > 1 || (left->len == 1 && !shelf_is_ended (left->pdata[0])));
}

void
recovery_hand_over (Window *window, void (*successor) (void))
{
  Recovery *self = g_object_get_data (G_OBJECT (window), "recovery");

  self->successor = successor;
  self->has_changed = self->has_kept = TRUE;
  self->has_warned = FALSE;
  keep_changes (self);
}

static void
recovery_finalize (GObject *object)
{
  Recovery *self = CHALKNET_RECOVERY (object);

  g_object_unref (self->run);
  g_ptr_array_unref (self->resumed);
  g_ptr_array_unref (self->superseded);
  bulk_clear (&self->bulk);
  G_OBJECT_CLASS (recovery_parent_class)->finalize (object);
}

static void
recovery_class_init (RecoveryClass *class)
{
  G_OBJECT_CLASS (class)->finalize = recovery_finalize;
}

static void
recovery_init (Recovery *self)
{
  self->resumed = g_ptr_array_new_with_free_func ((GDestroyNotify) shelf_free);
  self->superseded = g_ptr_array_new_with_free_func ((GDestroyNotify) shelf_free);
}
