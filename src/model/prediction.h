/* A model's answers for the rows of a Table, as CSV: the prediction first, then a score for each class's output.
 * What overflows is an empty cell. */
#pragma once

#include "core/files.h"
#include "dataset/prepare/matching.h"
#include "model/model.h"

typedef struct Prediction Prediction;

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

/* The same, into a file that is replaced atomically. */
gboolean prediction_save (const Prediction *self, const char *path, Progress *progress, GError **error);

/* The series that the Table holds, with forecasts in its gaps; NULL if the model has no lags. */
Series *prediction_series (const Prediction *self);

/* The cells that a line of predictions begins with, and their headings. @outputs are as above. */
void prediction_append_header (GString *out, const Pipeline *pipeline);
void prediction_append_answer (GString *out, const Model *model, const double *outputs, int class_index);

/* The name of an answer: a class, or "spurious" or "tie" from a memory. */
const char *model_class_name (const Model *model, int class_index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Prediction, prediction_free)
