/* FANN's and SNNS's files: counts, then each pattern's inputs and outputs as numbers, on lines of any length. */
#include "dataset/formats/formats.h"
#include "dataset/sniff/table-builder.h"
#include "dataset/table/data-limits.h"
#include "dataset/table/notes.h"

#define BLANKS " \t\032"

typedef struct
{
  RowSource source;
  LineReader *lines;
  guint64 n_rows, n_inputs, n_outputs; /* as the file claims */
  gboolean has_names;                  /* in SNNS, a class's name may follow each pattern */
  size_t header_line;                  /* the last one before the values */
  gboolean is_one_hot;
  Line line;
} PatternFile;

static void
start_values (PatternFile *self)
{
  line_reader_rewind (self->lines);
  while (line_reader_next (self->lines, &self->line) && self->line.number < self->header_line)
    ;
  self->line.text = "";
}

static gboolean
next_word (PatternFile *self, Cell *word)
{
  self->line.text += strspn (self->line.text, BLANKS);
  if ((self->line.text[0] == '\0' || self->line.text[0] == '#')
      && !line_reader_next_filled (self->lines, '#', &self->line))
    {
      self->line.text = "";
      return FALSE;
    }
  *word = (Cell){ self->line.text, strcspn (self->line.text, BLANKS) };
  self->line.text += word->length;
  return TRUE;
}

static guint64
count_words (PatternFile *self)
{
  guint64 count = 0;

  start_values (self);
  for (Cell word; next_word (self, &word);)
    count++;
  return count;
}

static gboolean
has_claimed_size (PatternFile *self)
{
  return (double) count_words (self)
         == (double) self->n_rows * ((double) self->n_inputs + (double) self->n_outputs + self->has_names);
}

static gboolean
read_pattern (PatternFile *self, Cell *cells, GError **error)
{
  Cell word = { "" };

  for (size_t i = 0; i < self->n_inputs + self->n_outputs; i++)
    {
      double value;

      if (!next_word (self, &word) && !line_reader_check (self->lines, error))
        return FALSE;
      if (!cell_kind_is_number (cell_read (&word, (Notation){ .decimal = '.' }, &value))
          || memchr (word.text, ',', word.length) != NULL)
        {
          g_autofree char *shown = excerpt (word.text, word.length);

          return reading_fail_at (self->source.reading, self->line.number, error,
                                  _ ("“%s” is not a number with a decimal point."), shown);
        }
      cells[i] = cell_from_value (STORED_NUMBER, value);
      word = (Cell){ "" };
    }
  if (self->has_names)
    next_word (self, &word);
  cells[self->n_inputs + self->n_outputs] = word;
  return TRUE;
}

/* Counted from 1; 0 unless one output is 1 and the others are 0 or −1. */
static size_t
find_hot_output (const Cell *outputs, size_t n_outputs)
{
  size_t hot = 0;

  for (size_t i = 0; i < n_outputs; i++)
    if (outputs[i].value == 1 && hot == 0)
      hot = i + 1;
    else if (outputs[i].value != 0 && outputs[i].value != -1)
      return 0;
  return hot;
}

static gboolean
scan (RowSource *source, RowHandler handler, gpointer data, GError **error)
{
  PatternFile *self = (PatternFile *) source;
  g_autofree Cell *cells = g_new (Cell, self->n_inputs + self->n_outputs + 1);
  Cell *outputs = cells + self->n_inputs;
  size_t n_cells = self->n_inputs + (self->is_one_hot ? 1 : self->n_outputs) + self->has_names;

  start_values (self);
  for (size_t row = 0; row < self->n_rows; row++)
    {
      if (!read_pattern (self, cells, error))
        return FALSE;
      if (self->is_one_hot)
        {
          outputs[0] = cell_from_value (STORED_NUMBER, (double) find_hot_output (outputs, self->n_outputs));
          outputs[1] = outputs[self->n_outputs];
        }
      if (!handler (&(Row){ self->line.number, n_cells, cells }, data))
        break;
    }
  return TRUE;
}

typedef struct
{
  const PatternFile *file;
  gboolean holds;
} OneHotCheck;

static gboolean
check_one_hot (const Row *row, gpointer data)
{
  OneHotCheck *check = data;

  return check->holds = find_hot_output (row->cells + check->file->n_inputs, check->file->n_outputs) > 0;
}

static Layout *
describe (const PatternFile *self, const char *format)
{
  Layout *layout = layout_new_declared (format, FALSE);

  for (size_t i = 0; i < self->n_inputs; i++)
    layout_add (layout, g_strdup (""), DECLARED_NOTHING, EXPECT_NUMBERS);
  if (self->is_one_hot)
    layout_add (layout, g_strdup ("class"), DECLARED_TARGET, EXPECT_LABELS);
  for (size_t i = 0; i < self->n_outputs && !self->is_one_hot; i++)
    layout_add (layout, self->n_outputs == 1 ? g_strdup ("y") : g_strdup_printf ("y%zu", i + 1), DECLARED_TARGET,
                EXPECT_NUMBERS);
  if (self->has_names)
    layout_add (layout, g_strdup ("name"), self->n_outputs > 0 ? DECLARED_ROW_NAMES : DECLARED_TARGET, EXPECT_LABELS);
  return layout;
}

