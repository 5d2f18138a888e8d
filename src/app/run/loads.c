#include "app/run/loads.h"

#include "app/run/data-setup.h"
#include "dataset/table/builtin.h"
#include "experiment/demonstration.h"
#include "teach/homework/assignment.h"
#include "teach/lesson.h"

typedef struct Load Load;

struct Load
{
  Ledger *ledger;
  Experiment *(*make) (Load *self, Progress *progress, GError **error);

  char *source;
  SourceKind kind;
  Table *table;
  Setup *setup;
  Settings *given;
  char *name, *value;
  gboolean resets_parameters;
  GArray *first_weights; /* Edit: to carry over from the run of `edited`; else NULL */
  Setup *edited;
  char *warning;
  gboolean raises_question;

  RunnerLoad custom;
  gpointer custom_data;
  GDestroyNotify custom_destroy;
};

static void
load_clear (Load *self)
{
  if (self->custom_destroy != NULL)
    self->custom_destroy (self->custom_data);
  shared_unref (self->ledger);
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
  g_clear_error (&self->cause);
}

static void
log_outcome (const Load *self, const GError *error)
{
  FailedOpen *failed = NULL;

  if ((error != NULL || self->raises_question) && self->source != NULL && self->setup == NULL
      && !path_is_saved_work (self->source))
    {
      failed = shared_new (FailedOpen, failed_open_clear);
      *failed = (FailedOpen){ g_strdup (self->source), self->given != NULL ? settings_copy (self->given) : NULL,
                              error != NULL ? g_error_copy (error) : NULL };
    }
  lock_take (&self->ledger->lock);
  shared_unref (self->ledger->failed);
  self->ledger->failed = failed;
  lock_release (&self->ledger->lock);
}

FailedOpen *
run_take_failed_open (Run *self)
{
  Ledger *ledger = workspace_get_ledger (self);

  lock_take (&ledger->lock);
  FailedOpen *failed = g_steal_pointer (&ledger->failed);
  lock_release (&ledger->lock);
  return failed;
}

static Experiment *
carry_out (gpointer data, Progress *progress, GError **error)
{
  Load *self = data;
  Ledger *ledger = self->ledger;
  g_autoptr (Experiment) experiment = self->make (self, progress, error);

  log_outcome (self, *error);
  if (experiment == NULL || !progress_report (progress, 1, error))
    return NULL;
  shared_unref (ledger->latest);
  ledger->latest = shared_ref (experiment_setup (experiment));

  lock_take (&ledger->lock);
  if (self->table != NULL && self->source == NULL)
    {
      shared_unref (ledger->unsaved);
      ledger->unsaved = shared_ref (self->table);
    }
  if (self->source != NULL && builtin_for_source (self->source) == NULL)
    {
      g_free (ledger->opened);
      ledger->opened = g_strdup (self->source);
      ledger->opened_kind = self->kind;
    }
  g_free (ledger->warning);
  ledger->warning = g_steal_pointer (&self->warning);
  ledger->kept_weights = self->first_weights != NULL;
  lock_release (&ledger->lock);
  return g_steal_pointer (&experiment);
}

static void
send_load (Run *run, gpointer data)
{
  run_replace (run, carry_out, shared_ref (data), SHARED_UNREF);
}

static void
submit (Run *run, Load *load, Loss loss)
{
  load->ledger = shared_ref (workspace_get_ledger (run));
  run_confirm_discard (run, loss, send_load, load, SHARED_UNREF);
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

  if (setup != NULL)
    settings_set (carried, "algorithm", setup->type->name);
  return carried;
}

Settings *
run_carried_settings (Run *self)
{
  return carried_from (run_get_setup (self));
}

static Setup *
load_data (Load *self, Progress *progress, GError **error)
{
  if (self->given != NULL || self->ledger->latest == NULL)
    {
      g_autoptr (Settings) given = settings_with_an_algorithm (self->given, self->source);

      return setup_load (self->source, given, progress, error);
    }

  g_autoptr (Settings) carried = carried_from (self->ledger->latest);
  return setup_new_or_default (NULL, self->source, carried, &self->warning, progress, error);
}

