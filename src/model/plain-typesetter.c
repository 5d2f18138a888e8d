#include "model/typesetter.h"

#define LINE_WIDTH 100
#define CONTINUATION "\n    "

char *
escape_invisible (const char *text, const char *also)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *out = g_string_new (NULL);

  for (const char *c = valid; *c != '\0'; c = g_utf8_next_char (c))
    {
      gunichar character = g_utf8_get_char (c);

      if (character == '\n' || character == '\t')
        g_string_append (out, character == '\n' ? "\\n" : "\\t");
      else if (character < 0x80 && strchr (also, *c) != NULL)
        g_string_append_printf (out, "\\%c", *c);
      else if (character != ' ' && (!g_unichar_isprint (character) || g_unichar_isspace (character)))
        g_string_append_printf (out, character <= 0xFFFF ? "\\u%04x" : "\\U%08x", character);
      else
        g_string_append_unichar (out, character);
    }
  return g_string_free (out, FALSE);
}

char *
quote_name (const char *text)
{
  g_autofree char *escaped = escape_invisible (text, "\"\\");
  gboolean is_word = g_regex_match_simple ("^\\p{L}[\\p{L}0-9_]*$", escaped, 0, 0);
  gboolean is_taken = g_regex_match_simple ("^(([hnsuyz]|[A-Z]+)[0-9][0-9_]*|L|score|class|exp|sin|tanh|max|min|clamp"
                                            "|sign|step|band|relu|logistic|bipolar)$",
                                            escaped, 0, 0);

  return is_word && !is_taken ? g_steal_pointer (&escaped) : g_strdup_printf ("\"%s\"", escaped);
}

static void
add_heading (GString *body, const char *text)
{
  g_autofree char *shown = escape_invisible (text, "");

  g_string_append_printf (body, "\n## %s\n", shown);
}

static void
add_sentence (GString *body, const char *text)
{
  g_autofree char *shown = escape_invisible (text, "");

  g_string_append_printf (body, "# %s\n", shown);
}

static void
add_equation (GString *body, const char *pattern)
{
  size_t line_start = body->len;

  for (const char *c = pattern; *c != '\0'; c++)
    if (*c == NAME_OPEN)
      {
        const char *end = strchr (c, NAME_CLOSE);

        g_string_append_len (body, c + 1, end - c - 1);
        c = end;
      }
    else if (*c == ' ' && (c[1] == '+' || c[1] == '-') && c[2] == ' ' && body->len - line_start > LINE_WIDTH - 30)
      line_start = g_string_append (body, CONTINUATION)->len;
    else if (*c == '_' ? g_ascii_isdigit (c[-1]) : *c != '{' && *c != '}')
      g_string_append_c (body, *c);
  g_string_append_c (body, '\n');
}

static GString *
make_document (const char *title, const GString *body)
{
  GString *document = g_string_new (NULL);

  add_sentence (document, title);
  return g_string_append_len (document, body->str, body->len);
}

const Typesetter plain_typesetter = { add_heading, add_sentence, add_equation, make_document };
