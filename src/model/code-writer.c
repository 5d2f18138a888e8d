#include "model/code-writer.h"

#include "core/number-text.h"
#include "model/typesetter.h"

#include <math.h>

#define LINE_WIDTH 100

void
code_append (CodeWriter *self, const char *c_format, const char *python_format, ...)
{
  va_list arguments;

  va_start (arguments, python_format);
  g_string_append_vprintf (self->text, self->language == LANGUAGE_C ? c_format : python_format, arguments);
  va_end (arguments);
}

static void
append_list (CodeWriter *self, const double *values, size_t count)
{
  size_t line_start = self->text->len;

  code_append (self, "{ ", "[");
  for (size_t i = 0; i < count; i++)
    {
      if (i > 0 && self->text->len - line_start > LINE_WIDTH - 25)
        line_start = g_string_append (self->text, ",\n     ")->len;
      else if (i > 0)
        g_string_append (self->text, ", ");

      if (isinf (values[i]))
        code_append (self, "%sINFINITY", "%smath.inf", values[i] < 0 ? "-" : "");
      else
        g_string_append (self->text, number_exact (values[i]).text);
    }
  code_append (self, " }", "]");
}

void
code_add_numbers (CodeWriter *self, const char *name, const double *values, size_t count)
{
  code_append (self, "static const double %s[%zu] = ", "%s = ", name, count);
  append_list (self, values, count);
  code_append (self, ";\n", "\n");
}

void
code_add_matrix (CodeWriter *self, const char *name, const double *values, size_t n_rows, size_t n_columns)
{
  code_append (self, "static const double %s[%zu][%zu] = {\n", "%s = [\n", name, n_rows, n_columns);
  for (size_t row = 0; row < n_rows; row++)
    {
      code_append (self, "  ", "    ");
      append_list (self, values + row * n_columns, n_columns);
      code_append (self, ",\n", ",\n");
    }
  code_append (self, "};\n", "]\n");
}

void
code_end_with_class (CodeWriter *self, const Network *network, const char *deciders, double threshold)
{
  if (network->n_classes == 0)
    code_append (self, "  return 0;\n}\n", "    return 0, y\n");
  else if (network->n_outputs == 1)
    code_append (self, "  return %s[0] >= %s;\n}\n", "    return int(%s[0] >= %s), y\n", deciders,
                 number_exact (threshold).text);
  else
    code_append (self,
                 "\n  int winner = 0;\n"
                 "  for (int i = 1; i < N_OUTPUTS; i++)\n"
                 "    if (%s[i] > %s[winner])\n"
                 "      winner = i;\n"
                 "  return winner;\n}\n",
                 "    return %s.index(max(%s)), y\n", deciders, deciders);
}

/* Octal escapes keep a text from ending a comment, opening one, or spelling a trigraph. */
static char *
quote_for_c (const char *text)
{
  GString *out = g_string_new ("\"");

  for (const char *c = text; *c != '\0'; c = g_utf8_next_char (c))
    {
      gunichar character = g_utf8_get_char (c);
      gboolean is_risky = (*c == '*' && c[1] == '/') || (*c == '/' && c[1] == '*') || (*c == '?' && c[1] == '?');

      if (*c == '"' || *c == '\\')
        g_string_append_printf (out, "\\%c", *c);
      else if (is_risky || (*c != ' ' && (!g_unichar_isprint (character) || g_unichar_isspace (character))))
        for (const char *byte = c; byte < g_utf8_next_char (c); byte++)
          g_string_append_printf (out, "\\%03o", (guchar) *byte);
      else
        g_string_append_unichar (out, character);
    }
  return g_string_free (g_string_append_c (out, '"'), FALSE);
}

char *
code_quote (const CodeWriter *self, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  if (self->language == LANGUAGE_C)
    return quote_for_c (valid);

  g_autofree char *escaped = escape_invisible (valid, "\"\\");
  return g_strdup_printf ("\"%s\"", escaped);
}
