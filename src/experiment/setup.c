#include "experiment/setup-private.h"

#include "dataset/table/builtin.h"
#include "dataset/table/notes.h"
#include "dataset/table/test-rows.h"
#include "experiment/former-defaults.h"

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

static const Parameter test_file_parameter = {
  .name = "test-file",
  .label = N_ ("Test file"),
  .help = N_ ("A file with the same columns, whose rows are the test rows. All of the data is then learnt from."),
  .type = PARAMETER_TEXT,
};

static const Parameter split_seed_parameter = {
  .name = "split-seed",
  .label = N_ ("Seed of the split"),
  .help = N_ ("Chooses the test rows in place of the seed. By default, a model that is trained on keeps its own test "
              "rows; “seed” chooses them anew."),
  .type = PARAMETER_INTEGER,
  .maximum = G_MAXUINT32,
  .choices = (const ParameterChoice[]){ { "seed", N_ ("The seed") }, { 0 } },
};

static const Parameter folds_parameter = {
  .name = "folds",
  .label = N_ ("Folds"),
  .help = N_ ("Cross-validation: the rows are dealt into this many folds, and a study tests on each in turn."),
  .type = PARAMETER_INTEGER,
  .minimum = 2,
  .maximum = MAX_FOLDS,
};

static const Parameter fold_parameter = {
  .name = "fold",
  .label = N_ ("Fold"),
  .help = N_ ("The fold that a single run tests on."),
  .type = PARAMETER_INTEGER,
  .minimum = 1,
  .maximum = MAX_FOLDS,
};

const Parameter *const run_parameters[] = {
  &algorithm_parameter,
  &weights_parameter,
  &test_file_parameter,
  &split_seed_parameter,
  &folds_parameter,
  &fold_parameter,
  NULL,
};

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

static gboolean
check_seeds (const Settings *given, GError **error)
{
  return settings_check (given, (const Parameter *[]){ &seed_parameter, &split_seed_parameter, NULL }, error);
}

static gboolean
check_folds (const Settings *given, GError **error)
{
  double n_folds = settings_get_number (given, "folds", 0), fold = settings_get_number (given, "fold", 0);

  if (!settings_check (given, (const Parameter *[]){ &folds_parameter, &fold_parameter, NULL }, error))
    return FALSE;
  return (fold <= n_folds && (fold > 0) == (n_folds > 0))
         || fail (
             error, CHALKNET_ERROR_USAGE,
             _ ("A single run tests on one of the folds, and a study on all. Choose their number and one of them."))
         || error_point_at (error, "folds") || error_point_at (error, "fold");
}

Setup *
setup_begin (const char *source, const Settings *given, GError **error)
{
  const Algorithm *algorithm = algorithm_find (settings_get (given, "algorithm"), error);
  const LearnerType *type = algorithm != NULL ? algorithm->learner : NULL;

  if (type == NULL || !settings_check (given, type->parameters, error) || !check_seeds (given, error)
      || !check_folds (given, error))
    return NULL;

  Setup *self = shared_new (Setup, setup_clear);
  self->source = g_strdup (source);
  self->algorithm = algorithm;
  self->type = type;
  self->given = settings_copy (given);
  self->settings = settings_copy (given);
  for (const char *const *pair = type->data_settings; pair != NULL && *pair != NULL; pair += 2)
    settings_suggest (self->settings, pair[0], pair[1]);
  if (source != NULL)
    former_defaults_suggest_for_source (self->settings, source);
  algorithm_suggest_for_source (source, self->settings);
  former_defaults_suggest (self->settings);
  if (settings_get (given, "test-file") != NULL)
    settings_set (self->settings, "test", "0");
  settings_suggest (self->settings, seed_parameter.name, seed_parameter.fallback);
  return self;
}

gboolean
setup_prepare (Setup *self, Network *first, GError **error)
{
  if (first != NULL && !self->type->trains_on)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("%s cannot start from given weights."), _ (self->type->label));
  self->first = shared_ref (first);
  pipeline_suggest_series (self->dataset->pipeline, self->settings);
  return learner_type_prepare (self->type, self->settings, self->dataset->train, first, error);
}

