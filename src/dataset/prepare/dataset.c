#include "dataset/prepare/dataset.h"

#include "dataset/prepare/pipeline-fit.h"
#include "dataset/table/data-limits.h"
#include "dataset/table/notes.h"
#include "dataset/table/test-rows.h"

static void
dataset_clear (Dataset *self)
{
  shared_unref (self->table);
  shared_unref (self->pipeline);
  shared_unref (self->series);
  shared_unref (self->train);
  shared_unref (self->test);
  g_ptr_array_unref (self->notes);
}

static Dataset *
dataset_start (Table *table, GPtrArray *notes)
{
  Dataset *self = shared_new (Dataset, dataset_clear);

  self->table = shared_ref (table);
  self->notes = notes;
  return self;
}

static void
describe_samples (const Dataset *self, Samples *samples)
{
  gboolean is_split = self->table == NULL || self->table->n_test_rows == 0;

  samples->is_small = self->train->n_rows + (is_split ? self->test->n_rows : 0) <= SMALL_TABLE_ROWS;
  samples->grid_width = self->pipeline->grid_width;
  samples->input_names = g_new0 (char *, self->pipeline->n_features + 1);
  for (size_t i = 0; i < self->pipeline->n_features; i++)
    samples->input_names[i] = g_strdup (self->pipeline->features[i].name);
}

static gboolean
fill (Dataset *self, const Matching *matching, const Split *split, Progress *progress, GError **error)
{
  self->pipeline = shared_ref (matching->pipeline);
  self->test_share = split->test_share;
  self->series = shared_ref (matching->series);
  self->train = matching_samples (matching, split->rows, split->n_train, progress, error);
  if (self->train == NULL)
    return FALSE;
  self->test = matching_samples (matching, split->rows + split->n_train, split->n_test, progress, error);
  if (self->test == NULL)
    return FALSE;
  describe_samples (self, self->train);
  describe_samples (self, self->test);
  return TRUE;
}

static guint64
seed_of (const Settings *settings)
{
  return (guint64) settings_get_number (settings, "split-seed", settings_get_number (settings, "seed", 1));
}

static gboolean
split_by_roles (Split *split, const Roles *roles, const Settings *settings, GPtrArray *notes, GError **error)
{
  g_autofree Binding *targets = g_new (Binding, roles->n_targets);
  SplitRequest request = { roles->table,
                           targets,
                           roles->n_targets,
                           roles->n_classes,
                           roles->lags,
                           roles->series,
                           settings_get_number (settings, "test", -1),
                           seed_of (settings) };

  request.n_folds = (size_t) settings_get_number (settings, "folds", 0);
  request.fold = (size_t) settings_get_number (settings, "fold", 1);
  for (size_t i = 0; i < roles->n_targets; i++)
    {
      g_autofree char *name = roles_target_name (roles, i);

      binding_init_target (&targets[i], roles->table, roles->targets[i], name, roles->classes);
    }

  gboolean done = split_rows (split, &request, notes, error);
  for (size_t i = 0; i < roles->n_targets; i++)
    binding_clear (&targets[i]);
  return done;
}

static gboolean
notes_say_the_same (gconstpointer one, gconstpointer other)
{
  return g_str_equal (((const Note *) one)->text, ((const Note *) other)->text);
}

/* Everything is decided as if there were no test file, so that nothing in it can reach the network. */
static Dataset *
dataset_new_with_test_file (Table *table, const Settings *settings, Progress *progress, GError **error)
{
  if (settings_get (settings, "folds") != NULL)
    return fail (error, CHALKNET_ERROR_USAGE,
                 _ ("Cross-validation chooses its own test rows, so it takes no test file.")),
           NULL;

  g_autoptr (Table) training = table_training_part (table);
  g_autoptr (Settings) whole = settings_copy (settings);

  settings_set (whole, "test", "0");

  g_autoptr (Dataset) alone = dataset_new (training, whole, progress, error);
  Dataset *self =
      alone != NULL ? dataset_new_with_pipeline (table, alone->pipeline, NULL, whole, progress, error) : NULL;
  if (self == NULL)
    return NULL;

  g_autoptr (GPtrArray) later = g_steal_pointer (&self->notes);
  self->notes = notes_copy (alone->notes);
  for (guint i = 0; i < later->len; i++)
    if (!g_ptr_array_find_with_equal_func (self->notes, later->pdata[i], notes_say_the_same, NULL))
      g_ptr_array_add (self->notes, shared_ref (later->pdata[i]));
  return self;
}

Dataset *
dataset_new (Table *table, const Settings *settings, Progress *progress, GError **error)
{
  if (table->n_test_rows > 0)
    return dataset_new_with_test_file (table, settings, progress, error);

  g_autoptr (Roles) roles = roles_new (table, settings, progress, error);

  if (roles == NULL)
    return NULL;
  if (roles->problem != NULL)
    return g_propagate_error (error, g_error_copy (roles->problem)), NULL;

  g_autoptr (Dataset) self = dataset_start (table, notes_copy (roles->notes));
  g_auto (Split) split = { 0 };

  if (!split_by_roles (&split, roles, settings, self->notes, error))
    return NULL;

  g_autoptr (Matching) matching = pipeline_fit (roles, &split, settings, progress, error);
  return matching != NULL && fill (self, matching, &split, progress, error) ? g_steal_pointer (&self) : NULL;
}

static Dataset *
dataset_without_rows (Pipeline *pipeline)
{
  Dataset *self = dataset_start (NULL, notes_new ());

  self->pipeline = shared_ref (pipeline);
  self->train = samples_new (0, pipeline->n_features, pipeline_n_outputs (pipeline), pipeline->n_classes);
  self->test = shared_ref (self->train);
  describe_samples (self, self->train);
  return self;
}

Dataset *
dataset_new_with_pipeline (Table *table, Pipeline *pipeline, const Split *saved, const Settings *settings,
                           Progress *progress, GError **error)
{
  if (table == NULL)
    return dataset_without_rows (pipeline);

  g_autoptr (Matching) matching = matching_new (table, pipeline, error);
  if (matching == NULL || !settings_check (settings, role_parameters, error)
      || !check_encoded_size (table->name, table->n_rows, pipeline->n_features, pipeline_n_outputs (pipeline), error))
    return NULL;
  for (size_t i = 0; i < pipeline->n_targets; i++)
    if (matching->targets[i].column == NULL)
      return fail (error, CHALKNET_ERROR_DATA, _ ("%s lacks the model’s target “%s”, or has bad cells in it."),
                   table->name, pipeline->targets[i].name),
             NULL;

  g_autoptr (Dataset) self = dataset_start (table, notes_copy (matching->notes));
  g_auto (Split) split = { 0 };
  SplitRequest request = { table,
                           matching->targets,
                           pipeline->n_targets,
                           pipeline->n_classes,
                           pipeline->lags,
                           matching->series,
                           settings_get_number (settings, "test", 0),
                           seed_of (settings),
                           .saved = saved };

  return split_rows (&split, &request, self->notes, error) && fill (self, matching, &split, progress, error)
             ? g_steal_pointer (&self)
             : NULL;
}
