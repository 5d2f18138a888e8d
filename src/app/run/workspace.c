#include "app/run/workspace.h"

#include "app/run/follow.h"

struct _Workspace
{
  GObject parent_instance;
  GPtrArray *runs;
  GQueue jobs; /* oldest first */
  gboolean is_busy;
};

typedef struct
{
  Workspace *workspace;
  Run *run;
  char *label;
  JobWork work;
  JobDone done;
  gpointer data;
  GDestroyNotify destroy;
  gboolean is_started;
  Snapshot *snapshot;
  Progress progress;
  GError *error;
} Job;

static void list_init (GListModelInterface *list);

G_DEFINE_FINAL_TYPE_WITH_CODE (Workspace, workspace, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_init))

/* A run knows nothing of its workspace, so these two hang on it. */
static G_DEFINE_QUARK (chalknet_workspace, owner);
static G_DEFINE_QUARK (chalknet_ledger, ledger);

Workspace *
workspace_of (Run *run)
{
  return g_object_get_qdata (G_OBJECT (run), owner_quark ());
}

Ledger *
workspace_get_ledger (Run *run)
{
  return g_object_get_qdata (G_OBJECT (run), ledger_quark ());
}

static void
report_failure (Workspace *self, const GError *error)
{
  g_signal_emit_by_name (self, "failed", error);
}

static void
work_on_thread (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  if (progress_report (&job->progress, 0, &job->error))
    job->work (job->snapshot, job->data, &job->progress, &job->error);
  g_task_return_boolean (task, TRUE);
}

static void
finish_job (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autofree Job *job = data;

  g_queue_remove (&job->workspace->jobs, job);
  if (!run_is_closed (job->run) && job->label != NULL && job->error != NULL)
    report_failure (job->workspace, job->error);
  if (!run_is_closed (job->run) && job->done != NULL)
    job->done (job->run, job->data, job->error);
  if (job->destroy != NULL)
    job->destroy (job->data);
  shared_unref (job->snapshot);
  g_clear_error (&job->error);
  g_free (job->label);
  run_release (job->run);
  g_object_unref (job->workspace);
}

static void
start_waiting_jobs (Workspace *self)
{
  for (GList *link = self->jobs.head; link != NULL; link = link->next)
    {
      Job *job = link->data;
      if (job->is_started || !run_has_caught_up (job->run))
        continue;

      g_autoptr (GTask) task = g_task_new (NULL, NULL, finish_job, job);
      job->is_started = TRUE;
      job->snapshot = shared_ref (run_get_snapshot (job->run));
      g_task_set_task_data (task, job, NULL);
      g_task_run_in_thread (task, work_on_thread);
    }
}

Progress *
job_start (Run *run, const char *label, JobWork work, JobDone done, gpointer data, GDestroyNotify destroy)
{
  Job *job = g_new (Job, 1);

  *job = (Job){ g_object_ref (workspace_of (run)), run, g_strdup (label), work, done, data, destroy };
  run_hold (run);
  g_queue_push_tail (&job->workspace->jobs, job);
  start_waiting_jobs (job->workspace);
  return &job->progress;
}

static Job *
find_labelled_job (Workspace *self)
{
  for (GList *link = self->jobs.head; link != NULL; link = link->next)
    if (((Job *) link->data)->label != NULL)
      return link->data;
  return NULL;
}

gboolean
workspace_is_writing (Workspace *self)
{
  return find_labelled_job (self) != NULL;
}

const char *
workspace_describe_work (Workspace *self, double *fraction)
{
  Job *job = find_labelled_job (self);

  for (guint i = 0; i < self->runs->len; i++)
    if ((*fraction = run_load_fraction (self->runs->pdata[i])) >= 0)
      {
        const Snapshot *shown = run_get_snapshot (self->runs->pdata[i]);

        return shown != NULL && shown->is_stand_in ? _ ("Replaying the earlier steps…") : _ ("Loading…");
      }
  if (job == NULL)
    return NULL;
  *fraction = job->progress.fraction;
  return job->label;
}

static void
cancel_jobs (Workspace *self, gboolean even_silent)
{
  for (GList *link = self->jobs.head; link != NULL; link = link->next)
    if (((Job *) link->data)->label != NULL || even_silent)
      ((Job *) link->data)->progress.cancelled = TRUE;
}

