#include "dataset/sniff/date-text.h"

#include <math.h>

#define MAX_DATE_BYTES 63
#define JULIAN_1970 719163
#define SECONDS_A_DAY 86400

/* Every form in which English, Czech and Russian dates name a month. Its first three letters or more will do. */
static const char *const month_names[12][6] = {
  { "january", "leden", "ledna", "январь", "января" },
  { "february", "únor", "února", "февраль", "февраля" },
  { "march", "březen", "března", "март", "марта" },
  { "april", "duben", "dubna", "апрель", "апреля" },
  { "may", "květen", "května", "май", "мая" },
  { "june", "červen", "června", "июнь", "июня", "čvn" },
  { "july", "červenec", "července", "июль", "июля", "čvc" },
  { "august", "srpen", "srpna", "август", "августа" },
  { "september", "září", "сентябрь", "сентября" },
  { "october", "říjen", "října", "октябрь", "октября" },
  { "november", "listopad", "listopadu", "ноябрь", "ноября" },
  { "december", "prosinec", "prosince", "декабрь", "декабря" },
};

/* Parts of a year that are counted from 1. Each stands for its first day. */
static const struct
{
  int months; /* 0 for ISO 8601's weeks */
  const char *words[12];
} periods[] = {
  { 6, { "h", "s", "pololetí", "pol", "полугодие" } },
  { 3, { "q", "k", "qtr", "quarter", "čtvrtletí", "čtvrt", "kvartál", "кв", "квартал" } },
  { 1, { "m" } },
  { 0, { "w", "wk", "week", "týden", "неделя", "нед" } },
};

/* Outside these years, Q3-1234 is more likely a part's number. */
#define FIRST_YEAR_OF_PERIODS 1800
#define LAST_YEAR_OF_PERIODS 2199

typedef struct
{
  int numbers[3], widths[3];
  int n_numbers;
  int named_month;
  size_t period; /* 1 + an index into `periods`, or 0 */
  gboolean has_roman;
  char separator; /* after the first number */
  gboolean has_time;
  double time;
} DateParts;

static int
find_month (const char *word)
{
  if (g_utf8_strlen (word, -1) >= 3)
    for (int month = 0; month < 12; month++)
      for (size_t i = 0; i < G_N_ELEMENTS (month_names[0]) && month_names[month][i] != NULL; i++)
        if (month_names[month][i][0] == word[0] && g_str_has_prefix (month_names[month][i], word))
          return month + 1;
  return 0;
}

static gboolean
take_period (DateParts *parts, const char *word)
{
  static const char *const romans[] = { "i", "ii", "iii", "iv" };

  for (size_t i = 0; i < G_N_ELEMENTS (periods) && parts->period == 0; i++)
    if (g_strv_contains (periods[i].words, word))
      {
        parts->period = i + 1;
        return TRUE;
      }
  for (size_t i = 0; i < G_N_ELEMENTS (romans) && parts->n_numbers < 2; i++)
    if (g_str_equal (romans[i], word))
      {
        parts->widths[parts->n_numbers] = 1;
        parts->numbers[parts->n_numbers++] = (int) i + 1;
        return parts->has_roman = TRUE;
      }
  return FALSE;
}

static gboolean
take_word (DateParts *parts, const char *start, size_t length)
{
  static const char *const fillers[] = { "t",   "z",   "utc", "gmt", "st",  "nd",  "rd",  "th", "г",
                                         "mon", "tue", "wed", "thu", "fri", "sat", "sun", NULL };
  g_autofree char *typed = g_strndup (start, length);
  g_autofree char *word = text_fold (typed);

  if (parts->has_time && (g_str_equal (word, "am") || g_str_equal (word, "pm")))
    {
      parts->time = fmod (parts->time, 0.5) + (word[0] == 'p' ? 0.5 : 0);
      return TRUE;
    }
  if (g_strv_contains (fillers, word) || take_period (parts, word))
    return TRUE;
  return parts->named_month == 0 && (parts->named_month = find_month (word)) != 0;
}

/* Reads ":30", ":30:15.5" and a zone's offset, which is dropped. */
static const char *
take_time (DateParts *parts, int hours, const char *colon)
{
  char *c;
  guint64 minutes = g_ascii_strtoull (colon + 1, &c, 10);

  if (parts->has_time || hours > 24 || c != colon + 3 || minutes > 59)
    return NULL;

  double seconds = c[0] == ':' && g_ascii_isdigit (c[1]) ? g_ascii_strtod (c + 1, &c) : 0;
  parts->has_time = TRUE;
  parts->time = (hours * 3600 + (double) minutes * 60 + seconds) / SECONDS_A_DAY;
  if (parts->n_numbers > 0 && (*c == '+' || *c == '-'))
    c += 1 + strspn (c + 1, "0123456789:");
  return seconds < 61 ? c : NULL;
}

static const char *
take_number (DateParts *parts, const char *c)
{
  size_t width = strspn (c, "0123456789");
  int number = width <= 4 ? (int) g_ascii_strtoull (c, NULL, 10) : -1;

  if (number >= 0 && c[width] == ':')
    return take_time (parts, number, c + width);
  if (number < 0 || width == 3 || parts->n_numbers == 3)
    return NULL;
  if (parts->n_numbers == 0)
    parts->separator = c[width];
  parts->widths[parts->n_numbers] = width;
  parts->numbers[parts->n_numbers++] = number;
  return c + width;
}

