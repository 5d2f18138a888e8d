#include "app/run/session-private.h"

#include "app/run/prompts.h"

typedef struct
{
  char *label;
  JobWork work;
  JobDone done;
  gpointer data;
  GDestroyNotify destroy;
  Snapshot *snapshot;
  Progress progress;
  GError *error;
} Job;

static void
job_free (Job *job)
{
  if (job->destroy != NULL)
    job->destroy (job->data);
  shared_unref (job->snapshot);
  g_clear_error (&job->error);
  g_free (job->label);
  g_free (job);
}

static void
work_on_thread (GTask *task, gpointer session, gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  if (progress_report (&job->progress, 0, &job->error))
    job->work (job->snapshot, job->data, &job->progress, &job->error);
  g_task_return_boolean (task, TRUE);
}

static void
finish_job (GObject *object, GAsyncResult *result, gpointer data)
{
  Session *self = CHALKNET_SESSION (object);
  Job *job = data;

  g_queue_remove (&self->started_jobs, job);
  if (self->window != NULL && job->label != NULL && job->error != NULL)
    session_show_error (self, job->error);
  if (self->window != NULL && job->done != NULL)
    job->done (self, job->data, job->error);
  job_free (job);
  session_release (self);
}

/* A job waits for the steps asked for before it, but not for a run that may never end. */
void
session_start_waiting_jobs (Session *self)
{
  while (!g_queue_is_empty (&self->waiting_jobs) && (!self->awaits_runner || self->is_running))
    {
      Job *job = g_queue_pop_head (&self->waiting_jobs);
      g_autoptr (GTask) task = g_task_new (self, NULL, finish_job, job);

      job->snapshot = shared_ref (self->snapshot);
      g_queue_push_tail (&self->started_jobs, job);
      g_task_set_task_data (task, job, NULL);
      g_task_run_in_thread (task, work_on_thread);
    }
}

Progress *
session_run_job (Session *self, const char *label, JobWork work, JobDone done, gpointer data, GDestroyNotify destroy)
{
  Job *job = g_new (Job, 1);

  *job = (Job){ .label = g_strdup (label), .work = work, .done = done, .data = data, .destroy = destroy };
  session_hold (self);
  g_queue_push_tail (&self->waiting_jobs, job);
  session_start_waiting_jobs (self);
  return &job->progress;
}

static Job *
find_labelled_job (Session *self)
{
  GList *lists[] = { self->started_jobs.head, self->waiting_jobs.head };

  for (size_t i = 0; i < G_N_ELEMENTS (lists); i++)
    for (GList *link = lists[i]; link != NULL; link = link->next)
      if (((Job *) link->data)->label != NULL)
        return link->data;
  return NULL;
}

gboolean
session_is_writing (Session *self)
{
  return find_labelled_job (self) != NULL;
}

const char *
session_describe_work (Session *self, double *fraction)
{
  Job *job = find_labelled_job (self);

  *fraction = self->runner != NULL ? runner_load_fraction (self->runner) : -1;
  if (*fraction >= 0)
    return _ ("Loading…");
  if (job == NULL)
    return NULL;
  *fraction = job->progress.fraction;
  return job->label;
}

static void
cancel_job (gpointer data, gpointer even_silent)
{
  Job *job = data;

  if (job->label != NULL || GPOINTER_TO_INT (even_silent))
    job->progress.cancelled = TRUE;
}

void
session_cancel_work (Session *self)
{
  runner_cancel_load (self->runner);
  g_queue_foreach (&self->waiting_jobs, cancel_job, GINT_TO_POINTER (FALSE));
  g_queue_foreach (&self->started_jobs, cancel_job, GINT_TO_POINTER (FALSE));
}

/* The waiting ones are started only to end at once, so that each Progress outlives the widgets that hold it. */
void
session_abandon_jobs (Session *self)
{
  g_queue_foreach (&self->waiting_jobs, cancel_job, GINT_TO_POINTER (TRUE));
  g_queue_foreach (&self->started_jobs, cancel_job, GINT_TO_POINTER (TRUE));
  self->awaits_runner = FALSE;
  session_start_waiting_jobs (self);
}
