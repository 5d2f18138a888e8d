#include "dataset/formats/delimited.h"

#include "dataset/formats/formats.h"
#include "dataset/sniff/table-builder.h"
#include "dataset/table/data-limits.h"

#include <csv.h>

typedef struct
{
  char separator;
  Cell *cells; /* room for one more than MAX_COLUMNS, to notice a row that has too many */
  size_t n_cells;
  struct csv_parser parser;
  GStringChunk *unquoted; /* the text of the cells that libcsv delivered */
  GString *unwrapped;
  gboolean row_ended;
  size_t n_continuations; /* lines that went on with a quoted cell */
} Splitter;

static inline void
add_cell (Splitter *self, const char *text, size_t length)
{
  if (self->n_cells <= MAX_COLUMNS)
    cell_set_text (&self->cells[self->n_cells++], text, length);
}

static void
split_at_blanks (Splitter *self, const char *c)
{
  for (c += strspn (c, " \t"); *c != '\0'; c += strspn (c, " \t"))
    {
      size_t length = strcspn (c, " \t");

      add_cell (self, c, length);
      c += length;
    }
}

static void
split_at_separator (Splitter *self, const char *c, const char *end)
{
  for (const char *found; (found = memchr (c, self->separator, end - c)) != NULL; c = found + 1)
    add_cell (self, c, found - c);
  add_cell (self, c, end - c);
}

static void
on_field (void *text, size_t length, void *data)
{
  Splitter *self = data;

  if (text != NULL)
    add_cell (self, g_string_chunk_insert_len (self->unquoted, text, length), length);
  else if (self->separator != ' ')
    add_cell (self, "", 0);
}

static void
on_row_end (int terminator, void *data)
{
  ((Splitter *) data)->row_ended = TRUE;
}

static gboolean
feed_line (Splitter *self, const Line *line)
{
  g_autofree char *spaced = self->separator == ' ' ? g_strdelimit (g_strdup (line->text), "\t", ' ') : NULL;

  return csv_parse (&self->parser, spaced != NULL ? spaced : line->text, line->length, on_field, on_row_end, self)
             == line->length
         && csv_parse (&self->parser, "\n", 1, on_field, on_row_end, self) == 1;
}

/* A quoted cell may go on over several lines. */
static gboolean
split_quoted (Splitter *self, LineReader *lines, Line line)
{
  size_t n_bytes = 0;

  g_string_chunk_clear (self->unquoted);
  self->row_ended = FALSE;
  csv_set_opts (&self->parser, CSV_EMPTY_IS_NULL);
  while (feed_line (self, &line) && !self->row_ended && (n_bytes += line.length + 1) < MAX_LINE_BYTES
         && line_reader_next (lines, &line))
    {
      self->n_continuations++;
      /* Otherwise a stray quote would swallow every row up to the next one. */
      csv_set_opts (&self->parser, CSV_EMPTY_IS_NULL | CSV_STRICT);
    }
  return self->row_ended;
}

static gboolean
split_line (Splitter *self, LineReader *lines, const Line *line)
{
  self->n_cells = 0;
  if (memchr (line->text, '"', line->length) != NULL)
    return split_quoted (self, lines, *line);
  if (self->separator == ' ')
    split_at_blanks (self, line->text);
  else
    split_at_separator (self, line->text, line->text + line->length);
  return TRUE;
}

gboolean
line_is_wrapped (const Line *line)
{
  const char *last = line->text + line->length - 1, *c = line->text;

  if (line->length < 2 || *c != '"')
    return FALSE;
  while ((c = strchr (c + 1, '"')) != NULL && c[1] == '"')
    c++;
  return c == last;
}

/* Excel may wrap only the lines that have a quoted cell: "1,""Smith, J."",3". */
static gboolean
should_unwrap (const Delimited *self, const Line *line)
{
  char separator = self->source.separator;

  if (line->text[0] != '"' || separator == NO_SEPARATOR || separator == ' ' || !line_is_wrapped (line))
    return FALSE;
  return self->is_wrapped || strstr (line->text, (const char[]){ separator, '"', '"', '\0' }) != NULL;
}

