#include "dataset/sniff/header-rules.h"

#include "dataset/sniff/column-names.h"

#define FIRST_YEAR 1800
#define LAST_YEAR 2100
#define CELLS_SHOWN_TO_MODEL 64

static const Row *
first_row (const TopRows *top)
{
  return top->rows[top->start];
}

static const Cell *
cell_below (const TopRows *top, size_t index, size_t column)
{
  return row_cell (index + 1 < top->n_rows ? top->rows[index + 1] : &(Row){ 0 }, column);
}

static gboolean
cell_is_count (const Cell *cell, size_t count)
{
  g_autofree char *text = cell_dup_text (cell), *counted = g_strdup_printf ("%zu", count);

  return g_str_equal (text, counted);
}

/* How many cells from @column on count up from @from. */
static size_t
count_counting (const Row *row, size_t column, size_t from)
{
  size_t count = 0;

  while (cell_is_count (row_cell (row, column + count), from + count))
    count++;
  return count;
}

static gboolean
has_decimals (const Cell *cell)
{
  g_autofree char *text = cell_dup_text (cell);

  return strpbrk (text, ".,") != NULL;
}

/* 0 when it is none. */
static int
year_in (const Cell *cell)
{
  double year;
  gboolean is_number = cell_read (cell, (Notation){ '.' }, &year) == CELL_PLAIN_NUMBER;

  return is_number && year >= FIRST_YEAR && year <= LAST_YEAR && year == (int) year ? (int) year : 0;
}

typedef struct
{
  size_t first, length; /* its cells */
  size_t n_rising;      /* steps */
  size_t n_single;      /* steps of one year, either way */
  gboolean has_years_below;
} YearRun;

/* Its length is 0 unless all the row's values are years, side by side and in order. */
static YearRun
find_years (const TopRows *top, size_t index)
{
  const Row *row = top->rows[index];
  YearRun run = { 0 };

  while (run.first < row->n_cells && !cell_is_value (&row->cells[run.first]))
    run.first++;
  for (size_t i = run.first; i < row->n_cells; i++)
    if (cell_is_value (&row->cells[i]))
      {
        int year = year_in (&row->cells[i]), before = run.length++ > 0 ? year_in (&row->cells[i - 1]) : year;

        if (year == 0 || before == 0 || (run.length > 1 && year == before))
          return (YearRun){ 0 };
        run.n_rising += year > before;
        run.n_single += ABS (year - before) == 1;
        run.has_years_below |= year_in (cell_below (top, index, i)) != 0;
      }
  return run.n_rising == 0 || run.n_rising + 1 == run.length ? run : (YearRun){ 0 };
}

/* Years could also be data, so they need three of these signs. */
static gboolean
has_years (const TopRows *top, size_t index)
{
  YearRun run = find_years (top, index);
  gboolean is_long = run.length >= 3, is_consecutive = run.n_single + 1 == run.length;
  gboolean follows_names = run.first > 0, has_empty_corner = top->rows[index]->cells[0].length == 0;
  gboolean heads_other_numbers = !run.has_years_below && cell_is_value (cell_below (top, index, run.first));

  return run.length >= 2 && is_long + is_consecutive + follows_names + has_empty_corner + heads_other_numbers >= 3;
}

gboolean
header_rules_is_unmistakable (const TopRows *top, size_t index)
{
  const Row *row = top->rows[index];

  if (top_rows_count_above_numbers (top, row, cell_is_value) > 0)
    return has_years (top, index);
  return top_rows_count_above_numbers (top, row, cell_is_word) > 0;
}

static gboolean
is_declared_header (const TopRows *top)
{
  return settings_is (top->source->reading->settings, "header", "yes");
}

static gboolean
is_declared_data (const TopRows *top)
{
  return settings_is (top->source->reading->settings, "header", "no");
}

/* pandas heads unnamed columns 0, 1, 2, …, and perhaps the last one with a name. */
static gboolean
counts_above_decimals (const TopRows *top)
{
  size_t n_counted = count_counting (first_row (top), 0, 0);

  return n_counted >= 3 && n_counted + 1 >= first_row (top)->n_cells && has_decimals (cell_below (top, top->start, 1));
}

