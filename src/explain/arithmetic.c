#include "explain/arithmetic.h"

#include "explain/calculator.h"
#include "explain/symbols.h"

#include <math.h>

#define LONGEST_WHOLE_SUM 5
#define TERMS_OF_LONG_SUM 3
#define RESULT_DIGITS 4
#define MOST_DIGITS 17

/* A result that ends within this many digits is shown whole, as the textbook has it. */
#define EXACT_RESULT_DIGITS 6

/* A sum gets up to this many, so that a small change to its first term shows. */
#define CHANGE_DIGITS 8

/* A result this much smaller than the numbers that gave it is only the trace of their rounding. */
#define NOISE 1e-13

struct Arithmetic
{
  GString *pattern;
  GArray *values;
  size_t n_hidden_terms;
};

static void
append_list (Arithmetic *self, const char *pattern, va_list arguments)
{
  g_string_append (self->pattern, pattern);
  for (const char *mark = strchr (pattern, '#'); mark != NULL; mark = strchr (mark + 1, '#'))
    {
      double value = va_arg (arguments, double);

      g_array_append_val (self->values, value);
    }
}

Arithmetic *
arithmetic_new (const char *pattern, ...)
{
  Arithmetic *self = g_new0 (Arithmetic, 1);
  va_list arguments;

  self->pattern = g_string_new (NULL);
  self->values = g_array_new (FALSE, FALSE, sizeof (double));
  va_start (arguments, pattern);
  append_list (self, pattern, arguments);
  va_end (arguments);
  return self;
}

void
arithmetic_append (Arithmetic *self, const char *pattern, ...)
{
  va_list arguments;

  va_start (arguments, pattern);
  append_list (self, pattern, arguments);
  va_end (arguments);
}

void
arithmetic_free (Arithmetic *self)
{
  g_string_free (self->pattern, TRUE);
  g_array_unref (self->values);
  g_free (self);
}

size_t
arithmetic_count_hidden_terms (const Arithmetic *self)
{
  return self->n_hidden_terms;
}

static gboolean
starts_term (const GString *text)
{
  return text->len == 0 || strchr ("([", text->str[text->len - 1]) != NULL;
}

static void
mark_largest_products (const double *a, const double *b, size_t count, gboolean *is_largest)
{
  for (int round = 0; round < TERMS_OF_LONG_SUM; round++)
    {
      size_t largest = count;

      for (size_t i = 0; i < count; i++)
        if (!is_largest[i] && (largest == count || fabs (a[i] * b[i]) > fabs (a[largest] * b[largest])))
          largest = i;
      is_largest[largest] = TRUE;
    }
}

void
arithmetic_append_remainder (Arithmetic *self, double total, size_t n_terms)
{
  arithmetic_append (self, " + [#]", total);
  self->n_hidden_terms += n_terms;
}

void
arithmetic_append_products (Arithmetic *self, const double *a, const double *b, size_t count)
{
  g_autofree gboolean *is_largest = g_new0 (gboolean, count);
  gboolean is_long = count > LONGEST_WHOLE_SUM;
  double others = 0;

  if (is_long)
    mark_largest_products (a, b, count, is_largest);
  for (size_t i = 0; i < count; i++)
    if (is_long && !is_largest[i])
      others += a[i] * b[i];
    else
      arithmetic_append (
          self, starts_term (self->pattern) || g_str_has_suffix (self->pattern->str, " ") ? "# · #" : " + # · #", a[i],
          b[i]);
  if (is_long)
    arithmetic_append_remainder (self, others, count - TERMS_OF_LONG_SUM);
}

static gboolean
ends_within (double value, int digits)
{
  return fabs (calculate (symbol_for_number (value, digits).text) - value) <= fabs (value) * NOISE;
}

