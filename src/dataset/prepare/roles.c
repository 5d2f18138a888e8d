#include "dataset/prepare/roles.h"

#include "dataset/prepare/binding.h"
#include "dataset/prepare/casting.h"
#include "dataset/prepare/column-choice.h"
#include "dataset/prepare/series-rules.h"
#include "dataset/table/column-evidence.h"
#include "dataset/table/column-summary.h"
#include "dataset/table/data-limits.h"

#define MAX_NUMBERED_CLASSES 10
#define MAX_NAMED_CLASSES 100

static void
roles_clear (Roles *self)
{
  for (size_t i = 0; i < self->table->n_columns; i++)
    g_free (self->columns[i].reason);
  g_free (self->columns);
  g_free (self->targets);
  g_strfreev (self->classes);
  shared_unref (self->series);
  g_ptr_array_unref (self->notes);
  g_clear_error (&self->problem);
  shared_unref (self->table);
}

char *
roles_describe_targets (const Roles *self)
{
  NameList names = { 0 };

  for (size_t i = 0; i < self->table->n_columns; i++)
    if (self->columns[i].role == ROLE_TARGET)
      name_list_add (&names, self->table->columns[i].name);
  return g_strdup (names.text);
}

char *
roles_target_name (const Roles *self, size_t index)
{
  return self->is_one_hot ? one_hot_name (self->classes) : g_strdup (self->table->columns[self->targets[index]].name);
}

static gboolean
numbers_are_classes (const Casting *self, size_t target)
{
  const ColumnSummary *summary = summary_of (self, target);

  if (!summary->is_whole || self->roles->lags > 0)
    return FALSE;
  if (summary->n_values <= MAX_NUMBERED_CLASSES)
    return casting_has_rows_for_classes (self, target)
           || (self->roles->is_pattern_table && summary->n_values == count_present (self, target));
  if (!self->weighs_evidence || !self->words[target].means_classes)
    return FALSE;

  g_autoptr (GArray) values = column_distinct_numbers (&self->table->columns[target], NULL, self->table->n_rows);
  return values->len <= MAX_NAMED_CLASSES && (size_t) values->len * ROWS_FOR_A_CLASS <= count_present (self, target);
}

static gboolean
is_classification (const Casting *self)
{
  size_t target = self->roles->targets[0];

  if (settings_get (self->settings, "task") != NULL || self->roles->n_targets > 1)
    return self->roles->is_one_hot || settings_is (self->settings, "task", "classification");
  if (self->table->columns[target].type == COLUMN_TEXT || summary_of (self, target)->n_values <= 2)
    return self->table->columns[target].type == COLUMN_TEXT || !self->roles->is_one_row;
  if (!numbers_are_classes (self, target))
    return FALSE;
  if (!self->roles->is_pattern_table && self->words[target].claim < CLAIM_LIKELY
      && self->table->columns[target].declared != DECLARED_TARGET)
    {
      g_autofree char *name = roles_describe_targets (self->roles);

      note_offer (notes_add (self->roles->notes, _ ("The few whole numbers in %s are read as classes."), name),
                  _ ("Predict a quantity"), "task", "regression", NULL);
    }
  return TRUE;
}

static gboolean
fail_target (const Casting *self, size_t target, const char *format, GError **error)
{
  g_autofree char *name = excerpt (self->table->columns[target].name, -1);

  return fail (error, CHALKNET_ERROR_DATA, format, self->table->name, name) || error_point_at (error, "target");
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
                 _ ("%s: the target “%s” has more classes than the limit of %zu. Choose another target."),
                 self->table->name, column->name, MAX_CLASSES)
           || error_point_at (error, "target");
  roles->classes = column_categories (column, NULL, self->table->n_rows);
  roles->n_classes = g_strv_length (roles->classes);
  return roles->n_classes > 1
         || fail_target (self, target,
                         _ ("%s: the target “%s” has one value only, and two classes are needed. Add rows or choose "
                            "another target."),
                         error);
}

