#include "core/bulk.h"
#include "core/errors.h"
#include "core/files.h"
#include "model/json.h"

#include <glib/gi18n.h>

#define MAX_FILE_SIZE ((size_t) 1 << 30)
#define MAX_DEPTH 32
/* cJSON takes 80 bytes for a value that the file spells in two. The largest network has half as many. */
#define MAX_VALUES 10000000
/* With what is then made of it. */
#define BYTES_A_VALUE 96

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct
{
  size_t deepest, n_values;
  gboolean is_open;      /* it ends inside a text, a list or an object */
  const char *zero_char; /* an escaped zero, at which cJSON would cut its text short */
} Outline;

static Outline
outline_measure (const char *text, const char *end)
{
  Outline outline = { 0 };
  gboolean in_text = FALSE;
  size_t depth = 0;

  for (const char *c = text; c < end; c++)
    if (*c == '"')
      in_text = !in_text;
    else if (in_text && *c == '\\' && c + 1 < end)
      {
        if (end - c > 5 && memcmp (c, "\\u0000", 6) == 0)
          outline.zero_char = c;
        c++;
      }
    else if (!in_text)
      {
        depth += *c == '[' || *c == '{';
        depth -= depth > 0 && (*c == ']' || *c == '}');
        outline.n_values += *c == ',' || *c == '[' || *c == '{';
        outline.deepest = MAX (outline.deepest, depth);
      }
  outline.is_open = in_text || depth > 0;
  return outline;
}

static size_t
line_at (const char *text, const char *place)
{
  size_t line = 1;

  for (const char *c = text; c < place; c++)
    line += *c == '\n';
  return line;
}

static const char *
skip_blanks (const char *text, const char *end)
{
  while (text < end && g_ascii_isspace (*text))
    text++;
  return text;
}

static gboolean
fail_no_room (const char *name, GError **error)
{
  return fail (error, CHALKNET_ERROR_DATA, _ ("%s does not fit in the memory that is free."), name);
}

static gboolean
check_outline (const char *text, const char *end, const char *name, GError **error)
{
  const char *first = skip_blanks (text, end), *invalid;

  if (first == end)
    return fail (error, CHALKNET_ERROR_DATA, _ ("%s is empty."), name);
  if (*first != '{')
    return fail (error, CHALKNET_ERROR_DATA, _ ("%s is not a JSON file: it does not begin with “{”."), name);

  Outline outline = outline_measure (text, end);
  if (outline.deepest > MAX_DEPTH || outline.n_values > MAX_VALUES)
    return fail (error, CHALKNET_ERROR_DATA, _ ("%s is past the limit of %d values or %d levels of brackets."), name,
                 MAX_VALUES, MAX_DEPTH);
  if (outline.is_open)
    return fail (error, CHALKNET_ERROR_DATA,
                 _ ("%s, line %zu: the file ends too early. It was cut short, or a bracket or a quote is missing."),
                 name, line_at (text, end));
  if (!g_utf8_validate_len (text, end - text, &invalid) || (invalid = outline.zero_char) != NULL)
    return fail (error, CHALKNET_ERROR_DATA, _ ("%s, line %zu: this is not text in the UTF-8 encoding."), name,
                 line_at (text, invalid));
  return bulk_fits (outline.n_values * BYTES_A_VALUE) || fail_no_room (name, error);
}

cJSON *
json_parse (GBytes *bytes, const char *name, GError **error)
{
  size_t length;
  const char *text = g_bytes_get_data (bytes, &length);

  if (length == 0)
    text = "";

  const char *end = text + length, *stop = text;
  if (length >= strlen (BYTE_ORDER_MARK) && memcmp (text, BYTE_ORDER_MARK, strlen (BYTE_ORDER_MARK)) == 0)
    text += strlen (BYTE_ORDER_MARK);
  if (!check_outline (text, end, name, error))
    return NULL;

  errno = 0;
  g_autoptr (cJSON) json = cJSON_ParseWithLengthOpts (text, end - text, &stop, FALSE);
  if (json != NULL && (stop = skip_blanks (stop, end)) == end)
    return g_steal_pointer (&json);
  if (json == NULL && errno == ENOMEM)
    return fail_no_room (name, error), NULL;
  fail (error, CHALKNET_ERROR_DATA, _ ("%s, line %zu: this is not valid JSON."), name, line_at (text, stop));
  return NULL;
}

cJSON *
json_load (const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = file_read (path, MAX_FILE_SIZE, error);
  g_autofree char *name = g_filename_display_basename (path);

  return bytes != NULL ? json_parse (bytes, name, error) : NULL;
}
