/* Which columns are left out. The table below is the manual's list. */
#include "dataset/prepare/casting.h"
#include "dataset/prepare/samples.h"
#include "dataset/prepare/series-rules.h"
#include "dataset/prepare/time-columns.h"
#include "dataset/table/column-evidence.h"
#include "dataset/table/column-summary.h"

#include <math.h>

#define MAX_CATEGORIES 20
#define COLUMNS_NOTED 6

/* Fewer rows can run 1, 2, 3 by chance. */
#define ROWS_OF_A_COUNTER 6
/* Measurements that should have met this often, and never do, are not measurements: the chance is e⁻¹². */
#define EXPECTED_REPEATS 12
#define LEAST_LONG_IDENTIFIER 10000
#define STRONG_CORRELATION 0.7

static gboolean
is_left_out_by_user (const Casting *self, size_t column)
{
  return self->choices[column] == DECLARED_IGNORED;
}

static gboolean
is_left_out_by_file (const Casting *self, size_t column)
{
  return self->table->columns[column].declared == DECLARED_IGNORED;
}

static gboolean
names_rows (const Casting *self, size_t column)
{
  return self->table->columns[column].declared == DECLARED_ROW_NAMES;
}

static gboolean
is_mostly_missing (const Casting *self, size_t column)
{
  return 2 * summary_of (self, column)->n_missing > self->table->n_rows;
}

static gboolean
holds_dates (const Casting *self, size_t column)
{
  return self->table->columns[column].type == COLUMN_DATE;
}

static gboolean
is_constant (const Casting *self, size_t column)
{
  return summary_of (self, column)->n_values == 1 && !self->roles->is_one_row;
}

/* With no names to go by, only the first column of a sizeable table is suspected. */
static gboolean
leads_nameless_table (const Casting *self, size_t column)
{
  return !self->table->has_header && column == 0 && self->table->n_columns > 3
         && self->table->n_rows > SMALL_TABLE_ROWS;
}

static gboolean
numbers_rows (const Casting *self, size_t index)
{
  const Column *column = &self->table->columns[index];

  return summary_of (self, index)->is_whole
         && (self->table->has_header ? name_means_identifier (column->name) || name_means_row_number (column)
                                     : leads_nameless_table (self, index))
         && column_never_repeats (column, self->table->n_rows);
}

/* A patient who comes twice has the same number twice. */
static gboolean
holds_identifiers (const Casting *self, size_t index)
{
  const Column *column = &self->table->columns[index];
  const ColumnSummary *summary = summary_of (self, index);

  if (!self->weighs_evidence || !summary->is_whole || summary->n_values <= HISTOGRAM_BINS)
    return FALSE;
  if (!leads_nameless_table (self, index) || summary->low < LEAST_LONG_IDENTIFIER)
    return name_means_identifier (column->name);

  g_autoptr (GArray) values = column_distinct_numbers (column, NULL, self->table->n_rows);
  return 10 * (size_t) values->len >= 9 * count_present (self, index);
}

/* 1, 2, 3 in any order, or what is left of them. Even steps of another size are the plan of an experiment. */
static gboolean
counts_rows (const Casting *self, size_t index)
{
  const Column *column = &self->table->columns[index];
  const ColumnSummary *summary = summary_of (self, index);
  size_t n_rows = count_present (self, index);

  if (!self->weighs_evidence || !summary->is_whole || n_rows < ROWS_OF_A_COUNTER
      || summary->n_values < MIN (n_rows, HISTOGRAM_BINS + 1))
    return FALSE;

  double step = column_step (column, self->table->n_rows);
  double expected_repeats = (double) n_rows * (double) n_rows / (2 * (summary->high - summary->low + 1));
  return !isnan (step) ? fabs (step) == 1
                       : expected_repeats >= EXPECTED_REPEATS && column_never_repeats (column, self->table->n_rows);
}

static gboolean
has_many_labels (const Casting *self, size_t column)
{
  return self->table->columns[column].type == COLUMN_TEXT && summary_of (self, column)->n_values > MAX_CATEGORIES;
}

