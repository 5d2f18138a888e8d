#include "dataset/prepare/series.h"

#include "dataset/prepare/time-columns.h"
#include "dataset/table/notes.h"

typedef struct
{
  Series *series;
  const Table *table;
  const Binding *target;
  gboolean by_calendar;
  TimeColumns time;
  GPtrArray *notes;
} Arranging;

static void
series_clear (Series *self)
{
  g_free (self->values);
  g_free (self->stand_ins);
  g_free (self->known_until);
  g_free (self->rows);
  g_free (self->steps);
}

static gboolean
first_column_counts_down (const Arranging *self)
{
  const Column *column = self->table->columns;

  if (column == self->target->column || column->type != COLUMN_NUMBER)
    return FALSE;
  for (size_t row = 1; row < self->table->n_rows; row++)
    if (column->numbers[row] != column->numbers[row - 1] - 1)
      return FALSE;
  return self->table->n_rows > 2;
}

static void
take_rows_in_turn (Arranging *self, gboolean newest_first)
{
  size_t n_rows = self->table->n_rows;

  for (size_t i = 0; i < n_rows; i++)
    self->series->rows[i] = newest_first ? n_rows - 1 - i : i;
}

/* That of the rows in their present order; none if a date comes before an earlier row's. */
static Calendar
fit_calendar (const Arranging *self)
{
  g_autofree double *days = g_new (double, self->table->n_rows);
  size_t count = 0;

  for (size_t i = 0; self->time.column != NULL && i < self->table->n_rows; i++)
    {
      double date = self->time.days[self->series->rows[i]];

      if (count > 0 && date < days[count - 1])
        return (Calendar){ CALENDAR_NONE };
      if (!isnan (date))
        days[count++] = date;
    }
  return calendar_fit (days, count);
}

/* Rows without a date go last. */
static int
compare_dates (const void *one, const void *other, gpointer data)
{
  const double *days = data;
  double a = days[*(const guint32 *) one], b = days[*(const guint32 *) other];

  return isnan (a) || isnan (b) ? !!isnan (a) - !!isnan (b) : (a > b) - (a < b);
}

/* Dates that keep no pace even when sorted have more likely been misread than shuffled. */
static gboolean
sort_by_dates (Arranging *self)
{
  g_qsort_with_data (self->series->rows, (int) self->table->n_rows, sizeof (guint32), compare_dates, self->time.days);
  return fit_calendar (self).unit != CALENDAR_NONE;
}

static void
order_rows (Arranging *self)
{
  const Column *column = self->time.column;
  gboolean has_dates = column != NULL && (self->by_calendar || column->type == COLUMN_DATE);
  size_t n_rises = 0, n_falls = 0;
  double previous = NAN;

  for (size_t row = 0; has_dates && row < self->table->n_rows; row++)
    if (!isnan (self->time.days[row]))
      {
        n_rises += self->time.days[row] > previous;
        n_falls += self->time.days[row] < previous;
        previous = self->time.days[row];
      }
  if (n_rises > 0 && n_falls > 0)
    {
      take_rows_in_turn (self, FALSE);
      if (self->by_calendar && sort_by_dates (self))
        {
          note_offer (notes_add (self->notes, _ ("The rows are sorted by their dates in “%s”."), column->name),
                      _ ("Take the rows as they come"), "calendar", "off", NULL);
          return;
        }
      notes_add (self->notes, _ ("The dates in “%s” are not all in order, and the rows are not sorted by them."),
                 column->name);
    }

  gboolean newest_first = has_dates ? n_falls > n_rises : first_column_counts_down (self);
  take_rows_in_turn (self, newest_first);
  if (newest_first)
    notes_add (self->notes, _ ("The newest row is first, so the rows are taken from the last."));
}

/* A row that has neither a date nor a value, and stands between dated ones, takes no step: their dates tell how long
 * the gap is. Returns the number of steps. */
static size_t
place_by_dates (Arranging *self)
{
  Series *series = self->series;
  const double *days = self->time.days;
  size_t next = 0, dated_step = 0, dated_end = self->table->n_rows;
  double date = NAN;

  while (isnan (days[series->rows[dated_end - 1]]))
    dated_end--;
  for (size_t i = 0; i < self->table->n_rows; i++)
    {
      size_t row = series->rows[i];

      if (!isnan (days[row]))
        {
          if (self->by_calendar && !isnan (date))
            next = MAX (next, dated_step + (size_t) calendar_steps_between (&series->calendar, date, days[row]));
          date = days[row];
          dated_step = next;
        }
      series->steps[row] = next;
      next += !self->by_calendar || i >= dated_end || !isnan (days[row]) || !isnan (binding_get (self->target, row));
    }
  series->last_date = calendar_advance (&series->calendar, date, (double) (next - 1 - dated_step));
  return next;
}

