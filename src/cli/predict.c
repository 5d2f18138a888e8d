#include "cli/command.h"
#include "cli/terminal.h"
#include "model/forecast.h"

static Prediction *
match_data (Model *model, const char *source, const Settings *given, GError **error)
{
  g_autoptr (ProgressBar) bar = progress_bar_new (_ ("Loading…"));
  g_autoptr (Table) table =
      table_read_for_pipeline (source, model->pipeline, given, progress_bar_progress (bar), error);

  return table != NULL ? prediction_new (model, table, error) : NULL;
}

static gboolean
write_rows (const Prediction *prediction, const char *path, GError **error)
{
  g_autoptr (ProgressBar) bar = progress_bar_new_beside (_ ("Predicting…"), path);

  return path != NULL ? prediction_save (prediction, path, progress_bar_progress (bar), error)
                      : prediction_write (prediction, terminal_sink, NULL, progress_bar_progress (bar), error);
}

static gboolean
run (Invocation *invocation, GError **error)
{
  g_autofree char *forecast = NULL;
  const GOptionEntry entries[] = {
    { "forecast", 0, 0, G_OPTION_ARG_FILENAME, &forecast, N_ ("Predict the N steps after a series"), "N" },
    { NULL },
  };

  if (!invocation_parse (invocation, entries, error)
      || (forecast != NULL && !parameter_check (&forecast_parameter, forecast, error)))
    return FALSE;

  g_autoptr (Model) model = model_load (invocation->operands[0], error);
  g_autoptr (Prediction) prediction =
      model != NULL ? match_data (model, invocation->operands[1], invocation->given, error) : NULL;
  if (prediction == NULL)
    return FALSE;
  terminal_print_notes (prediction_notes (prediction));
  if (forecast == NULL)
    return write_rows (prediction, invocation->output, error);

  g_autoptr (Forecast) ahead =
      model_forecast (model, prediction, (size_t) g_ascii_strtod (forecast, NULL), NULL, error);
  if (ahead == NULL)
    return FALSE;
  terminal_print_notes (ahead->notes);

  g_autoptr (SheetWriter) sheet = invocation->output != NULL
                                      ? sheet_writer_new (invocation->output, _ ("Forecast"), error)
                                      : sheet_writer_new_for_sink (terminal_sink, NULL);
  return sheet != NULL && forecast_write (ahead, model, sheet, error);
}

const Command predict_command = {
  .name = "predict",
  .usage = "MODEL DATA [--forecast N] [-o FILE]",
  .summary = N_ ("Writes a model's prediction for each row, as CSV or a workbook."),
  .min_operands = 2,
  .max_operands = 2,
  .options = OPTIONS_READING | OPTIONS_GENERATED,
  .output_help = N_ ("Write to this file and not to standard output"),
  .run = run,
};
