/* A model's answers for the rows of a Table, as CSV: the prediction first, then a score for each class's output.
 * What overflows is an empty cell. */
#pragma once

#include "core/sheet-writer.h"
#include "dataset/prepare/dataset.h"
#include "dataset/prepare/matching.h"
#include "model/model.h"

typedef struct
{
  Model *model;
  Matching *matching;
  Table *table;
} Prediction;

/* Fails if @table lacks a column that @model needs. */
Prediction *prediction_new (Model *model, Table *table, GError **error);
void prediction_free (Prediction *self);

/* Sentences on how the Table was read and matched. */
const GPtrArray *prediction_notes (const Prediction *self);

/* Fills a row of @outputs, which for quantities are in the targets' units, and one of @classes for each of @n_rows rows
 * from @first on. */
void prediction_respond (const Prediction *self, size_t first, size_t n_rows, double *outputs, int *classes);

/* A header and a line for each row, empty ones too, in pieces, so that memory does not grow with the rows. */
gboolean prediction_write (const Prediction *self, TextSink sink, gpointer data, Progress *progress, GError **error);

/* The same, into a file that is replaced atomically, and may be a workbook. */
gboolean prediction_save (const Prediction *self, const char *path, Progress *progress, GError **error);

typedef enum
{
  ROW_UNUSED, /* or nothing is known of it */
  ROW_TRAINED,
  ROW_TESTED,
} RowUse;

/* With @uses, a RowUse for each row, the columns are row, split, actual, predicted, the scores and the inputs.
 * Without, they are as above. */
gboolean prediction_save_sheet (const Prediction *self, const guint8 *uses, const char *path, Progress *progress,
                                GError **error);

/* The same for the rows that @model was trained and tested on. */
gboolean prediction_save_for_dataset (Model *model, const Dataset *dataset, const char *path, Progress *progress,
                                      GError **error);

/* The series that the Table holds, with forecasts in its gaps; NULL if the model has no lags. */
Series *prediction_series (const Prediction *self);

/* The cells that a line of predictions begins with, and their headings. @outputs are as above. */
void prediction_write_headings (SheetWriter *sheet, const Pipeline *pipeline);
void prediction_write_answer (SheetWriter *sheet, const Model *model, const double *outputs, int class_index);

gboolean outputs_have_overflowed (const double *outputs, size_t count);

/* A cell of a raw row (pipeline.h). @categories is NULL for a number. */
void sheet_write_raw_value (SheetWriter *sheet, char *const *categories, double value);

/* The name of an answer: a class, or "spurious" or "tie" from a memory. */
const char *model_class_name (const Model *model, int class_index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Prediction, prediction_free)
