#include "model/export.h"
#include "cli/command.h"

/* With neither --format nor a telling suffix, this is NULL. */
static const char *
format_for_path (const char *path)
{
  const char *dot = path != NULL ? strrchr (path, '.') : NULL;

  for (const ExportFormat *format = export_formats; dot != NULL && format->name != NULL; format++)
    if (g_str_equal (dot + 1, format->suffix))
      return format->name;
  return NULL;
}

static gboolean
run (Invocation *invocation, GError **error)
{
  g_autofree char *name = NULL;
  const GOptionEntry entries[] = {
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &name, N_ ("By default, as the suffix of -o says"),
      "formula|latex|c|python" },
    { NULL },
  };

  if (!invocation_parse (invocation, entries, error))
    return FALSE;

  const ExportFormat *format = export_format_find (name != NULL ? name : format_for_path (invocation->output), error);
  g_autoptr (Model) model = format != NULL ? model_load (invocation->operands[0], error) : NULL;
  if (model == NULL)
    return FALSE;

  g_autoptr (GString) text = format->write (model);
  return invocation_write (invocation, text, error);
}

const Command export_command = {
  .name = "export",
  .usage = "MODEL --format formula|latex|c|python [-o FILE]",
  .summary = N_ ("Writes a model as a formula, or as a function in C or Python."),
  .min_operands = 1,
  .max_operands = 1,
  .output_help = N_ ("Write to this file and not to standard output"),
  .run = run,
};