gboolean
setup_prepare_for_model (Setup *self, Model *model, GError **error)
{
  self->model = shared_ref (model);
  for (ParameterList parameter = self->type->parameters; *parameter != NULL; parameter++)
    settings_suggest (self->settings, (*parameter)->name, settings_get (model->settings, (*parameter)->name));
  self->only_shows = !self->type->trains_on || self->dataset->train->n_rows == 0;
  if (!self->only_shows)
    return setup_prepare (self, model->network, error);

  self->first = shared_ref (model->network);
  settings_suggest_fallbacks (self->settings, self->type->parameters);
  return TRUE;
}

static gboolean
load_first_weights (const Settings *given, Network **first, Model **model, GError **error)
{
  const char *path = settings_get (given, "weights");

  *first = path != NULL ? weights_load (path, model, error) : NULL;
  return path == NULL || *first != NULL;
}

/* @table, which may be NULL, with the rows of "test-file" unless it has them already. */
static gboolean
add_test_file (const Setup *self, Table *table, Table **whole, Progress *progress, GError **error)
{
  const char *source = settings_get (self->settings, "test-file");

  if (table == NULL || source == NULL || table->n_test_rows > 0)
    return *whole = shared_ref (table), TRUE;

  g_autoptr (Table) test = table_read_source (source, self->settings, progress, error);
  *whole = test != NULL ? table_join_test_rows (table, test, error) : NULL;
  return *whole != NULL;
}

static gboolean
make_dataset (Setup *self, Table *table, Progress *progress, GError **error)
{
  g_autoptr (Table) whole = NULL;

  return add_test_file (self, table, &whole, progress, error)
         && (self->dataset = dataset_new (whole, self->settings, progress, error)) != NULL;
}

static gboolean
overrides (const Settings *given, const Model *model, const char *name)
{
  return settings_get (given, name) != NULL && !settings_is (model->settings, name, settings_get (given, name));
}

static gboolean
continues (const Setup *self, const Model *model)
{
  return model->algorithm == self->algorithm && self->type->trains_on && !overrides (self->given, model, "scale")
         && !overrides (self->given, model, "derive") && !overrides (self->given, model, "level");
}

/* The run of @fitted, which is not prepared yet, on rows that are encoded as @model's weights expect. */
static Setup *
keep_pipeline (const Setup *fitted, const Model *model, Progress *progress, GError **error)
{
  const Dataset *dataset = fitted->dataset;
  g_autoptr (Model) start = model_new (model->algorithm, model->pipeline, model->network, NULL);
  g_autoptr (Settings) settings = settings_copy (fitted->settings);

  /* Version 1 went by the share that the rows came to, which can choose other rows. */
  settings_suggest_number (settings, "test",
                           settings_is (settings, "split-seed", "seed")
                               ? (double) dataset->test->n_rows / (dataset->train->n_rows + dataset->test->n_rows)
                               : dataset->test_share);
  return setup_new_for_model (start, dataset->table, settings, progress, error);
}

/* Makes the choices that lead to @model's own test rows, where the user has made none. */
static void
split_as_model (Setup *self, const Model *model)
{
  const char *seed = settings_get (model->settings, "seed") ?: seed_parameter.fallback;
  const char *split_seed = settings_get (model->settings, "split-seed");
  gboolean held_none = model->test.n_rows == 0 && model->train.n_rows > SMALL_TABLE_ROWS;
  const char *const choices[][2] = {
    { "seed", seed },
    { "split-seed", split_seed != NULL && !g_str_equal (split_seed, "seed") ? split_seed : seed },
    { "test", held_none ? "0" : settings_get (model->settings, "test") },
  };

  if (settings_get (self->settings, "split-seed") != NULL)
    return;
  for (size_t i = 0; i < G_N_ELEMENTS (choices); i++)
    if (settings_get (self->given, choices[i][0]) == NULL && choices[i][1] != NULL)
      {
        settings_set (self->given, choices[i][0], choices[i][1]);
        settings_set (self->settings, choices[i][0], choices[i][1]);
      }
}

