#include "app/run/session-private.h"

#include "app/run/data-setup.h"
#include "app/run/prompts.h"
#include "app/run/preferences.h"
#include "dataset/table/builtin.h"
#include "experiment/demonstration.h"
#include "teach/lesson.h"

#include <pthread.h>

struct LoadLog
{
  Setup *latest; /* the worker's own: a change of setting applies to it, though it may not be on screen yet */

  pthread_mutex_t lock; /* for the rest */
  Table *unsaved;       /* the last Table that came from no file */
  char *opened;         /* a path for the recent files */
  char *warning;
  FailedOpen *failed;
  gboolean kept_weights; /* the last load carried the typed first weights over */
};

typedef struct Load Load;

struct Load
{
  LoadLog *log;
  Experiment *(*make) (Load *self, Progress *progress, GError **error);

  char *source;
  Table *table;
  Setup *setup;
  Settings *given;
  char *name, *value;
  gboolean resets_parameters;
  GArray *first_weights; /* Edit: to carry over from the run of `edited`; else NULL */
  Setup *edited;
  char *warning;

  RunnerLoad custom;
  gpointer custom_data;
  GDestroyNotify custom_destroy;
};

static void
load_log_clear (LoadLog *self)
{
  pthread_mutex_destroy (&self->lock);
  shared_unref (self->latest);
  shared_unref (self->unsaved);
  shared_unref (self->failed);
  g_free (self->opened);
  g_free (self->warning);
}

LoadLog *
load_log_new (void)
{
  LoadLog *self = shared_new (LoadLog, load_log_clear);

  pthread_mutex_init (&self->lock, NULL);
  return self;
}

static void
load_clear (Load *self)
{
  if (self->custom_destroy != NULL)
    self->custom_destroy (self->custom_data);
  shared_unref (self->log);
  shared_unref (self->table);
  shared_unref (self->setup);
  shared_unref (self->edited);
  g_clear_pointer (&self->first_weights, g_array_unref);
  g_clear_pointer (&self->given, settings_free);
  g_free (self->source);
  g_free (self->name);
  g_free (self->value);
  g_free (self->warning);
}

static Load *
load_new (Experiment *(*make) (Load *, Progress *, GError **) )
{
  Load *self = shared_new (Load, load_clear);

  self->make = make;
  return self;
}

static void
failed_open_clear (FailedOpen *self)
{
  g_free (self->source);
  g_clear_pointer (&self->given, settings_free);
  g_free (self->cause);
}

static void
log_outcome (const Load *self, const GError *error)
{
  FailedOpen *failed = NULL;

  if (error != NULL && self->source != NULL && self->setup == NULL && !path_is_saved_work (self->source))
    {
      failed = shared_new (FailedOpen, failed_open_clear);
      *failed = (FailedOpen){ g_strdup (self->source), self->given != NULL ? settings_copy (self->given) : NULL,
                              g_strdup (error->message) };
    }
  pthread_mutex_lock (&self->log->lock);
  shared_unref (self->log->failed);
  self->log->failed = failed;
  pthread_mutex_unlock (&self->log->lock);
}

FailedOpen *
session_take_failed_open (Session *self)
{
  pthread_mutex_lock (&self->log->lock);
  FailedOpen *failed = g_steal_pointer (&self->log->failed);
  pthread_mutex_unlock (&self->log->lock);

  return failed;
}

static Experiment *
run_load (gpointer data, Progress *progress, GError **error)
{
  Load *self = data;
  LoadLog *log = self->log;
  g_autoptr (Experiment) experiment = self->make (self, progress, error);

  log_outcome (self, *error);
  if (experiment == NULL || !progress_report (progress, 1, error))
    return NULL;
  shared_unref (log->latest);
  log->latest = shared_ref (experiment_setup (experiment));

  pthread_mutex_lock (&log->lock);
  if (self->table != NULL && self->source == NULL)
    {
      shared_unref (log->unsaved);
      log->unsaved = shared_ref (self->table);
    }
  if (self->source != NULL && builtin_for_source (self->source) == NULL)
    {
      g_free (log->opened);
      log->opened = g_strdup (self->source);
    }
  g_free (log->warning);
  log->warning = g_steal_pointer (&self->warning);
  log->kept_weights = self->first_weights != NULL;
  pthread_mutex_unlock (&log->lock);
  return g_steal_pointer (&experiment);
}