/* Several columns make one target when each stands for a class. */
static gboolean
join_one_hot (Casting *self)
{
  Roles *roles = self->roles;
  size_t first = roles->targets[0], last = roles->targets[roles->n_targets - 1];

  roles->is_one_hot = roles->lags == 0 && roles->n_targets <= MAX_CLASSES && last + 1 - first == roles->n_targets
                      && table_one_hot_width (self->table, last) == roles->n_targets;
  if (!roles->is_one_hot)
    return FALSE;
  roles->n_classes = roles->n_targets;
  roles->n_targets = 1;
  roles->classes = g_new0 (char *, roles->n_classes + 1);
  for (size_t i = 0; i < roles->n_classes; i++)
    roles->classes[i] = g_strdup (self->table->columns[first + i].name);
  return TRUE;
}

static gboolean
decide_task (Casting *self, GError **error)
{
  const Roles *roles = self->roles;

  if (roles->n_targets == 0)
    return fail (error, CHALKNET_ERROR_DATA, _ ("%s has no column that could be the target. Choose one."),
                 self->table->name)
           || error_point_at (error, "target");

  gboolean has_classes = is_classification (self);
  if (roles->n_targets > 1 && has_classes && join_one_hot (self))
    return TRUE;
  if (roles->n_targets > 1 && (has_classes || roles->lags > 0))
    return fail (error, CHALKNET_ERROR_DATA, _ ("A classification or a time series needs exactly one target."))
           || error_point_at (error, "target");
  for (const size_t *target = roles->targets; target < roles->targets + roles->n_targets; target++)
    if (count_present (self, *target) == 0)
      return fail_target (self, *target, _ ("%s: the target “%s” is empty. Choose another target."), error);
    else if (self->table->columns[*target].type == COLUMN_DATE
             || (self->table->columns[*target].type == COLUMN_TEXT && !has_classes))
      return fail_target (self, *target,
                          _ ("%s: the target “%s” does not hold numbers. Choose another target or task."), error)
             || error_point_at (error, "task");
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
    return fail (error, CHALKNET_ERROR_DATA,
                 _ ("%s has no column to learn from. Check the separator, choose inputs, or for a time series set the "
                    "lags."),
                 self->table->name)
           || error_point_at (error, "delimiter") || error_point_at (error, "input") || error_point_at (error, "lags");
  return check_encoded_size (self->table->name, self->table->n_rows, n_inputs, self->roles->n_targets, error);
}

static void
cast (Casting *self)
{
  Roles *roles = self->roles;
  g_autoptr (GError) task_problem = NULL;

  casting_choose_targets (self);
  casting_ignore_flawed (self);
  decide_task (self, &task_problem);
  casting_note_inputs (self);
  if (roles->problem != NULL || !check_cells (self, &roles->problem))
    return;
  roles->problem = g_steal_pointer (&task_problem);
  if (roles->problem == NULL)
    check_inputs (self, &roles->problem);
  if (roles->problem == NULL)
    series_rules_choose_level (roles, self->settings);
}

Roles *
roles_new (Table *table, const Settings *settings, Progress *progress, GError **error)
{
  g_autoptr (Roles) self = shared_new (Roles, roles_clear);
  g_autofree Declared *choices = g_new0 (Declared, table->n_columns);
  g_autofree Flaw *flaws = g_new0 (Flaw, table->n_columns);
  Casting casting = { self, table, settings, !settings_is (settings, "roles", "position"), choices, flaws };

  self->table = shared_ref (table);
  self->columns = g_new0 (ColumnRole, table->n_columns);
  self->targets = g_new (size_t, table->n_columns);
  self->is_one_row = table->n_rows == 1 && casting.weighs_evidence;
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
      flaws[i] = casting_find_flaw (&casting, i);
      casting.n_usable += is_usable (&casting, i);
    }
  casting.words = column_words_read (table);
  cast (&casting);
  column_words_free (casting.words, table->n_columns);
  return g_steal_pointer (&self);
}
