#include "explain/trace.h"
#include "cli/command.h"
#include "cli/option-values.h"
#include "cli/terminal.h"

static gboolean
run (Invocation *invocation, GError **error)
{
  g_autofree char *select = NULL;
  const GOptionEntry entries[] = {
    { "select", 0, 0, G_OPTION_ARG_FILENAME, &select, N_ ("Select a neuron or one of its edges, counting from 1"),
      "LAYER,NEURON[,INPUT]" },
    { NULL },
  };
  Selection selection = { 0 };

  if (!invocation_parse (invocation, entries, error) || !read_selection (select, &selection, error))
    return FALSE;

  g_autoptr (Snapshot) end = invocation_train (invocation, error);
  if (end == NULL)
    return FALSE;

  g_autoptr (ProgressBar) bar = progress_bar_new_beside (_ ("Trace table"), invocation->output);
  Progress *progress = progress_bar_progress (bar);

  return invocation->output != NULL ? trace_save (end, selection, invocation->output, progress, error)
                                    : trace_write (end, selection, terminal_sink, NULL, progress, error);
}

const Command trace_command = {
  .name = "trace",
  .usage = "DATA --algorithm NAME [--epochs N] [-o FILE]",
  .summary = N_ ("Writes a run’s trace table as CSV or a workbook, with a row for each sample."),
  .min_operands = 1,
  .max_operands = 1,
  .options = OPTIONS_ALL,
  .output_help = N_ ("Save the table in this file"),
  .run = run,
};
