#include "core/number-text.h"

#include <math.h>

NumberText
number_exact (double value)
{
  NumberText result;

  /* Fifteen digits give back what a person typed; seventeen give back any double. */
  if (g_ascii_strtod (g_ascii_formatd (result.text, sizeof result.text, "%.15g", value), NULL) != value)
    g_ascii_dtostr (result.text, sizeof result.text, value);
  return result;
}

/* Gives printf's output a true minus, and drops the sign of a zero and the padding of an exponent. */
static NumberText
typeset (const char *plain)
{
  NumberText result = { "" };
  const char *exponent = strchr (plain, 'e');
  gboolean negative = plain[0] == '-';
  const char *digits = plain + negative;
  const char *sign = negative && strpbrk (digits, "123456789") != NULL ? "−" : "";

  if (exponent == NULL)
    g_snprintf (result.text, sizeof result.text, "%s%s", sign, digits);
  else
    g_snprintf (result.text, sizeof result.text, "%s%.*se%s%d", sign, (int) (exponent - digits), digits,
                exponent[1] == '-' ? "−" : "", (int) g_ascii_strtoll (exponent + 2, NULL, 10));
  return result;
}

NumberText
number_rounded (double value, int digits)
{
  char plain[32];

  if (!isfinite (value))
    return (NumberText){ "—" };

  digits = CLAMP (digits, 1, 17);
  /* 4200 reads better than 4.2e3. */
  if (fabs (value) < 1e7 && fabs (value) >= pow (10, digits) - 0.5)
    g_snprintf (plain, sizeof plain, "%.0f", value);
  else
    g_snprintf (plain, sizeof plain, "%.*g", digits, value);
  return typeset (plain);
}

NumberText
number_fixed (double value, int decimals)
{
  char plain[32];

  if (!(fabs (value) < 1e9))
    return number_rounded (value, decimals + 1);
  g_snprintf (plain, sizeof plain, "%.*f", CLAMP (decimals, 0, 17), value);
  return typeset (plain);
}

gboolean
number_parse (const char *text, double *value)
{
  char *end;

  *value = g_ascii_strtod (text, &end);
  return end != text && *end == '\0' && isfinite (*value) && strpbrk (text, "xX") == NULL;
}

gboolean
number_parse_typed (const char *text, double *value)
{
  g_autoptr (GString) plain = g_string_new (text);

  g_string_replace (plain, "−", "-", 0);
  g_string_replace (plain, ",", ".", 0);
  return number_parse (g_strstrip (plain->str), value);
}