static Table *
read_patterns (PatternFile *self, Reading *reading, const char *format, GError **error)
{
  OneHotCheck check = { self };

  self->source = (RowSource){ .scan = scan, .reading = reading, .expected_rows = self->n_rows };
  if (!check_table_size (reading->name, self->n_rows,
                         MIN (self->n_inputs, G_MAXUINT32) + MIN (self->n_outputs, G_MAXUINT32), error))
    return NULL;
  if (self->n_inputs == 0 || !has_claimed_size (self))
    {
      if (line_reader_check (self->lines, error))
        fail (error, CHALKNET_ERROR_DATA,
              _ ("The values in %s do not match its counts of rows (%zu), inputs (%zu) and outputs (%zu)."),
              reading->name, (size_t) self->n_rows, (size_t) self->n_inputs, (size_t) self->n_outputs);
      return NULL;
    }
  if (self->n_outputs > 1 && !scan (&self->source, check_one_hot, &check, error))
    return NULL;
  self->is_one_hot = check.holds;
  if (self->is_one_hot)
    notes_add (reading->notes, _ ("Each row has one output on, so the outputs are read as one column of classes."));

  g_autoptr (Layout) layout = describe (self, format);
  return table_build (&self->source, layout, error);
}

/* Takes the three counts of the first line, which leaves the reader just after it. */
static gboolean
read_fann_counts (PatternFile *self)
{
  guint64 *counts[] = { &self->n_rows, &self->n_inputs, &self->n_outputs };

  line_reader_rewind (self->lines);
  if (!line_reader_next_filled (self->lines, '#', &self->line))
    return FALSE;
  self->header_line = self->line.number;

  char *c = (char *) self->line.text;
  for (size_t i = 0; i < G_N_ELEMENTS (counts); i++)
    {
      if (!g_ascii_isdigit (*c) || (*counts[i] = g_ascii_strtoull (c, &c, 10)) == 0)
        return FALSE;
      c += strspn (c, BLANKS);
    }
  return *c == '\0';
}

static size_t
count_words_of_next_line (LineReader *lines)
{
  Line line;
  size_t count = 0;

  if (line_reader_next_filled (lines, '#', &line))
    for (const char *c = line.text; *c != '\0'; c += strspn (c, BLANKS), count++)
      c += strcspn (c, BLANKS);
  return count;
}

gboolean
fann_recognise (LineReader *lines)
{
  PatternFile file = { .lines = lines };

  if (!read_fann_counts (&file))
    return FALSE;

  /* With a line of inputs and one of outputs it is no table of three columns, even when it is cut short. */
  size_t first = count_words_of_next_line (lines), second = count_words_of_next_line (lines);
  return (first == file.n_inputs && second == file.n_outputs && second != 3) || has_claimed_size (&file);
}

Table *
fann_read (LineReader *lines, Reading *reading, GError **error)
{
  PatternFile file = { .lines = lines };

  read_fann_counts (&file);
  return read_patterns (&file, reading, "fann", error);
}

gboolean
snns_recognise (LineReader *lines)
{
  Line line;

  line_reader_rewind (lines);
  return line_reader_next_filled (lines, '#', &line) && g_str_has_prefix (line.text, "SNNS pattern definition file");
}

Table *
snns_read (LineReader *lines, Reading *reading, GError **error)
{
  PatternFile file = { .lines = lines };
  Line line;

  line_reader_rewind (lines);
  while (line_reader_next_filled (lines, '#', &line) && g_ascii_isalpha (line.text[0]))
    {
      const char *colon = strchr (line.text, ':');
      guint64 count = colon != NULL ? g_ascii_strtoull (colon + 1, NULL, 10) : 0;

      file.header_line = line.number;
      if (g_str_has_prefix (line.text, "No. of patterns"))
        file.n_rows = count;
      else if (g_str_has_prefix (line.text, "No. of input units"))
        file.n_inputs = count;
      else if (g_str_has_prefix (line.text, "No. of output units"))
        file.n_outputs = count;
      else if (g_str_has_prefix (line.text, "No. of classes"))
        file.has_names = count > 0;
      else if (g_str_has_prefix (line.text, "No. of variable") && count > 0)
        return reading_fail_at (reading, line.number, error, _ ("Patterns of varying size cannot be read.")), NULL;
    }
  return read_patterns (&file, reading, "snns", error);
}
