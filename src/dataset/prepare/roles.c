#include "dataset/prepare/roles.h"

#include "dataset/prepare/column-choice.h"
#include "dataset/prepare/samples.h"
#include "dataset/sniff/cell.h"
#include "dataset/table/column-summary.h"
#include "dataset/table/data-limits.h"
#include "dataset/table/notes.h"

#define MAX_CATEGORIES 20
#define MAX_NUMBERED_CLASSES 10
#define ROWS_FOR_A_CLASS 3

/* Why a column is no good as an input. */
typedef enum
{
  FLAW_NONE,
  FLAW_CHOSEN,
  FLAW_DECLARED,
  FLAW_ROW_NAMES,
  FLAW_MOSTLY_MISSING,
  FLAW_DATES,
  FLAW_IDENTIFIER,
  FLAW_CONSTANT,
  FLAW_MANY_LABELS,
  FLAW_NEVER_REPEATS,
  FLAW_NOT_A_LAG,
} Flaw;

static const char *const reasons[] = {
  [FLAW_CHOSEN] = N_ ("you left it out"),
  [FLAW_DECLARED] = N_ ("the file says to leave it out"),
  [FLAW_ROW_NAMES] = N_ ("it names the rows"),
  [FLAW_MOSTLY_MISSING] = N_ ("over half of it is missing"),
  [FLAW_DATES] = N_ ("it holds dates"),
  [FLAW_IDENTIFIER] = N_ ("it numbers the rows"),
  [FLAW_CONSTANT] = N_ ("it is constant"),
  [FLAW_MANY_LABELS] = N_ ("it is text with over 20 different values"),
  [FLAW_NEVER_REPEATS] = N_ ("it is text that never repeats"),
  [FLAW_NOT_A_LAG] = N_ ("the inputs are the target’s previous values"),
};

typedef struct
{
  Roles *roles;
  const Table *table;
  const Settings *settings;
  Declared *choices; /* the user's */
  Flaw *flaws;
} Casting;

static void
roles_clear (Roles *self)
{
  for (size_t i = 0; i < self->table->n_columns; i++)
    g_free (self->columns[i].reason);
  g_free (self->columns);
  g_free (self->targets);
  g_strfreev (self->classes);
  g_ptr_array_unref (self->notes);
  g_clear_error (&self->problem);
  shared_unref (self->table);
}

static const ColumnSummary *
summary_of (const Casting *self, size_t column)
{
  return &self->roles->columns[column].summary;
}

static size_t
count_present (const Casting *self, size_t column)
{
  return self->table->n_rows - summary_of (self, column)->n_missing;
}

static gboolean
has_identifier_name (const Column *column)
{
  static const char *const names[] = { "id", "no",    "no.",   "№",   "#",        "index", "unnamed: 0",
                                       "č.", "номер", "№ п/п", "obs", "rownames", NULL };
  g_autofree char *name = text_fold (column->name);
  size_t length = strlen (column->name);

  return column->is_unnamed || g_strv_contains (names, name) || g_str_has_suffix (name, "_id")
         || g_str_has_suffix (name, " id") || g_str_has_suffix (column->name, "Id")
         || (length > 2 && g_str_has_suffix (column->name, "ID") && g_ascii_islower (column->name[length - 3]));
}

static gboolean
is_identifier (const Casting *self, size_t index)
{
  const Table *table = self->table;
  /* With no names to go by, only the first column of a sizeable table is suspected. */
  gboolean is_suspect = table->has_header ? has_identifier_name (&table->columns[index])
                                          : index == 0 && table->n_columns > 3 && table->n_rows > SMALL_TABLE_ROWS;

  if (!is_suspect || !summary_of (self, index)->is_whole)
    return FALSE;

  g_autoptr (GArray) values = column_distinct_numbers (&table->columns[index], NULL, table->n_rows);
  return values->len == count_present (self, index);
}