/* The same with its index, which starts at 0 under an empty corner. */
static gboolean
counts_beside_an_index (const TopRows *top)
{
  const Row *row = first_row (top);
  size_t n_counted = count_counting (row, 1, 0);

  return row->cells[0].length == 0 && n_counted >= 2 && n_counted + 2 >= row->n_cells
         && cell_is_count (cell_below (top, top->start, 0), 0);
}

/* 1, 2, 3, class: above decimals, and with a last word that is none of the classes below. */
static gboolean
numbers_the_inputs (const TopRows *top)
{
  const Row *row = first_row (top);
  size_t last = row->n_cells - 1;

  return last > 1 && count_counting (row, 0, 1) == last && has_decimals (cell_below (top, top->start, 0))
         && cell_is_word (&row->cells[last]) && !top_rows_cell_recurs (top, top->start, last);
}

static gboolean
holds_years (const TopRows *top)
{
  return has_years (top, top->start);
}

static gboolean
is_data_to_model (const Pipeline *pipeline, const Cell *cell)
{
  return pipeline_knows_label (pipeline, cell) || cell_is_value (cell);
}

static gboolean
is_name_to_model (const Pipeline *pipeline, const Cell *cell)
{
  return !is_data_to_model (pipeline, cell) && pipeline_knows_name (pipeline, cell);
}

static gboolean
model_finds (const TopRows *top, gboolean (*test) (const Pipeline *, const Cell *))
{
  const Pipeline *pipeline = top->source->reading->pipeline;

  for (size_t i = 0; pipeline != NULL && i < MIN (first_row (top)->n_cells, CELLS_SHOWN_TO_MODEL); i++)
    if (test (pipeline, &first_row (top)->cells[i]))
      return TRUE;
  return FALSE;
}

static gboolean
holds_names_of_the_model (const TopRows *top)
{
  return model_finds (top, is_name_to_model);
}

static gboolean
holds_data_of_the_model (const TopRows *top)
{
  return model_finds (top, is_data_to_model);
}

static gboolean
has_words_above_numbers (const TopRows *top)
{
  return top_rows_count_above_numbers (top, first_row (top), cell_is_word) > 0;
}

static gboolean
is_one_name_short (const TopRows *top)
{
  return top->n_numeric > 0 && first_row (top)->n_cells + 1 == top->width && !row_has_value (first_row (top));
}

static gboolean
stands_among_numbers (const TopRows *top)
{
  return top->n_numeric > 0 || (top->start + 1 == top->n_rows && row_has_value (first_row (top)));
}

/* In a table of words, a name does not come again in its own column, but a category does. */
static gboolean
recurs_below (const TopRows *top)
{
  size_t n_recurring = 0;

  for (size_t column = 0; column < top->width; column++)
    n_recurring += top_rows_cell_recurs (top, top->start, column);
  return 2 * n_recurring > top->width;
}

static const char counted[] = N_ ("The first row is read as the header, because it numbers the columns.");

/* The first that holds decides. A row of words that meets none is a header. */
static const struct
{
  gboolean (*holds) (const TopRows *top);
  gboolean is_header;
  const char *reason; /* NULL where there is nothing to tell */
} rules[] = {
  { is_declared_header, TRUE },
  { is_declared_data, FALSE },
  { counts_above_decimals, TRUE, counted },
  { counts_beside_an_index, TRUE, counted },
  { numbers_the_inputs, TRUE, counted },
  { holds_years, TRUE, N_ ("The first row is read as the header, because it holds a run of years.") },
  { holds_names_of_the_model, TRUE },
  { holds_data_of_the_model, FALSE },
  { has_words_above_numbers, TRUE },
  { is_one_name_short, TRUE },
  { stands_among_numbers, FALSE, N_ ("No header was found, so the columns are called x1, x2 and so on.") },
  { recurs_below, FALSE,
    N_ ("No header was found, because the first row’s words recur below. The columns are called x1, x2 and so on.") },
};

gboolean
header_rules_decide (const TopRows *top)
{
  const Reading *reading = top->source->reading;

  for (size_t i = 0; i < G_N_ELEMENTS (rules); i++)
    if (rules[i].holds (top))
      {
        if (rules[i].reason != NULL && reading->pipeline == NULL)
          note_offer (notes_add (reading->notes, "%s", _ (rules[i].reason)),
                      rules[i].is_header ? _ ("Read it as data") : _ ("Read the first row as names"), "header",
                      rules[i].is_header ? "no" : "yes", NULL);
        return rules[i].is_header;
      }
  return TRUE;
}
