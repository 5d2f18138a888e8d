#include "dataset/sniff/free-notation.h"

#include "dataset/sniff/time-text.h"

#include <math.h>

static gboolean
is_mark (const char *text, size_t length)
{
  static const char *const marks[] = {
    "–",   "—",    "−",          "…",          "#NULL!",  "\\N",     "<NA>",   "NaT",       "n.a.",
    "n.a", "n/d",  "n.d.",       "missing",    "unknown", "no data", "chybí",  "neuvedeno", "н/д",
    "Н/Д", "н.д.", "нет данных", "Нет данных", "None",    "(null)",  "<null>", "undefined",
  };
  size_t n_same = 1;

  while (n_same < length && text[n_same] == text[0])
    n_same++;
  if (n_same == length)
    return strchr (".-*?:_~", text[0]) != NULL;
  for (size_t i = 0; i < G_N_ELEMENTS (marks); i++)
    if (length == strlen (marks[i]) && g_ascii_strncasecmp (text, marks[i], length) == 0)
      return TRUE;
  return FALSE;
}

/* @value, which is written at text..end, moved by @steps in its last digit. */
static double
step_last_digit (const char *text, const char *end, double value, int steps)
{
  double digits = 0;

  for (; text < end && g_ascii_tolower (*text) != 'e'; text++)
    digits = g_ascii_isdigit (*text) ? digits * 10 + (*text - '0') : digits;

  double moved = digits > 0 ? (value * digits + steps * fabs (value)) / digits : steps;
  return isfinite (moved) ? moved : value;
}

/* Under either decimal mark, because bounds have no say in the choice of it. */
static gboolean
read_amount (const Cell *amount, char decimal, double *value)
{
  return cell_kind_is_number (cell_read (amount, (Notation){ decimal, .is_strict = TRUE }, value))
         || cell_kind_is_number (
             cell_read (amount, (Notation){ decimal == '.' ? ',' : '.', .is_strict = TRUE }, value));
}

static CellKind
read_bound (const char *text, const char *end, char decimal, double *value)
{
  static const struct
  {
    const char *sign;
    int steps;
  } signs[] = { { "<=", 0 }, { ">=", 0 }, { "≤", 0 }, { "≥", 0 }, { "<", -1 }, { ">", 1 }, { "", 0 } };
  size_t i = 0;

  while (strlen (signs[i].sign) > (size_t) (end - text) || memcmp (text, signs[i].sign, strlen (signs[i].sign)) != 0)
    i++;

  size_t skipped = strlen (signs[i].sign);
  gboolean is_open_end = skipped == 0 && end[-1] == '+';
  if (skipped == 0 && !is_open_end)
    return CELL_WORD;

  Cell amount = cell_from_text (text + skipped, end - text - skipped - is_open_end);
  double bound;
  if (!read_amount (&amount, decimal, &bound))
    return CELL_WORD;
  *value = signs[i].steps != 0 ? step_last_digit (amount.text, end, bound, signs[i].steps) : bound;
  return is_open_end ? CELL_OPEN_END : CELL_BOUND;
}

gboolean
mark_may_mean_zero (const Cell *mark)
{
  return mark->length == strlen ("None") && g_ascii_strncasecmp (mark->text, "None", mark->length) == 0;
}

CellKind
free_notation_read (const Cell *cell, char decimal, double *value)
{
  if (is_mark (cell->text, cell->length))
    return CELL_MARK;

  CellKind kind = read_bound (cell->text, cell->text + cell->length, decimal, value);
  return kind != CELL_WORD ? kind : time_read (cell->text, cell->length, value);
}
