/* A new file's columns, matched to those of a saved Pipeline: by name, ignoring case and order, or by position
 * when the file has no header. The target may be absent. */
#pragma once

#include "dataset/prepare/series.h"

typedef struct Matching Matching;

/* As table_read_source(), but the types of the columns, and so the header, follow from @pipeline. */
Table *table_read_for_pipeline (const char *source, const Pipeline *pipeline, const Settings *settings,
                                Progress *progress, GError **error);

/* Fails, naming the column, when one is absent or holds words in place of numbers. */
Matching *matching_new (Table *table, Pipeline *pipeline, GError **error);
void matching_free (Matching *self);

/* The Table's sentences, then those on missing values and unseen categories. */
const GPtrArray *matching_notes (const Matching *self);

/* Predicts the only row of @row: a class's index, or a value in the target's units. */
typedef double (*Forecaster) (const Samples *row, gpointer data);

/* With lags, fills the gaps of the series in order of time, each from the values before it, so that rows without
 * a value are forecast many steps ahead. Without lags it does nothing. Call it before matching_encode(). */
void matching_forecast (Matching *self, Forecaster forecaster, gpointer data);

/* The inputs of @n_rows of the Table's rows from @first on; the targets are zero. A few thousand rows at a time
 * keep memory small. */
Samples *matching_encode (const Matching *self, size_t first, size_t n_rows);

void matching_raw_row (const Matching *self, size_t row, double *raw);

/* The raw value of one of the Pipeline's columns or, counting on, of its targets. Where the cell holds a category that
 * the Pipeline does not know, @unknown gets its text. */
double matching_cell (const Matching *self, size_t index, size_t row, char **unknown);

/* NULL without lags. */
Series *matching_series (const Matching *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Matching, matching_free)
