/* The set-up of a saved run, whatever today's defaults would decide. */
#include "experiment/setup-private.h"

#include "model/json.h"
#include "model/pipeline-format.h"

void
saved_setup_clear (SavedSetup *self)
{
  g_free (self->source);
  shared_unref (self->table);
  settings_free (self->given);
  settings_free (self->settings);
  shared_unref (self->pipeline);
  split_clear (&self->split);
  shared_unref (self->start);
}

static GString *
print_pipeline (const Pipeline *pipeline)
{
  g_autoptr (cJSON) json = cJSON_CreateObject ();

  pipeline_write (pipeline, json);
  return json_print (json);
}

static gboolean
has_rows (const Samples *samples, const guint32 *rows, size_t n_rows)
{
  return samples->n_rows == n_rows && (n_rows == 0 || memcmp (samples->table_rows, rows, n_rows * sizeof *rows) == 0);
}

static gboolean
is_as_saved (const Dataset *dataset, const SavedSetup *saved)
{
  g_autoptr (GString) ours = print_pipeline (dataset->pipeline);
  g_autoptr (GString) theirs = print_pipeline (saved->pipeline);
  const Split *split = &saved->split;

  return g_string_equal (ours, theirs)
         && (split->rows == NULL
             || (has_rows (dataset->train, split->rows, split->n_train)
                 && has_rows (dataset->test, split->rows + split->n_train, split->n_test)));
}

static Role
role_in (const Pipeline *pipeline, size_t position)
{
  for (size_t i = 0; i < pipeline->n_targets; i++)
    if (pipeline->targets[i].position == position)
      return ROLE_TARGET;
  for (size_t i = 0; i < pipeline->n_columns; i++)
    if (pipeline->columns[i].position == position)
      return ROLE_INPUT;
  return ROLE_IGNORED;
}

/* Makes the saved roles the user's own choice, so that they are shown, and outlast a change of another setting. */
static void
choose_roles_of (const Pipeline *pipeline, Settings *settings)
{
  static const char *const names[] = { [ROLE_INPUT] = "input", [ROLE_TARGET] = "target", [ROLE_IGNORED] = "ignore" };

  for (Role role = 0; role < G_N_ELEMENTS (names); role++)
    {
      g_autoptr (GString) list = g_string_new (NULL);

      for (size_t position = 0; position < pipeline->n_file_columns; position++)
        if (role_in (pipeline, position) == role)
          g_string_append_printf (list, ",#%zu", position + 1);
      settings_set (settings, names[role], list->len > 0 ? list->str + 1 : NULL);
    }
  settings_set (settings, "task", pipeline->classes != NULL ? "classification" : "regression");
  settings_set_number (settings, "lags", (double) pipeline->lags);
}

/* The usual way comes first, since it also tells the reasons for the roles. */
static Dataset *
restore_dataset (Setup *self, const SavedSetup *saved, Progress *progress, GError **error)
{
  const Split *split = saved->split.rows != NULL ? &saved->split : NULL;

  if (saved->start_is_model)
    return dataset_new_with_pipeline (saved->table, saved->start->pipeline, split, self->settings, progress, error);
  if (saved->pipeline == NULL)
    return dataset_new (saved->table, self->settings, progress, error);

  g_autoptr (Dataset) decided = dataset_new (saved->table, self->settings, progress, NULL);
  if (decided != NULL && is_as_saved (decided, saved))
    return g_steal_pointer (&decided);
  shared_clear (&decided);
  if (saved->pipeline->n_file_columns == saved->table->n_columns)
    {
      choose_roles_of (saved->pipeline, self->given);
      choose_roles_of (saved->pipeline, self->settings);
    }
  return dataset_new_with_pipeline (saved->table, saved->pipeline, split, self->settings, progress, error);
}

Setup *
setup_restore (const SavedSetup *saved, Progress *progress, GError **error)
{
  g_autoptr (Settings) settings = settings_copy (saved->settings);

  if (saved->start_is_model)
    settings_set (settings, "algorithm", saved->start->algorithm->learner->name);

  g_autoptr (Setup) self = setup_begin (saved->source, settings, error);
  if (self == NULL)
    return NULL;

  /* The set-up still shows as automatic what the user left so. */
  settings_free (self->given);
  self->given = settings_copy (saved->given);
  settings_set (self->given, "algorithm", self->type->name);
  self->dataset = restore_dataset (self, saved, progress, error);
  if (self->dataset == NULL)
    return NULL;

  gboolean is_ready = saved->start_is_model
                          ? setup_prepare_for_model (self, saved->start, error)
                          : setup_prepare (self, saved->start != NULL ? saved->start->network : NULL, error);
  return is_ready ? g_steal_pointer (&self) : NULL;
}

Setup *
setup_new_from (const Setup *self, Model *model, const char *rate)
{
  Setup *next = setup_begin (self->source, self->settings, NULL);

  settings_free (next->given);
  next->given = settings_copy (self->given);
  next->dataset = shared_ref (self->dataset);
  /* The test rows must outlast a change of the rate or the seed. */
  settings_suggest_number (next->given, "test", self->dataset->test_share);
  settings_set_number (next->given, "split-seed", split_seed_of (self->settings));
  if (rate != NULL)
    {
      settings_set (next->given, "rate", rate);
      settings_set (next->settings, "rate", rate);
    }
  /* A network that these settings cannot train can still be looked at. */
  if (!setup_prepare_for_model (next, model, NULL))
    next->only_shows = TRUE;
  return next;
}
