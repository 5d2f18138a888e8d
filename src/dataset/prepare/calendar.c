#include "dataset/prepare/calendar.h"

#include "dataset/sniff/date-text.h"

#include <math.h>

#define SECONDS_A_DAY 86400
#define LAST_DAY_OF_MONTH 31
/* The first or the last working day of a month wanders this far. */
#define DAY_OF_MONTH_SLACK 4
/* Dates keep a pace when this share of them falls on its steps, and gaps do not outnumber them by much. */
#define ON_PACE_SHARE 0.9
#define SPARE_STEPS 30
/* 1 January 1970 was a Thursday. */
#define FIRST_WEEKDAY 3
#define WEEKEND 0x60

static int
weekday_of (double days)
{
  double shifted = floor (days) + FIRST_WEEKDAY;

  return (int) (shifted - 7 * floor (shifted / 7));
}

static gboolean
is_open (const Calendar *self, int weekday)
{
  return self->open_days >> weekday & 1;
}

/* Units since some origin. A closed day counts as the open one after it. */
static double
count_units (const Calendar *self, double days)
{
  if (self->unit == CALENDAR_SECONDS)
    return round (days * SECONDS_A_DAY);
  if (self->unit == CALENDAR_MONTHS)
    {
      GDate date = date_of_days (days);

      return 12.0 * g_date_get_year (&date) + g_date_get_month (&date) - 1;
    }

  double count = floor ((days + FIRST_WEEKDAY) / 7) * self->n_open_days;
  for (int weekday = weekday_of (days); weekday-- > 0;)
    count += is_open (self, weekday);
  return count;
}

static double
days_of_month (const Calendar *self, double months)
{
  if (months < 12 || months >= 12 * 10000)
    return NAN;

  int year = (int) months / 12, month = (int) months % 12 + 1;
  return date_days (year, month, MIN (self->day_of_month, g_date_get_days_in_month (month, year)));
}

static double
days_of_working_day (const Calendar *self, double count)
{
  double weeks = floor (count / self->n_open_days);
  int weekday = 0;

  for (int left = (int) (count - weeks * self->n_open_days); left > 0 || !is_open (self, weekday); weekday++)
    left -= is_open (self, weekday);
  return 7 * weeks + weekday - FIRST_WEEKDAY;
}

static gboolean
falls_on_one_day_of_the_month (Calendar *self, const double *days, size_t count)
{
  int earliest = LAST_DAY_OF_MONTH, latest = 1;

  for (size_t i = 0; i < count && latest - earliest <= DAY_OF_MONTH_SLACK; i++)
    {
      GDate date = date_of_days (days[i]);
      int day = g_date_is_last_of_month (&date) ? LAST_DAY_OF_MONTH : g_date_get_day (&date);

      earliest = MIN (earliest, day);
      latest = MAX (latest, day);
    }
  self->day_of_month = latest == LAST_DAY_OF_MONTH ? latest : earliest;
  return latest - earliest <= DAY_OF_MONTH_SLACK;
}

/* A day of the week is closed when it is far rarer than the others. Under two weeks show only a missing weekend. */
static gboolean
skips_the_same_days_each_week (Calendar *self, const double *days, size_t count)
{
  size_t counts[7] = { 0 }, most = 0, n_successive = 0;
  gboolean is_short = days[count - 1] - days[0] < 14;

  for (size_t i = 0; i < count; i++)
    {
      size_t seen = ++counts[weekday_of (days[i])];

      most = MAX (most, seen);
      n_successive += i > 0 && floor (days[i]) - floor (days[i - 1]) == 1;
    }
  for (int weekday = 0; weekday < 7; weekday++)
    if (4 * counts[weekday] > most || (is_short && !(WEEKEND >> weekday & 1)))
      {
        self->open_days |= 1 << weekday;
        self->n_open_days++;
      }
  if (is_short && (self->open_days & WEEKEND || weekday_of (days[0]) + days[count - 1] - days[0] < 7))
    return FALSE;
  return self->n_open_days < 7 && n_successive > 0;
}

static gboolean
may_be_any_time (Calendar *self, const double *days, size_t count)
{
  return TRUE;
}

