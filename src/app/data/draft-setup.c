#include "app/data/draft-setup.h"

#include "app/run/data-setup.h"
#include "app/run/loads.h"
#include "dataset/table/builtin.h"

void
draft_setup_clear (DraftSetup *self)
{
  shared_unref (self->draft);
  g_free (self->name);
  settings_free (self->given);
  shared_unref (self->setup);
  g_free (self->warning);
}

gboolean
draft_setup_make (DraftSetup *self, Progress *progress, GError **error)
{
  g_autoptr (Draft) named = draft_copy (self->draft);

  g_free (named->name);
  named->name = g_strdup (self->name);

  g_autoptr (Table) table = draft_to_table (named, progress, error);
  /* A slip in one cell must not change the algorithm, nor must a first row, which cannot show classes yet. */
  if (table != NULL && self->is_other_data && table->n_rows > 1)
    self->setup = setup_new_or_default (table, NULL, self->given, &self->warning, progress, error);
  else if (table != NULL)
    self->setup = setup_new (table, NULL, self->given, NULL, progress, error);
  return self->setup != NULL;
}

Settings *
draft_settings_to_keep (const Setup *setup)
{
  Settings *given = settings_copy (setup->given);

  settings_set (given, "algorithm", setup->type->name);
  algorithm_suggest_for_source (setup->source, given);
  settings_forget (given, builtin_parameters);
  settings_forget (given, reading_parameters);
  settings_set (given, "weights", NULL);
  settings_set (given, "test-file", NULL);
  settings_set (given, "target", NULL);
  settings_set (given, "ignore", NULL);
  if (setup->dataset->pipeline->lags == 0)
    settings_set (given, "input", NULL);
  return given;
}

Settings *
draft_settings (Run *run, const Setup *edited, const Settings *wishes)
{
  Settings *given = edited != NULL ? draft_settings_to_keep (edited) : settings_copy (wishes);
  g_autoptr (Settings) carried = run_carried_settings (run);

  if (settings_get (given, "algorithm") == NULL)
    settings_suggest_all (given, carried);
  if (settings_get (wishes, "task") != NULL)
    settings_suggest (given, "task", settings_get (wishes, "task"));
  return given;
}

gboolean
setups_have_same_roles (const Setup *one, const Setup *other)
{
  static const char *const roles[] = { "target", "input", "ignore" };

  for (size_t i = 0; i < G_N_ELEMENTS (roles); i++)
    if (!settings_is (one->given, roles[i], settings_get (other->given, roles[i])))
      return FALSE;
  return TRUE;
}
