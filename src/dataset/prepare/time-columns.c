#include "dataset/prepare/time-columns.h"

#include "dataset/sniff/date-text.h"

#include <math.h>

#define FIRST_YEAR 1000
#define LAST_YEAR 2200
#define DAYS_A_YEAR 365.2425
/* 1949.08 is February, as rounded by a program that prints two decimals. */
#define MONTH_ROUNDING 0.1
#define SECONDS_A_DAY 86400
/* Seconds since 1970, from 1989 to 2100. */
#define FIRST_TIMESTAMP 6e8
#define LAST_TIMESTAMP 4.1e9

static const char *const year_names[] = { "year", "years", "yr", "rok", "год", "годы", NULL };
static const char *const time_names[] = { "date",   "time",      "period", "day",      "datum",    "čas",
                                          "období", "den",       "дата",   "время",    "период",   "день",
                                          "yyyymm", "timestamp", "ts",     "unixtime", "datetime", NULL };
static const char *const month_names[] = { "month", "mon", "měsíc", "месяц", NULL };
static const char *const quarter_names[] = { "quarter", "qtr", "q", "čtvrtletí", "kvartál", "квартал", NULL };

typedef struct
{
  const Table *table;
  const Column *target;
  TimeColumns found;
} Search;

static gboolean
is_called (const Column *column, const char *const *names)
{
  g_autofree char *name = text_fold (column->name);

  return g_strv_contains (names, name);
}

/* Any other name is that of a quantity, even where its values look like years. */
static gboolean
may_hold_time (const Search *self, const Column *column)
{
  gboolean is_nameless = column == self->table->columns && (column->is_unnamed || !self->table->has_header);

  return column->type == COLUMN_NUMBER
         && (is_nameless || is_called (column, year_names) || is_called (column, time_names)
             || is_called (column, month_names));
}

static double
days_of_year (double year)
{
  double whole = floor (year + MONTH_ROUNDING / 12), months = (year - whole) * 12;

  if (year < FIRST_YEAR || year > LAST_YEAR)
    return NAN;
  if (fabs (months - round (months)) <= MONTH_ROUNDING)
    return date_days ((int) whole, (int) round (months) + 1, 1);
  return date_days ((int) whole, 1, 1) + round ((year - whole) * DAYS_A_YEAR);
}

/* 19580329 or 195803. */
static double
days_of_digits (double digits)
{
  double full = digits < 1e6 ? digits * 100 + 1 : digits;

  if (digits != floor (digits) || full < FIRST_YEAR * 1e4 || full > LAST_YEAR * 1e4)
    return NAN;
  return date_days ((int) full / 10000, (int) full / 100 % 100, (int) full % 100);
}

/* In seconds or milliseconds, as loggers write them. */
static double
days_of_timestamp (double stamp)
{
  double seconds = stamp > LAST_TIMESTAMP ? stamp / 1000 : stamp;

  return seconds >= FIRST_TIMESTAMP && seconds <= LAST_TIMESTAMP ? seconds / SECONDS_A_DAY : NAN;
}

static double
days_of_date (double days)
{
  return days;
}

/* Fails unless every number of @column is a time. */
static gboolean
convert (Search *self, const Column *column, double (*to_days) (double))
{
  size_t n_known = 0;

  for (size_t row = 0; row < self->table->n_rows; row++)
    if (isnan (column->numbers[row]))
      self->found.days[row] = NAN;
    else if (isnan (self->found.days[row] = to_days (column->numbers[row])))
      return FALSE;
    else
      n_known++;
  return n_known > 0;
}

/* The number of a month or a quarter, from 1, whether it is written 3, March or Q3. */
static double
number_of_part (const Column *column, size_t row, int months_each)
{
  if (column->type != COLUMN_TEXT)
    return column->numbers[row];
  if (column->codes[row] == TABLE_NO_LABEL)
    return NAN;

  g_autofree char *text = g_strconcat (column->labels[column->codes[row]], " 2000", NULL);
  double days;

  if (date_read (text, strlen (text), (Notation){ '.' }, &days) == CELL_WORD)
    return NAN;
  return floor (round ((days - date_days (2000, 1, 1)) * 12 / DAYS_A_YEAR) / months_each) + 1;
}