/* The first unit in which the dates keep a pace is the calendar's. */
static const struct
{
  CalendarUnit unit;
  gboolean (*suits) (Calendar *self, const double *days, size_t count);
} calendar_rules[] = {
  { CALENDAR_MONTHS, falls_on_one_day_of_the_month },
  { CALENDAR_WORKING_DAYS, skips_the_same_days_each_week },
  { CALENDAR_SECONDS, may_be_any_time },
};

static int
compare_numbers (const void *one, const void *other)
{
  double a = *(const double *) one, b = *(const double *) other;

  return (a > b) - (a < b);
}

/* The stride is the median distance. */
static gboolean
keeps_a_pace (Calendar *self, const double *days, size_t count)
{
  g_autofree double *distances = g_new (double, count - 1);
  double first = count_units (self, days[0]), last = first;
  size_t n_on_pace = 0;

  for (size_t i = 1; i < count; i++)
    {
      distances[i - 1] = count_units (self, days[i]) - last;
      last += distances[i - 1];
    }
  qsort (distances, count - 1, sizeof (double), compare_numbers);
  self->stride = distances[(count - 2) / 2];
  for (size_t i = 0; i < count - 1 && self->stride > 0; i++)
    {
      double steps = distances[i] / self->stride;

      n_on_pace += steps > 0.5 && fabs (steps - round (steps)) < 0.1;
    }
  return n_on_pace > 0 && (double) n_on_pace >= ON_PACE_SHARE * (double) (count - 1)
         && (last - first) / self->stride <= (double) (2 * count + SPARE_STEPS);
}

Calendar
calendar_fit (const double *days, size_t count)
{
  gboolean are_dates = count > 1 && days[0] >= date_days (1, 1, 1) && days[count - 1] <= date_days (9999, 12, 31);

  for (size_t i = 0; are_dates && i < G_N_ELEMENTS (calendar_rules); i++)
    {
      Calendar self = { calendar_rules[i].unit };

      if (calendar_rules[i].suits (&self, days, count) && keeps_a_pace (&self, days, count))
        return self;
    }
  return (Calendar){ CALENDAR_NONE };
}

double
calendar_steps_between (const Calendar *self, double from, double to)
{
  return round ((count_units (self, to) - count_units (self, from)) / self->stride);
}

double
calendar_advance (const Calendar *self, double from, double n_steps)
{
  if (self->unit == CALENDAR_NONE || n_steps == 0)
    return self->unit == CALENDAR_NONE ? NAN : from;

  gboolean is_closed = self->unit == CALENDAR_WORKING_DAYS && !is_open (self, weekday_of (from));
  double units = count_units (self, from) + (n_steps - (is_closed && n_steps > 0)) * self->stride;
  double days = self->unit == CALENDAR_MONTHS    ? days_of_month (self, units)
                : self->unit == CALENDAR_SECONDS ? units / SECONDS_A_DAY
                                                 : days_of_working_day (self, units);

  return days <= date_days (9999, 12, 31) ? days : NAN;
}

size_t
calendar_season (const Calendar *self)
{
  double stride_in_days = self->stride / SECONDS_A_DAY, season = 0;

  if (self->unit == CALENDAR_MONTHS)
    season = 12 / self->stride;
  else if (self->unit == CALENDAR_WORKING_DAYS)
    season = self->n_open_days / self->stride;
  else if (self->unit == CALENDAR_SECONDS)
    season = (stride_in_days < 1 ? 1 : stride_in_days < 7 ? 7 : 364) / stride_in_days;
  return season >= 2 ? (size_t) round (season) : 0;
}

char *
calendar_text (const Calendar *self, double days)
{
  if (isnan (days))
    return g_strdup ("");
  if (self->unit != CALENDAR_MONTHS || self->day_of_month != 1)
    return date_text (days);

  GDate date = date_of_days (days);
  int year = g_date_get_year (&date), month = g_date_get_month (&date), stride = (int) self->stride;

  if (stride % 12 == 0 && month == 1)
    return g_strdup_printf ("%d", year);
  if (stride == 3 && month % 3 == 1)
    return g_strdup_printf ("%d-Q%d", year, month / 3 + 1);
  return g_strdup_printf ("%d-%02d", year, month);
}
