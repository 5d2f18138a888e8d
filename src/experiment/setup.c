#include "setup.h"

#include "builtin.h"

static const Parameter algorithm_parameter = {
  .name = "algorithm",
  .label = N_ ("Algorithm"),
  .help = N_ ("The way of learning."),
  .type = PARAMETER_TEXT,
};

static const Parameter weights_parameter = {
  .name = "weights",
  .label = N_ ("First weights"),
  .help = N_ ("A model file, or any JSON object with “layers”, to start from."),
  .type = PARAMETER_TEXT,
};

const Parameter *const run_parameters[] = { &algorithm_parameter, &weights_parameter, NULL };

static void
setup_clear (Setup *self)
{
  g_free (self->source);
  shared_unref (self->dataset);
  settings_free (self->given);
  settings_free (self->settings);
  shared_unref (self->first);
  shared_unref (self->model);
}

/* A Setup without data yet. Bad options are refused here, before any file is read. */
static Setup *
begin (const char *source, const Settings *given, GError **error)
{
  const LearnerType *type = learner_type_find (settings_get (given, "algorithm"), error);
  const Builtin *builtin = source != NULL ? builtin_for_source (source) : NULL;

  if (type == NULL || !settings_check (given, type->parameters, error)
      || !settings_check (given, (const Parameter *[]){ &seed_parameter, NULL }, error))
    return NULL;

  Setup *self = shared_new (Setup, setup_clear);
  self->source = g_strdup (source);
  self->type = type;
  self->given = settings_copy (given);
  self->settings = settings_copy (given);
  for (const char *const *pair = type->data_settings; pair != NULL && *pair != NULL; pair += 2)
    settings_suggest (self->settings, pair[0], pair[1]);
  if (builtin != NULL)
    builtin_suggest (builtin, self->settings);
  settings_suggest (self->settings, seed_parameter.name, seed_parameter.fallback);
  return self;
}

static gboolean
prepare (Setup *self, Network *first, GError **error)
{
  if (first != NULL && !self->type->trains_on)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("%s cannot start from given weights."), _ (self->type->label));
  self->first = shared_ref (first);
  return learner_type_prepare (self->type, self->settings, self->dataset->train, first, error);
}

static gboolean
take_table (Setup *self, Table *table, Network *first, Progress *progress, GError **error)
{
  self->dataset = dataset_new (table, self->settings, progress, error);
  return self->dataset != NULL && prepare (self, first, error);
}

static gboolean
load_first_weights (const Settings *given, Network **first, GError **error)
{
  const char *path = settings_get (given, "weights");

  *first = path != NULL ? weights_load (path, error) : NULL;
  return path == NULL || *first != NULL;
}

Setup *
setup_load (const char *source, const Settings *given, Progress *progress, GError **error)
{
  g_autoptr (Setup) self = begin (source, given, error);
  g_autoptr (Network) first = NULL;

  if (self == NULL || !load_first_weights (given, &first, error))
    return NULL;

  g_autoptr (Table) table = table_read_source (source, self->settings, progress, error);
  return table != NULL && take_table (self, table, first, progress, error) ? g_steal_pointer (&self) : NULL;
}

Setup *
setup_new (Table *table, const char *source, const Settings *given, Network *first, Progress *progress, GError **error)
{
  g_autoptr (Setup) self = begin (source, given, error);

  return self != NULL && take_table (self, table, first, progress, error) ? g_steal_pointer (&self) : NULL;
}

Setup *
setup_new_for_model (Model *model, Table *table, const Settings *given, Progress *progress, GError **error)
{
  g_autoptr (Settings) chosen = settings_copy (given);

  settings_set (chosen, "algorithm", model->type->name);
  g_autoptr (Setup) self = begin (NULL, chosen, error);
  if (self == NULL)
    return NULL;

  self->model = shared_ref (model);
  self->dataset = dataset_new_with_pipeline (table, model->pipeline, given, progress, error);
  if (self->dataset == NULL)
    return NULL;

  for (ParameterList parameter = model->type->parameters; *parameter != NULL; parameter++)
    settings_suggest (self->settings, (*parameter)->name, settings_get (model->settings, (*parameter)->name));
  self->only_shows = !model->type->trains_on || self->dataset->train->n_rows == 0;
  if (!self->only_shows)
    return prepare (self, model->network, error) ? g_steal_pointer (&self) : NULL;

  self->first = shared_ref (model->network);
  settings_suggest_fallbacks (self->settings, model->type->parameters);
  return g_steal_pointer (&self);
}

static gboolean
agree_on (const Settings *one, const Settings *other, ParameterList list)
{
  for (; *list != NULL; list++)
    if (!settings_is (one, (*list)->name, settings_get (other, (*list)->name)))
      return FALSE;
  return TRUE;
}

/* The same start under other settings; NULL if it does not suit them. */
static Setup *
vary_with_same_start (const Setup *self, Table *table, const Settings *given, Progress *progress)
{
  if (self->first == NULL || !agree_on (self->given, given, run_parameters))
    return NULL;
  if (self->model == NULL)
    return setup_new (table, self->source, given, self->first, progress, NULL);
  if (!self->only_shows && agree_on (self->given, given, role_parameters))
    return setup_new_for_model (self->model, table, given, progress, NULL);
  return NULL;
}

static Table *
table_for (const Setup *self, const Settings *given, Progress *progress, GError **error)
{
  g_autoptr (Setup) next = begin (self->source, given, error);

  if (next == NULL)
    return NULL;
  if (self->dataset->table == NULL)
    {
      fail (error, CHALKNET_ERROR_DATA, _ ("A saved model has no rows to learn from. Open a data set first."));
      return NULL;
    }
  if (self->source != NULL
      && (builtin_for_source (self->source) != NULL || !agree_on (self->given, given, reading_parameters)))
    return table_read_source (self->source, next->settings, progress, error);
  return shared_ref (self->dataset->table);
}

Setup *
setup_vary (const Setup *self, const Settings *given, Progress *progress, GError **error)
{
  g_autoptr (Table) table = table_for (self, given, progress, error);
  if (table == NULL)
    return NULL;

  Setup *varied = vary_with_same_start (self, table, given, progress);
  if (varied != NULL)
    return varied;

  g_autoptr (Settings) afresh = settings_copy (given);
  g_autoptr (Network) first = NULL;
  if (settings_is (self->given, "weights", settings_get (given, "weights")))
    settings_set (afresh, "weights", NULL);
  if (!load_first_weights (afresh, &first, error))
    return NULL;
  return setup_new (table, self->source, afresh, first, progress, error);
}

const char *
setup_data_name (const Setup *self)
{
  return self->dataset->table != NULL ? self->dataset->table->name : self->model->data_name ?: "";
}
