#include "dataset/sniff/layout.h"

#include "dataset/formats/orange.h"
#include "dataset/sniff/column-names.h"
#include "dataset/table/notes.h"

#define PEEKED_ROWS 1000
#define MAX_TITLE_ROWS 50

static void
heading_clear (gpointer heading)
{
  g_free (((Heading *) heading)->name);
}

Layout *
layout_new_declared (const char *format, gboolean has_header)
{
  Layout *self = g_new0 (Layout, 1);

  self->format = format;
  self->has_header = has_header;
  self->headings = g_array_new (FALSE, FALSE, sizeof (Heading));
  g_array_set_clear_func (self->headings, heading_clear);
  return self;
}

void
layout_free (Layout *self)
{
  g_array_unref (self->headings);
  g_free (self);
}

void
layout_add (Layout *self, char *name, Declared declared, Expectation expectation)
{
  Heading heading = { g_strdelimit (name, "\n\r\t", ' '), declared, expectation };

  g_array_append_val (self->headings, heading);
}

size_t
commonest_width (const GPtrArray *rows, size_t fewest)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);
  size_t best = 0, best_count = 0;

  for (guint i = 0; i < rows->len; i++)
    {
      size_t width = ((const Row *) rows->pdata[i])->n_cells;
      size_t count = GPOINTER_TO_SIZE (g_hash_table_lookup (counts, GSIZE_TO_POINTER (width))) + 1;

      g_hash_table_insert (counts, GSIZE_TO_POINTER (width), GSIZE_TO_POINTER (count));
      if (width >= fewest && (count > best_count || (count == best_count && width > best)))
        {
          best = width;
          best_count = count;
        }
    }
  return best;
}

/* The first rows of a source. */
typedef struct
{
  const RowSource *source;
  const Row *const *rows;
  size_t n_rows;
  size_t width;
  size_t start;      /* the header, or the first row of data */
  gboolean *numeric; /* for each column: whether it is mostly numbers or dates below `start` */
  size_t n_numeric;
} Top;

static gboolean
is_full_width (const Top *top, const Row *row)
{
  return top->source->is_sheet || row->n_cells == top->width;
}

static gboolean
is_followed_by_gap (const Top *top, size_t index)
{
  return index + 1 < top->n_rows && top->rows[index + 1]->line > top->rows[index]->line + 1;
}

static gboolean
has_value (const Row *row)
{
  for (size_t i = 0; i < row->n_cells; i++)
    if (cell_is_value (&row->cells[i]))
      return TRUE;
  return FALSE;
}

static gboolean
is_title (const Top *top, size_t index)
{
  const Row *row = top->rows[index];

  if (row_count_filled (row) == 1 && (row->cells[0].length > 0 || top->source->is_sheet))
    return !has_value (row) || is_followed_by_gap (top, index);
  if (is_full_width (top, row))
    return FALSE;
  /* Between blanks every title falls into cells. */
  return top->source->separator == ' '
             ? row->n_cells + 1 != top->width && !(has_value (row) && !cell_is_word (row->cells))
             : is_followed_by_gap (top, index) && !has_value (row) && row->n_cells + 1 != top->width;
}

static void
find_numeric_columns (Top *top)
{
  top->n_numeric = 0;
  for (size_t column = 0; column < top->width; column++)
    {
      size_t n_values = 0, n_words = 0;

      for (size_t i = top->start + 1; i < top->n_rows; i++)
        {
          n_values += cell_is_value (row_cell (top->rows[i], column));
          n_words += cell_is_word (row_cell (top->rows[i], column));
        }
      top->numeric[column] = n_values > n_words;
      top->n_numeric += top->numeric[column];
    }
}

static size_t
count_above_numbers (const Top *top, const Row *row, gboolean (*test) (const Cell *))
{
  size_t count = 0;

  for (size_t column = 0; column < top->width; column++)
    count += top->numeric[column] && test (row_cell (row, column));
  return count;
}

static gboolean
has_only_names_above_numbers (const Top *top, const Row *row)
{
  return count_above_numbers (top, row, cell_is_word) > 0 && count_above_numbers (top, row, cell_is_value) == 0;
}

/* Whether the rows from `start` up to @header are details or group names above the real header. */
static gboolean
is_preamble (const Top *top, size_t header)
{
  size_t n_names = row_count_filled (top->rows[header]);

  for (size_t i = top->start; i < header; i++)
    {
      const Row *row = top->rows[i];
      gboolean is_apart = is_followed_by_gap (top, header - 1) && (!has_value (row) || cell_is_word (row->cells))
                          && header - top->start < top->n_rows - header && !has_only_names_above_numbers (top, row);

      if (row_count_filled (row) >= n_names && (is_full_width (top, row) || !is_full_width (top, top->rows[header]))
          && !is_apart)
        return FALSE;
    }
  return TRUE;
}