static gboolean
join_year_and_part (Search *self, const Column *years, const Column *parts, int months_each)
{
  for (size_t row = 0; row < self->table->n_rows; row++)
    {
      double year = years->numbers[row], part = number_of_part (parts, row, months_each);

      if (isnan (year) && isnan (part))
        self->found.days[row] = NAN;
      else if (year >= FIRST_YEAR && year <= LAST_YEAR && part >= 1 && part * months_each <= 12)
        self->found.days[row] = date_days ((int) year, ((int) part - 1) * months_each + 1, 1);
      else
        return FALSE;
    }
  self->found.part = parts;
  return TRUE;
}

static gboolean
holds_dates (Search *self, const Column *column)
{
  return column->type == COLUMN_DATE && convert (self, column, days_of_date);
}

/* 01/02/2020 can be read either way round, and the wrong way gives only the first twelve days of each January. */
static double
days_of_swapped_date (double days)
{
  if (days < date_days (FIRST_YEAR, 1, 1) || days > date_days (LAST_YEAR, 1, 1) || days != floor (days))
    return NAN;

  GDate date = date_of_days (days);
  return g_date_get_month (&date) == G_DATE_JANUARY ? date_days (g_date_get_year (&date), g_date_get_day (&date), 1)
                                                    : NAN;
}

static gboolean
holds_months_read_as_days (Search *self, const Column *column)
{
  double first = INFINITY, last = -INFINITY;
  gboolean has_late_month = FALSE;

  if (column->type != COLUMN_DATE || !convert (self, column, days_of_swapped_date))
    return FALSE;
  for (size_t row = 0; row < self->table->n_rows; row++)
    {
      first = fmin (first, column->numbers[row]);
      last = fmax (last, column->numbers[row]);
      has_late_month |= self->found.days[row] - column->numbers[row] > DAYS_A_YEAR / 2;
    }
  return has_late_month && last - first > DAYS_A_YEAR / 2;
}

static gboolean
holds_years_beside_their_parts (Search *self, const Column *column)
{
  const Column *end = self->table->columns + self->table->n_columns;

  if (column->type != COLUMN_NUMBER || !is_called (column, year_names))
    return FALSE;
  for (const Column *parts = self->table->columns; parts < end; parts++)
    if (parts != self->target && (is_called (parts, month_names) || is_called (parts, quarter_names)))
      return join_year_and_part (self, column, parts, is_called (parts, month_names) ? 1 : 3);
  return FALSE;
}

static gboolean
holds_dates_as_digits (Search *self, const Column *column)
{
  return may_hold_time (self, column) && convert (self, column, days_of_digits);
}

static gboolean
holds_years (Search *self, const Column *column)
{
  return may_hold_time (self, column) && convert (self, column, days_of_year);
}

static gboolean
holds_timestamps (Search *self, const Column *column)
{
  return may_hold_time (self, column) && convert (self, column, days_of_timestamp);
}

/* The first rule that some column meets decides. */
static gboolean (*const time_rules[]) (Search *self, const Column *column) = {
  holds_months_read_as_days, holds_dates, holds_years_beside_their_parts,
  holds_dates_as_digits,     holds_years, holds_timestamps,
};

TimeColumns
time_columns_find (const Table *table, const Column *target)
{
  Search self = { table, target, { .days = g_new (double, table->n_rows) } };

  for (size_t rule = 0; rule < G_N_ELEMENTS (time_rules); rule++)
    for (const Column *column = table->columns; column < table->columns + table->n_columns; column++)
      if (column != self.target && time_rules[rule](&self, column))
        {
          self.found.column = column;
          return self.found;
        }
  time_columns_clear (&self.found);
  return self.found;
}

void
time_columns_clear (TimeColumns *self)
{
  g_clear_pointer (&self->days, g_free);
}
