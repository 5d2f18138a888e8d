/* The pace at which a series' dates follow one another. Dates are days since 1970, as in a Table. */
#pragma once

#include <glib.h>

typedef enum
{
  CALENDAR_NONE, /* there are no dates, or they keep no pace */
  CALENDAR_MONTHS,
  CALENDAR_WORKING_DAYS,
  CALENDAR_SECONDS,
} CalendarUnit;

typedef struct
{
  CalendarUnit unit;
  double stride;    /* one step, in units */
  int day_of_month; /* for months; 31 is the last of any month */
  guint8 open_days; /* for working days: a bit for each day of the week, from Monday */
  int n_open_days;
} Calendar;

/* @days must not fall, and none is missing. */
Calendar calendar_fit (const double *days, size_t count);

/* How many steps lie from one date to a later one, to the nearest. */
double calendar_steps_between (const Calendar *self, double from, double to);

/* The date @n_steps after @from, or before it when that is negative. NaN without a calendar or past the year 9999. */
double calendar_advance (const Calendar *self, double from, double n_steps);

/* The steps in a day, a week or a year, whichever is the first to hold several; else 0. */
size_t calendar_season (const Calendar *self);

/* As exact as the steps are: 1961, 1961-Q2, 1961-04, 1961-04-12 or that with a time. It is empty for NaN. */
char *calendar_text (const Calendar *self, double days);