void
workspace_cancel_work (Workspace *self)
{
  for (guint i = 0; i < self->runs->len; i++)
    run_cancel_load (self->runs->pdata[i]);
  cancel_jobs (self, FALSE);
}

/* The waiting jobs are started only to end at once, so that each Progress outlives the widgets that hold it. */
void
workspace_close (Workspace *self)
{
  cancel_jobs (self, TRUE);
  for (guint i = 0; i < self->runs->len; i++)
    run_close (self->runs->pdata[i]);
  start_waiting_jobs (self);
}

static void
update_busy (Workspace *self)
{
  gboolean was_busy = self->is_busy;

  self->is_busy = FALSE;
  for (guint i = 0; i < self->runs->len; i++)
    self->is_busy |= run_is_busy (self->runs->pdata[i]);
  if (self->is_busy != was_busy)
    g_object_notify (G_OBJECT (self), "busy");
}

gboolean
workspace_is_busy (Workspace *self)
{
  return self->is_busy;
}

static void
finish_load (Workspace *self, Run *run)
{
  g_autofree char *warning = ledger_settle (workspace_get_ledger (run), run_get_snapshot (run));

  g_signal_emit_by_name (self, "warned", warning);
}

Run *
workspace_add_run (Workspace *self)
{
  Run *run = g_object_new (CHALKNET_TYPE_RUN, NULL);

  g_object_set_qdata (G_OBJECT (run), owner_quark (), self);
  g_object_set_qdata_full (G_OBJECT (run), ledger_quark (), ledger_new (), SHARED_UNREF);
  follow (run, "setup-changed", finish_load, self);
  follow (run, "failed", report_failure, self);
  follow (run, "reported", start_waiting_jobs, self);
  follow (run, "notify::busy", update_busy, self);
  g_ptr_array_add (self->runs, run);
  g_list_model_items_changed (G_LIST_MODEL (self), self->runs->len - 1, 0, 1);
  return run;
}

guint
workspace_find (Workspace *self, Run *run)
{
  guint index = G_MAXUINT;

  g_ptr_array_find (self->runs, run, &index);
  return index;
}

static GType
get_item_type (GListModel *list)
{
  return CHALKNET_TYPE_RUN;
}

static guint
get_n_items (GListModel *list)
{
  return CHALKNET_WORKSPACE (list)->runs->len;
}

static gpointer
get_item (GListModel *list, guint index)
{
  return index < get_n_items (list) ? g_object_ref (CHALKNET_WORKSPACE (list)->runs->pdata[index]) : NULL;
}

static void
list_init (GListModelInterface *list)
{
  list->get_item_type = get_item_type;
  list->get_n_items = get_n_items;
  list->get_item = get_item;
}

static void
workspace_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_boolean (value, CHALKNET_WORKSPACE (object)->is_busy);
}

static void
workspace_finalize (GObject *object)
{
  workspace_close (CHALKNET_WORKSPACE (object));
  g_ptr_array_unref (CHALKNET_WORKSPACE (object)->runs);
  G_OBJECT_CLASS (workspace_parent_class)->finalize (object);
}

#define add_signal(name, ...)                                                                                          \
  g_signal_new (name, CHALKNET_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, __VA_ARGS__)

static void
workspace_class_init (WorkspaceClass *class)
{
  G_OBJECT_CLASS (class)->get_property = workspace_get_property;
  G_OBJECT_CLASS (class)->finalize = workspace_finalize;
  g_object_class_install_property (G_OBJECT_CLASS (class), 1,
                                   g_param_spec_boolean ("busy", NULL, NULL, FALSE, G_PARAM_READABLE));
  add_signal ("told", 1, G_TYPE_STRING);
  add_signal ("warned", 1, G_TYPE_STRING);
  add_signal ("failed", 1, G_TYPE_ERROR);
  add_signal ("choose-file", 2, G_TYPE_POINTER, G_TYPE_POINTER);
  add_signal ("ask-to-save", 3, G_TYPE_STRING, G_TYPE_STRING, G_TYPE_POINTER);
  add_signal ("present", 1, G_TYPE_OBJECT);
  add_signal ("show-panel", 1, G_TYPE_OBJECT);
  add_signal ("point-at", 1, G_TYPE_STRING);
  add_signal ("open-lesson", 1, G_TYPE_STRING);
  add_signal ("open-homework", 1, G_TYPE_STRING);
}

static void
workspace_init (Workspace *self)
{
  self->runs = g_ptr_array_new_with_free_func (g_object_unref);
}
