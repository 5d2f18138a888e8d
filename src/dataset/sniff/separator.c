#include "dataset/formats/delimited.h"
#include "dataset/sniff/column-names.h"
#include "dataset/sniff/layout.h"

#define TRIAL_ROWS 400

/* A separator that fits fewer lines still wins when it leaves this much more of the cells as numbers. */
#define CLEARLY_MORE_NUMBERS 0.2

#define EVEN_SHARE 0.75

/* In order of preference. */
static const struct
{
  char separator;
  const char *name;
} separators[] = {
  { '\t', "tab" }, { ';', "semicolon" }, { '|', "bar" }, { ',', "comma" }, { ' ', "blanks" }, { NO_SEPARATOR, "none" },
};

typedef struct
{
  char separator;
  GPtrArray *rows;
  size_t width;      /* the commonest count of two or more cells; 0 when no line splits */
  size_t first_line; /* of that width */
  double number_share;
} SeparatorTrial;

static void
trial_clear (SeparatorTrial *self)
{
  g_clear_pointer (&self->rows, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SeparatorTrial, trial_clear)

static gboolean
try_separator (SeparatorTrial *self, LineReader *lines, Reading *reading, char separator, gboolean is_wrapped,
               GError **error)
{
  Delimited delimited = delimited_new (lines, reading, separator, is_wrapped);
  size_t n_numbers = 0, n_filled = 0;

  delimited.is_trial = TRUE;
  *self = (SeparatorTrial){ .separator = separator, .rows = row_source_peek (&delimited.source, TRIAL_ROWS, error) };
  if (self->rows == NULL)
    return FALSE;

  self->width = commonest_width (self->rows, 2);
  for (guint i = self->rows->len; i-- > 0;)
    {
      const Row *row = self->rows->pdata[i];

      if (row->n_cells != self->width)
        continue;
      self->first_line = row->line;
      for (size_t cell = 0; cell < row->n_cells; cell++)
        {
          n_numbers += cell_is_value (&row->cells[cell]);
          n_filled += cell_is_value (&row->cells[cell]) || cell_is_word (&row->cells[cell]);
        }
    }
  self->number_share = (double) n_numbers / (double) MAX (n_filled, 1);
  return TRUE;
}

static size_t
count_rows (const SeparatorTrial *self, size_t width, size_t from_line)
{
  size_t count = 0;

  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *row = self->rows->pdata[i];

      count += row->n_cells == width && row->line >= from_line;
    }
  return count;
}

/* Titles above the table that @earlier finds, and notes below it, may split at anything and do not count. */
static gboolean
fits_better (const SeparatorTrial *later, const SeparatorTrial *earlier)
{
  if (later->width == 0 || earlier->width == 0)
    return later->width > 0;

  size_t earlier_rows = count_rows (earlier, earlier->width, 0);
  size_t later_rows = count_rows (later, later->width, earlier->first_line);
  double gain = later->number_share - earlier->number_share;

  if (count_rows (later, later->width, 0) > 2 * earlier_rows && (gain > -CLEARLY_MORE_NUMBERS || earlier_rows == 1))
    return TRUE;
  return later_rows == earlier_rows ? gain > 0 : later_rows > earlier_rows && gain > -CLEARLY_MORE_NUMBERS;
}

/* Whether one name stands above single numbers, such as 1,5, that the separator would cut. */
static gboolean
is_named_list (const SeparatorTrial *best, const SeparatorTrial *whole)
{
  if (whole->rows->len == 0 || ((const Row *) best->rows->pdata[0])->n_cells > 1)
    return FALSE;
  for (guint i = 0; i < whole->rows->len; i++)
    if (cell_is_word (row_cell (whole->rows->pdata[i], 0)) != (i == 0))
      return FALSE;
  return TRUE;
}

static gboolean
has_one_column (const SeparatorTrial *best, const SeparatorTrial *whole, const Pipeline *pipeline)
{
  if (best->width == 0)
    return TRUE;
  if (pipeline != NULL && whole->rows->len > 0 && pipeline_knows_text (pipeline, row_cell (whole->rows->pdata[0], 0)))
    return TRUE;

  const Row *last = best->rows->pdata[best->rows->len - 1];
  size_t n_unsplit = count_rows (best, 1, best->first_line), n_split = count_rows (best, best->width, 0);

  return (last->n_cells == 1 && (n_unsplit >= n_split || count_rows (best, 1, 0) > 2 * n_split))
         || is_named_list (best, whole);
}

