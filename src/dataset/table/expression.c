#include "dataset/table/expression.h"

#include "core/errors.h"

#include <glib/gi18n.h>
#include <math.h>
#include <muParserDLL.h>

/* muParser's priorities: "||" is 1, "&&" is 2, and comparisons are above 3. */
enum
{
  PRIORITY_OR = 1,
  PRIORITY_AND,
  PRIORITY_NOT,
};

/* Its C header does not name the error codes. */
enum
{
  UNEXPECTED_END = 2,
  MISSING_BRACKET = 11,
  TOO_MANY_ARGUMENTS = 14,
  TOO_FEW_ARGUMENTS = 15,
};

/* muParser's C interface cannot give a prefix a priority, so "not" is an operator with a dummy on its left. */
#define NOT "0 ~"

typedef struct
{
  const char *typed, *meant;
  gboolean is_logical;
} Synonym;

/* A sign comes before those that it begins with. */
static const Synonym synonyms[] = {
  { "and", "&&", TRUE },  { "or", "||", TRUE }, { "not", NOT, TRUE }, { "xor", "xor", TRUE }, { "nand", "nand", TRUE },
  { "nor", "nor", TRUE }, { "&&", "&&", TRUE }, { "||", "||", TRUE }, { "&", "&&", TRUE },    { "|", "||", TRUE },
  { "!=", "!=" },         { "!", NOT, TRUE },   { "~", NOT, TRUE },   { "∧", "&&", TRUE },    { "∨", "||", TRUE },
  { "¬", NOT, TRUE },     { "⊕", "xor", TRUE }, { "<=", "<=" },       { ">=", ">=" },         { "==", "==" },
  { "=", "==" },          { "≤", "<=" },        { "≥", ">=" },        { "≠", "!=" },          { "**", "^" },
  { "−", "-" },           { "–", "-" },         { "·", "*" },         { "×", "*" },           { "²", "^2" },
  { "³", "^3" },          { ";", "," },         { "pi", "_pi" },      { "π", "_pi" },         { "tg", "tan" },
  { "arctg", "atan" },    { "arctan", "atan" }, { "arcsin", "asin" }, { "arccos", "acos" },   { "lg", "log10" },
};

typedef enum
{
  TOKEN_OTHER,
  TOKEN_LOGICAL,
  TOKEN_BRACKET,
  TOKEN_VARIABLE,
  TOKEN_FUNCTION,
} TokenKind;

typedef struct
{
  TokenKind kind;
  char *text;    /* for muParser; a variable's is its name */
  int place;     /* in characters of what was typed */
  size_t offset; /* in bytes of what muParser reads */
} Token;

static void
token_clear (gpointer token)
{
  g_free (((Token *) token)->text);
}

static const char *
skip_name (const char *at)
{
  if (g_unichar_isalpha (g_utf8_get_char (at)))
    while (g_unichar_isalpha (g_utf8_get_char (at)) || g_ascii_isdigit (*at) || *at == '_')
      at = g_utf8_next_char (at);
  return at;
}

/* Returns where it ends. With @has_e, "e" is Euler's number. */
static const char *
read_token (const char *at, gboolean has_e, Token *token)
{
  const char *end = skip_name (at);
  gboolean is_name = end > at;

  for (const Synonym *each = synonyms; each < synonyms + G_N_ELEMENTS (synonyms); each++)
    if (g_ascii_strncasecmp (at, each->typed, strlen (each->typed)) == 0
        && (!is_name || at + strlen (each->typed) == end))
      {
        token->kind = each->is_logical ? TOKEN_LOGICAL : TOKEN_OTHER;
        token->text = g_strdup (each->meant);
        return at + strlen (each->typed);
      }
  if (has_e && *at == 'e' && end == at + 1)
    return token->text = g_strdup ("_e"), end;
  if (is_name)
    token->kind = end[strspn (end, " ")] == '(' ? TOKEN_FUNCTION : TOKEN_VARIABLE;
  else if (g_ascii_isdigit (*at) || *at == '.')
    g_ascii_strtod (at, (char **) &end);
  if (end == at)
    end = g_utf8_next_char (at);
  if (*at == '(' || *at == ')')
    token->kind = TOKEN_BRACKET;
  token->text = token->kind == TOKEN_FUNCTION ? g_ascii_strdown (at, end - at) : g_strndup (at, end - at);
  return end;
}

