/* What fitting and splitting need of a Matching. */
#pragma once

#include "dataset/prepare/binding.h"
#include "dataset/prepare/matching.h"

struct Matching
{
  Table *table;
  Pipeline *pipeline;
  Binding *columns; /* one for each of the Pipeline's columns, then one for each of its targets */
  Binding *targets;
  gboolean newest_first;
  double *series; /* with lags: the target's raw values, a forecast where there was a gap */
  GPtrArray *notes;
};

/* @places is as pipeline_locate() gives it, and lacks no input. */
Matching *matching_new_at (Table *table, Pipeline *pipeline, const size_t *places, gboolean newest_first);

/* The raw value of one of `columns`. For a lag, @row may lie one step outside the table. */
static inline double
matching_value (const Matching *self, size_t index, size_t row)
{
  size_t lag = index < self->pipeline->n_columns ? self->pipeline->columns[index].lag : 0;
  /* What is before the first row wraps around, and so is out of range too. */
  size_t earlier = self->newest_first ? row + lag : row - lag;

  if (lag == 0)
    return binding_get (&self->columns[index], row);
  return earlier < self->table->n_rows ? self->series[earlier] : NAN;
}

void matching_raw_row (const Matching *self, size_t row, double *raw);

/* These rows with their targets, none of which is missing. */
Samples *matching_samples (const Matching *self, const guint32 *rows, size_t n_rows, Progress *progress,
                           GError **error);