static void
send_load (Session *session, gpointer data)
{
  runner_load (session_command (session), run_load, shared_ref (data), SHARED_UNREF);
}

static void
submit (Session *session, Load *load, Loss loss)
{
  load->log = shared_ref (session->log);
  session_confirm_discard (session, loss, send_load, load, SHARED_UNREF);
}

void
session_finish_load (Session *self)
{
  pthread_mutex_lock (&self->log->lock);
  g_autofree char *opened = g_steal_pointer (&self->log->opened);
  g_autofree char *warning = g_steal_pointer (&self->log->warning);
  gboolean kept_weights = self->log->kept_weights;
  pthread_mutex_unlock (&self->log->lock);

  session_mark_saved (self, self->snapshot, kept_weights ? LOSES_NOTHING : LOSES_EDITS);
  session_warn (self, warning);
  if (opened != NULL)
    preferences_add_recent (opened);
}

gboolean
session_has_unsaved_data (Session *self)
{
  const Table *table = self->snapshot->setup->dataset->table;

  pthread_mutex_lock (&self->log->lock);
  gboolean is_from_no_file = table != NULL && table == self->log->unsaved;
  pthread_mutex_unlock (&self->log->lock);

  return is_from_no_file && table != self->saved_table;
}

/* Takes @setup, which may be NULL. */
static Experiment *
start (Setup *setup)
{
  Experiment *experiment = setup != NULL ? experiment_new (setup, HISTORY_KEPT) : NULL;

  shared_unref (setup);
  return experiment;
}

static Settings *
carried_from (const Setup *setup)
{
  Settings *carried = settings_new ();

  if (setup == NULL)
    return carried;
  settings_set (carried, "algorithm", setup->type->name);
  settings_set (carried, seed_parameter.name, settings_get (setup->given, seed_parameter.name));
  for (ParameterList parameter = setup->type->parameters; *parameter != NULL; parameter++)
    settings_set (carried, (*parameter)->name, settings_get (setup->given, (*parameter)->name));
  return carried;
}

Settings *
session_carried_settings (Session *self)
{
  return carried_from (session_get_setup (self));
}

static Experiment *
open_data (Load *self, Progress *progress, GError **error)
{
  if (self->given != NULL || self->log->latest == NULL)
    {
      g_autoptr (Settings) given = settings_with_an_algorithm (self->given, self->source);

      return start (setup_load (self->source, given, progress, error));
    }

  g_autoptr (Settings) carried = carried_from (self->log->latest);
  return start (setup_new_or_default (NULL, self->source, carried, &self->warning, progress, error));
}

static Experiment *
open_model (Load *self, Progress *progress, GError **error)
{
  g_autoptr (Model) model = model_load (self->source, error);

  return model != NULL ? start (setup_new_for_model (model, NULL, NULL, progress, error)) : NULL;
}

static Experiment *
open_demonstration (Load *self, Progress *progress, GError **error)
{
  gboolean replayed = TRUE;
  Experiment *experiment = demonstration_open (self->source, &replayed, progress, error);

  if (!replayed)
    self->warning = g_strdup (_ ("Replaying did not reach the saved weights, as happens on another computer or "
                                 "version. The timeline now starts from the saved step."));
  return experiment;
}

static gboolean
has_suffix (const char *path, const char *suffix)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  return g_str_has_suffix (lower, suffix);
}

gboolean
path_is_saved_work (const char *path)
{
  return has_suffix (path, DEMONSTRATION_SUFFIX) || has_suffix (path, ".json");
}

void
session_open (Session *self, const char *source, const Settings *given)
{
  if (has_suffix (source, LESSON_SUFFIX))
    {
      g_action_group_activate_action (G_ACTION_GROUP (self->window), "lesson", g_variant_new_string (source));
      return;
    }

  Load *load = load_new (open_data);

  if (path_is_saved_work (source))
    load->make = has_suffix (source, DEMONSTRATION_SUFFIX) ? open_demonstration : open_model;
  load->source = g_strdup (source);
  load->given = given != NULL ? settings_copy (given) : NULL;
  submit (self, load, LOSES_ALL);
}

