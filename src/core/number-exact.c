/* The shortest decimal that reads back to the same double. Saving and predicting spend most of their time here, so the
 * usual magnitudes are worked out exactly in integers, and only the rest by trial with printf. */
#include "number-text.h"

#include <math.h>

static NumberText
print_by_trial (double value)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  NumberText result;

  for (size_t i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strtod (g_ascii_formatd (result.text, sizeof result.text, formats[i], value), NULL) == value)
      break;
  return result;
}

#ifdef __SIZEOF_INT128__

__extension__ typedef unsigned __int128 Wide;

/* Between these, a mantissa times the needed power of five fits 128 bits. */
#define SMALLEST 2e-15
#define LARGEST 1e15

typedef struct
{
  guint64 digits;
  int exponent; /* the value is digits × 10^exponent */
} Decimal;

static Wide
power_of_five (int exponent)
{
  Wide power = 1;

  for (guint64 square = 5; exponent > 0; exponent /= 2, square *= square)
    if (exponent % 2 == 1)
      power *= square;
  return power;
}

static Decimal
shortest_decimal (double value)
{
  int binary_exponent;
  guint64 mantissa = (guint64) (frexp (value, &binary_exponent) * 0x1p53);

  /* Scale to 17 or 18 whole digits, in quarters of the last bit. Every integer from `low` to `high` is nearer to
   * @value than to its neighbours; the one below a power of two is half as far. */
  int power = 16 - (int) floor ((binary_exponent - 1) * (G_LN2 / G_LN10));
  int shift = 55 - binary_exponent - power;
  Wide factor = power_of_five (power), middle = 4 * factor * mantissa;
  guint64 low = (guint64) ((middle - (mantissa == 1ULL << 52 ? 1 : 2) * factor) >> shift) + 1;
  guint64 high = (guint64) ((middle + 2 * factor - 1) >> shift);
  guint64 doubled = (guint64) (middle >> (shift - 1));

  for (; (low + 9) / 10 <= high / 10; power--)
    {
      low = (low + 9) / 10;
      high /= 10;
      doubled /= 10;
    }
  return (Decimal){ CLAMP ((doubled + 1) / 2, low, high), -power };
}

/* In the manner of printf's %g. */
static void
print_decimal (Decimal decimal, char *out)
{
  char buffer[20], *first = buffer + sizeof buffer;

  for (guint64 rest = decimal.digits; rest > 0; rest /= 10)
    *--first = (char) ('0' + rest % 10);

  int n_digits = (int) (buffer + sizeof buffer - first), point = n_digits + decimal.exponent;
  int exponent = point < -3 ? 1 - point : 0;

  point += exponent;
  for (int place = MIN (point - 1, 0); place < MAX (n_digits, point); place++)
    {
      if (place == point)
        *out++ = '.';
      *out++ = place >= 0 && place < n_digits ? first[place] : '0';
    }
  if (exponent > 0)
    out = mempcpy (out, (char[]){ 'e', '-', (char) ('0' + exponent / 10), (char) ('0' + exponent % 10) }, 4);
  *out = '\0';
}

#endif

NumberText
number_exact (double value)
{
  if (value == 0)
    return signbit (value) ? (NumberText){ "-0" } : (NumberText){ "0" };
#ifdef __SIZEOF_INT128__
  if (fabs (value) >= SMALLEST && fabs (value) < LARGEST)
    {
      NumberText result = { "-" };

      print_decimal (shortest_decimal (fabs (value)), result.text + (value < 0));
      return result;
    }
#endif
  return print_by_trial (value);
}
