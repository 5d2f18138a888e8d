#include "dataset/sniff/cell.h"

#include "core/number-text.h"
#include "dataset/sniff/date-text.h"
#include "dataset/sniff/free-notation.h"
#include "dataset/sniff/time-text.h"

#include <float.h>
#include <math.h>

#define MAX_NUMBER_BYTES 400
#define MAX_EXACT_DIGITS 19
#define MAX_NORMALISED_BYTES 1024
#define MILLISECONDS_AN_HOUR 3.6e6

static size_t
prefix_length (const char *text, const char *end, const char *prefix)
{
  size_t length = strlen (prefix);

  return (size_t) (end - text) >= length && memcmp (text, prefix, length) == 0 ? length : 0;
}

/* The bytes of the space at @text, or 0: the plain, no-break, thin and narrow no-break ones. */
static size_t
space_length (const char *text, const char *end)
{
  if (text == end)
    return 0;
  if ((guchar) *text < 0x80)
    return *text == ' ' || *text == '\t' || *text == '\n' || *text == '\032';
  return prefix_length (text, end, "\u00a0") + prefix_length (text, end, "\u2009")
         + prefix_length (text, end, "\u202f");
}

static size_t
last_space_length (const char *text, const char *end)
{
  for (size_t length = 1; length <= 3 && length <= (size_t) (end - text); length++)
    if (space_length (end - length, end) == length)
      return length;
  return 0;
}

void
cell_trim (Cell *self)
{
  const char *text = self->text, *end = text + self->length;

  for (size_t n; (n = space_length (text, end)) > 0;)
    text += n;
  for (size_t n; (n = last_space_length (text, end)) > 0;)
    end -= n;
  self->text = text;
  self->length = end - text;
}

static inline gboolean
is_digit (char c)
{
  return (guchar) (c - '0') < 10;
}

static inline const char *
read_digits (const char *c, const char *end, guint64 *digits)
{
  for (; c < end && is_digit (*c); c++)
    *digits = *digits * 10 + (*c - '0');
  return c;
}

static const double powers[] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22 };

/* digits × 10^exponent, where one operation gives the correctly rounded result. */
static inline gboolean
scale_exactly (guint64 digits, int exponent, double *value)
{
  if (ABS (exponent) >= (int) G_N_ELEMENTS (powers))
    return FALSE;
  if (digits <= (guint64) 1 << DBL_MANT_DIG)
    {
      *value =
          exponent < 0 ? (double) (gint64) digits / powers[-exponent] : (double) (gint64) digits * powers[exponent];
      return TRUE;
    }
#if LDBL_MANT_DIG == 64
  /* Rounding twice goes wrong only when the first result lies halfway between two doubles. */
  long double wide = exponent < 0 ? (long double) digits / powers[-exponent] : (long double) digits * powers[exponent];
  guint64 mantissa;

  memcpy (&mantissa, &wide, sizeof mantissa);
  *value = (double) wide;
  return (mantissa & 0x7ff) != 0x400;
#else
  return FALSE;
#endif
}

/* The digits of text..end, whatever stands between them, times 10^exponent. */
static double
scale_slowly (const char *text, const char *end, int exponent)
{
  char plain[MAX_NUMBER_BYTES + 16];
  size_t length = 0;

  for (; text < end; text++)
    if (is_digit (*text))
      plain[length++] = *text;
  g_snprintf (plain + length, sizeof plain - length, "e%d", exponent);
  return g_ascii_strtod (plain, NULL);
}

static const char *
read_sign (const char *c, const char *end, gboolean *negative)
{
  if ((guchar) *c < 0x80)
    {
      *negative = *c == '-';
      return c + (*negative | (*c == '+'));
    }

  size_t length = prefix_length (c, end, "−") + prefix_length (c, end, "–");
  *negative = length > 0;
  return c + length;
}

/* Reads what may follow the digits: an exponent, then a percent sign. */
static const char *
read_suffix (const char *c, const char *end, int *exponent)
{
  if ((*c == 'e' || *c == 'E') && c + 1 < end)
    {
      gboolean negative;
      guint64 power = 0;
      const char *first = read_sign (c + 1, end, &negative);
      const char *last = read_digits (first, end, &power);

      if (last == first || last - first > 4)
        return c;
      *exponent += negative ? -(int) power : (int) power;
      c = last;
    }
  if (c < end && end[-1] == '%' && c + space_length (c, end) == end - 1)
    {
      *exponent -= 2;
      return end;
    }
  return c;
}

typedef struct
{
  size_t count;
  gboolean by_mark;
} Groups;

