/* Predictions as a table that may be a workbook. */
#include "model/prediction.h"

#define BLOCK_ROWS 256

void
sheet_write_raw_value (SheetWriter *sheet, char *const *categories, double value)
{
  if (categories != NULL && !isnan (value))
    sheet_writer_text (sheet, categories[(size_t) value]);
  else
    sheet_writer_number (sheet, value);
}

static void
write_heading (SheetWriter *sheet, const char *kind, const char *name)
{
  g_autofree char *heading = g_strjoin (":", kind, name, NULL);

  sheet_writer_heading (sheet, heading);
}

static void
write_score_headings (SheetWriter *sheet, const Pipeline *pipeline)
{
  for (size_t i = 0; pipeline->classes != NULL && i < pipeline_n_outputs (pipeline); i++)
    write_heading (sheet, "score", pipeline_output_name (pipeline, i));
}

void
prediction_write_headings (SheetWriter *sheet, const Pipeline *pipeline)
{
  for (size_t i = 0; i < pipeline->n_targets; i++)
    sheet_writer_heading (sheet, pipeline->targets[i].name);
  write_score_headings (sheet, pipeline);
}

void
prediction_write_answer (SheetWriter *sheet, const Model *model, const double *outputs, int class_index)
{
  if (model->pipeline->classes != NULL)
    sheet_writer_text (sheet, outputs_have_overflowed (outputs, model->network->n_outputs)
                                  ? NULL
                                  : model_class_name (model, class_index));
  for (size_t i = 0; i < model->network->n_outputs; i++)
    sheet_writer_number (sheet, outputs[i]);
}

static void
write_full_headings (SheetWriter *sheet, const Pipeline *pipeline)
{
  sheet_writer_heading (sheet, "row");
  sheet_writer_heading (sheet, "split");
  for (size_t i = 0; i < 2 * pipeline->n_targets; i++)
    write_heading (sheet, i < pipeline->n_targets ? "actual" : "predicted",
                   pipeline->n_targets > 1 ? pipeline->targets[i % pipeline->n_targets].name : NULL);
  write_score_headings (sheet, pipeline);
  for (size_t i = 0; i < pipeline->n_columns; i++)
    sheet_writer_heading (sheet, pipeline->columns[i].name);
}

/* A category that the model does not know is shown as the file has it. */
static void
write_column (SheetWriter *sheet, const Matching *matching, size_t index, char *const *categories, size_t row)
{
  g_autofree char *unknown = NULL;
  double value = matching_cell (matching, index, row, &unknown);

  if (unknown != NULL)
    sheet_writer_text (sheet, unknown);
  else
    sheet_write_raw_value (sheet, categories, value);
}

static void
write_full_row (SheetWriter *sheet, const Prediction *self, size_t row, RowUse use, const double *outputs,
                int class_index)
{
  const Pipeline *pipeline = self->model->pipeline;
  size_t first_test_row = self->table->n_rows - self->table->n_test_rows;
  size_t above = row >= first_test_row ? table_row_place (self->table, first_test_row - 1) + 1 : 0;

  sheet_writer_number (sheet, (double) (table_row_place (self->table, row) - above + 1));
  sheet_writer_text (sheet, use == ROW_TRAINED ? "train" : use == ROW_TESTED ? "test" : NULL);
  for (size_t i = 0; i < pipeline->n_targets; i++)
    write_column (sheet, self->matching, pipeline->n_columns + i, pipeline->classes, row);
  prediction_write_answer (sheet, self->model, outputs, class_index);
  for (size_t i = 0; i < pipeline->n_columns; i++)
    write_column (sheet, self->matching, i, pipeline->columns[i].categories, row);
}

/* The empty rows above it are kept, so that the answers line up beside the data. */
static void
write_bare_row (SheetWriter *sheet, const Prediction *self, size_t row, const double *outputs, int class_index)
{
  for (size_t place = row > 0 ? table_row_place (self->table, row - 1) + 1 : 0;
       place < table_row_place (self->table, row); place++)
    sheet_writer_end_row (sheet);
  prediction_write_answer (sheet, self->model, outputs, class_index);
}

gboolean
prediction_save_sheet (const Prediction *self, const guint8 *uses, const char *path, Progress *progress, GError **error)
{
  size_t n_rows = self->table->n_rows, n_outputs = self->model->network->n_outputs;
  g_autoptr (SheetWriter) sheet = sheet_writer_new (path, _ ("Predictions"), error);
  g_autofree double *outputs = g_new (double, BLOCK_ROWS *n_outputs);
  int classes[BLOCK_ROWS] = { 0 };

  if (sheet == NULL)
    return FALSE;
  (uses != NULL ? write_full_headings : prediction_write_headings) (sheet, self->model->pipeline);
  for (size_t row = 0; sheet_writer_end_row (sheet) && row < n_rows; row++)
    {
      size_t place = row % BLOCK_ROWS;

      if (place == 0 && !progress_report (progress, (double) row / (double) n_rows, error))
        return FALSE;
      if (place == 0)
        prediction_respond (self, row, MIN (BLOCK_ROWS, n_rows - row), outputs, classes);
      if (uses != NULL)
        write_full_row (sheet, self, row, uses[row], outputs + place * n_outputs, classes[place]);
      else
        write_bare_row (sheet, self, row, outputs + place * n_outputs, classes[place]);
    }
  return sheet_writer_finish (sheet, error);
}

gboolean
prediction_save_for_dataset (Model *model, const Dataset *dataset, const char *path, Progress *progress, GError **error)
{
  if (dataset->table == NULL)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Open some data first."));

  g_autoptr (Prediction) prediction = prediction_new (model, dataset->table, error);
  g_autofree guint8 *uses = g_new0 (guint8, dataset->table->n_rows);

  for (size_t i = 0; i < dataset->train->n_rows; i++)
    uses[dataset->train->table_rows[i]] = ROW_TRAINED;
  for (size_t i = 0; i < dataset->test->n_rows; i++)
    uses[dataset->test->table_rows[i]] = ROW_TESTED;
  return prediction != NULL && prediction_save_sheet (prediction, uses, path, progress, error);
}