static void
find_start (Top *top)
{
  while (top->width > 1 && top->start < top->n_rows && is_title (top, top->start))
    top->start++;
  if (top->start == top->n_rows)
    top->start = 0;

  find_numeric_columns (top);
  for (size_t i = top->start + 1; i < MIN (top->n_rows, top->start + MAX_TITLE_ROWS); i++)
    if (has_only_names_above_numbers (top, top->rows[i]) && is_preamble (top, i))
      {
        top->start = i;
        find_numeric_columns (top);
      }
}

static gboolean
same_text (const Cell *one, const Cell *other)
{
  return one->value == other->value && one->length == other->length
         && memcmp (one->text, other->text, one->length) == 0;
}

static gboolean
recurs_below (const Top *top, size_t index, size_t column)
{
  for (size_t i = index + 1; i < top->n_rows; i++)
    if (same_text (row_cell (top->rows[index], column), row_cell (top->rows[i], column)))
      return TRUE;
  return FALSE;
}

/* In a table of text, a name does not come again in its own column, but a category does. */
static gboolean
first_row_recurs (const Top *top)
{
  size_t n_recurring = 0;

  for (size_t column = 0; column < top->width; column++)
    n_recurring += recurs_below (top, top->start, column);
  return 2 * n_recurring > top->width;
}

static gboolean
cell_is_count (const Cell *cell, size_t count)
{
  g_autofree char *text = cell_dup_text (cell), *counted = g_strdup_printf ("%zu", count);

  return g_str_equal (text, counted);
}

static gboolean
has_decimals (const Cell *cell)
{
  g_autofree char *text = cell_dup_text (cell);

  return strpbrk (text, ".,") != NULL;
}

/* pandas heads unnamed columns 0, 1, 2, …, after an empty cell when it writes the index too. */
static gboolean
has_counted_names (const Top *top, const Row *row)
{
  size_t first = row->cells[0].length == 0, n_counted = 0;

  while (first + n_counted < row->n_cells && cell_is_count (&row->cells[first + n_counted], n_counted))
    n_counted++;
  if (first + n_counted + 1 < row->n_cells || n_counted < (first ? 2 : 3) || top->start + 1 == top->n_rows)
    return FALSE;

  const Cell *below = row_cell (top->rows[top->start + 1], first + 1);
  return first ? cell_is_count (top->rows[top->start + 1]->cells, 0) : has_decimals (below);
}

/* 1, 2, 3, class: above decimals, and with a last word that is none of the classes below. */
static gboolean
has_numbered_inputs (const Top *top, const Row *row)
{
  size_t last = row->n_cells - 1;

  for (size_t i = 0; i < last; i++)
    if (!cell_is_count (&row->cells[i], i + 1))
      return FALSE;
  return last > 1 && top->start + 1 < top->n_rows && has_decimals (top->rows[top->start + 1]->cells)
         && cell_is_word (&row->cells[last]) && !recurs_below (top, top->start, last);
}

/* Statistical offices head their columns with years: 2019, 2020, 2021, after the columns that name the row. */
static gboolean
has_years_as_names (const Row *row)
{
  size_t end = row_extent (row), n_years = 0;
  double year, later = 0;

  while (n_years < end && cell_read (&row->cells[end - 1 - n_years], (Notation){ '.' }, &year) == CELL_PLAIN_NUMBER
         && year >= 1800 && year <= 2100 && (n_years == 0 || year == later - 1))
    {
      later = year;
      n_years++;
    }
  return n_years >= 3 && n_years < end && cell_is_word (&row->cells[end - 1 - n_years]);
}

/* 1 for a header, 0 for data, −1 when the saved Pipeline does not tell. */
static int
ask_pipeline (const Pipeline *pipeline, const Row *row)
{
  size_t n_names = 0, n_data = 0;

  for (size_t i = 0; i < MIN (row->n_cells, 64); i++)
    if (pipeline_knows_label (pipeline, &row->cells[i]) || cell_is_value (&row->cells[i]))
      n_data++;
    else
      n_names += pipeline_knows_name (pipeline, &row->cells[i]);
  return n_names > 0 ? 1 : n_data > 0 ? 0 : -1;
}

static gboolean
starts_with_header (const Top *top)
{
  const Reading *reading = top->source->reading;
  const Row *row = top->rows[top->start];

  if (settings_get (reading->settings, "header") != NULL)
    return settings_is (reading->settings, "header", "yes");
  if (has_counted_names (top, row) || has_numbered_inputs (top, row) || has_years_as_names (row))
    return TRUE;

  int answer = reading->pipeline != NULL ? ask_pipeline (reading->pipeline, row) : -1;
  if (answer >= 0)
    return answer;
  if (top->n_numeric == 0)
    return !first_row_recurs (top) && !(top->start + 1 == top->n_rows && has_value (row));

  size_t n_words = count_above_numbers (top, row, cell_is_word);
  return n_words > 0 || (row->n_cells + 1 == top->width && !has_value (row));
}