double
split_seed_of (const Settings *settings)
{
  return settings_get_number (settings, "split-seed", settings_get_number (settings, "seed", 1));
}

static Setup *
note_other_split (Setup *self, const Model *model)
{
  if (self != NULL && model != NULL && self->dataset->test->n_rows > 0 && self->dataset->table->n_test_rows == 0
      && (self->dataset->test->n_rows != model->test.n_rows || self->dataset->train->n_rows != model->train.n_rows
          || split_seed_of (self->settings) != split_seed_of (model->settings)))
    notes_add (self->dataset->notes, _ ("These test rows are not the ones that the given model held out. If it has "
                                        "learnt some of them, the test score is too good."));
  return self;
}

Setup *
setup_load (const char *source, const Settings *given, Progress *progress, GError **error)
{
  g_autoptr (Setup) self = setup_begin (source, given, error);
  g_autoptr (Network) first = NULL;
  g_autoptr (Model) model = NULL;

  if (self == NULL || !load_first_weights (given, &first, &model, error))
    return NULL;
  if (model != NULL)
    {
      split_as_model (self, model);
      pipeline_suggest_series (model->pipeline, self->settings);
    }
  if (!check_seeds (self->given, error))
    return NULL;

  g_autoptr (Table) table = table_read_source (source, self->settings, progress, error);
  if (table == NULL || !make_dataset (self, table, progress, error))
    return NULL;
  if (model != NULL && continues (self, model) && model_needs_own_pipeline (model, self->dataset->pipeline))
    return note_other_split (keep_pipeline (self, model, progress, error), model);
  return setup_prepare (self, first, error) ? note_other_split (g_steal_pointer (&self), model) : NULL;
}

Setup *
setup_new (Table *table, const char *source, const Settings *given, Network *first, Progress *progress, GError **error)
{
  g_autoptr (Setup) self = setup_begin (source, given, error);

  if (self == NULL || !make_dataset (self, table, progress, error))
    return NULL;
  return setup_prepare (self, first, error) ? g_steal_pointer (&self) : NULL;
}

Setup *
setup_new_for_model (Model *model, Table *table, const Settings *given, Progress *progress, GError **error)
{
  g_autoptr (Settings) chosen = settings_copy (given);

  settings_set (chosen, "algorithm", model->algorithm->learner->name);
  g_autoptr (Setup) self = setup_begin (NULL, chosen, error);
  g_autoptr (Table) whole = NULL;
  if (self == NULL || !add_test_file (self, table, &whole, progress, error))
    return NULL;

  self->dataset = dataset_new_with_pipeline (whole, model->pipeline, NULL, self->settings, progress, error);
  return self->dataset != NULL && setup_prepare_for_model (self, model, error) ? g_steal_pointer (&self) : NULL;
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
  g_autoptr (Setup) next = setup_begin (self->source, given, error);

  if (next == NULL)
    return NULL;
  if (self->dataset->table == NULL)
    {
      fail (error, CHALKNET_ERROR_DATA, _ ("A saved model has no rows to learn from. Open a data set first."));
      return NULL;
    }

  Table *present = self->dataset->table;
  gboolean keeps_test_rows =
      present->n_test_rows > 0 && settings_is (self->given, "test-file", settings_get (given, "test-file"));
  if (self->source == NULL
      || (builtin_for_source (self->source) == NULL && agree_on (self->given, given, reading_parameters)))
    return keeps_test_rows ? shared_ref (present) : table_training_part (present);

  g_autoptr (Table) fresh = table_read_source (self->source, next->settings, progress, error);
  g_autoptr (Table) test = fresh != NULL && keeps_test_rows ? table_test_part (present) : NULL;
  return test != NULL ? table_join_test_rows (fresh, test, error) : g_steal_pointer (&fresh);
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
  if (!load_first_weights (afresh, &first, NULL, error))
    return NULL;
  return setup_new (table, self->source, afresh, first, progress, error);
}

const char *
setup_data_name (const Setup *self)
{
  return self->dataset->table != NULL ? self->dataset->table->name : self->model->data_name ?: "";
}