static Experiment *
open_data (Load *self, Progress *progress, GError **error)
{
  Setup *setup = load_data (self, progress, error);

  self->raises_question = setup != NULL && notes_have_question (setup->dataset->notes);
  return start (setup);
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
  g_auto (OnScreen) on_screen = { 0 };
  Experiment *experiment = demonstration_open (self->source, &on_screen, progress, error);

  if (experiment != NULL)
    ledger_hand_over (self->ledger, experiment_setup (experiment), &on_screen);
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
run_open (Run *self, const char *source, const Settings *given)
{
  if (has_suffix (source, LESSON_SUFFIX) || path_is_assignment (source))
    {
      g_signal_emit_by_name (workspace_of (self), path_is_assignment (source) ? "open-homework" : "open-lesson",
                             source);
      return;
    }

  Load *load = load_new (open_data);

  if (path_is_saved_work (source))
    {
      load->kind = has_suffix (source, DEMONSTRATION_SUFFIX) ? SOURCE_DEMONSTRATION : SOURCE_MODEL;
      load->make = load->kind == SOURCE_MODEL ? open_model : open_demonstration;
    }
  load->source = g_strdup (source);
  load->given = given != NULL ? settings_copy (given) : NULL;
  submit (self, load, LOSES_ALL);
}

static Experiment *
vary (Load *self, Progress *progress, GError **error)
{
  const Setup *setup = self->ledger->latest;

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
  if (setup != self->edited && !self->ledger->kept_weights)
    g_clear_pointer (&self->first_weights, g_array_unref);

  g_autoptr (Experiment) experiment = start (setup_vary (setup, given, progress, error));
  const GArray *weights = self->first_weights;
  if (experiment != NULL && weights != NULL
      && !experiment_edit (experiment, (const Edit *) (void *) weights->data, weights->len, error))
    return NULL;
  return g_steal_pointer (&experiment);
}

static gboolean
spares_weights (const Setup *setup, const char *name)
{
  const Parameter *parameter = parameter_find (setup->type->parameters, name);

  return parameter != NULL ? !parameter->changes_shape && parameter != &seed_parameter : g_str_equal (name, "scale");
}

/* The run's edits, if all of them are first weights that a change of the setting @name leaves meaningful. */
static GArray *
first_weights_to_keep (const Snapshot *snapshot, const char *name)
{
  if (snapshot == NULL || name == NULL || snapshot->edits->len == 0 || !spares_weights (snapshot->setup, name))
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
submit_variation (Run *self, const char *name, const char *value, gboolean resets_parameters)
{
  Load *load = load_new (vary);

  load->name = g_strdup (name);
  load->value = g_strdup (value);
  load->resets_parameters = resets_parameters;
  load->first_weights = first_weights_to_keep (run_get_snapshot (self), name);
  load->edited = shared_ref (run_get_setup (self));
  submit (self, load, load->first_weights != NULL ? LOSES_NOTHING : LOSES_EDITS);
}

void
run_set_setting (Run *self, const char *name, const char *value)
{
  submit_variation (self, name, value, FALSE);
}

void
run_set_algorithm (Run *self, const char *name)
{
  submit_variation (self, "algorithm", name, TRUE);
}

void
run_reset_parameters (Run *self)
{
  submit_variation (self, NULL, NULL, TRUE);
}

static Experiment *
use_setup (Load *self, Progress *progress, GError **error)
{
  return start (shared_ref (self->setup));
}

void
run_load_setup (Run *self, Setup *setup, const char *warning, Loss loss)
{
  Load *load = load_new (use_setup);
  const Setup *present = run_get_setup (self);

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
run_load (Run *self, Loss loss, RunnerLoad custom, gpointer data, GDestroyNotify destroy)
{
  Load *load = load_new (call_custom);

  load->custom = custom;
  load->custom_data = data;
  load->custom_destroy = destroy;
  submit (self, load, loss);
}