static gboolean
is_in_brackets (const Cell *cell)
{
  return cell_is_word (cell) && strchr ("[(", cell->text[0]) != NULL;
}

/* Units or types under the names. One bare word could be a mistyped number, and a known label makes it a row of data.
 */
static gboolean
has_units_row (const Top *top)
{
  size_t index = top->start + 1;

  if (index + 1 >= top->n_rows || has_value (top->rows[index]))
    return FALSE;
  for (size_t column = 0; column < top->width; column++)
    if (row_cell (top->rows[index], column)->length > 0 && recurs_below (top, index, column))
      return FALSE;
  return count_above_numbers (top, top->rows[index], cell_is_word) > 1
         || count_above_numbers (top, top->rows[index], is_in_brackets) > 0;
}

static void
skip_units_row (const Top *top, Layout *layout)
{
  const Row *row = top->rows[top->start + 1];
  NameList units = { 0 };

  for (size_t i = 0; i < row->n_cells; i++)
    if (row->cells[i].length > 0)
      name_list_add (&units, row->cells[i].text);
  layout->first_line = row->line + 1;
  notes_add (top->source->reading->notes, _ ("Line %zu is read as the columns’ units, and was skipped: %s."), row->line,
             units.text);
}

static gboolean
has_row_names (const Top *top, size_t width)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  size_t n_names = top->rows[top->start]->n_cells;

  if (top->source->is_sheet || n_names < 2 || n_names + 1 != width)
    return FALSE;
  for (size_t i = top->start + 1; i < top->n_rows; i++)
    if (!g_hash_table_add (seen, (gpointer) top->rows[i]->cells[0].text))
      return FALSE;
  return TRUE;
}

/* The first and the last column in use, among the rows that are not too wide. */
static void
find_used_columns (const Top *top, size_t *first, size_t *end)
{
  *first = top->width;
  *end = 0;
  for (size_t i = top->start; i < top->n_rows; i++)
    {
      const Row *row = top->rows[i];

      *first = MIN (*first, (size_t) (row_first_filled (row) - row->cells));
      if (row_extent (row) <= top->width)
        *end = MAX (*end, row_extent (row));
    }
}

static Layout *
describe (const Top *top)
{
  const Reading *reading = top->source->reading;
  const Row *first = top->rows[top->start];
  Layout *self = layout_new_declared (NULL, starts_with_header (top));
  size_t end;

  find_used_columns (top, &self->first_column, &end);
  self->first_line = first->line + self->has_header;
  /* Without a header, positions are all that a saved model can go by. */
  if (!self->has_header && !top->source->is_sheet)
    self->first_column = 0;

  gboolean row_names = self->has_header && has_row_names (top, end);
  if (self->has_header && !row_names && !top->source->is_sheet)
    end = MAX (row_extent (first), MIN (end, first->n_cells));

  for (size_t i = self->first_column; i < MAX (end, self->first_column + 1); i++)
    if (row_names && i == 0)
      layout_add (self, g_strdup (""), DECLARED_ROW_NAMES, EXPECT_ANYTHING);
    else
      layout_add (self, self->has_header ? cell_dup_text (row_cell (first, i - row_names)) : g_strdup (""),
                  DECLARED_NOTHING, EXPECT_ANYTHING);

  if (top->start > 0)
    notes_add (reading->notes,
               ngettext ("%zu row above the table was skipped.", "%zu rows above the table were skipped.", top->start),
               top->start);
  if (!self->has_header && settings_get (reading->settings, "header") == NULL && reading->pipeline == NULL)
    notes_add (reading->notes, _ ("No header was found, so the columns are called x1, x2 and so on."));
  if (row_names)
    notes_add (reading->notes, _ ("The header is one name short, so the first column is read as the rows’ names."));
  if (self->has_header && has_units_row (top))
    skip_units_row (top, self);
  orange_read_prefixes (self, reading->notes);
  return self;
}

static size_t
find_width (const RowSource *source, const GPtrArray *rows)
{
  size_t widest = 0;

  if (!source->is_sheet)
    return MAX (commonest_width (rows, 2), 1);
  for (guint i = 0; i < rows->len; i++)
    widest = MAX (widest, row_extent (rows->pdata[i]));
  return widest;
}

Layout *
layout_find (RowSource *source, GError **error)
{
  g_autoptr (GPtrArray) rows = row_source_peek (source, PEEKED_ROWS, error);

  if (rows == NULL)
    return NULL;
  if (rows->len == 0)
    return reading_fail_no_rows (source->reading, error), NULL;

  Layout *declared = !settings_is (source->reading->settings, "header", "no") ? orange_read_header (rows) : NULL;
  if (declared != NULL)
    return declared;

  size_t width = find_width (source, rows);
  g_autofree gboolean *numeric = g_new (gboolean, width);
  Top top = { source, (const Row *const *) rows->pdata, rows->len, width, .numeric = numeric };

  find_start (&top);
  return describe (&top);
}
