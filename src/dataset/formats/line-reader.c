#include "dataset/formats/line-reader.h"

#include "dataset/table/data-limits.h"

#define CHUNK_BYTES ((size_t) 64 << 10)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Checking the text is this share of the work of reading it. */
#define SURVEY_SHARE 0.1

struct LineReader
{
  GsfInput *input;
  Reading *reading;
  GString *buffer;
  size_t start, searched; /* in the buffer: the next line, and how far it is known to have no end */
  gboolean after_return;
  gboolean is_surveyed;
  size_t number, count;
  GError *error;
};

static gboolean
fail_encoding (const Reading *reading, size_t line, GError **error)
{
  const char *encoding = settings_get (reading->settings, "encoding");

  return reading_fail_at (reading, line, error,
                          _ ("This is not %s text. Choose the file’s encoding, such as windows-1250, "
                             "windows-1251 or utf-16."),
                          encoding != NULL ? encoding : "UTF-8")
         || error_point_at (error, "encoding");
}

static gboolean
fail_unread (const Reading *reading, GError **error)
{
  return fail (error, CHALKNET_ERROR_FILE, _ ("%s could not be read to its end."), reading->name);
}

static GsfInput *
decode (GsfInput *input, const Reading *reading, GError **error)
{
  const char *encoding = settings_get (reading->settings, "encoding");
  size_t size = gsf_input_size (input), n_read = 0, n_written, line = 1;
  g_autoptr (GError) cause = NULL;

  if (encoding == NULL || g_ascii_strcasecmp (encoding, "utf-8") == 0 || size == 0)
    return g_object_ref (input);

  if (!check_memory (reading->name, 4 * size, error))
    return NULL;

  g_autofree char *bytes = g_malloc (size);
  if (gsf_input_seek (input, 0, G_SEEK_SET) || gsf_input_read (input, size, (guint8 *) bytes) == NULL)
    return fail_unread (reading, error), NULL;

  char *text = g_convert (bytes, size, "UTF-8", encoding, &n_read, &n_written, &cause);
  if (text != NULL && n_read == size)
    return gsf_input_memory_new ((guint8 *) text, n_written, TRUE);
  g_free (text);
  /* The code for an unknown encoding differs between builds of GLib. */
  if (cause != NULL && !g_error_matches (cause, G_CONVERT_ERROR, G_CONVERT_ERROR_ILLEGAL_SEQUENCE))
    return fail (error, CHALKNET_ERROR_USAGE, _ ("There is no encoding called “%s”."), encoding),
           error_point_at (error, "encoding"), NULL;
  for (size_t i = 0; i < n_read; i++)
    line += bytes[i] == '\n';
  return fail_encoding (reading, line, error), NULL;
}

/* Turns CR LF and CR into LF, and returns the new length. */
static size_t
unify_line_ends (LineReader *self, char *text, size_t length)
{
  const char *from = text + (self->after_return && text[0] == '\n'), *end = text + length;
  char *to = text;

  self->after_return = end[-1] == '\r';
  for (const char *found; (found = memchr (from, '\r', end - from)) != NULL;)
    {
      memmove (to, from, found - from);
      to += found - from;
      from = found + 1 + (found + 1 < end && found[1] == '\n');
      *to++ = '\n';
    }
  if (to != from)
    memmove (to, from, end - from);
  return to + (end - from) - text;
}

static gboolean
refill (LineReader *self)
{
  size_t size = MIN (CHUNK_BYTES, (size_t) gsf_input_remaining (self->input));
  size_t kept = self->buffer->len - self->start;
  double done = (double) gsf_input_tell (self->input) / (double) MAX (gsf_input_size (self->input), 1);
  double fraction = self->is_surveyed ? SURVEY_SHARE + done * (1 - SURVEY_SHARE) : done * SURVEY_SHARE;

  if (size == 0 || self->error != NULL || !progress_report (self->reading->progress, fraction, &self->error))
    return FALSE;
  if (kept > MAX_LINE_BYTES)
    return fail_line_length (self->reading->name, &self->error);

  g_string_erase (self->buffer, 0, self->start);
  g_string_set_size (self->buffer, kept + size);
  self->start = 0;
  self->searched = kept;
  if (gsf_input_read (self->input, size, (guint8 *) self->buffer->str + kept) == NULL)
    return fail_unread (self->reading, &self->error);
  g_string_truncate (self->buffer, kept + unify_line_ends (self, self->buffer->str + kept, size));
  return TRUE;
}

gboolean
line_reader_next (LineReader *self, Line *line)
{
  char *end;

  while ((end = memchr (self->buffer->str + self->searched, '\n', self->buffer->len - self->searched)) == NULL)
    if (!refill (self))
      {
        if (self->error != NULL || self->start == self->buffer->len)
          return FALSE;
        g_string_append_c (self->buffer, '\n');
      }

  *end = '\0';
  line->text = self->buffer->str + self->start;
  line->number = ++self->number;
  if (line->number == 1 && g_str_has_prefix (line->text, BYTE_ORDER_MARK))
    line->text += strlen (BYTE_ORDER_MARK);
  line->length = end - line->text;
  self->start = self->searched = end + 1 - self->buffer->str;
  return TRUE;
}

gboolean
line_reader_next_filled (LineReader *self, char comment, Line *line)
{
  while (line_reader_next (self, line))
    {
      size_t indent = strspn (line->text, " \t\032");

      line->text += indent;
      line->length -= indent;
      if (line->length > 0 && line->text[0] != comment)
        return TRUE;
    }
  return FALSE;
}

gboolean
line_reader_check (const LineReader *self, GError **error)
{
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}

void
line_reader_rewind (LineReader *self)
{
  gsf_input_seek (self->input, 0, G_SEEK_SET);
  g_string_truncate (self->buffer, 0);
  self->start = self->searched = self->number = 0;
  self->after_return = FALSE;
}

static gboolean
is_utf8 (const Line *line)
{
  guchar high_bits = 0;

  /* A zero byte wraps around, so it takes the careful path too. */
  for (size_t i = 0; i < line->length; i++)
    high_bits |= (guchar) line->text[i] | (guchar) (line->text[i] - 1);
  return high_bits < 0x80 || g_utf8_validate_len (line->text, line->length, NULL);
}

static gboolean
survey (LineReader *self, GError **error)
{
  Line line;

  line_reader_rewind (self);
  while (line_reader_next (self, &line))
    {
      if (!is_utf8 (&line))
        return fail_encoding (self->reading, line.number, error);
      self->count += line.length > 0;
    }
  self->is_surveyed = TRUE;
  line_reader_rewind (self);
  return line_reader_check (self, error);
}

LineReader *
line_reader_new (GsfInput *input, Reading *reading, GError **error)
{
  g_autoptr (LineReader) self = g_new0 (LineReader, 1);

  self->reading = reading;
  self->buffer = g_string_new (NULL);
  self->input = decode (input, reading, error);
  return self->input != NULL && survey (self, error) ? g_steal_pointer (&self) : NULL;
}

size_t
line_reader_count (const LineReader *self)
{
  return self->count;
}

void
line_reader_free (LineReader *self)
{
  g_clear_object (&self->input);
  g_clear_error (&self->error);
  g_string_free (self->buffer, TRUE);
  g_free (self);
}