/* @result gets the name in a leading "y =" or "f(x) =". */
static GArray *
list_tokens (const char *typed, gboolean has_e, char **result)
{
  g_autofree char *text = g_utf8_make_valid (typed, -1);
  g_autoptr (GRegex) heading =
      g_regex_new ("^\\s*(\\pL[\\pL\\d_]*)\\s*(\\([\\pL\\d_,;\\s]*\\)\\s*)?=(?!=)", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GArray *tokens = g_array_new (FALSE, FALSE, sizeof (Token));
  int start = 0;

  g_array_set_clear_func (tokens, token_clear);
  if (g_regex_match (heading, text, 0, &match) && g_match_info_fetch_pos (match, 0, NULL, &start) && result != NULL)
    *result = g_match_info_fetch (match, 1);
  /* A comma is a decimal mark unless it is needed between arguments. */
  if (strchr (text, ';') != NULL
      || !g_regex_match_simple ("(min|max|sum|avg|pow|atan2) *\\(", text, G_REGEX_CASELESS, 0))
    g_strdelimit (text, ",", '.');
  for (const char *at = text + start; *at != '\0';)
    {
      Token token = { .place = (int) g_utf8_pointer_to_offset (text, at) };

      if (g_unichar_isspace (g_utf8_get_char (at)))
        {
          at = g_utf8_next_char (at);
          continue;
        }
      at = read_token (at, has_e, &token);
      g_array_append_val (tokens, token);
    }
  return tokens;
}

gboolean
expression_is_boolean (const char *text)
{
  g_autoptr (GArray) tokens = list_tokens (strlen (text) <= 4 * MAX_EXPRESSION_LENGTH ? text : "", FALSE, NULL);
  guint kinds = 0;

  for (guint i = 0; i < tokens->len; i++)
    kinds |= 1U << g_array_index (tokens, Token, i).kind;
  return (kinds & 1U << TOKEN_LOGICAL) && !(kinds & (1U << TOKEN_OTHER | 1U << TOKEN_FUNCTION));
}

static double
logical_xor (double a, double b)
{
  return (a != 0) != (b != 0);
}

static double
logical_nand (double a, double b)
{
  return a == 0 || b == 0;
}

static double
logical_nor (double a, double b)
{
  return a == 0 && b == 0;
}

static double
logical_not (double dummy, double a)
{
  return a == 0;
}

static muParserHandle_t
parser_new (void)
{
  muParserHandle_t parser = mupCreate (muBASETYPE_FLOAT);

  mupDefineOprt (parser, "xor", logical_xor, PRIORITY_OR, muOPRT_ASCT_LEFT, FALSE);
  mupDefineOprt (parser, "nor", logical_nor, PRIORITY_OR, muOPRT_ASCT_LEFT, FALSE);
  mupDefineOprt (parser, "nand", logical_nand, PRIORITY_AND, muOPRT_ASCT_LEFT, FALSE);
  mupDefineOprt (parser, "~", logical_not, PRIORITY_NOT, muOPRT_ASCT_RIGHT, FALSE);
  mupDefineFun2 (parser, "pow", pow, TRUE);
  mupDefineFun1 (parser, "floor", floor, TRUE);
  /* Its own π has only 13 digits when it is built with GCC. */
  mupDefineConst (parser, "_pi", G_PI);
  return parser;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  const char *one = *(char *const *) a, *other = *(char *const *) b;

  return (int) (g_utf8_strlen (one, -1) - g_utf8_strlen (other, -1)) ?: strcmp (one, other);
}

static void
list_variables (Expression *self, const GArray *tokens)
{
  for (guint i = 0; i < tokens->len; i++)
    {
      const Token *token = &g_array_index (tokens, Token, i);

      if (token->kind == TOKEN_VARIABLE
          && !g_ptr_array_find_with_equal_func (self->variables, token->text, g_str_equal, NULL))
        g_ptr_array_add (self->variables, g_strdup (token->text));
    }
  g_ptr_array_sort (self->variables, compare_names);
  self->values = g_new0 (double, self->variables->len);
}

/* Variables go by number, so that their names may be in any alphabet. */
static void
set_text (Expression *self, GArray *tokens)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0, index = 0; i < tokens->len; i++)
    {
      Token *token = &g_array_index (tokens, Token, i);

      token->offset = text->len;
      if (token->kind == TOKEN_VARIABLE
          && g_ptr_array_find_with_equal_func (self->variables, token->text, g_str_equal, &index))
        {
          g_string_append_printf (text, "_%u", index);
          mupDefineVar (self->parser, text->str + token->offset, &self->values[index]);
        }
      else
        g_string_append (text, token->text);
      /* A function's bracket must touch its name. */
      if (i + 1 == tokens->len || token[1].text[0] != '(' || !g_ascii_isalpha (token->text[0]))
        g_string_append_c (text, ' ');
    }
  mupSetExpr (self->parser, text->str);
}

