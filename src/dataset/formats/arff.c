/* Weka's ARFF, dense and sparse. */
#include "dataset/formats/formats.h"
#include "dataset/sniff/table-builder.h"
#include "dataset/table/data-limits.h"
#include "dataset/table/notes.h"

typedef struct
{
  GHashTable *values; /* a nominal attribute's; else NULL */
  const char *zero;   /* what a sparse row leaves out */
  gboolean is_date;
} Attribute;

typedef struct
{
  RowSource source;
  LineReader *lines;
  Layout *layout;
  GArray *attributes;
  GStringChunk *row_text;
  GString *word;
  GArray *cells;
} Arff;

static void
attribute_clear (gpointer attribute)
{
  g_clear_pointer (&((Attribute *) attribute)->values, g_hash_table_unref);
}

static void
arff_clear (Arff *self)
{
  layout_free (self->layout);
  g_array_unref (self->attributes);
  g_string_chunk_free (self->row_text);
  g_string_free (self->word, TRUE);
  g_array_unref (self->cells);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Arff, arff_clear)

static gboolean
starts_with (const char *text, const char *keyword)
{
  return g_ascii_strncasecmp (text, keyword, strlen (keyword)) == 0;
}

gboolean
arff_recognise (LineReader *lines)
{
  Line line;

  line_reader_rewind (lines);
  return line_reader_next_filled (lines, '%', &line)
         && (starts_with (line.text, "@relation") || starts_with (line.text, "@attribute "));
}

/* Commas count as white space. */
static const char *
skip_blanks (const char *c)
{
  return c + strspn (c, " \t,");
}

/* Reads a word, bare or in either kind of quotes, and the blanks after it. FALSE at the end of the line or list. */
static gboolean
next_word (const char **cursor, GString *word)
{
  const char *c = skip_blanks (*cursor);

  g_string_truncate (word, 0);
  *cursor = c;
  if (*c == '\0' || strchr ("%{}", *c) != NULL)
    return FALSE;
  if (*c == '\'' || *c == '"')
    {
      char quote = *c++;

      for (; *c != '\0' && *c != quote; c++)
        {
          gboolean is_escaped = c[0] == '\\' && c[1] != '\0';

          c += is_escaped;
          g_string_append_c (word, is_escaped && strchr ("nrt", *c) != NULL ? ' ' : *c);
        }
      c += *c == quote;
    }
  else
    c += g_string_append_len (word, c, strcspn (c, " \t,{}%"))->len;
  *cursor = skip_blanks (c);
  return TRUE;
}

static gboolean
read_attribute (Arff *self, const Line *line, GError **error)
{
  const char *c = line->text + strlen ("@attribute");
  Attribute attribute = { .zero = "0" };
  Expectation expectation = EXPECT_LABELS;

  next_word (&c, self->word);

  g_autofree char *name = cell_dup_text (&(Cell){ self->word->str, self->word->len });
  attribute.is_date = starts_with (c, "date");
  if (starts_with (c, "numeric") || starts_with (c, "real") || starts_with (c, "integer")
      || starts_with (c, "continuous"))
    expectation = EXPECT_NUMBERS;
  else if (attribute.is_date)
    expectation = EXPECT_ANYTHING;
  else if (*c == '{')
    attribute.values = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  else if (!starts_with (c, "string"))
    return reading_fail_at (self->source.reading, line->number, error,
                            _ ("An attribute must be numeric, string, date or a list in braces."));

  for (c += attribute.values != NULL; attribute.values != NULL && next_word (&c, self->word);)
    if (!g_hash_table_contains (attribute.values, self->word->str))
      {
        char *value = g_strdup (self->word->str);

        if (g_hash_table_size (attribute.values) == 0)
          attribute.zero = value;
        g_hash_table_add (attribute.values, value);
      }
  g_array_append_val (self->attributes, attribute);

  Declared declared = g_ascii_strcasecmp (name, "class") == 0 ? DECLARED_TARGET : DECLARED_NOTHING;
  layout_add (self->layout, g_steal_pointer (&name), declared, expectation);
  return check_table_size (self->source.reading->name, 0, self->attributes->len, error);
}

static gboolean
read_header (Arff *self, GError **error)
{
  Line line;

  line_reader_rewind (self->lines);
  while (line_reader_next_filled (self->lines, '%', &line))
    if (starts_with (line.text, "@attribute") && !read_attribute (self, &line, error))
      return FALSE;
    else if (starts_with (line.text, "@data") && self->attributes->len > 0)
      {
        self->layout->first_line = line.number + 1;
        return TRUE;
      }
  return line_reader_check (self->lines, error)
         && fail (error, CHALKNET_ERROR_DATA, _ ("%s is an ARFF file without its @attribute or @data lines."),
                  self->source.reading->name);
}

