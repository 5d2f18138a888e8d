#include "dataset/sniff/margin-rules.h"

#include "dataset/sniff/header-rules.h"

#define MAX_PREAMBLE_ROWS 50
#define MAX_DESCRIPTION_ROWS 3

typedef gboolean (*RowRule) (const TopRows *top, size_t index);

static gboolean
any_holds (const RowRule *rules, const TopRows *top, size_t index)
{
  for (; *rules != NULL; rules++)
    if ((*rules) (top, index))
      return TRUE;
  return FALSE;
}

static gboolean
is_full_width (const TopRows *top, const Row *row)
{
  return top->source->is_sheet || row->n_cells == top->width;
}

static gboolean
is_lone_cell (const TopRows *top, const Row *row)
{
  return row_count_filled (row) == 1 && (row->cells[0].length > 0 || top->source->is_sheet);
}

/* Of several cells, but neither as many as the table has nor one fewer, as R's header. */
static gboolean
is_ragged (const TopRows *top, const Row *row)
{
  return !is_lone_cell (top, row) && !is_full_width (top, row) && row->n_cells + 1 != top->width;
}

static gboolean
is_one_cell_of_words (const TopRows *top, size_t index)
{
  return is_lone_cell (top, top->rows[index]) && !row_has_value (top->rows[index]);
}

static gboolean
is_one_cell_set_apart (const TopRows *top, size_t index)
{
  return is_lone_cell (top, top->rows[index]) && top_rows_is_followed_by_gap (top, index);
}

static gboolean
is_ragged_words_set_apart (const TopRows *top, size_t index)
{
  const Row *row = top->rows[index];

  return is_ragged (top, row) && !row_has_value (row) && top_rows_is_followed_by_gap (top, index);
}

/* Between blanks every title falls into cells. */
static gboolean
is_sentence_between_blanks (const TopRows *top, size_t index)
{
  const Row *row = top->rows[index];

  return top->source->separator == ' ' && is_ragged (top, row) && (cell_is_word (row->cells) || !row_has_value (row));
}

static gboolean
cell_equals (const Cell *cell, size_t count)
{
  double value;

  return cell_read (cell, (Notation){ '.' }, &value) == CELL_PLAIN_NUMBER && value == (double) count;
}

/* scikit-learn's files begin with the counts of their rows and inputs, and the classes' names. */
static gboolean
states_the_size (const TopRows *top, size_t index)
{
  const Row *row = top->rows[index];

  return index == 0 && cell_equals (row_cell (row, 0), top->source->expected_rows - 1)
         && cell_equals (row_cell (row, 1), top->width - 1) && cell_is_word (row_cell (row, 2))
         && cell_is_word (row_cell (row, 3)) && top->n_rows > 1 && cell_is_value (row_cell (top->rows[1], 2));
}

/* A row at the top is a title if it is any of these. */
static const RowRule title_rules[] = {
  is_one_cell_of_words,       is_one_cell_set_apart, is_ragged_words_set_apart,
  is_sentence_between_blanks, states_the_size,       NULL,
};

static gboolean
has_fewer_names (const TopRows *top, size_t index, size_t header)
{
  return row_count_filled (top->rows[index]) < row_count_filled (top->rows[header]);
}

static gboolean
has_another_width (const TopRows *top, size_t index, size_t header)
{
  return !is_full_width (top, top->rows[index]) && is_full_width (top, top->rows[header]);
}

/* Such as "Station, 11518", in a block that ends with an empty line and is shorter than the table. */
static gboolean
is_detail_set_apart (const TopRows *top, size_t index, size_t header)
{
  const Row *row = top->rows[index];

  return top_rows_is_followed_by_gap (top, header - 1) && header - top->start < top->n_rows - header
         && (cell_is_word (row->cells) || !row_has_value (row)) && !header_rules_is_unmistakable (top, index);
}

/* The rows above an unmistakable header are skipped if each is one of these. */
static gboolean (*const preamble_rules[]) (const TopRows *top, size_t index, size_t header) = {
  has_fewer_names,
  has_another_width,
  is_detail_set_apart,
};

