/* A whole document for pdflatex that needs only the LaTeX base. */
#include "model/typesetter.h"

/* TeX reads a line at a time into a buffer of limited size. */
#define LINE_WIDTH 80

/* Cyrillic needs the T2A fonts. A character that the installation cannot set appears as its code point, so the
 * document compiles everywhere. */
static const char preamble[] =
    "\\documentclass[a4paper]{article}\n"
    "\\usepackage[utf8]{inputenc}\n"
    "\\IfFileExists{t2aenc.def}\n"
    "  {\\usepackage[T2A,T1]{fontenc}\\def\\cyrillicfont{\\fontencoding{T2A}\\fontfamily{cmr}\\selectfont}}\n"
    "  {\\usepackage[T1]{fontenc}\\def\\cyrillicfont{}}\n"
    "\\IfFileExists{lmodern.sty}{\\usepackage{lmodern}}{}\n"
    "\\newcommand{\\cyrillic}[1]{{\\cyrillicfont #1}}\n"
    "\\newcommand{\\name}[1]{\\mbox{#1}}\n"
    "\\newcommand{\\equationline}[1]{\\par\\hangindent 2em $#1$\\par}\n"
    "\\newcommand{\\fallback}[2]{\\ifcsname u8:\\detokenize{#2}\\endcsname\\else\n"
    "  \\DeclareUnicodeCharacter{#1}{[U+#1]}\\fi}\n"
    "\\addtolength{\\textwidth}{4cm}\\addtolength{\\oddsidemargin}{-2cm}\n"
    "\\setlength{\\parskip}{0.6ex}\\binoppenalty=10000\n";

/* From α to ω. */
static const char *const greek_letters[] = {
  "\\alpha", "\\beta",   "\\gamma",   "\\delta", "\\varepsilon", "\\zeta", "\\eta",   "\\theta", "\\iota",
  "\\kappa", "\\lambda", "\\mu",      "\\nu",    "\\xi",         "o",      "\\pi",    "\\rho",   "\\varsigma",
  "\\sigma", "\\tau",    "\\upsilon", "\\phi",   "\\chi",        "\\psi",  "\\omega",
};

enum
{
  CAPITAL_DELTA = 0x394,
  SMALL_ALPHA = 0x3B1,
  MINUS_SIGN = 0x2212,
};

static const char *
math_for (gunichar character)
{
  if (character >= SMALL_ALPHA && character - SMALL_ALPHA < G_N_ELEMENTS (greek_letters))
    return greek_letters[character - SMALL_ALPHA];
  return character == MINUS_SIGN ? "-" : character == CAPITAL_DELTA ? "\\Delta" : NULL;
}

static gboolean
is_cyrillic (gunichar character)
{
  return g_unichar_get_script (character) == G_UNICODE_SCRIPT_CYRILLIC;
}

static void
append_character (GString *out, gunichar character)
{
  const char *math = math_for (character);

  if (math != NULL)
    g_string_append_printf (out, "\\ensuremath{%s}", math);
  else if (character < 0x80 && strchr ("#$%&_{}", (int) character) != NULL)
    g_string_append_printf (out, "\\%c", (char) character);
  else if (character < 0x80 && strchr ("\\^~\"", (int) character) != NULL)
    g_string_append_printf (out, "\\symbol{%u}", character);
  else if (character < 0x80 && strchr ("-<>`',", (int) character) != NULL) /* two of these would be a ligature */
    g_string_append_printf (out, "{%c}", (char) character);
  else
    g_string_append_unichar (out, character);
}

static void
append_text (GString *out, const char *text)
{
  g_autofree char *visible = escape_invisible (text, "");
  gboolean in_cyrillic = FALSE;
  size_t line_start = out->len;

  for (const char *c = visible; *c != '\0'; c = g_utf8_next_char (c))
    {
      gunichar character = g_utf8_get_char (c);

      if (is_cyrillic (character) != in_cyrillic)
        g_string_append (out, (in_cyrillic = !in_cyrillic) ? "\\cyrillic{" : "}");
      append_character (out, character);
      if (out->len - line_start > (character == ' ' ? LINE_WIDTH : 10 * LINE_WIDTH))
        line_start = g_string_append (out, "%\n")->len;
    }
  if (in_cyrillic)
    g_string_append_c (out, '}');
}

