#include "model/workbook-export.h"

#include "core/number-text.h"
#include "core/workbook-writer.h"
#include "dataset/table/marks.h"
#include "model/network-format.h"
#include "model/prediction.h"

/* A spreadsheet recalculates this much without a pause. */
#define MAX_EXAMPLES 200
#define MAX_PRODUCTS 2000000

/* In brackets, so that a sign may stand before it. */
static NumberText
operand (double value)
{
  NumberText text;

  g_snprintf (text.text, sizeof text.text, value < 0 ? "(%s)" : "%s", number_exact (value + 0.0).text);
  return text;
}

/* A word that was never a mark of a missing value ends in #VALUE!, where `predict` would refuse it. */
static char *
express_number (const Pipeline *pipeline, size_t index, const char *fill)
{
  const PipelineColumn *column = &pipeline->columns[index];
  g_autoptr (GArray) codes = marks_get_codes (column->missing);
  gboolean has_words = column->missing != NULL && g_strv_length (column->missing) > codes->len;
  CellRange cell = cells_own (index, 1);
  g_autoptr (GString) tests = g_string_new (NULL);

  g_string_printf (tests, has_words ? "NOT(ISNUMBER(%s))" : "%s=\"\"", cell.text);
  for (guint i = 0; i < codes->len; i++)
    g_string_append_printf (tests, ",%s=%s", cell.text, number_exact (g_array_index (codes, double, i)).text);
  return g_strdup_printf (codes->len > 0 ? "IF(OR(%s),%s,%s)" : "IF(%s,%s,%s)", tests->str, fill, cell.text);
}

/* @labels has each column's row of categories among the constants. */
static char *
express_feature (const CellWriter *cells, const Pipeline *pipeline, const Feature *feature, const size_t *labels)
{
  CellRange source = cells_own (cells->inputs + feature->source, 1), level = cells_own (cells->first_column, 1);

  if (feature->kind == FEATURE_NUMBER)
    return express_number (pipeline, feature->source, operand (pipeline->columns[feature->source].fill).text);
  if (feature->kind == FEATURE_DIFFERENCE)
    {
      g_autofree char *value = express_number (pipeline, feature->source, level.text);

      return g_strconcat (value, "-", level.text, NULL);
    }
  if (feature->kind == FEATURE_CATEGORY)
    return g_strdup_printf ("IF(EXACT(%s,%s),1,0)", cells_own (feature->source, 1).text,
                            cells_constant (labels[feature->source], feature->other, 1).text);
  if (feature->kind == FEATURE_SINE)
    return g_strdup_printf ("SIN(%s)", source.text);
  return g_strdup_printf ("%s*%s", source.text,
                          feature->kind == FEATURE_PRODUCT ? cells_own (cells->inputs + feature->other, 1).text
                                                           : source.text);
}

/* A series' level, if it is taken out, is the first working column. */
static void
add_encoding (CellWriter *cells, const Pipeline *pipeline)
{
  g_autofree size_t *labels = g_new0 (size_t, pipeline->n_columns);

  for (size_t i = 0; i < pipeline->n_columns; i++)
    if (pipeline->columns[i].categories != NULL)
      labels[i] =
          cells_add_constants (cells, g_strdup (pipeline->columns[i].name), NULL, 0, pipeline->columns[i].categories);
  if (pipeline_is_relative (pipeline))
    {
      g_autofree char *level = express_number (pipeline, 0, operand (pipeline->columns[0].fill).text);

      cells_add_column (cells, g_strdup ("level"), "%s", level);
    }
  cells->inputs = cells_next_column (cells);
  for (size_t i = 0; i < pipeline->n_features; i++)
    {
      const Feature *feature = &pipeline->features[i];
      g_autofree char *value = express_feature (cells, pipeline, feature, labels);

      cells_add_column (cells, g_strconcat ("input:", feature->name, NULL),
                        feature->offset == 0 && feature->scale == 1 ? "%s" : "(%s-%s)/%s", value,
                        operand (feature->offset).text, operand (feature->scale).text);
    }
}

/* Turns the network's formulas into those of the answer's cells. */
static void
add_decoding (CellWriter *cells, const Pipeline *pipeline)
{
  if (pipeline->classes != NULL)
    {
      size_t row = cells_add_constants (cells, g_strdup (pipeline->targets[0].name), NULL, 0, pipeline->classes);
      g_autofree char *number = cells->winner;

      cells->winner = g_strdup_printf ("INDEX(%s,1,%s)", cells_constant (row, 0, pipeline->n_classes).text, number);
      return;
    }
  for (size_t i = 0; i < pipeline->n_targets; i++)
    {
      g_autofree char *output = cells->outputs[i];

      cells->outputs[i] =
          g_strdup_printf (pipeline_is_relative (pipeline) ? "%s*%s+%s+%s" : "%s*%s+%s", output,
                           operand (pipeline->targets[i].scale).text, operand (pipeline->targets[i].offset).text,
                           cells_own (cells->first_column, 1).text);
    }
}

static const char *
place_in_row (GString *buffer, const char *formula, size_t row)
{
  g_string_assign (buffer, formula);
  g_string_replace (buffer, OWN_ROW, number_exact ((double) row + 1).text, 0);
  return buffer->str;
}

