/* The steps after a series, each forecast from those before it. Shared (shared.h) and immutable. */
#pragma once

#include "model/prediction.h"

/* The share of outcomes that the band is meant to hold. */
#define BAND_PERCENT 95

extern const Parameter forecast_parameter;

typedef struct
{
  Series *series;
  size_t first_step, n_steps;
  double *values;  /* in the target's units, or classes' indexes; NaN once they have overflowed */
  double *reaches; /* how far the band goes to each side; NULL when there is no band */
  double naive;    /* the last known value */
  double *outputs; /* for classes, a row of scores for each step; else NULL */
  int *classes;
  GPtrArray *notes;
} Forecast;

/* From @first_step of @series on. @unseen has the one-step errors on rows that were not learnt from, and gives the
 * band. It ends early, with NaNs, when @progress is cancelled. */
Forecast *forecast_new (const Pipeline *pipeline, const Network *network, Series *series, size_t first_step,
                        size_t n_steps, const Scores *unseen, const Progress *progress);

/* After the last row of @prediction's Table. Fails if the model has no lags, or the forecast overflows. */
Forecast *model_forecast (const Model *model, const Prediction *prediction, size_t n_steps, Progress *progress,
                          GError **error);

/* The date of one of its steps, from 0; empty without a calendar. */
char *forecast_date (const Forecast *self, size_t index);

/* A header and a line for each step: the prediction's cells, then date, band_low, band_high, naive and step.
 * It finishes @sheet. */
gboolean forecast_write (const Forecast *self, const Model *model, SheetWriter *sheet, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Forecast, shared_unref)