static void
unwrap (Line *line, GString *room)
{
  g_string_truncate (room, 0);
  for (const char *c = line->text + 1; c < line->text + line->length - 1; c += *c == '"' ? 2 : 1)
    g_string_append_c (room, *c);
  line->text = room->str;
  line->length = room->len;
}

static gboolean
is_comment (const Line *line)
{
  return line->text[0] == '#' && (line->text[1] == ' ' || line->text[1] == '\0');
}

static gboolean
split_lines (Delimited *self, Splitter *splitter, RowHandler handler, gpointer data, GError **error)
{
  Reading *reading = self->source.reading;
  gboolean skips_comments = !reading_lists (reading, "keep", "comments");
  Line line;

  line_reader_rewind (self->lines);
  self->source.n_comments = 0;
  while (line_reader_next (self->lines, &line))
    {
      size_t n_other_lines = self->source.n_comments + splitter->n_continuations;
      gboolean is_skipped = skips_comments && is_comment (&line);

      self->source.n_comments += is_skipped;
      if (line.length == 0 || is_skipped || separator_announced (&line) != NO_SEPARATOR)
        continue;
      if (should_unwrap (self, &line))
        unwrap (&line, splitter->unwrapped);
      if (!split_line (splitter, self->lines, &line))
        return line_reader_check (self->lines, error)
               && (self->is_trial
                   || reading_fail_at (reading, line.number, error,
                                       _ ("A quotation mark is opened and not closed. Close it or remove it.")));
      if (!self->is_trial && !check_table_size (reading->name, 0, splitter->n_cells, error))
        return FALSE;
      if (!handler (&(Row){ line.number, splitter->n_cells, splitter->cells, n_other_lines }, data))
        break;
    }
  return line_reader_check (self->lines, error);
}

static gboolean
scan (RowSource *source, RowHandler handler, gpointer data, GError **error)
{
  g_autofree Cell *cells = g_new (Cell, MAX_COLUMNS + 1);
  g_autoptr (GStringChunk) unquoted = g_string_chunk_new (4096);
  g_autoptr (GString) unwrapped = g_string_new (NULL);
  Splitter splitter = { .separator = source->separator, .cells = cells, .unquoted = unquoted, .unwrapped = unwrapped };

  csv_init (&splitter.parser, 0);
  csv_set_delim (&splitter.parser, source->separator);
  csv_set_blk_size (&splitter.parser, 64 << 10);

  gboolean done = split_lines ((Delimited *) source, &splitter, handler, data, error);
  csv_free (&splitter.parser);
  return done;
}

Delimited
delimited_new (LineReader *lines, Reading *reading, char separator, gboolean is_wrapped)
{
  return (Delimited){
    .source = { .scan = scan, .reading = reading, .expected_rows = line_reader_count (lines), .separator = separator },
    .lines = lines,
    .is_wrapped = is_wrapped,
  };
}

Table *
delimited_read (LineReader *lines, Reading *reading, GError **error)
{
  char separator;
  gboolean is_wrapped;

  if (!separator_choose (lines, reading, &separator, &is_wrapped, error))
    return NULL;
  if (is_wrapped)
    note_offer (notes_add (reading->notes,
                           _ ("Each line is wrapped in quotation marks, which were taken off to find its cells.")),
                _ ("Read as one column"), "delimiter", "none", NULL);

  Delimited delimited = delimited_new (lines, reading, separator, is_wrapped);
  g_autoptr (Layout) layout = layout_find (&delimited.source, error);
  Table *table = layout != NULL ? table_build (&delimited.source, layout, error) : NULL;

  if (table != NULL && table->dialect.format == NULL)
    table->dialect.format = "text";
  if (table != NULL)
    table->dialect.delimiter = separator_name (separator);
  return table;
}
