#include "experiment/study/study.h"

#include "core/parallel.h"
#include "experiment/experiment.h"
#include "learn/rare-class.h"
#include "model/model-summary.h"

#include <math.h>

/* From one error of a run to the next, the epoch grows by one part in so many. */
#define CURVE_FINENESS 12

typedef struct
{
  Study *study;
  Progress *progress;
  atomic_bool has_failed;
  GError *failure;
} Work;

static void
study_clear (Study *self)
{
  for (size_t i = 0; i < self->n_runs; i++)
    {
      g_free (self->runs[i].summary);
      g_free (self->runs[i].errors);
    }
  g_free (self->runs);
  shared_unref (self->base);
  study_plan_free (self->plan);
  settings_free (self->common);
  lock_clear (&self->lock);
}

static gboolean
has_rare_class (const Samples *train)
{
  if (samples_task (train) != TASK_CLASSIFY || train->is_small)
    return FALSE;

  g_autofree size_t *counts = g_new0 (size_t, train->n_classes);
  size_t most = 0;

  for (size_t row = 0; row < train->n_rows; row++)
    {
      size_t count = ++counts[train->classes[row]];

      most = MAX (most, count);
    }
  for (size_t i = 0; i < train->n_classes; i++)
    if (counts[i] > 0 && (double) counts[i] <= RARE_CLASS_SHARE * (double) most)
      return TRUE;
  return FALSE;
}

Study *
study_new (Setup *base, StudyPlan *plan, GError **error)
{
  if (!study_plan_check (plan, base->given, error))
    return study_plan_free (plan), NULL;

  Study *self = shared_new (Study, study_clear);
  self->base = shared_ref (base);
  self->plan = plan;
  self->n_cells = study_plan_count_cells (plan);
  self->n_repeats = study_plan_count_repeats (plan);
  self->n_runs = self->n_cells * self->n_repeats;
  self->has_rare_class = has_rare_class (base->dataset->train);
  self->runs = g_new0 (StudyRun, self->n_runs);
  lock_init (&self->lock);
  return self;
}

const StudyRun *
study_get_run (const Study *self, size_t run)
{
  return self->runs[run].has_ended ? &self->runs[run] : NULL;
}

const Parameter *
study_get_parameter (const Study *self, size_t axis)
{
  return study_plan_find_parameter (self->plan, self->base->given, self->plan->axes[axis].name);
}

Setup *
study_make_setup (const Study *self, size_t run, Progress *progress, GError **error)
{
  g_autoptr (Settings) given = study_plan_settings (self->plan, self->base->given, run);
  Setup unstarted = *self->base;

  if (settings_get (given, "weights") != NULL && self->base->source != NULL)
    return setup_load (self->base->source, given, progress, error);

  /* Each seed draws its own first weights, in place of any that were typed. */
  unstarted.first = NULL;
  return setup_vary (&unstarted, given, progress, error);
}

guint64
study_next_epoch (guint64 epoch)
{
  return epoch + 1 + epoch / CURVE_FINENESS;
}

static gboolean
train (Experiment *experiment, GArray *errors, const Progress *progress)
{
  for (guint64 epoch = 1; !experiment_cursor (experiment)->finished; epoch = study_next_epoch (epoch))
    {
      if (epoch > experiment_cursor (experiment)->epochs
          && !experiment_run (experiment, (Until){ UNTIL_EPOCH, (double) epoch }, progress))
        return FALSE;

      const Cursor *cursor = experiment_cursor (experiment);
      float error = cursor->stop == STOP_DIVERGED || cursor->error > FLT_MAX ? INFINITY : (float) cursor->error;
      g_array_append_val (errors, error);
    }
  return TRUE;
}

static Model *
model_of_divergence (const Snapshot *end)
{
  Model *model = model_new (end->setup->algorithm, end->setup->dataset->pipeline, end->result, NULL);

  model->epochs = snapshot_cursor (end)->epochs;
  model->stop = STOP_DIVERGED;
  model->train = model->test = scores_none ();
  return model;
}

static char *
print_on_one_line (const cJSON *json)
{
  char *printed = cJSON_PrintUnformatted (json), *text = g_strdup (printed);

  cJSON_free (printed);
  return text;
}

