#include "cli/command.h"

#include "cli/terminal.h"
#include "core/files.h"
#include "explain/explanation.h"

#define REPORT_INTERVAL_US 100000

gboolean
invocation_check_output (const Invocation *self, const char *path, GError **error)
{
  for (char **operand = self->operands; *operand != NULL; operand++)
    if (!file_check_spares (path, *operand, error))
      return FALSE;
  return run_options_check_output (self->given, path, self->command->saves_model, error)
         && file_check_writable (path, error);
}

gboolean
invocation_parse (Invocation *self, const GOptionEntry *entries, GError **error)
{
  const Command *command = self->command;
  g_autoptr (GOptionContext) context = g_option_context_new (command->usage);
  g_autoptr (GError) cause = NULL;
  const GOptionEntry common[] = {
    { "output-file", 'o', 0, G_OPTION_ARG_FILENAME, &self->output, command->output_help, N_ ("FILE") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->operands },
    { NULL },
  };

  self->given = settings_new ();
  g_option_context_set_summary (context, _ (command->summary));
  g_option_context_add_main_entries (context, common + (command->output_help == NULL), GETTEXT_PACKAGE);
  if (entries != NULL)
    g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  run_options_add (context, command->options, self->given);
  if (!g_option_context_parse_strv (context, &self->words, &cause))
    return fail (error, CHALKNET_ERROR_USAGE, "%s", cause->message);

  if (self->operands == NULL)
    self->operands = g_new0 (char *, 1);
  size_t n_operands = g_strv_length (self->operands);
  if (n_operands < command->min_operands || n_operands > command->max_operands)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Usage: %s %s"), g_get_prgname (), command->usage);
  return run_options_check (self->given, error)
         && (self->output == NULL || invocation_check_output (self, self->output, error));
}

void
invocation_clear (Invocation *self)
{
  g_strfreev (self->words);
  g_strfreev (self->operands);
  settings_free (self->given);
  g_free (self->output);
}

gboolean
invocation_write (const Invocation *self, const GString *text, GError **error)
{
  return self->output != NULL ? file_replace (self->output, text->str, text->len, error) : terminal_write (text, error);
}

static Setup *
load_with_progress (const char *source, const Settings *given, GError **error)
{
  g_autoptr (ProgressBar) bar = progress_bar_new (_ ("Loading…"));

  return setup_load (source, given, progress_bar_progress (bar), error);
}

Setup *
invocation_load (const Invocation *self, const char *source, GError **error)
{
  Setup *setup = load_with_progress (source, self->given, error);

  if (setup != NULL)
    {
      g_autoptr (GPtrArray) unused = run_options_list_unused (setup, self->given);

      terminal_print_notes (setup->dataset->notes);
      terminal_print_notes (unused);
    }
  return setup;
}

void
train_to_end (Experiment *experiment)
{
  const Setup *setup = experiment_setup (experiment);
  double limit = MAX (settings_get_number (setup->settings, setup->type->epoch_key, 1), 1);
  g_autoptr (ProgressBar) bar = progress_bar_new (_ ("Training…"));

  while (!experiment_run_for (experiment, (Until){ UNTIL_END }, REPORT_INTERVAL_US, NULL))
    progress_report (progress_bar_progress (bar), (double) experiment_cursor (experiment)->epochs / limit, NULL);
}

gboolean
refuse_divergence (const Snapshot *snapshot, GError **error)
{
  g_autofree char *advice = NULL;
  g_autofree char *stop = explain_stop (snapshot, &advice);
  g_autofree char *message = g_strjoin (" ", stop, advice, NULL);

  return fail (error, CHALKNET_ERROR_DIVERGED, "%s", message);
}

Snapshot *
invocation_train (const Invocation *self, GError **error)
{
  g_autoptr (Setup) setup = invocation_load (self, self->operands[0], error);
  if (setup == NULL)
    return NULL;

  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_NONE);
  train_to_end (experiment);

  g_autoptr (Snapshot) end = experiment_snapshot (experiment, 0, NULL);
  return snapshot_cursor (end)->stop != STOP_DIVERGED || refuse_divergence (end, error) ? g_steal_pointer (&end) : NULL;
}