/* Without dates to go by, an empty row is a step. Returns the number of steps. */
static size_t
place_in_turn (Arranging *self)
{
  const GArray *empty = self->by_calendar && self->time.column == NULL ? self->table->empty_rows : NULL;
  size_t n_empty = empty != NULL ? empty->len : 0, n_passed = 0;
  guint32 *steps = self->series->steps;

  for (size_t row = 0; row < self->table->n_rows; row++)
    {
      while (n_passed < n_empty && g_array_index (empty, guint32, n_passed) <= row)
        n_passed++;
      steps[row] = row + n_passed;
    }

  size_t n_steps = self->table->n_rows + n_passed;
  for (size_t row = 0; self->series->rows[0] != 0 && row < self->table->n_rows; row++)
    steps[row] = n_steps - 1 - steps[row];
  return n_steps;
}

/* Returns the number of steps in gaps that have a value on both sides. A class cannot lie between two others. */
static size_t
bridge_gaps (Series *self, gboolean has_classes)
{
  size_t until = 0, n_bridged = 0;

  for (size_t step = 0; step < self->n_steps; step++)
    {
      self->known_until[step] = until;
      if (isnan (self->values[step]))
        continue;
      if (until == 0)
        self->first_step = step;
      for (size_t gap = until; until > 0 && gap < step; gap++, n_bridged++)
        {
          double share = has_classes ? 0 : (double) (gap + 1 - until) / (double) (step + 1 - until);

          self->stand_ins[gap] = (1 - share) * self->values[until - 1] + share * self->values[step];
        }
      until = step + 1;
    }
  self->known_until[self->n_steps] = until;
  return n_bridged;
}

static void
lay_out_values (Arranging *self)
{
  Series *series = self->series;

  series->values = g_new (double, series->n_steps);
  for (size_t step = 0; step < series->n_steps; step++)
    series->values[step] = NAN;
  for (size_t i = 0; i < self->table->n_rows; i++)
    series->values[series->steps[series->rows[i]]] = binding_get (self->target, series->rows[i]);
  series->stand_ins = g_memdup2 (series->values, series->n_steps * sizeof (double));
  series->known_until = g_new (guint32, series->n_steps + 1);

  size_t n_gaps = bridge_gaps (series, self->target->by_value != NULL);
  if (!self->by_calendar)
    {
      memcpy (series->stand_ins, series->values, series->n_steps * sizeof (double));
      series->first_step = 0;
      series->is_causal = TRUE;
    }
  else if (n_gaps > 0)
    note_offer (
        notes_add (self->notes,
                   ngettext ("%zu step of the series has no value. It keeps its place in time, as a gap.",
                             "%zu steps of the series have no value. They keep their places in time, as gaps.", n_gaps),
                   n_gaps),
        _ ("Take the rows as they come"), "calendar", "off", NULL);
}

Series *
series_new (const Table *table, const Binding *target, gboolean by_calendar, GPtrArray *notes)
{
  Series *series = shared_new (Series, series_clear);
  g_autoptr (GPtrArray) unread = notes_new ();
  g_auto (TimeColumns) time = time_columns_find (table, target->column);
  Arranging self = { series, table, target, by_calendar, time, notes != NULL ? notes : unread };

  series->rows = g_new0 (guint32, table->n_rows);
  series->steps = g_new (guint32, table->n_rows);
  series->last_date = NAN;
  order_rows (&self);
  series->calendar = fit_calendar (&self);
  series->n_steps = series->calendar.unit != CALENDAR_NONE ? place_by_dates (&self) : place_in_turn (&self);
  if (series->calendar.unit == CALENDAR_NONE && time.column != NULL && table->n_rows > 1)
    notes_add (self.notes, _ ("The dates in “%s” keep no steady pace, so each row counts as one step."),
               time.column->name);
  lay_out_values (&self);
  return series;
}

void
series_raw_row (const Series *self, const Pipeline *pipeline, size_t step, double *raw)
{
  for (size_t i = 0; i < pipeline->n_columns; i++)
    raw[i] = pipeline->columns[i].lag > 0 ? series_before (self, step, pipeline->columns[i].lag) : NAN;
}

double
series_date (const Series *self, double step)
{
  return calendar_advance (&self->calendar, self->last_date, step + 1 - (double) self->n_steps);
}
