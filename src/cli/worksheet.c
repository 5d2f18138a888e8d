#include "teach/exercise/worksheet.h"
#include "cli/command.h"
#include "cli/terminal.h"

static gboolean
run (Invocation *invocation, GError **error)
{
  g_autofree char *key_path = NULL;
  g_autoptr (Setup) setup = NULL;
  int n_variants = 1;
  const GOptionEntry entries[] = {
    { "variants", 0, 0, G_OPTION_ARG_INT, &n_variants, N_ ("Make a different page for each of so many students"), "N" },
    { "key", 0, 0, G_OPTION_ARG_FILENAME, &key_path, N_ ("Save the answers here instead of in FILE-key.pdf"), "FILE" },
    { NULL },
  };
  ExerciseOrder order = { 0 };

  if (!invocation_parse (invocation, entries, error)
      || (order.algorithm = algorithm_find (settings_get (invocation->given, "algorithm"), error)) == NULL)
    return FALSE;
  if (invocation->output == NULL)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Name the worksheet with -o, such as -o sheet.pdf."));
  if (n_variants < 1 || n_variants > MAX_VARIANTS)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("--variants takes a whole number from 1 to %d."), MAX_VARIANTS);
  if (settings_get (invocation->given, "weights") != NULL)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("A worksheet draws its own first weights, so it takes no --weights."));
  if (key_path == NULL)
    key_path = worksheet_key_path (invocation->output);
  if (!invocation_check_output (invocation, key_path, error))
    return FALSE;
  if (invocation->operands[0] != NULL && (setup = invocation_load (invocation, invocation->operands[0], error)) == NULL)
    return FALSE;

  order.dataset = setup != NULL ? setup->dataset : NULL;
  order.options = invocation->given;
  order.n_variants = n_variants;

  g_autoptr (ProgressBar) bar = progress_bar_new (_ ("Drawing"));
  if (!worksheet_save (&order, invocation->output, key_path, NULL, progress_bar_progress (bar), error))
    return FALSE;
  g_clear_pointer (&bar, progress_bar_free);

  g_autofree char *shown = g_filename_display_name (key_path);
  g_print (_ ("The answer key is in %s.\n"), shown);
  return TRUE;
}

const Command worksheet_command = {
  .name = "worksheet",
  .usage = "[DATA] --algorithm NAME [--seed N] [--variants N] -o FILE.pdf",
  .summary = N_ ("Makes exercises to work by hand, with an answer key."),
  .max_operands = 1,
  .options = OPTIONS_ALL,
  .output_help = N_ ("Save the worksheet in this file"),
  .run = run,
};
