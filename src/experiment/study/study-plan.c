#include "experiment/study/study-plan.h"

StudyPlan *
study_plan_new (void)
{
  StudyPlan *self = g_new0 (StudyPlan, 1);

  self->n_seeds = 1;
  return self;
}

void
study_plan_free (StudyPlan *self)
{
  for (size_t i = 0; self != NULL && i < self->n_axes; i++)
    {
      g_free (self->axes[i].name);
      g_strfreev (self->axes[i].values);
    }
  g_free (self);
}

static const StudyAxis *
find_axis (const StudyPlan *self, const char *name)
{
  for (size_t i = 0; i < self->n_axes; i++)
    if (g_str_equal (self->axes[i].name, name))
      return &self->axes[i];
  return NULL;
}

gboolean
study_plan_vary (StudyPlan *self, const char *text, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_auto (GStrv) sides = g_strsplit (valid, "=", 2);

  if (g_strv_length (sides) < 2)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("“%s” does not say what to vary. Write it as rate=0.1;0.5."), valid);
  if (self->n_axes == MAX_STUDY_AXES || find_axis (self, g_strstrip (sides[0])) != NULL)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("A study varies one setting, or two different ones."));

  g_auto (GStrv) parts = g_strsplit (sides[1], ";", -1);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GStrvBuilder) values = g_strv_builder_new ();

  for (char **part = parts; *part != NULL; part++)
    if (*g_strstrip (*part) != '\0' && g_hash_table_add (seen, *part))
      g_strv_builder_add (values, *part);
  if (g_hash_table_size (seen) == 0)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Give some values for “%s”, with semicolons between."), sides[0]);
  self->axes[self->n_axes++] =
      (StudyAxis){ g_strdup (sides[0]), g_strv_builder_end (values), g_hash_table_size (seen) };
  return TRUE;
}

gboolean
study_plan_set_seeds (StudyPlan *self, const char *text, GError **error)
{
  guint64 count;

  if (!g_ascii_string_to_unsigned (text, 10, 1, MAX_STUDY_RUNS, &count, NULL))
    return fail (error, CHALKNET_ERROR_USAGE,
                 _ ("The number of seeds must be a whole number from 1, and a study has at most 100,000 runs."));
  self->n_seeds = count;
  return TRUE;
}

gboolean
study_plan_set_folds (StudyPlan *self, const char *text, GError **error)
{
  if (!parameter_check (parameter_find (run_parameters, "folds"), text, error))
    return FALSE;
  self->n_folds = (size_t) g_ascii_strtod (text, NULL);
  return TRUE;
}

const Parameter *
study_plan_find_parameter (const StudyPlan *self, const Settings *given, const char *name)
{
  const ParameterList common[] = { run_parameters, reading_parameters, role_parameters, builtin_parameters };
  const StudyAxis *varied = find_axis (self, "algorithm");
  const char *fixed[] = { settings_get (given, "algorithm"), NULL };
  const Parameter *found = NULL;

  for (const char *const *each = varied ? (const char *const *) varied->values : fixed; *each && !found; each++)
    {
      const Algorithm *algorithm = algorithm_find (*each, NULL);

      found = algorithm != NULL ? parameter_find (algorithm->learner->parameters, name) : NULL;
    }
  for (size_t i = 0; i < G_N_ELEMENTS (common) && found == NULL; i++)
    found = parameter_find (common[i], name);
  return found;
}

static gboolean
check_axis (const StudyPlan *self, const StudyAxis *axis, const Settings *given, GError **error)
{
  static const char *const counted[] = { "seed", "folds", "fold", NULL };
  const Parameter *parameter = study_plan_find_parameter (self, given, axis->name);

  if (g_strv_contains (counted, axis->name))
    return fail (error, CHALKNET_ERROR_USAGE,
                 _ ("A study goes through the seeds and the folds by itself. Give only their number."));
  if (parameter == NULL)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Neither the data nor the algorithm has a setting “%s” to vary."),
                 axis->name);
  for (size_t i = 0; i < axis->n_values; i++)
    if (!parameter_check (parameter, axis->values[i], error))
      return FALSE;
  return TRUE;
}

