#include "teach/element.h"

#include "core/errors.h"

#include <glib/gi18n.h>

#define MAX_DEPTH 8
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct
{
  Element *root;
  Element *open[MAX_DEPTH];
  GString *texts[MAX_DEPTH];
  size_t depth;
  const char *const *verbatim;
} Parser;

void
element_free (Element *self)
{
  g_free (self->name);
  settings_free (self->attributes);
  g_free (self->text);
  g_ptr_array_unref (self->children);
  g_free (self);
}

const Element *
element_find (const Element *self, const char *name)
{
  for (guint i = 0; i < self->children->len; i++)
    if (g_str_equal (((const Element *) self->children->pdata[i])->name, name))
      return self->children->pdata[i];
  return NULL;
}

gboolean
fail_on_line (GError **error, const char *file_name, int line, const char *format, ...)
{
  g_autofree char *cause = NULL;
  va_list arguments;

  va_start (arguments, format);
  cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  /* Translators: a file's name, a line's number and what is wrong there. */
  return fail (error, CHALKNET_ERROR_DATA, _ ("%s, line %d: %s"), file_name, line, cause);
}

/* GMarkup counts a line's end as the first character of the next line. */
static int
present_line (GMarkupParseContext *context)
{
  int line, character;

  g_markup_parse_context_get_position (context, &line, &character);
  return MAX (1, line - (character == 1));
}

static void
on_start (GMarkupParseContext *context, const char *name, const char **keys, const char **values, gpointer data,
          GError **error)
{
  Parser *parser = data;
  Element *element;

  if (parser->depth == MAX_DEPTH || (parser->depth == 0 && parser->root != NULL))
    {
      fail (error, CHALKNET_ERROR_DATA, _ ("<%s> does not belong here."), name);
      return;
    }
  element = g_new (Element, 1);
  *element = (Element){ g_strdup (name), settings_new (), NULL,
                        g_ptr_array_new_with_free_func ((GDestroyNotify) element_free), present_line (context) };
  for (size_t i = 0; keys[i] != NULL; i++)
    settings_set (element->attributes, keys[i], values[i]);

  if (parser->depth == 0)
    parser->root = element;
  else
    g_ptr_array_add (parser->open[parser->depth - 1]->children, element);
  parser->texts[parser->depth] = g_string_new (NULL);
  parser->open[parser->depth++] = element;
}

static void
on_end (GMarkupParseContext *context, const char *name, gpointer data, GError **error)
{
  Parser *parser = data;

  parser->depth--;
  parser->open[parser->depth]->text = g_strchomp (g_string_free (parser->texts[parser->depth], FALSE));
}

static void
on_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data, GError **error)
{
  Parser *parser = data;
  GString *out = parser->depth > 0 ? parser->texts[parser->depth - 1] : NULL;

  if (out != NULL && g_strv_contains (parser->verbatim, parser->open[parser->depth - 1]->name))
    {
      g_string_append_len (out, text, (gssize) length);
      return;
    }
  for (size_t i = 0; i < length && out != NULL; i++)
    if (!g_ascii_isspace (text[i]))
      g_string_append_c (out, text[i]);
    else if (out->len > 0 && out->str[out->len - 1] != ' ')
      g_string_append_c (out, ' ');
}

static int
line_of (const char *text, const char *place)
{
  int line = 1;

  for (; text < place; text++)
    line += *text == '\n';
  return line;
}

/* GMarkup's own messages begin with their place, which ends at the first colon. */
static const char *
cause_of (const GError *fault)
{
  const char *colon = fault->domain == G_MARKUP_ERROR ? strstr (fault->message, ": ") : NULL;

  return colon != NULL ? colon + 2 : fault->message;
}

Element *
element_parse (GBytes *bytes, const char *file_name, const char *const *verbatim, GError **error)
{
  static const GMarkupParser callbacks = { on_start, on_end, on_text };
  Parser parser = { .verbatim = verbatim };
  g_autoptr (GMarkupParseContext) context =
      g_markup_parse_context_new (&callbacks, G_MARKUP_TREAT_CDATA_AS_TEXT, &parser, NULL);
  g_autoptr (GError) fault = NULL;
  size_t length, skipped;
  const char *data = g_bytes_get_data (bytes, &length), *text = length > 0 ? data : "", *bad;

  if (!g_utf8_validate_len (text, length, &bad))
    {
      fail_on_line (error, file_name, line_of (text, bad), _ ("This is not UTF-8 text. Save the file as UTF-8."));
      return NULL;
    }
  skipped = length >= 3 && memcmp (text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
  if (g_markup_parse_context_parse (context, text + skipped, (gssize) (length - skipped), &fault)
      && g_markup_parse_context_end_parse (context, &fault) && parser.root != NULL)
    return parser.root;

  fail_on_line (error, file_name, present_line (context), "%s",
                fault != NULL ? cause_of (fault) : _ ("A lesson begins with <lesson version=\"1\">."));
  while (parser.depth > 0)
    g_string_free (parser.texts[--parser.depth], TRUE);
  g_clear_pointer (&parser.root, element_free);
  return NULL;
}