static gboolean
has_unique_labels (const Casting *self, size_t column)
{
  return self->table->columns[column].type == COLUMN_TEXT
         && summary_of (self, column)->n_values == count_present (self, column);
}

/* Excuses, which are weighed once the target is known. */

static gboolean
keeps_constants (const Casting *self, size_t column)
{
  return self->roles->is_pattern_table || self->table->grid_width > 0 || settings_is (self->settings, "scale", "none");
}

static gboolean
nothing_else_is_left (const Casting *self, size_t column)
{
  return self->n_usable == 0;
}

/* The x of a function. In a long table that is sorted by the target, a counter is its rank and gives it away. */
static gboolean
is_an_argument (const Casting *self, size_t column)
{
  const Roles *roles = self->roles;
  size_t n_rows = self->table->n_rows;
  gboolean is_small = n_rows <= SMALL_TABLE_ROWS, is_named_so = self->words[column].is_argument;

  if (is_small && is_named_so)
    return TRUE;
  if (roles->n_targets == 0 || self->table->columns[roles->targets[0]].type != COLUMN_NUMBER
      || casting_has_rows_for_classes (self, roles->targets[0]))
    return FALSE;

  const Column *target = &self->table->columns[roles->targets[0]];
  double trend = fabs (columns_correlation (&self->table->columns[column], target, 0, n_rows));
  if (is_named_so)
    return trend * sqrt ((double) n_rows) > 3 || columns_correlation (target, target, 1, n_rows) > STRONG_CORRELATION;
  return trend > STRONG_CORRELATION && (is_small || !column_is_sorted (target, n_rows));
}

typedef gboolean (*ColumnTest) (const Casting *self, size_t column);

static const struct
{
  const char *reason;
  ColumnTest holds, is_excused;
  gboolean yields_to_the_file; /* if that declares the column an input */
} rules[] = {
  [FLAW_CHOSEN] = { N_ ("you left it out"), is_left_out_by_user },
  [FLAW_DECLARED] = { N_ ("the file says to leave it out"), is_left_out_by_file },
  [FLAW_ROW_NAMES] = { N_ ("it names the rows"), names_rows },
  [FLAW_MOSTLY_MISSING] = { N_ ("over half of it is missing"), is_mostly_missing },
  [FLAW_DATES] = { N_ ("it holds dates"), holds_dates },
  [FLAW_CONSTANT] = { N_ ("it is constant"), is_constant, keeps_constants, TRUE },
  [FLAW_ROW_NUMBERS] = { N_ ("it numbers the rows"), numbers_rows, NULL, TRUE },
  [FLAW_IDENTIFIERS] = { N_ ("it holds identifiers"), holds_identifiers, NULL, TRUE },
  [FLAW_COUNTER] = { N_ ("it numbers the rows"), counts_rows, is_an_argument, TRUE },
  [FLAW_MANY_LABELS] = { N_ ("it is text with over 20 different values"), has_many_labels, NULL, TRUE },
  [FLAW_NEVER_REPEATS] = { N_ ("it is text that never repeats"), has_unique_labels, nothing_else_is_left, TRUE },
  [FLAW_NOT_A_LAG] = { N_ ("the inputs are the target’s previous values") },
  [FLAW_TIME] = { N_ ("it gives the series its time") },
};

Flaw
casting_find_flaw (const Casting *self, size_t column)
{
  gboolean is_declared_input = self->table->columns[column].declared == DECLARED_INPUT;

  if (self->choices[column] == DECLARED_INPUT || self->choices[column] == DECLARED_TARGET)
    return FLAW_NONE;
  for (Flaw flaw = FLAW_CHOSEN; flaw < FLAW_NOT_A_LAG; flaw++)
    if (!(is_declared_input && rules[flaw].yields_to_the_file) && rules[flaw].holds (self, column))
      return flaw;
  return FLAW_NONE;
}

gboolean
casting_is_pattern_table (const Casting *self, size_t target)
{
  size_t n_cells = 0;

  for (size_t i = 0; i < self->table->n_columns; i++)
    {
      Flaw flaw = self->flaws[i];

      if (i == target || self->roles->columns[i].role == ROLE_TARGET
          || (flaw != FLAW_NONE && flaw != FLAW_CONSTANT && flaw < FLAW_MANY_LABELS))
        continue;
      if (!summary_of (self, i)->is_binary)
        return FALSE;
      n_cells++;
    }
  return n_cells > 0;
}