static void
keep_common (Study *self, const Settings *settings)
{
  lock_take (&self->lock);
  if (self->common == NULL)
    self->common = settings_copy (settings);
  for (size_t i = settings_count (self->common); i-- > 0;)
    {
      const char *name = settings_name_at (self->common, i);

      if (!settings_is (self->common, name, settings_get (settings, name)))
        settings_set (self->common, name, NULL);
    }
  lock_release (&self->lock);
}

static gboolean
make_run (Study *self, size_t index, const Progress *progress, GError **error)
{
  g_autoptr (Setup) setup = study_make_setup (self, index, NULL, error);
  if (setup == NULL)
    return FALSE;

  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_NONE);
  g_autoptr (GArray) errors = g_array_new (FALSE, FALSE, sizeof (float));
  g_autoptr (Snapshot) end =
      train (experiment, errors, progress) ? experiment_snapshot (experiment, 0, progress) : NULL;
  if (end == NULL || progress_is_cancelled (progress))
    return TRUE;

  g_autoptr (Model) model = snapshot_to_model (end, NULL, NULL) ?: model_of_divergence (end);
  g_autoptr (cJSON) summary = model_summarise (model);
  StudyRun *run = &self->runs[index];

  run->type = setup->type;
  run->stop = model->stop;
  run->epochs = model->epochs;
  run->train = model->train;
  run->test = model->test;
  for (size_t i = 0; end->test_classes != NULL && i < end->test_classes->n_classes; i++)
    run->n_tested_classes += end->test_classes->each[i].n_rows > 0;
  run->summary = print_on_one_line (summary);
  run->n_errors = errors->len;
  run->errors = g_memdup2 (errors->data, errors->len * sizeof (float));
  keep_common (self, setup->settings);
  run->has_ended = TRUE;
  self->n_ended++;
  return TRUE;
}

/* Every cell gets its first run before any gets its second, so all fill in together and a refusal comes early. */
static void
take_turn (size_t turn, size_t worker, gpointer data)
{
  Work *work = data;
  Study *self = work->study;
  g_autoptr (GError) error = NULL;

  if (work->has_failed || progress_is_cancelled (work->progress))
    return;
  if (!make_run (self, turn % self->n_cells * self->n_repeats + turn / self->n_cells, work->progress, &error)
      && !atomic_exchange (&work->has_failed, TRUE))
    work->failure = g_steal_pointer (&error);
  progress_report (work->progress, (double) self->n_ended / (double) self->n_runs, NULL);
}

gboolean
study_carry_out (Study *self, Progress *progress, GError **error)
{
  Work work = { self, progress };

  parallel_for (self->n_runs, parallel_budget (), take_turn, &work);
  if (work.has_failed)
    return g_propagate_error (error, work.failure), FALSE;
  return progress_report (progress, 1, error);
}

Settings *
study_list_common (Study *self)
{
  lock_take (&self->lock);
  Settings *common = settings_copy (self->common);
  lock_release (&self->lock);
  return common;
}

static void
append_run (const Study *self, size_t run, GString *text)
{
  g_autoptr (cJSON) json = cJSON_CreateObject ();
  cJSON *varied = json_add (json, "varied", cJSON_CreateObject ());

  for (size_t i = 0; i < self->plan->n_axes; i++)
    json_add_text (varied, self->plan->axes[i].name, study_plan_value (self->plan, run / self->n_repeats, i));
  json_add_number (json, "seed", (double) study_plan_seed (self->plan, run));
  json_add_number (json, "fold", self->plan->n_folds > 0 ? (double) study_plan_fold (self->plan, run) : NAN);

  /* The two objects become one. */
  g_autofree char *head = print_on_one_line (json);
  g_string_append_printf (text, "    %.*s,%s", (int) strlen (head) - 1, head, self->runs[run].summary + 1);
}

gboolean
study_write_json (const Study *self, TextSink sink, gpointer data, GError **error)
{
  g_autoptr (GString) text = g_string_new ("{\n  \"runs\": [");
  const char *separator = "\n";

  for (size_t run = 0; run < self->n_runs; run++)
    if (study_get_run (self, run) != NULL)
      {
        append_run (self, run, g_string_append (text, separator));
        if (!sink (text, data, error))
          return FALSE;
        g_string_truncate (text, 0);
        separator = ",\n";
      }
  return sink (g_string_append (text, "\n  ]\n}\n"), data, error);
}
