#include "core/csv-text.h"

#include "core/number-text.h"

#include <math.h>

static gboolean
looks_like_formula (const char *text)
{
  double number;

  return text[0] != '\0' && strchr ("=+-@\t\r", text[0]) != NULL && !number_parse (text, &number);
}

const char *
csv_unguard (const char *text)
{
  const char *bare = text + strspn (text, "'");

  /* An apostrophe at each end is a pair of quotation marks. */
  return text + (bare > text && *bare != '\0' && strchr ("=+-@", *bare) != NULL && !g_str_has_suffix (bare, "'"));
}

void
csv_append_text (GString *out, const char *text)
{
  gboolean quoted = strpbrk (text, ",;\t\"\r\n") != NULL;

  if (quoted)
    g_string_append_c (out, '"');
  if (looks_like_formula (text) || csv_unguard (text) != text)
    g_string_append_c (out, '\'');
  for (const char *c = text; *c != '\0'; c++)
    {
      if (*c == '"')
        g_string_append_c (out, '"');
      g_string_append_c (out, *c);
    }
  if (quoted)
    g_string_append_c (out, '"');
}

void
csv_append_number (GString *out, double value)
{
  if (isfinite (value))
    g_string_append (out, number_exact (value).text);
}