static void
excuse (Casting *self, Flaw flaw)
{
  for (size_t i = 0; i < self->table->n_columns; i++)
    if (self->flaws[i] == flaw && self->roles->columns[i].role != ROLE_TARGET && rules[flaw].is_excused (self, i))
      self->flaws[i] = FLAW_NONE;
}

/* Where only counters are left to learn from, the last of them is the argument. */
static void
keep_an_argument (Casting *self)
{
  size_t kept = G_MAXSIZE;

  for (size_t i = 0; i < self->table->n_columns; i++)
    if (self->roles->columns[i].role != ROLE_TARGET && self->flaws[i] == FLAW_NONE)
      return;
    else if (self->roles->columns[i].role != ROLE_TARGET && self->flaws[i] == FLAW_COUNTER)
      kept = i;
  if (kept != G_MAXSIZE)
    self->flaws[kept] = FLAW_NONE;
}

/* By the user's own choice, by a bad cell's message, or by the note on a series, whose dates are in use after all. */
static gboolean
is_explained_elsewhere (const Casting *self, size_t column)
{
  return self->flaws[column] == FLAW_CHOSEN || self->flaws[column] == FLAW_TIME
         || self->table->columns[column].problem != NULL;
}

static void
note_ignored (const Casting *self)
{
  GPtrArray *notes = self->roles->notes;
  size_t count = 0;

  for (size_t i = 0; i < self->table->n_columns; i++)
    {
      const ColumnRole *column = &self->roles->columns[i];

      if (column->role != ROLE_IGNORED || is_explained_elsewhere (self, i) || count++ >= COLUMNS_NOTED)
        continue;

      g_autofree char *name = excerpt (self->table->columns[i].name, -1);
      /* Translators: a column's name, then a reason such as "it is constant". */
      Note *note = notes_add (notes, _ ("Column “%s” is ignored: %s."), name, column->reason);
      if (column->summary.n_values > 1)
        casting_offer_role (self, note, i, ROLE_INPUT);
    }
  if (count > COLUMNS_NOTED)
    notes_add (notes, ngettext ("%zu column is ignored in all.", "%zu columns are ignored in all.", count), count);
}

static void
ignore (Casting *self, size_t column, Flaw flaw)
{
  self->roles->columns[column].role = ROLE_IGNORED;
  g_free (self->roles->columns[column].reason);
  self->roles->columns[column].reason = g_strdup (_ (rules[flaw].reason));
}

static void
ignore_beside_series (Casting *self)
{
  const Table *table = self->table;
  g_auto (TimeColumns) time = time_columns_find (table, &table->columns[self->roles->targets[0]]);

  for (size_t i = 0; i < table->n_columns; i++)
    if (self->roles->columns[i].role == ROLE_TARGET || self->choices[i] != DECLARED_NOTHING)
      continue;
    else if ((&table->columns[i] == time.column || &table->columns[i] == time.part)
             && table->columns[i].problem == NULL)
      ignore (self, i, self->flaws[i] = FLAW_TIME);
    else if (self->roles->columns[i].role == ROLE_INPUT)
      ignore (self, i, FLAW_NOT_A_LAG);
}

void
casting_ignore_flawed (Casting *self)
{
  Roles *roles = self->roles;

  excuse (self, FLAW_COUNTER);
  keep_an_argument (self);
  roles->is_pattern_table = roles->n_targets > 0 && casting_is_pattern_table (self, roles->targets[0]);
  excuse (self, FLAW_CONSTANT);
  excuse (self, FLAW_NEVER_REPEATS);

  for (size_t i = 0; i < self->table->n_columns; i++)
    if (self->flaws[i] != FLAW_NONE && roles->columns[i].role != ROLE_TARGET)
      ignore (self, i, self->flaws[i]);
  series_rules_choose_lags (roles, self->settings);
  if (roles->lags > 0 && roles->n_targets > 0)
    ignore_beside_series (self);
  note_ignored (self);
}
