/* What fitting and splitting need of a Matching. */
#pragma once

#include "dataset/prepare/matching.h"

struct Matching
{
  Table *table;
  Pipeline *pipeline;
  Binding *columns; /* one for each of the Pipeline's columns, then one for each of its targets */
  Binding *targets;
  Series *series; /* with lags; else NULL */
  GPtrArray *notes;
};

/* @places is as pipeline_locate() gives it, and lacks no input. @series is the target's, or NULL without lags. */
Matching *matching_new_at (Table *table, Pipeline *pipeline, const size_t *places, Series *series);

/* The raw value of one of `columns`. */
static inline double
matching_value (const Matching *self, size_t index, size_t row)
{
  size_t lag = index < self->pipeline->n_columns ? self->pipeline->columns[index].lag : 0;

  if (lag == 0)
    return binding_get (&self->columns[index], row);
  return series_before (self->series, self->series->steps[row], lag);
}

/* These rows with their targets, none of which is missing. */
Samples *matching_samples (const Matching *self, const guint32 *rows, size_t n_rows, Progress *progress,
                           GError **error);