static gboolean
fail_at (const char *text, int at, const char *cause, int *place, GError **error)
{
  g_autofree char *before = g_utf8_substring (text, 0, at);

  if (place != NULL)
    *place = at;
  /* Translators: the formula up to the mistake, the rest of it, and a sentence that gives the cause. */
  return fail (error, CHALKNET_ERROR_DATA, _ ("The formula has a mistake at character %d: “%s▸%s”. %s"), at + 1, before,
               g_utf8_offset_to_pointer (text, at), cause);
}

/* muParser's position is sometimes a token's start and sometimes its end, and a space follows each. */
static gboolean
fail_as_parser (const Expression *self, const char *text, const GArray *tokens, int *place, GError **error)
{
  int code = mupGetErrorCode (self->parser), position = mupGetErrorPos (self->parser);
  const Token *first = &g_array_index (tokens, Token, 0), *token = first + tokens->len - 1;
  const char *cause = _ ("This cannot stand here.");

  if (code == UNEXPECTED_END || code == MISSING_BRACKET)
    return fail_at (text, (int) g_utf8_strlen (text, -1),
                    code == UNEXPECTED_END ? _ ("It ends too soon.") : _ ("A closing bracket is missing."), place,
                    error);
  while (token > first && (int) token->offset > position)
    token--;
  if (code == TOO_MANY_ARGUMENTS || code == TOO_FEW_ARGUMENTS)
    cause = _ ("The function takes another number of arguments.");
  else if (token > first && (g_ascii_isalnum (token->text[0]) || strchr ("(_", token->text[0]) != NULL)
           && token->kind != TOKEN_LOGICAL
           && (token[-1].kind == TOKEN_VARIABLE || strchr (")_.0123456789", token[-1].text[0]) != NULL))
    cause = _ ("An operator or a bracket is missing. Write 2*x and sin(x).");
  else if (token->kind == TOKEN_FUNCTION)
    cause = _ ("No function has this name. There are sin, cos, tan, exp, ln, sqrt, abs, min, max and others.");
  return fail_at (text, token->place, cause, place, error);
}

/* What muParser would take, but for something other than was meant. */
static gboolean
check_tokens (const char *text, const GArray *tokens, int *place, GError **error)
{
  int depth = 0;

  for (guint i = 0; i < tokens->len; i++)
    {
      const Token *token = &g_array_index (tokens, Token, i);

      depth += (token->text[0] == '(') - (token->text[0] == ')');
      if (token->text[0] == ',' && depth == 0)
        return fail_at (text, token->place, _ ("Write a decimal point here, or semicolons between arguments."), place,
                        error);
      if (i > 0 && g_str_equal (token->text, NOT) && token[-1].kind != TOKEN_LOGICAL
          && strchr ("(,", token[-1].text[0]) == NULL)
        return fail_at (text, token->place, _ ("This cannot stand here."), place, error);
    }
  return TRUE;
}

Expression *
expression_new (const char *text, int *place, GError **error)
{
  if (!g_utf8_validate (text, -1, NULL) || g_utf8_strlen (text, -1) > MAX_EXPRESSION_LENGTH)
    return fail (error, CHALKNET_ERROR_DATA, _ ("A formula must be a text of at most %d characters."),
                 MAX_EXPRESSION_LENGTH),
           NULL;

  g_autoptr (Expression) self = g_new (Expression, 1);

  *self = (Expression){ .variables = g_ptr_array_new_with_free_func (g_free), .parser = parser_new () };

  g_autoptr (GArray) tokens = list_tokens (text, !expression_is_boolean (text), &self->result);
  if (tokens->len == 0)
    return fail (error, CHALKNET_ERROR_DATA, _ ("Type a formula, such as sin(x)*exp(-x) or (a or b) and c.")), NULL;
  if (!check_tokens (text, tokens, place, error))
    return NULL;
  list_variables (self, tokens);
  set_text (self, tokens);
  mupEval (self->parser);
  if (mupError (self->parser))
    return fail_as_parser (self, text, tokens, place, error), NULL;
  return g_steal_pointer (&self);
}

void
expression_free (Expression *self)
{
  mupRelease (self->parser);
  g_ptr_array_unref (self->variables);
  g_free (self->values);
  g_free (self->result);
  g_free (self);
}

double
expression_evaluate (Expression *self)
{
  return mupEval (self->parser);
}