gboolean
study_plan_check (const StudyPlan *self, const Settings *given, GError **error)
{
  static const char *const fixing_rows[] = { "test-file", "weights" };
  double n_runs = (double) study_plan_count_cells (self) * (double) study_plan_count_repeats (self);
  const StudyAxis *algorithms = find_axis (self, "algorithm");

  if (n_runs > MAX_STUDY_RUNS)
    return fail (error, CHALKNET_ERROR_USAGE,
                 _ ("That would be %.0f runs, and a study has at most 100,000. Choose fewer values, seeds or folds."),
                 n_runs);
  for (size_t i = 0; i < (algorithms != NULL ? algorithms->n_values : 1); i++)
    if (algorithm_find (algorithms != NULL ? algorithms->values[i] : settings_get (given, "algorithm"), error) == NULL)
      return FALSE;
  for (size_t i = 0; i < self->n_axes; i++)
    if (!check_axis (self, &self->axes[i], given, error))
      return FALSE;

  gboolean clashes = find_axis (self, "test") != NULL;
  for (size_t i = 0; i < G_N_ELEMENTS (fixing_rows); i++)
    clashes |= settings_get (given, fixing_rows[i]) != NULL || find_axis (self, fixing_rows[i]) != NULL;
  return self->n_folds == 0 || !clashes
         || fail (
             error, CHALKNET_ERROR_USAGE,
             _ ("Cross-validation tests on every row, so it goes with no test share, test file or given weights."));
}

char *
study_plan_print (const StudyPlan *self)
{
  GString *text = g_string_new (NULL);

  for (size_t i = 0; i < self->n_axes; i++)
    {
      g_autofree char *values = g_strjoinv (";", self->axes[i].values), *quoted = g_shell_quote (values);

      g_string_append_printf (text, "%s=%s ", self->axes[i].name, quoted);
    }
  g_string_append_printf (text, "seeds=%zu", self->n_seeds);
  if (self->n_folds > 0)
    g_string_append_printf (text, " folds=%zu", self->n_folds);
  return g_string_free (text, FALSE);
}

static gboolean
take_word (StudyPlan *self, const char *word, GError **error)
{
  if (g_str_has_prefix (word, "seeds="))
    return study_plan_set_seeds (self, word + strlen ("seeds="), error);
  if (g_str_has_prefix (word, "folds="))
    return study_plan_set_folds (self, word + strlen ("folds="), error);
  return study_plan_vary (self, word, error);
}

StudyPlan *
study_plan_parse (const char *text, GError **error)
{
  g_autoptr (StudyPlan) self = study_plan_new ();
  g_auto (GStrv) words = NULL;

  if (!g_shell_parse_argv (text, NULL, &words, NULL))
    return fail (error, CHALKNET_ERROR_USAGE, _ ("The study’s plan cannot be read.")), NULL;
  for (char **word = words; *word != NULL; word++)
    if (!take_word (self, *word, error))
      return NULL;
  return g_steal_pointer (&self);
}

size_t
study_plan_count_values (const StudyPlan *self, size_t axis)
{
  return axis < self->n_axes ? self->axes[axis].n_values : 1;
}

size_t
study_plan_count_cells (const StudyPlan *self)
{
  return study_plan_count_values (self, 0) * study_plan_count_values (self, 1);
}

size_t
study_plan_count_repeats (const StudyPlan *self)
{
  return self->n_seeds * MAX (self->n_folds, 1);
}

const char *
study_plan_value (const StudyPlan *self, size_t cell, size_t axis)
{
  return self->axes[axis].values[axis == 0 ? cell % self->axes[0].n_values : cell / self->axes[0].n_values];
}

size_t
study_plan_seed (const StudyPlan *self, size_t run)
{
  return run / MAX (self->n_folds, 1) % self->n_seeds + 1;
}

size_t
study_plan_fold (const StudyPlan *self, size_t run)
{
  return self->n_folds > 0 ? run % self->n_folds + 1 : 0;
}

static void
set_count (Settings *settings, const char *name, size_t count)
{
  g_autofree char *text = g_strdup_printf ("%zu", count);

  settings_set (settings, name, count > 0 ? text : NULL);
}

Settings *
study_plan_settings (const StudyPlan *self, const Settings *given, size_t run)
{
  Settings *settings = settings_copy (given);

  for (size_t i = 0; i < self->n_axes; i++)
    settings_set (settings, self->axes[i].name, study_plan_value (self, run / study_plan_count_repeats (self), i));
  set_count (settings, "seed", study_plan_seed (self, run));
  set_count (settings, "folds", self->n_folds);
  set_count (settings, "fold", study_plan_fold (self, run));
  if (self->n_folds > 0)
    settings_set (settings, "test", NULL);
  return settings;
}
