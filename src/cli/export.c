#include "model/export.h"
#include "cli/command.h"
#include "core/sheet-writer.h"
#include "dataset/prepare/matching.h"
#include "model/workbook-export.h"

/* With neither --format nor a telling suffix, this is NULL. */
static const char *
format_for_path (const char *path)
{
  const char *dot = path != NULL ? strrchr (path, '.') : NULL;

  for (const ExportFormat *format = export_formats; dot != NULL && format->name != NULL; format++)
    if (g_str_equal (dot + 1, format->suffix))
      return format->name;
  return path_is_workbook (path) ? WORKBOOK_FORMAT : NULL;
}

static gboolean
export_workbook (const Invocation *invocation, GError **error)
{
  g_autoptr (Model) model = model_load (invocation->operands[0], error);
  const char *source = invocation->operands[1];
  g_autoptr (Table) examples = NULL;

  if (model == NULL || !algorithm_check_workbook (model->algorithm, error)
      || (source != NULL && (examples = table_read_for_pipeline (source, model->pipeline, NULL, NULL, error)) == NULL))
    return FALSE;
  return model_save_workbook (model, examples, invocation->output, NULL, error);
}

static gboolean
run (Invocation *invocation, GError **error)
{
  g_autofree char *name = NULL;
  const GOptionEntry entries[] = {
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &name, N_ ("By default, as the suffix of -o says"),
      "formula|latex|c|python|xlsx" },
    { NULL },
  };

  if (!invocation_parse (invocation, entries, error))
    return FALSE;

  const char *wanted = name ?: format_for_path (invocation->output);
  if (g_strcmp0 (wanted, WORKBOOK_FORMAT) == 0)
    return export_workbook (invocation, error);
  if (invocation->operands[1] != NULL)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Only a workbook can hold rows of data."));

  const ExportFormat *format = export_format_find (wanted, error);
  g_autoptr (Model) model = format != NULL ? model_load (invocation->operands[0], error) : NULL;
  if (model == NULL)
    return FALSE;

  g_autoptr (GString) text = format->write (model);
  return invocation_write (invocation, text, error);
}

const Command export_command = {
  .name = "export",
  .usage = "MODEL [DATA] --format formula|latex|c|python|xlsx [-o FILE]",
  .summary = N_ ("Writes a model as a formula, a function in C or Python, or a workbook."),
  .min_operands = 1,
  .max_operands = 2,
  .output_help = N_ ("Write to this file and not to standard output"),
  .run = run,
};
