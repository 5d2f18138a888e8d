#include "explain/calculator.h"

#include "core/number-text.h"

#include <math.h>

static double read_sum (const char **text);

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

static double
read_until (const char **text, const char *end)
{
  double value = read_sum (text);

  return accept (text, end) ? value : NAN;
}

static double
sign (double value)
{
  return (value > 0) - (value < 0);
}

static double
read_operand (const char **text)
{
  static const struct
  {
    const char *opening;
    double (*apply) (double);
  } functions[] = { { "exp(", exp }, { "ln(", log }, { "tanh(", tanh }, { "sign(", sign } };

  for (size_t i = 0; i < G_N_ELEMENTS (functions); i++)
    if (accept (text, functions[i].opening))
      return functions[i].apply (read_until (text, ")"));
  if (accept (text, "max("))
    {
      double first = read_until (text, ";");

      return fmax (first, read_until (text, ")"));
    }
  if (accept (text, "("))
    return read_until (text, ")");
  return accept (text, "[") ? read_until (text, "]") : read_number (text);
}

static double
read_factor (const char **text)
{
  double value;

  if (accept (text, "−"))
    return -read_factor (text);
  value = read_operand (text);
  return accept (text, "²") ? value * value : value;
}

static double
read_product (const char **text)
{
  double value = read_factor (text);

  while (TRUE)
    if (accept (text, "·"))
      value *= read_factor (text);
    else if (accept (text, "/"))
      value /= read_factor (text);
    else
      return value;
}

static double
read_sum (const char **text)
{
  double value = read_product (text);

  while (TRUE)
    if (accept (text, "+"))
      value += read_product (text);
    else if (accept (text, "−"))
      value -= read_product (text);
    else
      return value;
}

double
calculate (const char *text)
{
  double value = read_sum (&text);

  return *text == '\0' ? value : NAN;
}
