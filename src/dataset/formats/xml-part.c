#include "dataset/formats/xml-part.h"

#include "dataset/table/data-limits.h"

#include <zlib.h>

#define CHUNK_BYTES ((size_t) 32 << 10)

/* GMarkup holds each open tag and the current token in memory, and no real workbook comes near these. */
#define MAX_DEPTH 64
#define MAX_TOKEN_BYTES ((size_t) 1 << 20)

#define MAX_TEXT_BYTES 4096
#define MAX_DECLARATION_BYTES 200

typedef struct
{
  const XmlHandler *handler;
  gpointer data;
  size_t depth;
  size_t skipping_from, text_from; /* depths; 0 for none */
  size_t bytes_since_tag;
  guint32 checksum;
  gboolean is_stopped, is_too_deep;
} Parse;

static const char *
local_name (const char *name)
{
  const char *colon = strchr (name, ':');

  return colon != NULL ? colon + 1 : name;
}

const char *
xml_attribute (const XmlAttributes *self, const char *name)
{
  for (size_t i = 0; self->names[i] != NULL; i++)
    if (g_str_equal (local_name (self->names[i]), name))
      return self->values[i];
  return NULL;
}

size_t
xml_count (const XmlAttributes *self, const char *name, size_t otherwise)
{
  const char *text = xml_attribute (self, name);

  return text != NULL && g_ascii_isdigit (text[0]) ? MIN (g_ascii_strtoull (text, NULL, 10), G_MAXINT32) : otherwise;
}

gboolean
xml_is_true (const char *text)
{
  return text != NULL && (text[0] == '1' || g_ascii_tolower (text[0]) == 't');
}

static void
on_start (GMarkupParseContext *context, const char *name, const char **names, const char **values, gpointer data,
          GError **error)
{
  Parse *self = data;
  const XmlHandler *handler = self->handler;
  const char *element = local_name (name);

  self->bytes_since_tag = 0;
  self->is_too_deep |= ++self->depth > MAX_DEPTH;
  if (self->skipping_from == 0 && handler->skipped != NULL && g_strv_contains (handler->skipped, element))
    self->skipping_from = self->depth;
  if (self->is_stopped || self->skipping_from > 0)
    return;
  if (self->text_from == 0 && handler->text != NULL && g_strv_contains (handler->holds_text, element))
    self->text_from = self->depth;
  self->is_stopped = handler->start != NULL && !handler->start (self->data, element, &(XmlAttributes){ names, values });
}

static void
on_end (GMarkupParseContext *context, const char *name, gpointer data, GError **error)
{
  Parse *self = data;

  if (!self->is_stopped && self->skipping_from == 0 && self->handler->end != NULL)
    self->is_stopped = !self->handler->end (self->data, local_name (name));
  if (self->skipping_from == self->depth)
    self->skipping_from = 0;
  if (self->text_from == self->depth--)
    self->text_from = 0;
}

static void
on_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data, GError **error)
{
  Parse *self = data;
  GString *gathered = self->handler->text;

  if (self->text_from == 0 || self->skipping_from > 0 || gathered->len >= MAX_TEXT_BYTES)
    return;
  if (length > MAX_TEXT_BYTES)
    length = g_utf8_find_prev_char (text, text + MAX_TEXT_BYTES) - text;
  g_string_append_len (gathered, text, length);
}

gboolean
fail_damaged_workbook (const Reading *reading, GError **error)
{
  return fail (error, CHALKNET_ERROR_DATA,
               _ ("%s is a damaged workbook, or an archive of something else. Unpack the archive, or save the table "
                  "again as xlsx, ods or CSV."),
               reading->name);
}

static gboolean
parse_text (GMarkupParseContext *context, Parse *parse, const char *text, size_t size)
{
  parse->bytes_since_tag += size;
  return memchr (text, 0, size) == NULL
         && (g_markup_parse_context_parse (context, text, size, NULL) || parse->is_stopped) && !parse->is_too_deep
         && parse->bytes_since_tag < MAX_TOKEN_BYTES;
}

