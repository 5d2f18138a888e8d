#include "model/export.h"

#include "model/network-format.h"
#include "model/workbook-export.h"

static GString *
write_formula (const Model *model, const Typesetter *typesetter)
{
  FormulaWriter *formula = formula_writer_new (typesetter, model->pipeline);
  g_autofree char *title = g_strjoin (": ", _ (model->algorithm->learner->label), model->data_name, NULL);

  model->algorithm->format->formula (model->network, formula);
  return formula_writer_finish (formula, title);
}

static GString *
model_to_formula (const Model *model)
{
  return write_formula (model, &plain_typesetter);
}

static GString *
model_to_latex (const Model *model)
{
  return write_formula (model, &latex_typesetter);
}

const ExportFormat export_formats[] = {
  { "formula", N_ ("Formula"), "txt", model_to_formula },
  { "latex", N_ ("LaTeX"), "tex", model_to_latex },
  { "c", N_ ("C"), "c", model_to_c },
  { "python", N_ ("Python"), "py", model_to_python },
  { NULL },
};

const ExportFormat *
export_format_find (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (const ExportFormat *format = export_formats; format->name != NULL; format++)
    {
      if (g_strcmp0 (format->name, name) == 0)
        return format;
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", format->name);
    }
  fail (error, CHALKNET_ERROR_USAGE, _ ("Choose one of these formats: %s."),
        g_string_append (names, ", " WORKBOOK_FORMAT)->str);
  error_point_at (error, "format");
  return NULL;
}
