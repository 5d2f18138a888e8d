#include "dataset/sniff/time-text.h"

#include <math.h>

#define MAX_TIME_BYTES 47
#define SECONDS_AN_HOUR 3600
#define DIGITS "0123456789"

/* Digits, perhaps with decimals. Returns how many stand before the point. */
static size_t
take_amount (const char **cursor, double *amount, gboolean *has_decimals)
{
  const char *c = *cursor;
  size_t n_whole = strspn (c, DIGITS);
  size_t n_decimals = n_whole > 0 && c[n_whole] == '.' ? strspn (c + n_whole + 1, DIGITS) : 0;
  char digits[MAX_TIME_BYTES + 1];

  *has_decimals = n_decimals > 0;
  *cursor += n_whole + *has_decimals + n_decimals;
  g_strlcpy (digits, c, *cursor - c + 1);
  *amount = g_ascii_strtod (digits, NULL);
  return n_whole;
}

/* What follows the P of P1DT8H45M30.5S. Months and years have no fixed length. */
static CellKind
read_iso (const char *c, double *seconds)
{
  static const struct
  {
    char letter;
    double seconds;
  } units[] = { { 'D', HOURS_A_DAY * SECONDS_AN_HOUR }, { 'H', SECONDS_AN_HOUR }, { 'M', 60 }, { 'S', 1 } };
  gboolean has_amount = FALSE, has_decimals;

  for (size_t i = 0; i < G_N_ELEMENTS (units); i++)
    {
      double amount;

      if (i == 1 && *c++ != 'T')
        return CELL_WORD;

      const char *end = c;
      if (take_amount (&end, &amount, &has_decimals) > 0 && *end == units[i].letter)
        {
          *seconds += amount * units[i].seconds;
          has_amount = TRUE;
          c = end + 1;
        }
    }
  return has_amount && *c == '\0' ? CELL_TIME : CELL_WORD;
}

/* Python writes "1 day, 8:45:00", and pandas "2 days 08:45:00". */
static const char *
take_days (const char *start, double *seconds)
{
  const char *c = start + strspn (start, DIGITS);

  if (c == start || !g_str_has_prefix (c, " day"))
    return start;
  *seconds = g_ascii_strtod (start, NULL) * HOURS_A_DAY * SECONDS_AN_HOUR;
  c += strlen (" day");
  return c + strspn (c, "s. ");
}

static CellKind
read_clock (const char *c, double *seconds)
{
  double parts[3] = { 0 };
  gboolean has_decimals;
  size_t n_parts = 1;

  if (take_amount (&c, &parts[0], &has_decimals) == 0)
    return CELL_WORD;
  for (; n_parts < G_N_ELEMENTS (parts) && *c == ':' && !has_decimals; n_parts++)
    {
      c++;
      if (take_amount (&c, &parts[n_parts], &has_decimals) != 2 || parts[n_parts] >= 60)
        return CELL_WORD;
    }

  const char *rest = c + (*c == ' ');
  gboolean is_afternoon = g_ascii_strcasecmp (rest, "pm") == 0;
  if ((is_afternoon || g_ascii_strcasecmp (rest, "am") == 0) && parts[0] <= 12)
    parts[0] = fmod (parts[0], 12) + (is_afternoon ? 12 : 0);
  else if (*c != '\0')
    return CELL_WORD;
  if (n_parts == 1 && *c == '\0')
    return CELL_WORD;

  /* Only seconds have decimals. */
  gboolean starts_with_minutes = n_parts == 2 && has_decimals;
  *seconds += (parts[0] * SECONDS_AN_HOUR + parts[1] * 60 + parts[2]) / (starts_with_minutes ? 60 : 1);
  if (n_parts == 3)
    return CELL_TIME_IN_FULL;
  return parts[0] > HOURS_A_DAY && !starts_with_minutes ? CELL_TIME_VAGUE : CELL_TIME;
}

CellKind
time_read (const char *text, size_t length, double *hours)
{
  char copy[MAX_TIME_BYTES + 1];
  double seconds = 0;

  if (length == 0 || length > MAX_TIME_BYTES || !(g_ascii_isdigit (text[0]) || text[0] == 'P' || text[0] == '-'))
    return CELL_WORD;
  memcpy (copy, text, length);
  copy[length] = '\0';

  gboolean is_negative = copy[0] == '-';
  const char *c = g_strdelimit (copy, ",", '.') + is_negative;
  CellKind kind = *c == 'P' ? read_iso (c + 1, &seconds) : read_clock (take_days (c, &seconds), &seconds);

  if (kind != CELL_WORD)
    *hours = (is_negative ? -seconds : seconds) / SECONDS_AN_HOUR;
  return kind;
}

char *
time_text (double hours)
{
  double seconds = round (fabs (hours) * SECONDS_AN_HOUR);

  return g_strdup_printf ("%s%02.0f:%02.0f:%02.0f", hours < 0 ? "-" : "", floor (seconds / SECONDS_AN_HOUR),
                          fmod (floor (seconds / 60), 60), fmod (seconds, 60));
}