char
separator_announced (const Line *line)
{
  const size_t length = strlen ("sep=");

  if (line->number > 1 || line->length != length + 1 || g_ascii_strncasecmp (line->text, "sep=", length) != 0)
    return NO_SEPARATOR;
  return line->text[length] != '"' ? line->text[length] : NO_SEPARATOR;
}

static gboolean
detect (LineReader *lines, Reading *reading, gboolean is_wrapped, char *separator, GError **error)
{
  g_auto (SeparatorTrial) best = { 0 };
  Line first;

  line_reader_rewind (lines);
  if (line_reader_next (lines, &first) && (*separator = separator_announced (&first)) != NO_SEPARATOR)
    return TRUE;
  for (size_t i = 0; i < G_N_ELEMENTS (separators); i++)
    {
      g_auto (SeparatorTrial) trial = { 0 };

      if (!try_separator (&trial, lines, reading, separators[i].separator, is_wrapped, error))
        return FALSE;
      if (trial.separator == NO_SEPARATOR)
        *separator = has_one_column (&best, &trial, reading->pipeline) ? NO_SEPARATOR : best.separator;
      else if (fits_better (&trial, &best))
        {
          trial_clear (&best);
          best = trial;
          trial.rows = NULL;
        }
    }
  return TRUE;
}

static gboolean
choose (LineReader *lines, Reading *reading, gboolean is_wrapped, char *separator, GError **error)
{
  const char *chosen = settings_get (reading->settings, "delimiter");

  if (chosen == NULL)
    return detect (lines, reading, is_wrapped, separator, error);

  *separator = g_str_equal (chosen, "\\t") ? '\t' : g_str_equal (chosen, "space") ? ' ' : chosen[0];
  for (size_t i = 0; i < G_N_ELEMENTS (separators); i++)
    if (g_str_equal (chosen, separators[i].name))
      {
        *separator = separators[i].separator;
        return TRUE;
      }
  if (*separator != chosen[0] || (strlen (chosen) == 1 && *separator != '"' && g_str_is_ascii (chosen)))
    return TRUE;
  return fail (error, CHALKNET_ERROR_USAGE,
               _ ("The separator must be one character, or one of: comma, semicolon, tab, bar, blanks, "
                  "none."))
         || error_point_at (error, "delimiter");
}

/* A quoted number or date is a cell, and no wrapped row. */
static gboolean
are_lines_wrapped (LineReader *lines)
{
  size_t n_lines = 0, n_wrapped = 0;
  Line line;

  line_reader_rewind (lines);
  for (; n_lines < TRIAL_ROWS && line_reader_next_filled (lines, '#', &line); n_lines++)
    if (line_is_wrapped (&line))
      {
        Cell cell = cell_from_text (line.text + 1, line.length - 2);

        n_wrapped += cell_is_word (&cell);
      }
  return 2 * n_wrapped > n_lines;
}

/* Quoted phrases have commas too, but neither so evenly nor between numbers. */
static gboolean
is_table (const SeparatorTrial *trial)
{
  return trial->width > 0 && (trial->number_share > 0 || trial->width > 2)
         && (double) count_rows (trial, trial->width, 0) >= EVEN_SHARE * trial->rows->len;
}

gboolean
separator_choose (LineReader *lines, Reading *reading, char *separator, gboolean *is_wrapped, GError **error)
{
  g_auto (SeparatorTrial) trial = { 0 };

  *is_wrapped = are_lines_wrapped (lines);
  if (*is_wrapped
      && (!choose (lines, reading, TRUE, separator, error)
          || !try_separator (&trial, lines, reading, *separator, TRUE, error)))
    return FALSE;
  *is_wrapped = *is_wrapped && is_table (&trial);
  return *is_wrapped || choose (lines, reading, FALSE, separator, error);
}

char *
separator_name (char separator)
{
  for (size_t i = 0; i < G_N_ELEMENTS (separators); i++)
    if (separators[i].separator == separator)
      return g_strdup (separators[i].name);
  return g_strndup (&separator, 1);
}
