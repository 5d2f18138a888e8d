#include "model/prediction.h"

#include "core/csv-text.h"
#include "core/parallel.h"

#include <math.h>

/* A block is a few milliseconds of work. */
#define BLOCK_COST 4000000
#define MAX_BLOCK_ROWS 8192

const char *
model_class_name (const Model *model, int class_index)
{
  return class_index == CLASS_SPURIOUS ? "spurious"
         : class_index == CLASS_TIE    ? "tie"
                                       : model->pipeline->classes[class_index];
}

static double
forecast_row (const Samples *row, gpointer data)
{
  const Model *model = data;
  g_autofree double *outputs = g_new (double, model->network->n_outputs);
  int class_index = 0;

  network_respond (model->network, row->inputs, 1, outputs, &class_index);
  if (model->pipeline->classes == NULL)
    return pipeline_answer (model->pipeline, row, 0, 0, outputs[0]);
  return class_index >= 0 ? (double) class_index : (double) NAN;
}

/* An empty cell has been given the training mean, and is let through. */
static gboolean
check_cells (const Matching *matching, const Table *table, const Pipeline *pipeline, GError **error)
{
  size_t block = BLOCK_COST / 10 / (pipeline->n_features + 10);

  for (size_t first = 0; first < table->n_rows; first += block)
    {
      g_autoptr (Samples) rows = matching_encode (matching, first, MIN (block, table->n_rows - first));

      for (size_t row = 0; row < rows->n_rows; row++)
        for (size_t i = 0; i < rows->n_inputs; i++)
          {
            const Feature *feature = &pipeline->features[i];
            double value = samples_inputs (rows, row)[i];

            if (value != 0 && fabs (value) != 1 && feature->kind == FEATURE_NUMBER
                && value != pipeline->columns[feature->source].fill)
              return fail (error, CHALKNET_ERROR_DATA,
                           _ ("%s, row %zu, column “%s”: this model takes only 0, 1 or −1. Correct the cell."),
                           table->name, first + row + 1, feature->name);
          }
    }
  return TRUE;
}

Prediction *
prediction_new (Model *model, Table *table, GError **error)
{
  Matching *matching = matching_new (table, model->pipeline, error);

  if (matching == NULL)
    return NULL;
  matching_forecast (matching, forecast_row, model);
  if (model->network->type->takes_cells && !check_cells (matching, table, model->pipeline, error))
    {
      matching_free (matching);
      return NULL;
    }

  Prediction *self = g_new (Prediction, 1);
  *self = (Prediction){ shared_ref (model), matching, shared_ref (table) };
  return self;
}

void
prediction_free (Prediction *self)
{
  if (self == NULL)
    return;
  matching_free (self->matching);
  shared_unref (self->model);
  shared_unref (self->table);
  g_free (self);
}

const GPtrArray *
prediction_notes (const Prediction *self)
{
  return matching_notes (self->matching);
}

void
prediction_respond (const Prediction *self, size_t first, size_t n_rows, double *outputs, int *classes)
{
  g_autoptr (Samples) rows = matching_encode (self->matching, first, n_rows);

  network_respond (self->model->network, rows->inputs, n_rows, outputs, classes);
  for (size_t row = 0; row < n_rows; row++)
    for (size_t i = 0; i < rows->n_outputs; i++, outputs++)
      *outputs = pipeline_answer (self->model->pipeline, rows, row, i, *outputs);
}

Series *
prediction_series (const Prediction *self)
{
  return matching_series (self->matching);
}

gboolean
outputs_have_overflowed (const double *outputs, size_t count)
{
  for (size_t i = 0; i < count; i++)
    if (!isfinite (outputs[i]))
      return TRUE;
  return FALSE;
}

/* A computed number is seldom short, so looking for a shorter spelling would only double the time. */
static void
append_output (GString *out, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (isfinite (value))
    g_string_append (out, g_ascii_dtostr (text, sizeof text, value));
}

