#include "cli/command.h"
#include "cli/terminal.h"
#include "explain/baseline.h"
#include "explain/explanation.h"
#include "model/model-summary.h"
#include "model/prediction.h"

static GString *
summarise_as_json (const Model *model)
{
  g_autoptr (cJSON) json = model_summarise (model);

  return json_print (json);
}

static void
add_scores (GPtrArray *cells, const char *label, const Scores *scores, const Scores *headed, Task task)
{
  if (scores->n_rows == 0)
    return;
  g_ptr_array_add (cells, g_strdup (label));
  g_ptr_array_add (cells, g_strdup_printf ("%zu", scores->n_rows));
  FOR_EACH_SCORE_KIND (kind, task)
    if (score_is_shown (kind, headed))
      g_ptr_array_add (cells, g_strdup (kind->format (SCORE_OF (scores, kind), 4).text));
}

static void
append_scores (GString *out, const Model *model)
{
  Task task = pipeline_task (model->pipeline);
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (cells, g_strdup (""));
  g_ptr_array_add (cells, g_strdup (_ ("Rows")));
  FOR_EACH_SCORE_KIND (kind, task)
    if (score_is_shown (kind, &model->train))
      g_ptr_array_add (cells, g_strdup (_ (kind->label)));

  size_t n_columns = cells->len;
  add_scores (cells, _ ("Training"), &model->train, &model->train, task);
  add_scores (cells, _ ("Test"), &model->test, &model->train, task);
  terminal_append_table (out, cells, n_columns);
}

static void
append_line (GString *out, const char *text)
{
  g_autofree char *shown = text != NULL ? terminal_escape (text) : NULL;

  if (shown != NULL)
    g_string_append_printf (out, "%s\n", shown);
}

static void
append_baseline (GString *out, const Snapshot *snapshot, const Remedy *remedy)
{
  g_autofree char *verdict = explain_baseline (snapshot);
  g_autoptr (GString) line = g_string_new (verdict);

  if (remedy != NULL)
    remedy_append_with_options (remedy, line);
  if (verdict != NULL)
    append_line (out, line->str);
}

static GString *
summarise_for_people (const Snapshot *snapshot, const Model *model, const char *saved_as)
{
  GString *text = g_string_new (NULL);
  g_autofree char *title =
      g_strdup_printf ("%s · %s", _ (model->algorithm->learner->label), snapshot->setup->dataset->table->name);
  g_autofree char *targets = model_join_targets (model, ", ");
  g_autofree char *target = g_strdup_printf (_ ("Target: %s"), targets);
  g_autofree char *advice = NULL;
  g_autofree char *stop = explain_stop (snapshot, &advice);
  g_autofree char *comparison = explain_comparison (snapshot);
  g_autoptr (Remedy) remedy = explain_remedy (snapshot);

  append_line (text, title);
  append_line (text, target);
  append_line (text, stop);
  append_baseline (text, snapshot, remedy);
  append_line (text, comparison);
  append_line (text, remedy == NULL ? advice : NULL);
  append_scores (g_string_append_c (text, '\n'), model);
  if (saved_as != NULL)
    {
      g_autofree char *saved = g_strdup_printf (_ ("Saved %s"), saved_as);

      append_line (g_string_append_c (text, '\n'), saved);
    }
  return text;
}

static gboolean
check_predictions (const Invocation *invocation, const char *path, GError **error)
{
  if (invocation->output != NULL && (g_str_equal (path, invocation->output) || file_is_same (path, invocation->output)))
    return fail (error, CHALKNET_ERROR_USAGE, _ ("The model and the predictions each need a file of their own."));
  return run_options_check_output (invocation->given, path, FALSE, error)
         && invocation_check_output (invocation, path, error);
}

static gboolean
run (Invocation *invocation, GError **error)
{
  gboolean as_json = FALSE;
  g_autofree char *predictions = NULL;
  const GOptionEntry entries[] = {
    { "predictions", 0, 0, G_OPTION_ARG_FILENAME, &predictions, N_ ("Save each row’s prediction, as CSV or .xlsx"),
      N_ ("FILE") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON, for programs") },
    { NULL },
  };

  if (!invocation_parse (invocation, entries, error)
      || algorithm_find (settings_get (invocation->given, "algorithm"), error) == NULL
      || (predictions != NULL && !check_predictions (invocation, predictions, error)))
    return FALSE;

  g_autoptr (Snapshot) snapshot = invocation_train (invocation, error);
  if (snapshot == NULL)
    return FALSE;

  g_autoptr (Model) model = snapshot_to_model (snapshot, NULL, error);
  if (model == NULL || (invocation->output != NULL && !model_save (model, invocation->output, error)))
    return FALSE;
  if (predictions != NULL && !prediction_save_for_dataset (model, snapshot->setup->dataset, predictions, NULL, error))
    return FALSE;

  g_autoptr (GString) text =
      as_json ? summarise_as_json (model) : summarise_for_people (snapshot, model, invocation->output);
  return terminal_write (text, error);
}

const Command train_command = {
  .name = "train",
  .usage = "DATA --algorithm NAME [-o MODEL] [--json]",
  .summary = N_ ("Trains a network, says why it stopped and scores it."),
  .min_operands = 1,
  .max_operands = 1,
  .options = OPTIONS_ALL,
  .output_help = N_ ("Save the model in this file"),
  .run = run,
  .saves_model = TRUE,
};