static gboolean
is_below_preamble (const TopRows *top, size_t header)
{
  gboolean is_skipped = header_rules_is_unmistakable (top, header);

  for (size_t index = top->start; is_skipped && index < header; index++)
    {
      is_skipped = FALSE;
      for (size_t i = 0; i < G_N_ELEMENTS (preamble_rules); i++)
        is_skipped |= preamble_rules[i](top, index, header);
    }
  return is_skipped;
}

void
margin_rules_skip_titles (TopRows *top)
{
  const Reading *reading = top->source->reading;
  gboolean keeps_titles = reading_lists (reading, "keep", "titles");
  size_t n_titles = 0;

  while (!keeps_titles && top->width > 1 && n_titles < top->n_rows && any_holds (title_rules, top, n_titles))
    n_titles++;
  top_rows_start_at (top, n_titles < top->n_rows ? n_titles : 0);
  for (size_t i = top->start + 1; !keeps_titles && i < MIN (top->n_rows, top->start + MAX_PREAMBLE_ROWS); i++)
    if (is_below_preamble (top, i))
      top_rows_start_at (top, i);
  if (top->start > 0)
    reading_offer_to_keep (reading,
                           notes_add (reading->notes,
                                      ngettext ("%zu row above the table was skipped as a title.",
                                                "%zu rows above the table were skipped as titles.", top->start),
                                      top->start),
                           "titles");
}

static gboolean
is_unit (const Cell *cell)
{
  double value;

  return cell_is_word (cell) || cell_read (cell, (Notation){ '.' }, &value) == CELL_MARK;
}

/* One bare word could be a mistyped number. */
static gboolean
has_several_words (const TopRows *top, size_t index)
{
  return top_rows_count_above_numbers (top, top->rows[index], cell_is_word) > 0
         && top_rows_count_above_numbers (top, top->rows[index], is_unit) > 1;
}

/* Dashes for quantities without a unit. Beside a label they would be that row's missing values. */
static gboolean
has_only_dashes (const TopRows *top, size_t index)
{
  size_t n_units = top_rows_count_above_numbers (top, top->rows[index], is_unit);

  return n_units > 1 && n_units == row_count_filled (top->rows[index]);
}

static gboolean
is_in_brackets (const Cell *cell)
{
  return cell_is_word (cell) && strchr ("[({", cell->text[0]) != NULL;
}

static gboolean
has_brackets (const TopRows *top, size_t index)
{
  return top_rows_count_above_numbers (top, top->rows[index], is_in_brackets) > 0;
}

/* A row under the header describes the columns if it has any of these above numbers, and so do those above it. */
static const RowRule description_rules[] = { has_several_words, has_only_dashes, has_brackets, NULL };

/* A number or a label that comes again makes a row one of data. */
static gboolean
holds_data (const TopRows *top, size_t index)
{
  for (size_t column = 0; column < top->width; column++)
    if (cell_is_word (row_cell (top->rows[index], column)) && top_rows_cell_recurs (top, index, column))
      return TRUE;
  return row_has_value (top->rows[index]);
}

static void
note_description (const Reading *reading, const Row *row)
{
  NameList cells = { 0 };

  for (size_t i = 0; i < row->n_cells; i++)
    if (row->cells[i].length > 0)
      name_list_add (&cells, row->cells[i].text);
  reading_offer_to_keep (reading,
                         notes_add (reading->notes,
                                    _ ("Line %zu is read as the columns’ units or descriptions, and was skipped: %s."),
                                    row->line, cells.text),
                         "descriptions");
}

size_t
margin_rules_skip_descriptions (const TopRows *top)
{
  size_t last = top->start, end = MIN (top->start + 1 + MAX_DESCRIPTION_ROWS, top->n_rows - 1);

  if (reading_lists (top->source->reading, "keep", "descriptions"))
    return last;
  for (size_t i = top->start + 1; i < end && !holds_data (top, i); i++)
    if (any_holds (description_rules, top, i))
      last = i;
  for (size_t i = top->start + 1; i <= last; i++)
    note_description (top->source->reading, top->rows[i]);
  return last;
}
