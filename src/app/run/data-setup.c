#include "app/run/data-setup.h"

#include "dataset/table/builtin.h"

Settings *
settings_with_an_algorithm (const Settings *given, const char *source)
{
  const Builtin *builtin = source != NULL ? builtin_for_source (source) : NULL;
  g_autoptr (Settings) suggested = settings_copy (given);
  Settings *settings = settings_copy (given);

  if (builtin != NULL)
    builtin_suggest (builtin, NULL, suggested);
  settings_set (settings, "algorithm", settings_get (suggested, "algorithm") ?: algorithm_default_name (FALSE));
  return settings;
}

static Setup *
set_up (Table *table, const char *source, const Settings *given, Progress *progress, GError **error)
{
  return table != NULL ? setup_new (table, source, given, NULL, progress, error)
                       : setup_load (source, given, progress, error);
}

Setup *
setup_new_or_default (Table *table, const char *source, const Settings *given, char **warning, Progress *progress,
                      GError **error)
{
  g_autoptr (GError) refusal = NULL;
  Setup *setup = set_up (table, source, given, progress, &refusal);

  if (setup != NULL)
    return setup;

  g_autoptr (Settings) plain = settings_copy (given);
  const Algorithm *refuser = algorithm_find (settings_get (given, "algorithm"), NULL);
  if (refuser != NULL)
    settings_forget (plain, refuser->learner->parameters);
  settings_set (plain, "algorithm", NULL);

  g_autoptr (Settings) fallback = settings_with_an_algorithm (plain, source);
  setup = set_up (table, source, fallback, progress, error);
  if (setup != NULL)
    /* Translators: why one algorithm cannot learn this data, then the name of another. */
    *warning = g_strdup_printf (_ ("%s This algorithm is used instead: %s."), refusal->message, _ (setup->type->label));
  return setup;
}

void
settings_forget (Settings *self, ParameterList list)
{
  for (; *list != NULL; list++)
    settings_set (self, (*list)->name, NULL);
}

const Parameter *
data_parameter_find (const char *name)
{
  return parameter_find (reading_parameters, name) ?: parameter_find (role_parameters, name);
}