static Experiment *
vary (Load *self, Progress *progress, GError **error)
{
  const Setup *setup = self->log->latest;

  if (setup == NULL)
    {
      fail (error, CHALKNET_ERROR_USAGE, _ ("Open some data first."));
      return NULL;
    }

  g_autoptr (Settings) given = settings_copy (setup->given);
  settings_set (given, "algorithm", setup->type->name);
  for (ParameterList parameter = setup->type->parameters; self->resets_parameters && *parameter != NULL; parameter++)
    if (*parameter != &seed_parameter)
      settings_set (given, (*parameter)->name, NULL);
  if (self->name != NULL)
    settings_set (given, self->name, self->value);
  if (setup != self->edited && !self->log->kept_weights)
    g_clear_pointer (&self->first_weights, g_array_unref);

  g_autoptr (Experiment) experiment = start (setup_vary (setup, given, progress, error));
  const GArray *weights = self->first_weights;
  if (experiment != NULL && weights != NULL
      && !experiment_edit (experiment, (const Edit *) (void *) weights->data, weights->len, error))
    return NULL;
  return g_steal_pointer (&experiment);
}

/* The run's edits, if all of them are first weights that a change of the setting @name leaves meaningful. */
static GArray *
first_weights_to_keep (const Snapshot *snapshot, const char *name)
{
  if (snapshot == NULL || name == NULL || snapshot->edits->len == 0
      || parameter_find (snapshot->setup->type->parameters, name) == NULL || g_str_equal (name, "hidden")
      || g_str_equal (name, seed_parameter.name))
    return NULL;

  g_autoptr (GArray) weights = g_array_new (FALSE, FALSE, sizeof (Edit));
  for (guint i = 0; i < snapshot->edits->len; i++)
    {
      const TimedEdit *timed = &g_array_index (snapshot->edits, TimedEdit, i);

      if (timed->position != 0 || timed->edit.kind != EDIT_WEIGHT)
        return NULL;
      g_array_append_val (weights, timed->edit);
    }
  return g_steal_pointer (&weights);
}

static void
submit_variation (Session *self, const char *name, const char *value, gboolean resets_parameters)
{
  Load *load = load_new (vary);

  load->name = g_strdup (name);
  load->value = g_strdup (value);
  load->resets_parameters = resets_parameters;
  load->first_weights = first_weights_to_keep (self->snapshot, name);
  load->edited = shared_ref (session_get_setup (self));
  submit (self, load, load->first_weights != NULL ? LOSES_NOTHING : LOSES_EDITS);
}

void
session_set_setting (Session *self, const char *name, const char *value)
{
  submit_variation (self, name, value, FALSE);
}

void
session_set_algorithm (Session *self, const char *name)
{
  submit_variation (self, "algorithm", name, TRUE);
}

void
session_reset_parameters (Session *self)
{
  submit_variation (self, NULL, NULL, TRUE);
}

static Experiment *
use_setup (Load *self, Progress *progress, GError **error)
{
  return start (shared_ref (self->setup));
}

void
session_load_setup (Session *self, Setup *setup, const char *warning, Loss loss)
{
  Load *load = load_new (use_setup);
  const Setup *present = session_get_setup (self);

  if (present == NULL || present->dataset->table != setup->dataset->table)
    load->table = shared_ref (setup->dataset->table);
  load->setup = shared_ref (setup);
  load->source = g_strdup (setup->source);
  load->warning = g_strdup (warning);
  submit (self, load, loss);
}

static Experiment *
call_custom (Load *self, Progress *progress, GError **error)
{
  return self->custom (self->custom_data, progress, error);
}

void
session_load (Session *self, Loss loss, RunnerLoad custom, gpointer data, GDestroyNotify destroy)
{
  Load *load = load_new (call_custom);

  load->custom = custom;
  load->custom_data = data;
  load->custom_destroy = destroy;
  submit (self, load, loss);
}