static gboolean
split_date (const char *c, DateParts *parts)
{
  while (c != NULL && *c != '\0')
    {
      const char *end = c;

      while (g_ascii_isalpha (*end) || (guchar) *end >= 0x80)
        end++;
      if (end > c)
        c = take_word (parts, c, end - c) ? end : NULL;
      else if (g_ascii_isdigit (*c))
        c = take_number (parts, c);
      else
        c = strchr (" -/.,", *c) != NULL ? c + 1 : NULL;
    }
  return c != NULL;
}

static int
year_at (const DateParts *parts, int index)
{
  int year = parts->numbers[index];

  return parts->widths[index] == 4 ? year : parts->widths[index] < 2 ? 0 : year < 50 ? 2000 + year : 1900 + year;
}

double
date_days (int year, int month, int day)
{
  GDate date;

  if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31 || !g_date_valid_dmy (day, month, year))
    return NAN;
  g_date_clear (&date, 1);
  g_date_set_dmy (&date, day, month, year);
  return (double) g_date_get_julian (&date) - JULIAN_1970;
}

GDate
date_of_days (double days)
{
  GDate date;

  g_date_clear (&date, 1);
  g_date_set_julian (&date, (guint32) (floor (days) + JULIAN_1970));
  return date;
}

static CellKind
make_date (int year, int month, int day, CellKind kind, double *days)
{
  *days = date_days (year, month, day);
  return year < 1000 || isnan (*days) ? CELL_WORD : kind;
}

/* The first week is the one with 4 January in it, and begins on a Monday. */
static CellKind
read_week (int year, int week, double *days)
{
  GDate fourth = date_of_days (date_days (year, 1, 4));

  *days = date_days (year, 1, 4) - (g_date_get_weekday (&fourth) - G_DATE_MONDAY) + 7 * (week - 1);
  return week >= 1 && week <= 53 ? CELL_DATE : CELL_WORD;
}

/* Only a quarter may have a year of two digits, as in 4Q21. */
static CellKind
read_period (const DateParts *parts, double *days)
{
  int months = periods[parts->period - 1].months;
  int year_index = parts->widths[0] > parts->widths[1] ? 0 : 1;
  int year = year_at (parts, year_index), number = parts->numbers[1 - year_index];

  if (parts->n_numbers != 2 || parts->named_month != 0 || parts->has_time || year < FIRST_YEAR_OF_PERIODS
      || year > LAST_YEAR_OF_PERIODS || (parts->widths[year_index] != 4 && months != 3))
    return CELL_WORD;
  return months == 0 ? read_week (year, number, days) : make_date (year, (number - 1) * months + 1, 1, CELL_DATE, days);
}

static CellKind
read_named (const DateParts *parts, double *days)
{
  int year_index = parts->n_numbers == 1 || parts->widths[0] == 4 ? 0 : 1;

  if (parts->n_numbers != 1 && parts->n_numbers != 2)
    return CELL_WORD;
  return make_date (year_at (parts, year_index), parts->named_month,
                    parts->n_numbers == 1 ? 1 : parts->numbers[1 - year_index], CELL_DATE, days);
}

static CellKind
read_numeric (const DateParts *parts, gboolean month_first, double *days)
{
  const int *n = parts->numbers;

  if (parts->n_numbers < 2 || strchr ("-/.", parts->separator) == NULL)
    return CELL_WORD;
  if (parts->widths[0] == 4)
    return make_date (n[0], n[1], parts->n_numbers == 3 ? n[2] : 1, CELL_DATE, days);
  if (parts->n_numbers == 2)
    return parts->widths[1] == 4 ? make_date (n[1], n[0], 1, CELL_DATE, days) : CELL_WORD;
  if (n[1] > 12)
    return make_date (year_at (parts, 2), n[0], n[1], CELL_DATE_MONTH_FIRST, days);
  if (n[0] <= 12 && month_first && parts->separator != '.')
    return make_date (year_at (parts, 2), n[0], n[1], CELL_DATE, days);
  return make_date (year_at (parts, 2), n[1], n[0], n[0] > 12 ? CELL_DATE_DAY_FIRST : CELL_DATE, days);
}

CellKind
date_read (const char *text, size_t length, Notation notation, double *days)
{
  char copy[MAX_DATE_BYTES + 1];
  DateParts parts = { 0 };
  double day = 0;

  if (length > MAX_DATE_BYTES)
    return CELL_WORD;
  memcpy (copy, text, length);
  copy[length] = '\0';
  if (strpbrk (copy, "0123456789") == NULL || !split_date (copy, &parts) || (notation.is_strict && parts.period != 0))
    return CELL_WORD;

  CellKind kind = parts.period != 0        ? read_period (&parts, &day)
                  : parts.has_roman        ? CELL_WORD
                  : parts.named_month != 0 ? read_named (&parts, &day)
                  : parts.n_numbers > 0    ? read_numeric (&parts, notation.month_first, &day)
                  : parts.has_time         ? CELL_DATE
                                           : CELL_WORD;
  if (kind != CELL_WORD)
    *days = day + parts.time;
  return kind;
}

char *
date_text (double days)
{
  gint64 seconds = fabs (days) < 1e7 ? llround (days * SECONDS_A_DAY) : G_MAXINT64 / G_USEC_PER_SEC;
  g_autoptr (GDateTime) moment = g_date_time_new_from_unix_utc (seconds);

  if (moment == NULL)
    return g_strdup ("");
  return g_date_time_format (moment, seconds % SECONDS_A_DAY == 0 ? "%F" : days > 0 && days < 1 ? "%T" : "%F %T");
}