static void
add_heading (GString *body, const char *text)
{
  append_text (g_string_append (body, "\n\\subsection*{"), text);
  g_string_append (body, "}\n");
}

static void
add_sentence (GString *body, const char *text)
{
  append_text (body, text);
  g_string_append (body, "\\par\n");
}

/* These three append the token at @start and return its end. */

static const char *
append_name (GString *out, const char *start)
{
  const char *end = strchr (start, NAME_CLOSE);
  g_autoptr (GString) name = g_string_new (NULL);

  /* On paper, quotes and backslashes need no escape. */
  for (const char *c = start + 1; c < end; c++)
    g_string_append_c (name, *c == '\\' && (c[1] == '\\' || c[1] == '"') ? *++c : *c);
  append_text (g_string_append (out, "\\name{"), name->str);
  g_string_append_c (out, '}');
  return end + 1;
}

static const char *
append_word (GString *out, const char *start)
{
  int length = (int) strspn (start, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS);

  g_string_append_printf (out, length > 1 ? "\\mathrm{%.*s}" : "%.*s", length, start);
  return start + length;
}

static const char *
append_number (GString *out, const char *start)
{
  char *end = (char *) start + strspn (start, G_CSET_DIGITS ".");

  g_string_append_len (out, start, end - start);
  if (*end == 'e')
    g_string_append_printf (out, "{\\times}10^{%d}", (int) g_ascii_strtoll (end + 1, &end, 10));
  return end;
}

static const char *
append_operator (GString *out, const char *start)
{
  if (g_str_has_prefix (start, ">="))
    {
      g_string_append (out, "\\geq");
      return start + 2;
    }
  if (*start == '*')
    g_string_append (out, "\\cdot");
  else
    g_string_append_c (out, *start);
  return start + 1;
}

static void
add_equation (GString *body, const char *pattern)
{
  size_t line_start = g_string_append (body, "\\equationline{")->len;

  for (const char *c = pattern; *c != '\0';)
    {
      /* A printed line breaks only between terms. */
      if (*c == ' ' && (c[-1] == ',' || ((c[1] == '+' || c[1] == '-') && c[2] == ' ')))
        g_string_append (body, "\\allowbreak");
      if (*c == ' ' && body->len - line_start > LINE_WIDTH)
        line_start = g_string_append (body, "\n ")->len;

      c = *c == NAME_OPEN        ? append_name (body, c)
          : g_ascii_isalpha (*c) ? append_word (body, c)
          : g_ascii_isdigit (*c) ? append_number (body, c)
                                 : append_operator (body, c);
    }
  g_string_append (body, "}\n");
}

static void
declare_fallbacks (GString *document, const char *text, GHashTable *declared)
{
  for (const char *c = text; *c != '\0'; c = g_utf8_next_char (c))
    {
      gunichar character = g_utf8_get_char (c);

      if (character >= 0x80 && g_hash_table_add (declared, GUINT_TO_POINTER (character)))
        g_string_append_printf (document, "\\fallback{%04X}{%.*s}\n", character, (int) (g_utf8_next_char (c) - c), c);
    }
}

static GString *
make_document (const char *title, const GString *body)
{
  GString *document = g_string_new (preamble);
  g_autoptr (GString) heading = g_string_new (NULL);
  g_autoptr (GHashTable) declared = g_hash_table_new (NULL, NULL);

  append_text (heading, title);
  declare_fallbacks (document, heading->str, declared);
  declare_fallbacks (document, body->str, declared);
  g_string_append_printf (document, "\\begin{document}\n\\raggedright\n\\section*{%s}\n", heading->str);
  g_string_append_len (document, body->str, body->len);
  return g_string_append (document, "\\end{document}\n");
}

const Typesetter latex_typesetter = { add_heading, add_sentence, add_equation, make_document };