static const char *
read_groups (const char *c, const char *end, char mark, guint64 *digits, Groups *groups)
{
  while (c < end)
    {
      size_t gap = *c == mark ? 1 : space_length (c, end);
      guint64 more = *digits;

      if (gap == 0 || read_digits (c + gap, end, &more) - (c + gap) != 3)
        break;
      groups->count++;
      groups->by_mark |= *c == mark;
      *digits = more;
      c += gap + 3;
    }
  return c;
}

/* 1.234 could also be a thousand and more, but 0.234 and 1234.567 could not. */
static inline gboolean
could_start_groups (const char *first, size_t n_digits)
{
  return n_digits - 1 < 3 && *first != '0';
}

/* Nearly every cell of a large file is like -12.5, and this is twice as fast for them. CELL_WORD for any other. */
static inline CellKind
read_short_number (const char *text, const char *end, char decimal, double *value)
{
  guint64 digits = 0;
  const char *first = text + (*text == '-'), *mark = read_digits (first, end, &digits);
  const char *last = mark < end && *mark == decimal ? read_digits (mark + 1, end, &digits) : mark;
  size_t n_decimals = last > mark ? last - mark - 1 : 0;

  if (last != end || end - first > DBL_DIG || !is_digit (end[-1]))
    return CELL_WORD;
  *value = copysign ((double) (gint64) digits / powers[n_decimals], (double) (text - first));
  if (n_decimals == 0)
    return CELL_PLAIN_NUMBER;
  return n_decimals == 3 && could_start_groups (first, mark - first) ? CELL_TIED_DECIMAL : CELL_NUMBER;
}

static CellKind
read_number (const char *text, const char *end, char decimal, double *value)
{
  gboolean negative;
  guint64 digits = 0;
  Groups groups = { 0 };
  const char *first = read_sign (text, end, &negative);
  const char *c = read_digits (first, end, &digits);
  size_t n_whole = c - first, n_decimals = 0;
  gboolean could_group = could_start_groups (first, n_whole);

  if (c < end && *c != decimal && could_group)
    c = read_groups (c, end, decimal == '.' ? ',' : '.', &digits, &groups);

  gboolean has_mark = c < end && *c == decimal;
  if (has_mark)
    {
      const char *mark = c;

      c = read_digits (mark + 1, end, &digits);
      n_decimals = c - mark - 1;
      /* Fortran writes "3504.", but nobody writes "3504,". */
      if (n_decimals == 0 && decimal == ',')
        return CELL_WORD;
    }

  const char *last = c;
  int exponent = -(int) n_decimals;
  size_t n_digits = n_whole + 3 * groups.count + n_decimals;

  if (n_digits == 0 || end - text > MAX_NUMBER_BYTES || (c < end && read_suffix (c, end, &exponent) != end))
    return CELL_WORD;
  if (n_digits > MAX_EXACT_DIGITS || !scale_exactly (digits, exponent, value))
    {
      *value = scale_slowly (first, last, exponent);
      if (!isfinite (*value))
        return CELL_WORD;
    }
  *value = copysign (*value, -negative);

  if (has_mark)
    return n_decimals == 3 && could_group && groups.count == 0 ? CELL_TIED_DECIMAL : CELL_NUMBER;
  return !groups.by_mark ? CELL_PLAIN_NUMBER : groups.count == 1 ? CELL_TIED_GROUPED : CELL_NUMBER;
}

static gboolean
is_number (const char *text, const char *end, char decimal)
{
  double value;

  return text < end && read_number (text, end, decimal, &value) != CELL_WORD;
}

/* Spreadsheets write a cell's currency into CSV: $1,200.50, -$5 or 1 200 Kč. */
static CellKind
read_money (const char *text, const char *end, char decimal, double *value)
{
  static const char *const currencies[] = { "$", "€", "£", "₽", "Kč", "руб.", "р." };
  gboolean negative;
  const char *first = read_sign (text, end, &negative);

  if (first < end && is_digit (*first) && is_digit (end[-1]))
    return CELL_WORD;
  for (size_t i = 0; i < G_N_ELEMENTS (currencies); i++)
    {
      size_t length = strlen (currencies[i]);
      gboolean is_before = prefix_length (first, end, currencies[i]) > 0;

      if ((size_t) (end - first) <= length || (!is_before && prefix_length (end - length, end, currencies[i]) == 0))
        continue;

      Cell amount = cell_from_text (is_before ? first + length : first, end - first - length);
      CellKind kind =
          amount.length > 0 ? read_number (amount.text, amount.text + amount.length, decimal, value) : CELL_WORD;
      *value = kind == CELL_WORD ? NAN : negative ? -*value : *value;
      return kind;
    }
  return CELL_WORD;
}

