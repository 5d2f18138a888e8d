#include "dataset/sniff/decimal-marks.h"

static char
other_than (char mark)
{
  return mark == '.' ? ',' : '.';
}

/* The cells that are numbers only under @mark. */
static size_t
count_votes (const ColumnBuilder *column, char mark)
{
  return column->counts[column->notation.decimal == mark ? CELL_NUMBER : CELL_OTHER_MARK];
}

/* Those like 1,234, with @mark in them. */
static size_t
count_ties (const ColumnBuilder *column, char mark)
{
  return column->counts[column->notation.decimal == mark ? CELL_TIED_DECIMAL : CELL_TIED_GROUPED];
}

/* How many more cells of the whole file @count finds for the comma than for the point. */
static gint64
lead_of_comma (const DecimalMarks *self, size_t (*count) (const ColumnBuilder *, char))
{
  gint64 lead = 0;

  for (const ColumnBuilder *column = self->columns; column < self->columns + self->n_columns; column++)
    if (column->heading->expectation != EXPECT_LABELS)
      lead += (gint64) count (column, ',') - (gint64) count (column, '.');
  return lead;
}

static gboolean
has_own_mark (const DecimalMarks *self, const ColumnBuilder *column)
{
  return self->may_differ && !column->keeps_labels
         && count_votes (column, other_than (self->of_file))
                > count_votes (column, self->of_file) + count_ties (column, self->of_file);
}

void
decimal_marks_choose (DecimalMarks *self)
{
  gint64 lead = lead_of_comma (self, count_votes);

  self->is_tied = lead == 0;
  if (self->is_tied && self->separator != ',')
    lead = lead_of_comma (self, count_ties);
  self->of_file = lead > 0 ? ',' : '.';
  self->is_mixed = FALSE;
  for (size_t i = 0; i < self->n_columns; i++)
    self->is_mixed |= has_own_mark (self, &self->columns[i]);
}

/* Whether the other columns cannot tell what this one's 1.234 is, because both marks are in use. */
static gboolean
is_left_in_doubt (const DecimalMarks *self, const ColumnBuilder *column)
{
  return self->may_differ && (self->is_mixed || (self->separator == ',' && self->of_file == ','))
         && count_votes (column, '.') + count_votes (column, ',') == 0;
}

char
decimal_marks_of_column (const DecimalMarks *self, const ColumnBuilder *column)
{
  if (is_left_in_doubt (self, column) && count_ties (column, '.') != count_ties (column, ','))
    return count_ties (column, ',') > count_ties (column, '.') && self->separator != ',' ? ',' : '.';
  return has_own_mark (self, column) ? other_than (self->of_file) : self->of_file;
}

static gboolean
note_tie (const DecimalMarks *self, const ColumnBuilder *column, GPtrArray *notes)
{
  gboolean groups = column->counts[CELL_TIED_GROUPED] > 0;
  const char *example = column->examples[groups ? CELL_TIED_GROUPED : CELL_TIED_DECIMAL].text;
  const char other[] = { other_than (column->notation.decimal), '\0' };

  /* In a comma-separated file 1.234 is what it seems. */
  if (example == NULL || column->keeps_labels || (!groups && self->separator == ','))
    return FALSE;
  note_offer (notes_add (notes,
                         groups
                             ? _ ("The mark in “%s” is read as grouping thousands, though it could be a decimal mark.")
                             : _ ("The mark in “%s” is read as a decimal mark, though it could group thousands."),
                         example),
              groups ? _ ("Read as decimals") : _ ("Read as thousands"), "decimal", other, NULL);
  return TRUE;
}

void
decimal_marks_note (const DecimalMarks *self, char *const *names, GPtrArray *notes)
{
  NameList differing = { 0 };
  gboolean has_told_of_tie = FALSE;

  for (size_t i = 0; i < self->n_columns; i++)
    {
      const ColumnBuilder *column = &self->columns[i];

      if (!column->keeps_labels && column->notation.decimal != self->of_file)
        name_list_add (&differing, names[i]);
      if (!has_told_of_tie && ((self->is_tied && !self->is_mixed) || is_left_in_doubt (self, column)))
        has_told_of_tie = note_tie (self, column, notes);
    }
  if (differing.count > 0)
    note_offer (notes_add (notes,
                           self->of_file == '.'
                               ? _ ("The numbers in %s are written with a decimal comma, and the others with a point.")
                               : _ ("The numbers in %s are written with a decimal point, and the others with a comma."),
                           differing.text),
                _ ("Allow only one mark"), "decimal", (const char[]){ self->of_file, '\0' }, NULL);
}