static gboolean
set_cell (Arff *self, size_t index, size_t line, GError **error)
{
  GHashTable *values = g_array_index (self->attributes, Attribute, index).values;
  const GString *word = self->word;

  if (values != NULL && word->len > 0 && !g_str_equal (word->str, "?") && !g_hash_table_contains (values, word->str))
    {
      g_autofree char *shown = excerpt (word->str, -1);

      return reading_fail_at (self->source.reading, line, error, _ ("“%s” is not among the values listed for “%s”."),
                              shown, layout_heading (self->layout, index)->name);
    }
  g_array_index (self->cells, Cell, index) =
      cell_from_text (g_string_chunk_insert_len (self->row_text, word->str, word->len), word->len);
  return TRUE;
}

static size_t
count_words (const char *c, GString *word)
{
  size_t count = 0;

  while (next_word (&c, word))
    count++;
  return count;
}

/* Those that end at @c. */
static size_t
count_commas (const Line *line, const char *c)
{
  size_t count = 0;

  while (c > line->text && strchr (" \t,", c[-1]) != NULL)
    count += *--c == ',';
  return count;
}

/* Fills the cells, and counts the values. @with_gaps, nothing between two commas is a missing value. */
static gboolean
take_values (Arff *self, const Line *line, gboolean with_gaps, size_t *count, GError **error)
{
  const char *c = skip_blanks (line->text);
  gboolean has_word = TRUE;

  for (*count = 0; has_word; *count += has_word)
    {
      size_t n_commas = with_gaps ? count_commas (line, c) : 0;
      gboolean is_first = *count == 0;

      has_word = next_word (&c, self->word);
      for (size_t i = has_word && !is_first; i < n_commas && (has_word || *count < self->cells->len); i++, ++*count)
        if (*count < self->cells->len)
          g_array_index (self->cells, Cell, *count) = cell_from_text ("", 0);
      if (has_word && *count < self->cells->len && !set_cell (self, *count, line->number, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
split_dense (Arff *self, const Line *line, GError **error)
{
  size_t count;

  /* Weka would refuse a row that is short without its gaps, but people leave cells empty. */
  if (!take_values (self, line, count_words (line->text, self->word) < self->cells->len, &count, error))
    return FALSE;
  return count == self->cells->len
         || reading_fail_at (self->source.reading, line->number, error,
                             _ ("The number of values is %zu here, but there are %u attributes."), count,
                             self->cells->len);
}

static gboolean
split_sparse (Arff *self, const Line *line, GError **error)
{
  for (guint i = 0; i < self->cells->len; i++)
    {
      const char *zero = g_array_index (self->attributes, Attribute, i).zero;

      g_array_index (self->cells, Cell, i) = cell_from_text (zero, strlen (zero));
    }
  for (const char *c = skip_blanks (line->text + 1); *c != '}';)
    {
      guint64 index;

      if (!next_word (&c, self->word) && *c == '}')
        break;
      if (!g_ascii_string_to_unsigned (self->word->str, 10, 0, self->cells->len - 1, &index, NULL)
          || !next_word (&c, self->word))
        return reading_fail_at (self->source.reading, line->number, error,
                                _ ("A row in braces must hold pairs of an attribute’s index and its value."));
      if (!set_cell (self, index, line->number, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
scan (RowSource *source, RowHandler handler, gpointer data, GError **error)
{
  Arff *self = (Arff *) source;
  Line line;

  line_reader_rewind (self->lines);
  while (line_reader_next_filled (self->lines, '%', &line))
    {
      if (line.number < self->layout->first_line)
        continue;
      g_string_chunk_clear (self->row_text);
      if (!(line.text[0] == '{' ? split_sparse : split_dense) (self, &line, error))
        return FALSE;
      if (!handler (&(Row){ line.number, self->cells->len, (Cell *) self->cells->data }, data))
        break;
    }
  return line_reader_check (self->lines, error);
}

Table *
arff_read (LineReader *lines, Reading *reading, GError **error)
{
  g_auto (Arff) self = {
    .source = { .scan = scan, .reading = reading },
    .lines = lines,
    .layout = layout_new_declared ("arff", TRUE),
    .attributes = g_array_new (FALSE, FALSE, sizeof (Attribute)),
    .row_text = g_string_chunk_new (4096),
    .word = g_string_new (NULL),
    .cells = g_array_new (FALSE, TRUE, sizeof (Cell)),
  };

  g_array_set_clear_func (self.attributes, attribute_clear);
  if (!read_header (&self, error))
    return NULL;
  g_array_set_size (self.cells, self.attributes->len);
  self.source.expected_rows = MAX (line_reader_count (lines), self.layout->first_line) - self.layout->first_line + 1;

  Table *table = table_build (&self.source, self.layout, error);
  /* A date in a pattern of the file's own, such as yyyyMMdd, must not pass for a number. */
  for (size_t i = 0; table != NULL && i < table->n_columns; i++)
    if (g_array_index (self.attributes, Attribute, i).is_date && table->columns[i].type != COLUMN_DATE)
      table->columns[i].declared = DECLARED_IGNORED;
  return table;
}