static CellKind
read_other (const Cell *self, Notation notation, double *value)
{
  const char *text = self->text, *end = text + self->length;
  char other_mark = notation.decimal == '.' ? ',' : '.';
  double unused;

  *value = NAN;
  if (text_means_missing (text, self->length, TRUE))
    return CELL_MISSING;
  if (prefix_length (text, end, UNCOMPUTED_FORMULA) == self->length)
    return CELL_UNCOMPUTED;

  CellKind money = read_money (text, end, notation.decimal, value);
  if (money != CELL_WORD)
    return money;
  if (is_number (text, end, other_mark) || read_money (text, end, other_mark, &unused) != CELL_WORD)
    return CELL_OTHER_MARK;
  if ((end[-1] == '-' && is_number (text, end - 1, notation.decimal))
      || (text[0] == '(' && end[-1] == ')' && is_number (text + 1, end - 1, notation.decimal)))
    return CELL_ODD_NEGATIVE;

  CellKind kind = notation.is_strict ? CELL_WORD : free_notation_read (self, notation.decimal, value);
  return kind != CELL_WORD ? kind : date_read (text, self->length, notation, value);
}

G_NO_INLINE static CellKind
read_any (const Cell *self, Notation notation, double *value)
{
  if (self->stored == STORED_TIME && !notation.is_strict)
    {
      /* Whole milliseconds, so that it equals the same time in text. */
      *value = round (self->value * HOURS_A_DAY * MILLISECONDS_AN_HOUR) / MILLISECONDS_AN_HOUR;
      *value = isfinite (*value) ? *value : self->value;
      return CELL_TIME;
    }
  if (self->stored != STORED_TEXT)
    {
      *value = self->value;
      return self->stored == STORED_NUMBER ? CELL_PLAIN_NUMBER : CELL_DATE;
    }

  CellKind kind =
      self->length > 0 ? read_number (self->text, self->text + self->length, notation.decimal, value) : CELL_WORD;
  return kind != CELL_WORD ? kind : read_other (self, notation, value);
}

CellKind
cell_read (const Cell *self, Notation notation, double *value)
{
  CellKind kind = self->stored == STORED_TEXT && self->length > 0
                      ? read_short_number (self->text, self->text + self->length, notation.decimal, value)
                      : CELL_WORD;

  return kind != CELL_WORD ? kind : read_any (self, notation, value);
}

static CellKind
rough_kind (const Cell *self)
{
  double value;

  return cell_read (self, (Notation){ .decimal = '.' }, &value);
}

gboolean
cell_is_value (const Cell *self)
{
  CellKind kind = rough_kind (self);

  return kind != CELL_MISSING && (kind < CELL_WORD || kind >= CELL_TIME);
}

gboolean
cell_is_word (const Cell *self)
{
  CellKind kind = rough_kind (self);

  /* A column may well be called "missing". */
  return kind == CELL_WORD
         || (kind == CELL_MARK && g_ascii_isalpha (self->text[0])
             && (self->length > strlen ("n.a.") || mark_may_mean_zero (self)));
}

char *
cell_dup_text (const Cell *self)
{
  if (self->stored == STORED_TIME)
    return time_text (self->value * HOURS_A_DAY);
  if (self->stored != STORED_TEXT)
    return self->stored == STORED_NUMBER ? g_strdup (number_exact (self->value).text) : date_text (self->value);

  char *text = g_strndup (self->length > 0 ? self->text : "", self->length);
  /* GLib takes quadratic time over a long run of accents. */
  char *normal = self->length > MAX_NORMALISED_BYTES || g_str_is_ascii (text)
                     ? NULL
                     : g_utf8_normalize (text, -1, G_NORMALIZE_NFC);

  if (normal == NULL)
    return text;
  g_free (text);
  return normal;
}

gboolean
text_means_missing (const char *text, size_t length, gboolean in_any_case)
{
  static const char *const words[] = { "?", "NA", "N/A", "NaN", "null", "#N/A", "#Н/Д", "#NENÍ_K_DISPOZICI" };

  for (size_t i = 0; i < G_N_ELEMENTS (words); i++)
    if (length == strlen (words[i])
        && (in_any_case ? g_ascii_strncasecmp (text, words[i], length) : memcmp (text, words[i], length)) == 0)
      return TRUE;
  return length == 0;
}

char *
text_fold (const char *text)
{
  return g_str_is_ascii (text) ? g_ascii_strdown (text, -1) : g_utf8_casefold (text, -1);
}

char *
text_fold_loosely (const char *text)
{
  size_t length = strlen (text);
  g_autofree char *bare = g_strndup (text, length - (length > 1 && text[length - 1] == '.'));
  g_autofree char *normal =
      length > MAX_NORMALISED_BYTES || g_str_is_ascii (bare) ? NULL : g_utf8_normalize (bare, -1, G_NORMALIZE_NFKC);

  return text_fold (normal != NULL ? normal : bare);
}
