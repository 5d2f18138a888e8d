#include "dataset/sniff/column-type.h"

#include "dataset/sniff/column-names.h"
#include "dataset/sniff/labels.h"
#include "dataset/table/marks.h"

/* Words are mistakes among numbers while they are less than this share of the cells. */
#define STRAY_SHARE 0.1

#define MOST_OFFERED_COLUMNS 4
#define LARGEST_SMALL_COUNT 10

/* A set of CellKinds. */
typedef guint32 Kinds;

#define KIND(kind) ((Kinds) 1 << (kind))
#define KINDS(first, last) (2 * KIND (last) - KIND (first))

#define NUMBERS KINDS (CELL_PLAIN_NUMBER, CELL_TIED_GROUPED)
#define DATES KINDS (CELL_DATE, CELL_DATE_MONTH_FIRST)
#define MISSPELT KINDS (CELL_OTHER_MARK, CELL_UNCOMPUTED)
#define BOUNDS KINDS (CELL_BOUND, CELL_OPEN_END)
#define TIMES KINDS (CELL_TIME, CELL_TIME_VAGUE)

static size_t
count (const ColumnBuilder *self, Kinds kinds)
{
  size_t sum = 0;

  for (CellKind kind = 0; kind < N_CELL_KINDS; kind++)
    sum += kinds & KIND (kind) ? self->counts[kind] : 0;
  return sum;
}

/* The first cell of any of @kinds; NULL when there is none. */
static const Example *
first_of (const ColumnBuilder *self, Kinds kinds)
{
  const Example *first = NULL;

  for (CellKind kind = 0; kind < N_CELL_KINDS; kind++)
    if ((kinds & KIND (kind)) && self->counts[kind] > 0 && (first == NULL || self->examples[kind].line < first->line))
      first = &self->examples[kind];
  return first;
}

static gboolean
are_strays (size_t n_strays, size_t n_rest)
{
  return (n_strays == 1 && n_rest > 1) || (double) n_strays < STRAY_SHARE * (double) (n_strays + n_rest);
}

static gboolean
expects_numbers (const ColumnBuilder *self)
{
  return self->heading->expectation == EXPECT_NUMBERS;
}

/* The kinds that are numbers in this column. */
static Kinds
number_kinds (const ColumnBuilder *self)
{
  /* Beside 1:02:10, 59:30 would be minutes, but 12:30 could be either. */
  Kinds times = self->counts[CELL_TIME_IN_FULL] > 0 ? TIMES & ~KIND (CELL_TIME_VAGUE) : TIMES;

  if (expects_numbers (self))
    return NUMBERS | BOUNDS | times;
  if (count (self, TIMES) > count (self, NUMBERS))
    return times;
  return NUMBERS | (count (self, NUMBERS) > 0 && !self->has_stray_bounds ? BOUNDS : 0);
}

/* A dash is a gap among values, and a label among words. */
static Kinds
gap_kinds (const ColumnBuilder *self)
{
  gboolean has_values = expects_numbers (self) || count (self, NUMBERS | TIMES | DATES) > 0;

  return KIND (CELL_MISSING) | (has_values ? KIND (CELL_MARK) : 0);
}

static gboolean
takes_any_word (const ColumnBuilder *self)
{
  return marks_have (self->heading->missing, MARK_ANY_WORD, strlen (MARK_ANY_WORD));
}

ColumnType
column_builder_type (const ColumnBuilder *self, const Settings *settings)
{
  Kinds numbers = number_kinds (self), filled = ~gap_kinds (self);

  if (self->heading->expectation == EXPECT_LABELS || self->has_signs_as_labels)
    return COLUMN_TEXT;
  if (count (self, ~(NUMBERS | KIND (CELL_MISSING))) == 0 || takes_any_word (self))
    return COLUMN_NUMBER;
  if (are_strays (count (self, filled & ~DATES), count (self, DATES)))
    return COLUMN_DATE;
  if (expects_numbers (self))
    return COLUMN_NUMBER;
  if (settings_is (settings, "labels", "exact"))
    return count (self, ~(TIMES | KIND (CELL_MISSING))) == 0 ? COLUMN_NUMBER : COLUMN_TEXT;

  /* Numbers in an unexpected notation must not turn into categories unnoticed, however many they are. */
  numbers |= MISSPELT | (numbers & TIMES ? TIMES : 0);
  return are_strays (count (self, filled & ~numbers), count (self, numbers)) ? COLUMN_NUMBER : COLUMN_TEXT;
}

/* 3+ ends a scale, but 2+ among 1, 2 and 3 is a grade. */
static gboolean
has_value_above_open_end (const ColumnBuilder *self, size_t n_rows)
{
  for (size_t row = 0; row < n_rows && self->counts[CELL_OPEN_END] > 0; row++)
    if (self->numbers[row] > self->lowest_open_end)
      return TRUE;
  return FALSE;
}

/* None beside 1, 2 and 3 is no gap. */
static gboolean
counts_from_none (const ColumnBuilder *self)
{
  for (size_t i = 0; i < self->n_spellings; i++)
    {
      double value = self->spellings[i].value;

      if (value < 1 || value > LARGEST_SMALL_COUNT || value != (int) value)
        return FALSE;
    }
  return self->has_mark_like_zero;
}