static Flaw
find_flaw (const Casting *self, size_t index)
{
  const Column *column = &self->table->columns[index];
  const ColumnSummary *summary = summary_of (self, index);

  if (self->choices[index] != DECLARED_NOTHING)
    return self->choices[index] == DECLARED_IGNORED ? FLAW_CHOSEN : FLAW_NONE;
  if (column->declared == DECLARED_IGNORED || column->declared == DECLARED_ROW_NAMES)
    return column->declared == DECLARED_IGNORED ? FLAW_DECLARED : FLAW_ROW_NAMES;
  if (2 * summary->n_missing > self->table->n_rows)
    return FLAW_MOSTLY_MISSING;
  if (column->type == COLUMN_DATE)
    return FLAW_DATES;
  if (column->declared == DECLARED_INPUT)
    return FLAW_NONE;
  if (summary->n_values == 1)
    return FLAW_CONSTANT;
  if (column->type == COLUMN_NUMBER)
    return is_identifier (self, index) ? FLAW_IDENTIFIER : FLAW_NONE;
  if (summary->n_values > MAX_CATEGORIES)
    return FLAW_MANY_LABELS;
  return summary->n_values == count_present (self, index) ? FLAW_NEVER_REPEATS : FLAW_NONE;
}

static size_t
count_flawless (const Casting *self)
{
  size_t count = 0;

  for (size_t i = 0; i < self->table->n_columns; i++)
    count += self->flaws[i] == FLAW_NONE && self->roles->columns[i].role != ROLE_TARGET;
  return count;
}

static gboolean
is_pattern_table (const Casting *self, size_t target)
{
  size_t n_cells = 0;

  for (size_t i = 0; i < self->table->n_columns; i++)
    if (i != target && self->roles->columns[i].role != ROLE_TARGET
        && (self->flaws[i] == FLAW_NONE || self->flaws[i] >= FLAW_CONSTANT))
      {
        if (!summary_of (self, i)->is_binary)
          return FALSE;
        n_cells++;
      }
  return n_cells > 0;
}

static gboolean
has_rows_for_classes (const Casting *self, size_t column)
{
  return summary_of (self, column)->n_values * ROWS_FOR_A_CLASS <= count_present (self, column);
}

static gboolean
can_be_target (const Casting *self, size_t column)
{
  Flaw flaw = self->flaws[column];

  if (self->choices[column] != DECLARED_NOTHING)
    return FALSE;
  if (flaw == FLAW_MANY_LABELS || flaw == FLAW_NEVER_REPEATS)
    return has_rows_for_classes (self, column) || is_pattern_table (self, column)
           || (flaw == FLAW_NEVER_REPEATS && self->roles->lags == 0
               && (count_flawless (self) < 2 || summary_of (self, column)->n_values == 2));
  return flaw == FLAW_NONE || flaw == FLAW_CONSTANT;
}

static void
add_target (Casting *self, size_t column)
{
  self->roles->columns[column].role = ROLE_TARGET;
  self->roles->targets[self->roles->n_targets++] = column;
}

static void
choose_targets (Casting *self)
{
  size_t n_columns = self->table->n_columns;

  for (size_t i = 0; i < n_columns; i++)
    if (self->choices[i] == DECLARED_TARGET)
      add_target (self, i);

  gboolean is_chosen = self->roles->n_targets > 0;
  for (size_t i = 0; i < n_columns && !is_chosen; i++)
    if (self->table->columns[i].declared == DECLARED_TARGET && self->choices[i] == DECLARED_NOTHING)
      add_target (self, i);
  for (size_t i = n_columns; i-- > 0 && self->roles->n_targets == 0;)
    if (can_be_target (self, i))
      add_target (self, i);
}

static void
ignore_flawed (Casting *self)
{
  Roles *roles = self->roles;
  gboolean keeps_constants =
      roles->is_pattern_table || self->table->grid_width > 0 || settings_is (self->settings, "scale", "none");
  gboolean has_other_input = count_flawless (self) > 0;

  for (size_t i = 0; i < self->table->n_columns; i++)
    {
      Flaw flaw = self->flaws[i];

      if ((flaw == FLAW_CONSTANT && keeps_constants) || (flaw == FLAW_NEVER_REPEATS && !has_other_input))
        flaw = FLAW_NONE;
      if (flaw == FLAW_NONE && roles->lags > 0 && self->choices[i] != DECLARED_INPUT)
        flaw = FLAW_NOT_A_LAG;
      if (flaw != FLAW_NONE && roles->columns[i].role != ROLE_TARGET)
        {
          roles->columns[i].role = ROLE_IGNORED;
          roles->columns[i].reason = g_strdup (_ (reasons[flaw]));
        }
    }
}

