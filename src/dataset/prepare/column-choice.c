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

static gboolean
read_list (const Table *table, const char *list, Role role, Declared *choices, GError **error)
{
  g_autofree char **names = g_new (char *, table->n_columns);

  for (size_t i = 0; i < table->n_columns; i++)
    names[i] = table->columns[i].name;

  g_autoptr (GArray) columns =
      column_names_find_list (names, table->n_columns, list, table->name, lists[role].setting, error);
  for (guint i = 0; columns != NULL && i < columns->len; i++)
    {
      size_t column = g_array_index (columns, size_t, i);

      if (choices[column] != DECLARED_NOTHING && choices[column] != lists[role].choice)
        return fail (error, CHALKNET_ERROR_USAGE, _ ("Column “%s” is given two roles. Choose one."),
                     table->columns[column].name);
      choices[column] = lists[role].choice;
    }
  return columns != NULL;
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