void
column_builder_review (ColumnBuilder *self, size_t n_rows)
{
  if (self->keeps_labels || self->heading->expectation != EXPECT_ANYTHING || count (self, NUMBERS) == 0)
    return;

  gboolean are_grades = has_value_above_open_end (self, n_rows);
  /* One number and many dashes are a yes and a no. */
  gboolean are_ticks = self->n_spellings == 1 && self->counts[CELL_MARK] > 0
                       && !are_strays (self->counts[CELL_MARK], count (self, NUMBERS));

  self->has_stray_bounds = are_grades;
  self->has_signs_as_labels =
      are_ticks || counts_from_none (self) || (!self->has_many_values && (are_grades || self->has_bound_on_a_number));
}

static const char *
stray_cause (CellKind kind, ColumnType type)
{
  if (kind == CELL_UNCOMPUTED)
    return _ ("“%s” is a formula without a saved result. Open the workbook in a spreadsheet and save it.");
  if (type == COLUMN_DATE)
    return _ ("“%s” is not a date. Correct the cell or leave it empty.");
  if (kind == CELL_OTHER_MARK)
    return _ ("“%s” has another decimal mark than the one in use. Correct the cell or choose the mark.");
  if (kind == CELL_ODD_NEGATIVE)
    return _ ("“%s” is not a number. If it is negative, write the minus sign first.");
  if (kind == CELL_TIME_VAGUE)
    return _ ("“%s” could be hours or minutes. Write each time with hours, minutes and seconds.");
  return _ ("“%s” is not a number. Correct the cell or leave it empty.");
}

static void
offer_categories (Note *note, const Reading *reading, const char *columns)
{
  /* A saved model has settled what its columns are. */
  if (reading->pipeline == NULL)
    note_offer_item (note, _ ("Treat as categories"), reading->settings, "categories", columns);
}

static Note *
describe_stray (const ColumnBuilder *self, const Example *stray, const Column *column, const char *reference,
                const Reading *reading)
{
  CellKind kind = stray - self->examples;
  g_autofree char *cause = g_strdup_printf (stray_cause (kind, column->type), stray->text);
  Note *note = describe_bad_cell (reading, stray->line, column, cause);

  if (kind == CELL_OTHER_MARK && column->type == COLUMN_NUMBER)
    note_offer (note, _ ("Use that mark"), "decimal", self->notation.decimal == '.' ? "," : ".", NULL);
  if (kind != CELL_UNCOMPUTED && column->type == COLUMN_NUMBER)
    {
      note_offer_item (note, _ ("Treat as missing"), reading->settings, "numbers", reference);
      offer_categories (note, reading, reference);
    }
  if (reading->pipeline == NULL)
    note_offer_item (note, _ ("Ignore the column"), reading->settings, "ignore", reference);
  return note;
}

void
column_builder_explain (const ColumnBuilder *self, Column *column, size_t position, Reading *reading)
{
  g_autofree char *reference = column_name_in_list (column->name, position);
  Kinds fitting = gap_kinds (self) | (column->type == COLUMN_DATE ? DATES : number_kinds (self));
  const Example *stray = first_of (self, ~fitting);

  if (self->has_signs_as_labels && stray == NULL)
    stray = first_of (self, BOUNDS | KIND (CELL_MARK));
  if (stray == NULL || takes_any_word (self))
    return;
  if (column->type != COLUMN_TEXT)
    column->problem = describe_stray (self, stray, column, reference, reading);
  else if (self->heading->expectation == EXPECT_ANYTHING && count (self, number_kinds (self)) >= count (self, ~fitting))
    note_offer_item (notes_add (reading->notes,
                                _ ("Column “%s” is read as text: among its numbers are words like “%s” on line %zu."),
                                column->name, stray->text, stray->line),
                     _ ("Treat words as missing"), reading->settings, "numbers", reference);
}

static const struct
{
  Kinds kinds;
  const char *sentence;
} notations[] = {
  /* Translators: a list of columns, and a cell such as "-". */
  { KIND (CELL_MARK), N_ ("Among the values of %s, marks like “%s” are read as missing.") },
  /* Translators: a list of columns, and a cell such as "3+" or "<1". */
  { BOUNDS, N_ ("Among the numbers of %s, bounds like “%s” are read as the nearest number that they allow.") },
  /* Translators: a list of columns, and a cell such as "8:45". */
  { TIMES, N_ ("In %s, times like “%s” are read as numbers of hours.") },
};

void
columns_note_notations (const ColumnBuilder *columns, char *const *names, size_t n_columns, Reading *reading)
{
  for (size_t n = 0; n < G_N_ELEMENTS (notations); n++)
    {
      g_autoptr (GString) references = g_string_new (NULL);
      const Example *example = NULL;
      NameList users = { 0 };

      for (size_t i = 0; i < n_columns; i++)
        {
          const ColumnBuilder *column = &columns[i];
          const Example *own = first_of (column, notations[n].kinds & (number_kinds (column) | gap_kinds (column)));

          if (own == NULL || column->keeps_labels || (count (column, DATES) > 0 && notations[n].kinds == TIMES))
            continue;

          g_autofree char *reference = column_name_in_list (names[i], i);
          g_string_append_printf (references, "%s%s", example != NULL ? "," : "", reference);
          name_list_add (&users, names[i]);
          example = example ?: own;
        }
      if (example == NULL)
        continue;

      Note *note = notes_add (reading->notes, _ (notations[n].sentence), users.text, example->text);
      if (users.count <= MOST_OFFERED_COLUMNS)
        offer_categories (note, reading, references->str);
      else
        note_offer (note, _ ("Read numbers strictly"), "notation", "strict", NULL);
    }
}