static void
append_answer (GString *out, const Model *model, const double *outputs, int class_index)
{
  gboolean classifies = model->pipeline->classes != NULL;
  size_t start = out->len;

  if (classifies && !outputs_have_overflowed (outputs, model->network->n_outputs))
    csv_append_text (out, model_class_name (model, class_index));
  for (size_t i = 0; i < model->network->n_outputs; i++)
    {
      if (classifies || i > 0)
        g_string_append_c (out, ',');
      append_output (out, outputs[i]);
    }
  /* Readers skip an empty line, which would shift the rows below. */
  if (out->len == start)
    g_string_append (out, "\"\"");
}

/* The empty rows just above @row, so that the answers line up beside the data. */
static void
append_empty_rows (GString *out, const Prediction *self, size_t row)
{
  size_t n_cells = self->model->network->n_outputs + (self->model->pipeline->classes != NULL);
  size_t first = row > 0 ? table_row_place (self->table, row - 1) + 1 : 0;

  for (size_t place = first; place < table_row_place (self->table, row); place++)
    for (size_t cell = 1; cell <= n_cells; cell++)
      g_string_append_c (out, cell < n_cells ? ',' : '\n');
}

/* The blocks that are predicted at once, one for each core. */
typedef struct
{
  const Prediction *prediction;
  size_t first_row, block_rows;
  GPtrArray *texts;
} Wave;

static void
predict_block (size_t index, size_t worker, gpointer data)
{
  const Wave *wave = data;
  const Model *model = wave->prediction->model;
  size_t first = wave->first_row + index * wave->block_rows;
  size_t n_rows = MIN (wave->block_rows, wave->prediction->table->n_rows - first),
         n_outputs = model->network->n_outputs;
  g_autofree double *outputs = g_new (double, n_rows *n_outputs);
  g_autofree int *classes = g_new0 (int, n_rows);
  GString *text = g_string_truncate (wave->texts->pdata[index], 0);

  prediction_respond (wave->prediction, first, n_rows, outputs, classes);
  for (size_t row = 0; row < n_rows; row++)
    {
      append_empty_rows (text, wave->prediction, first + row);
      append_answer (text, model, outputs + row * n_outputs, classes[row]);
      g_string_append_c (text, '\n');
    }
}

static void
free_text (gpointer text)
{
  g_string_free (text, TRUE);
}

gboolean
prediction_write (const Prediction *self, TextSink sink, gpointer data, Progress *progress, GError **error)
{
  const Network *network = self->model->network;
  size_t row_cost = network_cost (network) + 10 * network->n_inputs + 100 * network->n_outputs;
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (free_text);
  g_autoptr (SheetWriter) header = sheet_writer_new_for_sink (sink, data);
  Wave wave = { self, 0, CLAMP (BLOCK_COST / row_cost, 1, MAX_BLOCK_ROWS), texts };

  prediction_write_headings (header, self->model->pipeline);
  sheet_writer_end_row (header);
  if (!sheet_writer_finish (header, error))
    return FALSE;

  while (texts->len < parallel_budget ())
    g_ptr_array_add (texts, g_string_new (NULL));
  for (; wave.first_row < self->table->n_rows; wave.first_row += texts->len * wave.block_rows)
    {
      size_t n_blocks = MIN (texts->len, (self->table->n_rows - wave.first_row - 1) / wave.block_rows + 1);

      if (!progress_report (progress, (double) wave.first_row / self->table->n_rows, error))
        return FALSE;
      parallel_for (n_blocks, texts->len, predict_block, &wave);
      for (size_t i = 0; i < n_blocks; i++)
        if (!sink (texts->pdata[i], data, error))
          return FALSE;
    }
  return TRUE;
}

gboolean
prediction_save (const Prediction *self, const char *path, Progress *progress, GError **error)
{
  if (path_is_workbook (path))
    return prediction_save_sheet (self, NULL, path, progress, error);

  g_autoptr (Replacement) file = replacement_new (path, error);

  return file != NULL && prediction_write (self, replacement_write, file, progress, error)
         && replacement_finish (file, error);
}