/* A number that is too small for the chosen @decimals keeps one digit. */
static int
digits_for_result (double result, int decimals)
{
  if (decimals > 0 && isnormal (result))
    return (int) CLAMP (decimals + 1 + floor (log10 (fabs (result))), 1, 15);
  return ends_within (result, EXACT_RESULT_DIGITS) ? EXACT_RESULT_DIGITS : RESULT_DIGITS;
}

NumberText
arithmetic_round_result (double result, int decimals)
{
  return symbol_for_number (result, digits_for_result (result, decimals));
}

static char *
write_with_digits (const Arithmetic *self, int digits, int decimals)
{
  GString *text = g_string_new (NULL);
  const double *value = (const double *) self->values->data;

  for (const char *c = self->pattern->str; *c != '\0'; c++)
    if (*c != '#')
      g_string_append_c (text, *c);
    else
      {
        /* A number that another line gave as its exact result keeps all its digits here too. */
        NumberText number = symbol_for_number (*value, MAX (digits, digits_for_result (*value, decimals)));
        gboolean is_squared = g_str_has_prefix (c + 1, "²"), divides = g_str_has_suffix (text->str, "/ ");
        gboolean needs_brackets = (*value < 0 && (!starts_term (text) || is_squared))
                                  || (strstr (number.text, "×") != NULL && (is_squared || divides));

        g_string_append_printf (text, needs_brackets ? "(%s)" : "%s", number.text);
        value++;
      }
  return g_string_free (text, FALSE);
}

/* A value on the edge between two roundings does not count: a calculator might fall on either side. */
static gboolean
rounds_to (double value, int digits, const NumberText *shown)
{
  return g_str_equal (symbol_for_number (value * (1 - 1e-11), digits).text, shown->text)
         && g_str_equal (symbol_for_number (value * (1 + 1e-11), digits).text, shown->text);
}

static double
largest_value (const Arithmetic *self)
{
  double largest = 0;

  for (guint i = 0; i < self->values->len; i++)
    largest = fmax (largest, fabs (g_array_index (self->values, double, i)));
  return largest;
}

static int
digits_to_show_change (const Arithmetic *self, double result)
{
  gboolean is_change = g_str_has_prefix (self->pattern->str, "# + ") || g_str_has_prefix (self->pattern->str, "# − ");
  double before = is_change ? g_array_index (self->values, double, 0) : 0;

  for (int digits = RESULT_DIGITS; is_change && digits <= CHANGE_DIGITS; digits++)
    if (!g_str_equal (symbol_for_number (before, digits).text, symbol_for_number (result, digits).text))
      return digits;
  return RESULT_DIGITS;
}

char *
arithmetic_write (const Arithmetic *self, double result, int decimals, NumberText *shown)
{
  int fewest = decimals > 0 ? 1 : digits_to_show_change (self, result);
  int usual = MAX (digits_for_result (result, decimals), fewest);
  double noise = largest_value (self) * NOISE;
  g_autofree char *plainest = write_with_digits (self, fewest, decimals);

  *shown = symbol_for_number (result, usual);
  if (fabs (result) <= noise && fabs (calculate (plainest)) <= noise)
    {
      *shown = symbol_for_number (0, usual);
      return g_steal_pointer (&plainest);
    }

  /* A result near the edge between two roundings needs very exact numbers; one more digit moves the edge away. */
  for (int digits = fewest; digits <= MOST_DIGITS && isfinite (result); digits++)
    for (int result_digits = usual; result_digits <= usual + (digits > MAX (fewest, decimals > 0 ? usual + 2 : 0) + 1);
         result_digits++)
      {
        g_autofree char *text = write_with_digits (self, digits, decimals);
        NumberText candidate = symbol_for_number (result, result_digits);

        if (rounds_to (calculate (text), result_digits, &candidate))
          {
            *shown = candidate;
            return g_steal_pointer (&text);
          }
      }
  return NULL;
}

double
arithmetic_value (const Arithmetic *self)
{
  g_autofree char *text = write_with_digits (self, MOST_DIGITS, 0);

  return calculate (text);
}
