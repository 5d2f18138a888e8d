#include "dataset/sniff/column-builder.h"

#include "dataset/sniff/labels.h"
#include "dataset/table/notes.h"

#include <math.h>

/* Words are mistakes among numbers while they are less than this share of the cells. */
#define STRAY_SHARE 0.1

void
column_builder_init (ColumnBuilder *self, Expectation expectation, Notation notation)
{
  *self = (ColumnBuilder){ .expectation = expectation, .notation = notation };
  column_builder_restart (self, expectation == EXPECT_LABELS);
}

static void
label_clear (gpointer label)
{
  g_free (((Label *) label)->text);
}

void
column_builder_clear (ColumnBuilder *self)
{
  for (size_t kind = 0; kind < N_CELL_KINDS; kind++)
    g_free (self->examples[kind].text);
  for (size_t i = 0; i < self->n_spellings; i++)
    g_free (self->spellings[i].text);
  g_free (self->numbers);
  g_free (self->codes);
  if (self->keeps_labels)
    {
      g_array_unref (self->labels);
      g_hash_table_unref (self->indexes);
      g_string_free (self->key, TRUE);
    }
  *self = (ColumnBuilder){ .expectation = self->expectation, .notation = self->notation };
}

void
column_builder_restart (ColumnBuilder *self, gboolean keeps_labels)
{
  column_builder_clear (self);
  self->keeps_labels = keeps_labels;
  if (keeps_labels)
    {
      self->labels = g_array_new (FALSE, FALSE, sizeof (Label));
      g_array_set_clear_func (self->labels, label_clear);
      self->indexes = g_hash_table_new (g_str_hash, g_str_equal);
      self->key = g_string_new (NULL);
    }
}

gboolean
column_builder_reserve (ColumnBuilder *self, size_t n_rows)
{
  gpointer grown = self->keeps_labels ? (gpointer) g_try_renew (guint32, self->codes, n_rows)
                                      : (gpointer) g_try_renew (double, self->numbers, n_rows);

  if (grown != NULL && self->keeps_labels)
    self->codes = grown;
  else if (grown != NULL)
    self->numbers = grown;
  return grown != NULL;
}

static inline void
count_cell (ColumnBuilder *self, CellKind kind, const Cell *cell, size_t line)
{
  if (G_UNLIKELY (self->counts[kind]++ == 0))
    {
      g_autofree char *text = cell_dup_text (cell);

      self->examples[kind] = (Example){ line, excerpt (text, -1) };
    }
}

static void
remember_spelling (ColumnBuilder *self, const Cell *cell, double value)
{
  for (size_t i = 0; i < self->n_spellings; i++)
    if (self->spellings[i].value == value)
      return;
  if (self->n_spellings == MAX_SPELLINGS)
    self->has_many_values = TRUE;
  else
    self->spellings[self->n_spellings++] = (Spelling){ value, cell_dup_text (cell) };
}

static void
add_label (ColumnBuilder *self, const Cell *cell, size_t row, size_t line)
{
  g_autofree char *spelt = cell->stored != STORED_TEXT ? cell_dup_text (cell) : NULL;
  const char *text =
      spelt != NULL ? spelt : g_string_append_len (g_string_truncate (self->key, 0), cell->text, cell->length)->str;
  size_t number = GPOINTER_TO_SIZE (g_hash_table_lookup (self->indexes, text));
  double value;

  if (number == 0)
    {
      Cell typed = cell_from_text (text, strlen (text));
      Label new = { .text = g_strdup (text), .line = line, .kind = cell_read (&typed, self->notation, &value) };

      number = g_array_append_val (self->labels, new)->len;
      g_hash_table_insert (self->indexes, new.text, GSIZE_TO_POINTER (number));
    }

  Label *label = &g_array_index (self->labels, Label, number - 1);
  label->count++;
  self->codes[row] = number - 1;
  count_cell (self, spelt != NULL ? cell_read (cell, self->notation, &value) : (CellKind) label->kind, cell, line);
}

void
column_builder_add (ColumnBuilder *self, const Cell *cell, size_t row, size_t line)
{
  if (self->keeps_labels)
    {
      add_label (self, cell, row, line);
      return;
    }

  CellKind kind = cell_read (cell, self->notation, &self->numbers[row]);
  count_cell (self, kind, cell, line);
  if (!self->has_many_values && cell_kind_is_number (kind))
    remember_spelling (self, cell, self->numbers[row]);
}

static size_t
count_kinds (const ColumnBuilder *self, CellKind first, CellKind last)
{
  size_t count = 0;

  for (CellKind kind = first; kind <= last; kind++)
    count += self->counts[kind];
  return count;
}

static size_t
count_numbers (const ColumnBuilder *self)
{
  return count_kinds (self, CELL_PLAIN_NUMBER, CELL_TIED_GROUPED);
}