static gboolean
is_classification (const Casting *self)
{
  size_t target = self->roles->targets[0];
  const ColumnSummary *summary = summary_of (self, target);

  if (settings_get (self->settings, "task") != NULL || self->roles->n_targets > 1)
    return settings_is (self->settings, "task", "classification");
  if (self->table->columns[target].type == COLUMN_TEXT || summary->n_values <= 2)
    return TRUE;
  return summary->is_whole && summary->n_values <= MAX_NUMBERED_CLASSES && self->roles->lags == 0
         && (has_rows_for_classes (self, target)
             || (self->roles->is_pattern_table && summary->n_values == count_present (self, target)));
}

static gboolean
fail_target (const Casting *self, size_t target, const char *format, GError **error)
{
  return fail (error, CHALKNET_ERROR_DATA, format, self->table->name, self->table->columns[target].name);
}

static gboolean
list_classes (Casting *self, GError **error)
{
  Roles *roles = self->roles;
  size_t target = roles->targets[0];
  const Column *column = &self->table->columns[target];
  g_autoptr (GArray) numbers =
      column->type != COLUMN_TEXT ? column_distinct_numbers (column, NULL, self->table->n_rows) : NULL;

  if ((numbers != NULL ? numbers->len : column->n_labels) > MAX_CLASSES)
    return fail (error, CHALKNET_ERROR_DATA,
                 _ ("%s: the target “%s” has more classes than the limit of %zu. Choose another target (--target)."),
                 self->table->name, column->name, MAX_CLASSES);
  roles->classes = column_categories (column, NULL, self->table->n_rows);
  roles->n_classes = g_strv_length (roles->classes);
  return roles->n_classes > 1
         || fail_target (self, target,
                         _ ("%s: the target “%s” has one value only, and two classes are needed. Add rows or choose "
                            "another target (--target)."),
                         error);
}

static gboolean
decide_task (Casting *self, GError **error)
{
  const Roles *roles = self->roles;

  if (roles->n_targets == 0)
    return fail (error, CHALKNET_ERROR_DATA, _ ("%s has no column that could be the target. Choose one (--target)."),
                 self->table->name);

  gboolean has_classes = is_classification (self);
  if (roles->n_targets > 1 && (has_classes || roles->lags > 0))
    return fail (error, CHALKNET_ERROR_DATA,
                 _ ("A classification or a time series needs exactly one target (--target)."));
  for (const size_t *target = roles->targets; target < roles->targets + roles->n_targets; target++)
    if (count_present (self, *target) == 0)
      return fail_target (self, *target, _ ("%s: the target “%s” is empty. Choose another target (--target)."), error);
    else if (self->table->columns[*target].type == COLUMN_DATE
             || (self->table->columns[*target].type == COLUMN_TEXT && !has_classes))
      return fail_target (self, *target,
                          _ ("%s: the target “%s” does not hold numbers. Choose another target (--target) or task "
                             "(--task)."),
                          error);
  return !has_classes || list_classes (self, error);
}

/* A bad cell can itself make a column of numbers look constant or empty, so only the user's word excuses it. */
static gboolean
check_cells (const Casting *self, GError **error)
{
  for (size_t i = 0; i < self->table->n_columns; i++)
    {
      const Column *column = &self->table->columns[i];
      gboolean is_excused = self->roles->columns[i].role == ROLE_IGNORED
                            && (column->type != COLUMN_NUMBER || self->flaws[i] == FLAW_CHOSEN
                                || self->flaws[i] == FLAW_DECLARED || self->flaws[i] == FLAW_ROW_NAMES);

      if (column->problem != NULL && !is_excused)
        return note_fail (column->problem, error);
    }
  return TRUE;
}

