/* A column laid out along time, in steps counted from 0. A step without a value is a gap: an empty cell, an empty row
 * or a date that the calendar has and the file lacks. Shared (shared.h). */
#pragma once

#include "dataset/prepare/binding.h"
#include "dataset/prepare/calendar.h"

typedef struct
{
  size_t n_steps;
  double *values;       /* for each step; NaN in a gap */
  double *stand_ins;    /* the same with gaps bridged; whoever made the Series may put forecasts there */
  guint32 *known_until; /* for each step and the one after the last: 1 + the latest earlier step with a value, or 0 */
  guint32 *rows;        /* the Table's, oldest first */
  guint32 *steps;       /* for each of the Table's rows */
  size_t first_step;    /* the steps before it are empty, and count as no past */
  gboolean is_causal;   /* no stand-in depends on a later value, so each can be used as it is */
  Calendar calendar;
  double last_date; /* that of the last step; NaN without a calendar */
} Series;

/* Without @by_calendar each row is a step, in the file's order or its reverse, and gaps stay NaN. What is worth knowing
 * is added to @notes, which may be NULL. */
Series *series_new (const Table *table, const Binding *target, gboolean by_calendar, GPtrArray *notes);

/* The value @lag steps before @step, as it could be known then: a gap is bridged by a straight line if it had ended by
 * @step, and else by the value before it. NaN before the series begins. @step may be `n_steps`. */
static inline double
series_before (const Series *self, size_t step, size_t lag)
{
  size_t until = self->is_causal ? step : self->known_until[step];

  return lag > step || until == 0 ? NAN : self->stand_ins[MIN (step - lag, until - 1)];
}

/* Fills the lags of @pipeline's raw row for @step, and makes its other columns missing. */
void series_raw_row (const Series *self, const Pipeline *pipeline, size_t step, double *raw);

/* Days since 1970, also for a step past the end. NaN without a calendar. */
double series_date (const Series *self, double step);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Series, shared_unref)