/* XML says how it is encoded in its first bytes. NULL for UTF-8. */
static char *
find_encoding (const char *bytes, size_t size)
{
  g_autofree char *start = g_strndup (bytes, MIN (size, MAX_DECLARATION_BYTES));
  g_auto (GStrv) parts = g_regex_split_simple ("^<\\?xml[^>]* encoding *= *['\"]([-\\w]+)", start, G_REGEX_RAW, 0);

  if (size >= 2 && (memcmp (bytes, "\xff\xfe", 2) == 0 || memcmp (bytes, "<\0", 2) == 0))
    return g_strdup ("UTF-16LE");
  if (size >= 2 && (memcmp (bytes, "\xfe\xff", 2) == 0 || memcmp (bytes, "\0<", 2) == 0))
    return g_strdup ("UTF-16BE");
  return g_strv_length (parts) > 1 && g_ascii_strncasecmp (parts[1], "utf", 3) != 0 ? g_strdup (parts[1]) : NULL;
}

/* The member's text on its way to UTF-8. */
typedef struct
{
  char *encoding;
  GString *pending; /* bytes of a character that the last chunk cut */
} Decoder;

static gboolean
feed (GMarkupParseContext *context, Parse *parse, Decoder *decoder, GsfInput *input)
{
  gboolean is_first = gsf_input_tell (input) == 0;
  size_t size = MIN (CHUNK_BYTES, (size_t) gsf_input_remaining (input)), n_read;
  const char *text = (const char *) gsf_input_read (input, size, NULL);
  g_autofree char *converted = NULL;

  if (text == NULL)
    return FALSE;
  parse->checksum = crc32 (parse->checksum, (const Bytef *) text, size);
  if (is_first)
    decoder->encoding = find_encoding (text, size);
  if (decoder->encoding != NULL)
    {
      GString *pending = g_string_append_len (decoder->pending, text, size);

      text = converted = g_convert (pending->str, pending->len, "UTF-8", decoder->encoding, &n_read, &size, NULL);
      if (text == NULL)
        return FALSE;
      g_string_erase (pending, 0, n_read);
    }

  size_t mark = is_first && size >= 3 && memcmp (text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  return parse_text (context, parse, text + mark, size - mark);
}

static gboolean
parse_member (Parse *parse, GsfInput *input, guint32 checksum, Reading *reading, GError **error)
{
  static const GMarkupParser callbacks = { on_start, on_end, on_text };
  g_autoptr (GMarkupParseContext) context =
      g_markup_parse_context_new (&callbacks, G_MARKUP_TREAT_CDATA_AS_TEXT, parse, NULL);
  g_autoptr (GString) pending = g_string_new (NULL);
  Decoder decoder = { .pending = pending };
  gboolean is_fine = TRUE;

  while (is_fine && !parse->is_stopped && gsf_input_remaining (input) > 0)
    is_fine =
        progress_report (reading->progress, (double) gsf_input_tell (input) / (double) gsf_input_size (input), error)
        && (feed (context, parse, &decoder, input) || fail_damaged_workbook (reading, error));
  g_free (decoder.encoding);
  if (!is_fine)
    return FALSE;
  if (gsf_input_remaining (input) == 0 && parse->checksum != checksum)
    return fail_damaged_workbook (reading, error);
  return parse->is_stopped || g_markup_parse_context_end_parse (context, NULL)
         || fail_damaged_workbook (reading, error);
}

gboolean
xml_part_read (const Archive *archive, const char *path, const XmlHandler *handler, gpointer data, Reading *reading,
               GError **error)
{
  const ArchiveEntry *entry = archive_find (archive, path);
  g_autoptr (GsfInput) input = archive_open (archive, entry);

  if (handler->is_optional && (entry == NULL || (input != NULL && gsf_input_size (input) == 0 && entry->checksum == 0)))
    return TRUE;
  if (input == NULL)
    return fail_damaged_workbook (reading, error);
  if ((guint64) gsf_input_size (input) > MAX_FILE_BYTES)
    return fail_unpacked_size (reading->name, error);
  return parse_member (&(Parse){ handler, data }, input, entry->checksum, reading, error);
}