static gboolean
check_inputs (const Casting *self, GError **error)
{
  size_t n_inputs = self->roles->lags;

  for (size_t i = 0; i < self->table->n_columns; i++)
    if (self->roles->columns[i].role == ROLE_INPUT)
      n_inputs += self->table->columns[i].type == COLUMN_TEXT ? self->table->columns[i].n_labels : 1;
  if (n_inputs == 0)
    return fail (
        error, CHALKNET_ERROR_DATA,
        _ ("%s has no column to learn from. Check the separator (--delimiter), choose inputs (--input), or for "
           "a time series set the lags (--lags)."),
        self->table->name);
  return check_encoded_size (self->table->name, self->table->n_rows, n_inputs, self->roles->n_targets, error);
}

static void
note_missing (const Casting *self)
{
  NameList numbers = { 0 }, categories = { 0 };

  for (size_t i = 0; i < self->table->n_columns; i++)
    if (self->roles->columns[i].role == ROLE_INPUT && summary_of (self, i)->n_missing > 0
        && self->table->columns[i].problem == NULL)
      name_list_add (self->table->columns[i].type == COLUMN_TEXT ? &categories : &numbers,
                     self->table->columns[i].name);
  notes_add_missing (self->roles->notes, &numbers, &categories);
}

/* The last column is only a convention, and many published files put the class first. */
static void
note_likelier_target (const Casting *self)
{
  static const char *const names[] = { "class", "label", "target", "třída", "класс", NULL };
  const Column *target = &self->table->columns[self->roles->targets[0]];

  if (target->declared == DECLARED_TARGET || self->choices[self->roles->targets[0]] == DECLARED_TARGET)
    return;
  for (size_t i = self->table->n_columns; i-- > 0;)
    {
      g_autofree char *name = text_fold (self->table->columns[i].name);

      if (!g_strv_contains (names, name))
        continue;
      if (self->roles->columns[i].role == ROLE_INPUT && self->choices[i] == DECLARED_NOTHING)
        notes_add (self->roles->notes, _ ("The target is “%s”. If “%s” is the one to predict, choose it (--target)."),
                   target->name, self->table->columns[i].name);
      return;
    }
}

static void
cast (Casting *self)
{
  Roles *roles = self->roles;
  g_autoptr (GError) task_problem = NULL;

  choose_targets (self);
  roles->is_pattern_table = roles->n_targets > 0 && is_pattern_table (self, roles->targets[0]);
  ignore_flawed (self);
  note_missing (self);
  if (roles->n_targets > 0)
    note_likelier_target (self);
  decide_task (self, &task_problem);
  if (roles->problem != NULL || !check_cells (self, &roles->problem))
    return;
  roles->problem = g_steal_pointer (&task_problem);
  if (roles->problem == NULL)
    check_inputs (self, &roles->problem);
}

Roles *
roles_new (Table *table, const Settings *settings, Progress *progress, GError **error)
{
  g_autoptr (Roles) self = shared_new (Roles, roles_clear);
  g_autofree Declared *choices = g_new0 (Declared, table->n_columns);
  g_autofree Flaw *flaws = g_new0 (Flaw, table->n_columns);
  Casting casting = { self, table, settings, choices, flaws };

  self->table = shared_ref (table);
  self->columns = g_new0 (ColumnRole, table->n_columns);
  self->targets = g_new (size_t, table->n_columns);
  self->notes = notes_copy (table->notes);
  if (settings_check (settings, role_parameters, &self->problem))
    {
      self->lags = (size_t) settings_get_number (settings, "lags", 0);
      column_choices_read (table, settings, choices, &self->problem);
    }
  for (size_t i = 0; i < table->n_columns; i++)
    {
      if (!progress_report (progress, 1, error))
        return NULL;
      self->columns[i].summary = column_summarise (&table->columns[i], table->n_rows);
      flaws[i] = find_flaw (&casting, i);
    }
  cast (&casting);
  return g_steal_pointer (&self);
}
