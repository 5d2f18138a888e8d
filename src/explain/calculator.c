#include "explain/calculator.h"

#include "core/number-text.h"

#include <math.h>

/* Figures this near are the same on paper. */
#define SAME 1e-9

static const Estimate unknown = { NAN, 0 };

static Estimate read_comparison (const char **text, const Estimate *terms);

static gboolean
accept (const char **text, const char *token)
{
  *text += strspn (*text, " ");
  if (!g_str_has_prefix (*text, token))
    return FALSE;
  *text += strlen (token);
  return TRUE;
}

/* The power in "1.5×10⁻⁷", written as "e-7". */
static void
read_power (const char **text, GString *number)
{
  static const char *const raised[] = { "⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹" };
  size_t digit = 0;

  g_string_append (number, accept (text, "⁻") ? "e-" : "e");
  while (digit < G_N_ELEMENTS (raised))
    if (accept (text, raised[digit]))
      {
        g_string_append_printf (number, "%zu", digit);
        digit = 0;
      }
    else
      digit++;
}

static double
read_number (const char **text)
{
  g_autoptr (GString) number = g_string_new_len (*text, (gssize) strspn (*text, "0123456789.,"));
  double value;

  *text += number->len;
  if (accept (text, "×10"))
    read_power (text, number);
  return number_parse_typed (number->str, &value) ? value : NAN;
}

Estimate
estimate_rounded (double value)
{
  return (Estimate){ value, fabs (value - round (value * 1e4) / 1e4) < SAME ? 0 : HAND_ROUNDING };
}

/* The result of an operation whose operands leave it in @doubt, written down. */
static Estimate
written (double value, double doubt)
{
  return doubt > 0 ? (Estimate){ value, doubt + HAND_ROUNDING } : estimate_rounded (value);
}

static gboolean
is_whole (Estimate a)
{
  return a.doubt == 0 && a.value == round (a.value);
}

static Estimate
multiply (Estimate a, Estimate b)
{
  double doubt = fabs (a.value) * b.doubt + fabs (b.value) * a.doubt + a.doubt * b.doubt;

  return is_whole (a) || is_whole (b) ? (Estimate){ a.value * b.value, doubt } : written (a.value * b.value, doubt);
}

static Estimate
divide (Estimate a, Estimate b)
{
  double value = a.value / b.value;

  return written (value, (a.doubt + fabs (value) * b.doubt) / (fabs (b.value) - b.doubt));
}

static Estimate
read_until (const char **text, const Estimate *terms, const char *end)
{
  Estimate inner = read_comparison (text, terms);

  return accept (text, end) ? inner : unknown;
}

static double
sign (double value)
{
  return (value > 0) - (value < 0);
}

static Estimate
apply (double (*function) (double), Estimate a)
{
  double value = function (a.value);

  if (function == sign || function == fabs)
    return (Estimate){ value, function == fabs ? a.doubt : 0 };
  return written (value, fmax (function (a.value + a.doubt) - value, value - function (a.value - a.doubt)));
}

static Estimate
read_operand (const char **text, const Estimate *terms)
{
  static const struct
  {
    const char *opening;
    double (*function) (double);
  } functions[] = { { "exp(", exp },   { "ln(", log },   { "tanh(", tanh },
                    { "sqrt(", sqrt }, { "abs(", fabs }, { "sign(", sign } };

  if (terms != NULL && accept (text, "{"))
    {
      char *end;
      guint64 index = g_ascii_strtoull (*text, &end, 10);

      *text = end + 1;
      return terms[index];
    }
  if (accept (text, "("))
    return read_until (text, terms, ")");
  for (size_t i = 0; i < G_N_ELEMENTS (functions); i++)
    if (accept (text, functions[i].opening))
      return apply (functions[i].function, read_until (text, terms, ")"));
  if (accept (text, "max("))
    {
      Estimate a = read_until (text, terms, ";"), b = read_until (text, terms, ")");
      double value = fmax (a.value, b.value);

      return (Estimate){ value, fmax (a.value + a.doubt, b.value + b.doubt) - value };
    }
  if (accept (text, "has("))
    {
      Estimate bits = read_until (text, terms, ";"), place = read_until (text, terms, ")");

      return (Estimate){ fmod (floor (bits.value / exp2 (place.value)), 2), 0 };
    }
  return accept (text, "[") ? read_until (text, terms, "]") : (Estimate){ read_number (text), 0 };
}

static Estimate
read_factor (const char **text, const Estimate *terms)
{
  gboolean is_negated = accept (text, "−");
  Estimate a = is_negated ? read_factor (text, terms) : read_operand (text, terms);

  if (is_negated)
    return (Estimate){ -a.value, a.doubt };
  return accept (text, "²") ? multiply (a, a) : a;
}

static Estimate
read_product (const char **text, const Estimate *terms)
{
  Estimate a = read_factor (text, terms);

  while (TRUE)
    if (accept (text, "·"))
      a = multiply (a, read_factor (text, terms));
    else if (accept (text, "/"))
      a = divide (a, read_factor (text, terms));
    else
      return a;
}

static Estimate
read_sum (const char **text, const Estimate *terms)
{
  Estimate a = read_product (text, terms);

  for (gboolean adds; (adds = accept (text, "+")) || accept (text, "−");)
    {
      Estimate b = read_product (text, terms);

      a = (Estimate){ adds ? a.value + b.value : a.value - b.value, a.doubt + b.doubt };
    }
  return a;
}

static Estimate
read_comparison (const char **text, const Estimate *terms)
{
  static const struct
  {
    const char *sign;
    double results[3]; /* for less, the same and more */
  } comparisons[] = {
    { "=", { 0, 1, 0 } }, { "≠", { 1, 0, 1 } }, { "<", { 1, 0, 0 } }, { ">", { 0, 0, 1 } }, { "≥", { 0, 1, 1 } },
  };
  Estimate a = read_sum (text, terms);

  for (size_t i = 0; terms != NULL && i < G_N_ELEMENTS (comparisons); i++)
    if (accept (text, comparisons[i].sign))
      {
        double excess = a.value - read_sum (text, terms).value;

        return (Estimate){ comparisons[i].results[1 + (excess > SAME) - (excess < -SAME)], 0 };
      }
  return a;
}

Estimate
calculate_by_hand (const char *text, const Estimate *terms)
{
  Estimate result = read_comparison (&text, terms);

  return *text == '\0' ? result : unknown;
}

double
calculate (const char *text)
{
  return calculate_by_hand (text, NULL).value;
}