/* The answers are saved beside their formulas, for viewers that do not calculate. */
static void
write_case (SheetWriter *sheet, const CellWriter *cells, const Model *model, const double *raw, size_t row)
{
  const Pipeline *pipeline = model->pipeline;
  g_autoptr (Samples) sample = samples_new (1, pipeline->n_features, model->network->n_outputs, pipeline->n_classes);
  g_autoptr (GString) buffer = g_string_new (NULL);
  int answer = 0;

  pipeline_encode (pipeline, raw, sample->inputs);
  network_respond (model->network, sample->inputs, 1, sample->targets, &answer);
  for (size_t i = 0; i < pipeline->n_columns; i++)
    sheet_write_raw_value (sheet, pipeline->columns[i].categories, raw[i]);
  if (cells->winner != NULL)
    sheet_writer_text_formula (sheet, place_in_row (buffer, cells->winner, row), model_class_name (model, answer));
  for (size_t i = 0; i < sample->n_outputs; i++)
    sheet_writer_formula (sheet, place_in_row (buffer, cells->outputs[i], row),
                          pipeline_output_to_units (pipeline, i, sample->targets[i]) + pipeline_level (pipeline, raw));
  sheet_writer_text (sheet, NULL);
  for (guint i = 0; i < cells->formulas->len; i++)
    sheet_writer_formula (sheet, place_in_row (buffer, cells->formulas->pdata[i], row), NAN);
  sheet_writer_end_row (sheet);
}

static void
write_headings (SheetWriter *sheet, const CellWriter *cells, const Pipeline *pipeline)
{
  for (size_t i = 0; i < pipeline->n_columns; i++)
    sheet_writer_heading (sheet, pipeline->columns[i].name);
  prediction_write_headings (sheet, pipeline);
  sheet_writer_text (sheet, NULL);
  for (guint i = 0; i < cells->headings->len; i++)
    sheet_writer_text (sheet, cells->headings->pdata[i]);
  sheet_writer_end_row (sheet);
}

static void
write_constants (SheetWriter *sheet, const CellWriter *cells)
{
  sheet_writer_next_sheet (sheet, CONSTANTS_SHEET);
  for (guint i = 0; i < cells->constants->len; i++)
    {
      const ConstantRow *row = cells->constants->pdata[i];

      sheet_writer_heading (sheet, row->label);
      for (guint j = 0; j < row->numbers->len; j++)
        sheet_writer_number (sheet, g_array_index (row->numbers, double, j));
      for (char *const *text = row->texts; text != NULL && *text != NULL; text++)
        sheet_writer_text (sheet, *text);
      sheet_writer_end_row (sheet);
    }
}

gboolean
algorithm_check_workbook (const Algorithm *algorithm, GError **error)
{
  return algorithm->format->cells != NULL
         || fail (error, CHALKNET_ERROR_DATA,
                  _ ("A model of this kind (%s) cannot be written as a spreadsheet’s formulas. Export it as a C or "
                     "Python function."),
                  _ (algorithm->learner->label));
}

gboolean
model_save_workbook (Model *model, Table *examples, const char *path, Progress *progress, GError **error)
{
  Pipeline *pipeline = model->pipeline;
  size_t n_outputs = pipeline_n_outputs (pipeline);
  g_autoptr (Matching) matching = NULL;
  g_auto (CellWriter) cells = { 0 };

  if (!path_is_workbook (path))
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Save the workbook under a name that ends in .xlsx."));
  if (!algorithm_check_workbook (model->algorithm, error)
      || (examples != NULL && (matching = matching_new (examples, pipeline, error)) == NULL))
    return FALSE;

  /* The inputs, the answers and an empty column come before the working. */
  cell_writer_init (&cells, pipeline->n_columns + (pipeline->classes != NULL) + n_outputs + 1, n_outputs);
  add_encoding (&cells, pipeline);
  model->algorithm->format->cells (model->network, &cells);
  add_decoding (&cells, pipeline);
  if (cells_next_column (&cells) > WORKBOOK_MAX_COLUMNS)
    return fail (error, CHALKNET_ERROR_DATA,
                 _ ("This model needs %zu columns, and a workbook has %d. Export it as a C or Python function."),
                 cells_next_column (&cells), WORKBOOK_MAX_COLUMNS);

  g_autoptr (SheetWriter) sheet = sheet_writer_new (path, "Model", error);
  g_autofree double *raw = g_new (double, pipeline->n_columns);
  size_t n_cases = CLAMP (MAX_PRODUCTS / (network_cost (model->network) + cells.formulas->len), 1, MAX_EXAMPLES);

  if (sheet == NULL)
    return FALSE;
  n_cases = MIN (n_cases, examples != NULL ? examples->n_rows : 1);
  write_headings (sheet, &cells, pipeline);
  for (size_t i = 0; i < pipeline->n_columns; i++)
    raw[i] = pipeline->columns[i].categories != NULL ? 0 : pipeline->columns[i].fill;
  for (size_t row = 0; row < n_cases; row++)
    {
      if (!progress_report (progress, (double) row / (double) n_cases, error))
        return FALSE;
      if (matching != NULL)
        matching_raw_row (matching, row, raw);
      write_case (sheet, &cells, model, raw, row + 1);
    }
  write_constants (sheet, &cells);
  return sheet_writer_finish (sheet, error);
}
