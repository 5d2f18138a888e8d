#include "dataset/formats/xml-part.h"

#include "dataset/table/data-limits.h"

#define CHUNK_BYTES ((size_t) 32 << 10)

/* GMarkup holds each open tag and the current token in memory, and no real workbook comes near these. */
#define MAX_DEPTH 64
#define MAX_TOKEN_BYTES ((size_t) 1 << 20)

#define MAX_TEXT_BYTES 4096

typedef struct
{
  const XmlHandler *handler;
  gpointer data;
  size_t depth;
  size_t skipping_from, text_from; /* depths; 0 for none */
  size_t bytes_since_tag;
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

GsfInput *
zip_member (GsfInfile *zip, const char *path)
{
  g_auto (GStrv) names = g_strsplit (path, "/", -1);

  return names[0] != NULL ? gsf_infile_child_by_aname (zip, (const char **) names) : NULL;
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
feed (GMarkupParseContext *context, Parse *parse, GsfInput *input)
{
  gboolean is_first = gsf_input_tell (input) == 0;
  size_t size = MIN (CHUNK_BYTES, (size_t) gsf_input_remaining (input));
  const char *bytes = (const char *) gsf_input_read (input, size, NULL);
  size_t mark = is_first && bytes != NULL && size >= 3 && memcmp (bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;

  parse->bytes_since_tag += size;
  return bytes != NULL && memchr (bytes, 0, size) == NULL
         && (g_markup_parse_context_parse (context, bytes + mark, size - mark, NULL) || parse->is_stopped)
         && !parse->is_too_deep && parse->bytes_since_tag < MAX_TOKEN_BYTES;
}

gboolean
xml_part_read (GsfInfile *zip, const char *path, const XmlHandler *handler, gpointer data, Reading *reading,
               GError **error)
{
  static const GMarkupParser callbacks = { on_start, on_end, on_text };
  Parse parse = { handler, data };
  g_autoptr (GsfInput) input = zip_member (zip, path);
  g_autoptr (GMarkupParseContext) context =
      g_markup_parse_context_new (&callbacks, G_MARKUP_TREAT_CDATA_AS_TEXT, &parse, NULL);

  if (input == NULL)
    return fail_damaged_workbook (reading, error);
  if ((guint64) gsf_input_size (input) > MAX_FILE_BYTES)
    return fail_unpacked_size (reading->name, error);
  while (!parse.is_stopped && gsf_input_remaining (input) > 0)
    if (!progress_report (reading->progress, (double) gsf_input_tell (input) / (double) gsf_input_size (input), error))
      return FALSE;
    else if (!feed (context, &parse, input))
      return fail_damaged_workbook (reading, error);
  return parse.is_stopped || g_markup_parse_context_end_parse (context, NULL) || fail_damaged_workbook (reading, error);
}