static size_t
count_dates (const ColumnBuilder *self)
{
  return count_kinds (self, CELL_DATE, CELL_DATE_MONTH_FIRST);
}

static size_t
count_others (const ColumnBuilder *self)
{
  return count_kinds (self, CELL_OTHER_MARK, CELL_WORD);
}

static gboolean
are_strays (size_t n_strays, size_t n_rest)
{
  return (n_strays == 1 && n_rest > 1) || (double) n_strays < STRAY_SHARE * (double) (n_strays + n_rest);
}

ColumnType
column_builder_type (const ColumnBuilder *self, const Settings *settings)
{
  size_t n_numbers = count_numbers (self), n_dates = count_dates (self), n_others = count_others (self);

  if (self->expectation == EXPECT_LABELS)
    return COLUMN_TEXT;
  if (n_dates + n_others == 0)
    return COLUMN_NUMBER;
  if (are_strays (n_numbers + n_others, n_dates))
    return COLUMN_DATE;
  if (self->expectation == EXPECT_NUMBERS)
    return COLUMN_NUMBER;
  if (settings_is (settings, "labels", "exact"))
    return COLUMN_TEXT;

  /* Numbers in an unexpected notation must not turn into categories unnoticed, however many they are. */
  size_t n_misspelt = count_kinds (self, CELL_OTHER_MARK, CELL_UNCOMPUTED);
  return are_strays (n_dates + n_others - n_misspelt, n_numbers + n_misspelt) ? COLUMN_NUMBER : COLUMN_TEXT;
}

/* The kind of the first cell that does not belong in a column of @type; N_CELL_KINDS when there is none. */
static CellKind
first_stray (const ColumnBuilder *self, ColumnType type)
{
  CellKind first = N_CELL_KINDS;

  for (CellKind kind = 0; kind < N_CELL_KINDS; kind++)
    {
      gboolean belongs = type == COLUMN_DATE ? kind >= CELL_MISSING && kind < CELL_OTHER_MARK : kind <= CELL_MISSING;

      if (!belongs && self->counts[kind] > 0
          && (first == N_CELL_KINDS || self->examples[kind].line < self->examples[first].line))
        first = kind;
    }
  return first;
}

static const char *
stray_cause (CellKind kind, ColumnType type)
{
  if (kind == CELL_UNCOMPUTED)
    return _ ("“%s” is a formula without a saved result. Open the workbook in a spreadsheet and save it, or ignore the "
              "column (--ignore).");
  if (type == COLUMN_DATE)
    return _ ("“%s” is not a date. Correct the cell, leave it empty or ignore the column (--ignore).");
  if (kind == CELL_OTHER_MARK)
    return _ ("“%s” has another decimal mark than the one in use. Correct the cell, choose the mark (--decimal) or "
              "ignore the column (--ignore).");
  if (kind == CELL_ODD_NEGATIVE)
    return _ ("“%s” is not a number. If it is negative, write the minus sign first; or ignore the column (--ignore).");
  return _ ("“%s” is not a number. Correct the cell, leave it empty or ignore the column (--ignore).");
}

static void
finish_values (ColumnBuilder *self, Column *column, size_t n_rows, Reading *reading)
{
  CellKind stray = first_stray (self, column->type);

  column->numbers = g_renew (double, g_steal_pointer (&self->numbers), n_rows);
  if (!self->has_many_values && column->type == COLUMN_NUMBER)
    {
      column->spellings = g_memdup2 (self->spellings, self->n_spellings * sizeof (Spelling));
      column->n_spellings = self->n_spellings;
      self->n_spellings = 0;
    }
  if (stray != N_CELL_KINDS)
    {
      g_autofree char *cause = g_strdup_printf (stray_cause (stray, column->type), self->examples[stray].text);

      column->problem = describe_bad_cell (reading, self->examples[stray].line, column, cause);
    }
}

static void
finish_labels (ColumnBuilder *self, Column *column, size_t n_rows, Reading *reading)
{
  gboolean exact = self->expectation == EXPECT_LABELS || settings_is (reading->settings, "labels", "exact");

  if (self->expectation == EXPECT_ANYTHING && count_numbers (self) >= count_dates (self) + count_others (self))
    {
      const Example *word = &self->examples[first_stray (self, COLUMN_NUMBER)];

      notes_add (reading->notes, _ ("Column “%s” is read as text: among its numbers are words like “%s” on line %zu."),
                 column->name, word->text, word->line);
    }
  g_hash_table_remove_all (self->indexes);
  column->codes = g_renew (guint32, g_steal_pointer (&self->codes), n_rows);
  labels_settle (self->labels, exact, column, n_rows, reading);
}

void
column_builder_finish (ColumnBuilder *self, Column *column, size_t n_rows, Reading *reading)
{
  column->type = column_builder_type (self, reading->settings);
  if (column->type == COLUMN_TEXT)
    finish_labels (self, column, n_rows, reading);
  else
    finish_values (self, column, n_rows, reading);
}
