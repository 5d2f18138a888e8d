#include "cli/command.h"
#include "cli/terminal.h"
#include "dataset/table/builtin.h"

static gboolean
run (Invocation *invocation, GError **error)
{
  g_autoptr (GPtrArray) sets = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) algorithms = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) text = g_string_new (NULL);

  if (!invocation_parse (invocation, NULL, error))
    return FALSE;

  for (size_t i = 0; i < builtin_count (); i++)
    {
      g_ptr_array_add (sets, g_strconcat ("  " BUILTIN_PREFIX, builtin_at (i)->name, NULL));
      g_ptr_array_add (sets, g_strdup (_ (builtin_at (i)->summary)));
    }
  for (const Algorithm *const *algorithm = algorithm_list; *algorithm != NULL; algorithm++)
    {
      g_ptr_array_add (algorithms, g_strconcat ("  ", (*algorithm)->learner->name, NULL));
      g_ptr_array_add (algorithms, g_strdup (_ ((*algorithm)->learner->summary)));
    }

  g_string_append_printf (text, "%s:\n", _ ("Data sets"));
  terminal_append_table (text, sets, 2);
  g_string_append_printf (text, "\n%s:\n", _ ("Algorithms"));
  terminal_append_table (text, algorithms, 2);
  return terminal_write (text, error);
}

const Command list_command = {
  .name = "list",
  .usage = "",
  .summary = N_ ("Lists the built-in data sets and the algorithms."),
  .run = run,
};
