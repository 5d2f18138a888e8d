#include "dataset/prepare/column-choice.h"

#include "dataset/sniff/column-names.h"
#include "dataset/table/notes.h"

static const struct
{
  const char *setting;
  Declared choice;
} lists[] = {
  [ROLE_INPUT] = { "input", DECLARED_INPUT },
  [ROLE_TARGET] = { "target", DECLARED_TARGET },
  [ROLE_IGNORED] = { "ignore", DECLARED_IGNORED },
};

/* A name comes before a position, so "#2" is there for the second column of a file that has one called 2. */
static size_t
find_column (const Table *table, const char *typed)
{
  Cell cell = cell_from_text (typed, strlen (typed));
  g_autofree char *word = cell_dup_text (&cell);
  g_autofree char *key = g_utf8_validate (word, -1, NULL) ? text_fold (word) : g_strdup (word);
  guint64 position;

  for (size_t i = 0; i < table->n_columns; i++)
    if (g_str_equal (table->columns[i].name, word))
      return i;
  if (g_ascii_string_to_unsigned (word + (word[0] == '#'), 10, 1, table->n_columns, &position, NULL))
    return position - 1;
  for (size_t i = 0; i < table->n_columns; i++)
    {
      g_autofree char *name = text_fold (table->columns[i].name);

      if (g_str_equal (name, key))
        return i;
    }
  return NO_COLUMN;
}

static gboolean
fail_unknown (const Table *table, const char *setting, const char *word, GError **error)
{
  g_autofree char *shown = excerpt (word, -1);
  NameList names = { 0 };

  for (size_t i = 0; i < table->n_columns; i++)
    name_list_add (&names, table->columns[i].name);
  return fail (error, CHALKNET_ERROR_USAGE, _ ("%s has no column “%s”. Give a position from 1 to %zu, or a name: %s."),
               table->name, shown, table->n_columns, names.text)
         || error_point_at (error, setting);
}

static gboolean
read_list (const Table *table, const char *list, Role role, Declared *choices, GError **error)
{
  /* One name may have commas in it. */
  g_auto (GStrv) words = g_strsplit (list, ",", find_column (table, list) != NO_COLUMN ? 1 : -1);

  for (char **word = words; *word != NULL; word++)
    {
      size_t column = find_column (table, *word);

      if (column == NO_COLUMN)
        return fail_unknown (table, lists[role].setting, *word, error);
      if (choices[column] != DECLARED_NOTHING && choices[column] != lists[role].choice)
        return fail (error, CHALKNET_ERROR_USAGE, _ ("Column “%s” is given two roles. Choose one."),
                     table->columns[column].name);
      choices[column] = lists[role].choice;
    }
  return TRUE;
}

gboolean
column_choices_read (const Table *table, const Settings *settings, Declared *choices, GError **error)
{
  for (Role role = 0; role < G_N_ELEMENTS (lists); role++)
    {
      const char *list = settings_get (settings, lists[role].setting);

      if (list != NULL && !read_list (table, list, role, choices, error))
        return FALSE;
    }
  return TRUE;
}

static void
write_list (const Table *table, const Declared *choices, Role role, Settings *settings)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (size_t i = 0; i < table->n_columns; i++)
    if (choices[i] == lists[role].choice && strchr (table->columns[i].name, ',') == NULL)
      g_string_append_printf (list, ",%s", table->columns[i].name);
    else if (choices[i] == lists[role].choice)
      g_string_append_printf (list, ",#%zu", i + 1);
  settings_set (settings, lists[role].setting, list->len > 0 ? list->str + 1 : NULL);
}

static void
assign (const Roles *self, size_t column, Role role, gboolean keeps_targets, Settings *settings)
{
  g_autofree Declared *choices = g_new0 (Declared, self->table->n_columns);

  column_choices_read (self->table, settings, choices, NULL);
  for (size_t i = 0; i < self->table->n_columns; i++)
    if (keeps_targets && self->columns[i].role == ROLE_TARGET)
      choices[i] = DECLARED_TARGET;
    else if (!keeps_targets && role == ROLE_TARGET && choices[i] == DECLARED_TARGET)
      choices[i] = DECLARED_NOTHING;
  choices[column] = lists[role].choice;
  for (Role each = 0; each < G_N_ELEMENTS (lists); each++)
    write_list (self->table, choices, each, settings);
}

void
roles_assign (const Roles *self, size_t column, Role role, Settings *settings)
{
  assign (self, column, role, role != ROLE_TARGET && self->columns[column].role == ROLE_TARGET, settings);
}

void
roles_add_target (const Roles *self, size_t column, Settings *settings)
{
  assign (self, column, ROLE_TARGET, TRUE, settings);
}
