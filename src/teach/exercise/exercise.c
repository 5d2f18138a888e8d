#include "teach/exercise/exercise.h"

#include "experiment/experiment.h"
#include "explain/explainer.h"
#include "teach/exercise/exercise-rows.h"

#include <math.h>

#define ATTEMPTS 100
#define MOST_WEIGHTS 40

void
exercise_free (Exercise *self)
{
  shared_unref (self->question);
  shared_unref (self->answer);
  g_clear_pointer (&self->trace, trace_free);
  g_free (self);
}

/* The largest of 5, 2 or 1 times a power of ten that is not above @limit. */
static double
round_down (double limit)
{
  double places = pow (10, -floor (log10 (limit))), digit = limit * places;

  return (digit >= 5 ? 5 : digit >= 2 ? 2 : 1) / places;
}

/* Whether an exercise's rule holds whatever this setting is. */
static gboolean
is_harmless (const char *name)
{
  return g_strv_contains (WORDS ("seed", "rate", "theta", "epochs", "order", "epsilon", "cue", "cue-row", "cue-noise"),
                          name);
}

/* The first of the order's options that the recipe's printed rule does not allow for; NULL if there is none. */
static const char *
find_other_rule (const ExerciseOrder *order, const Recipe *recipe)
{
  for (ParameterList parameter = order->algorithm->learner->parameters; *parameter != NULL; parameter++)
    {
      const char *name = (*parameter)->name, *value = settings_get (order->options, name);

      if (value != NULL && !recipe_sets (recipe, name, value) && !is_harmless (name)
          && (recipe->free_options == NULL || !g_strv_contains (recipe->free_options, name)))
        return name;
    }
  return NULL;
}

static Settings *
choose_settings (Exercise *self, const ExerciseOrder *order, Random *random)
{
  Settings *settings =
      settings_new_with ("algorithm", order->algorithm->learner->name, "order", "listed", "stop", "never", NULL);

  self->follows_rule = find_other_rule (order, self->recipe) == NULL;
  for (const char *const *pair = self->recipe->settings; *pair != NULL; pair += 2)
    settings_set (settings, pair[0], pair[1]);
  if (self->recipe->limits_rate)
    settings_set_number (settings, "rate",
                         fmin (settings_get_number (settings, "rate", 1), round_down (1 / rows_longest (&self->rows))));
  if (self->rows.is_regression && settings_get (settings, "output") != NULL)
    {
      settings_set (settings, "output", NULL);
      self->follows_rule = FALSE;
    }
  settings_set_number (settings, "cue-row", random_below (random, self->rows.n_rows) + 1);
  for (ParameterList parameter = order->algorithm->learner->parameters; *parameter != NULL; parameter++)
    if (settings_get (order->options, (*parameter)->name) != NULL)
      settings_set (settings, (*parameter)->name, settings_get (order->options, (*parameter)->name));

  /* The order's seed has chosen this one, which differs between the variants. */
  settings_set_number (settings, "seed", random_below (random, 1000000) + 1);
  return settings;
}

static double
draw_weight (const Recipe *recipe, Random *random)
{
  int steps = (int) random_below (random, 2 * recipe->weight_steps) - recipe->weight_steps;

  return (steps >= 0 ? steps + 1 : steps) / round (1 / recipe->weight_step);
}

static gboolean
are_round (const double *weights, size_t count)
{
  for (size_t i = 0; i < count; i++)
    if (weights[i] != round (weights[i] * 1000) / 1000)
      return FALSE;
  return TRUE;
}

/* A network like @shape, in which every weight that can learn is a round number other than 0. */
static Network *
draw_weights (const Network *shape, const Recipe *recipe, Random *random)
{
  size_t sizes[PARAMETER_MAX_SIZES + 1] = { 0 }, n_layers = 0;
  Network *first;

  for (; n_layers < shape->n_layers && !shape->layers[n_layers].is_fixed; n_layers++)
    sizes[n_layers] = shape->layers[n_layers].n_units;
  first = network_new_with_layers (&bare_weights_type, shape->n_inputs, sizes, n_layers, shape->n_classes);
  for (Layer *layer = first->layers; layer < first->layers + n_layers; layer++)
    {
      for (size_t i = 0; i < layer->n_units * layer->n_inputs; i++)
        layer->weights[i] = draw_weight (recipe, random);
      for (size_t i = 0; i < layer->n_units; i++)
        layer->biases[i] = draw_weight (recipe, random);
    }
  return first;
}

/* The first weights that the teacher gave the order's run, if they suit @shape and a pencil; else NULL. */
static Network *
find_typed_weights (const ExerciseOrder *order, const Network *shape)
{
  const Snapshot *run = order->run;
  Network *typed = run == NULL ? NULL : snapshot_cursor (run)->position == 0 ? run->now->network : run->setup->first;

  if (typed == NULL || typed->n_inputs != shape->n_inputs || typed->n_outputs != shape->n_outputs)
    return NULL;

  const Network *network = network_with_layers (typed);
  for (const Layer *layer = network->layers; layer < network->layers + network->n_layers && !layer->is_fixed; layer++)
    if (!are_round (layer->weights, layer->n_units * layer->n_inputs) || !are_round (layer->biases, layer->n_units))
      return NULL;
  return typed;
}

static Setup *
set_up (Exercise *self, const ExerciseOrder *order, Random *random, GError **error)
{
  g_autoptr (Settings) settings = choose_settings (self, order, random);
  g_autoptr (Table) table = rows_to_table (&self->rows, settings, error);
  g_autoptr (Setup) setup = table != NULL ? setup_new (table, NULL, settings, NULL, NULL, error) : NULL;

  if (setup == NULL || self->recipe->weight_step == 0)
    return g_steal_pointer (&setup);

  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_NONE);
  g_autoptr (Snapshot) start = experiment_snapshot (experiment, 0, NULL);

  if (network_cost (start->now->network) > MOST_WEIGHTS)
    {
      fail (error, CHALKNET_ERROR_USAGE, _ ("This network is too large to work by hand. Use fewer hidden neurons."));
      return NULL;
    }

  g_autoptr (Network) first = draw_weights (network_with_layers (start->now->network), self->recipe, random);
  Network *typed = self->variant == 1 ? find_typed_weights (order, first) : NULL;
  return setup_new (table, NULL, settings, typed != NULL ? typed : first, NULL, error);
}

static void
work_out (Exercise *self, Setup *setup)
{
  g_autoptr (Experiment) experiment = experiment_new (setup, HISTORY_KEPT);
  g_autoptr (Snapshot) far = NULL;
  const GPtrArray *rows;

  self->question = experiment_snapshot (experiment, SNAPSHOT_BEFORE, NULL);
  while (self->recipe->pictured_phase != NULL && !snapshot_phase_is (self->question, self->recipe->pictured_phase)
         && !experiment_cursor (experiment)->finished)
    {
      experiment_step (experiment, GRAIN_PHASE, NULL);
      shared_unref (self->question);
      self->question = experiment_snapshot (experiment, SNAPSHOT_BEFORE, NULL);
    }

  /* Far enough for any trace, but not to the end of however many epochs were asked for. */
  experiment_seek (experiment, 100 * self->recipe->n_trace_rows, NULL);
  far = experiment_snapshot (experiment, 0, NULL);
  self->trace = trace_new_from_start (far, (Selection){ 0 }, self->recipe->n_trace_rows);
  rows = self->trace->rows;
  if (rows->len > 0 && self->recipe->weight_step > 0)
    experiment_seek (experiment, ((const TraceRow *) rows->pdata[rows->len - 1])->position, NULL);
  self->answer = experiment_snapshot (experiment, 0, NULL);
  for (size_t row = 0; row < self->rows.n_rows && !self->rows.is_regression; row++)
    self->rows.targets[row] =
        samples_targets (setup->dataset->train, row)[0] > 0 ? 1 : self->answer->now->network->low_target;
  if (self->recipe->add_columns != NULL)
    self->recipe->add_columns (self->trace, self->answer);
}

static Exercise *
attempt (const ExerciseOrder *order, const Recipe *recipe, size_t variant, Random *random, GError **error)
{
  g_autoptr (Exercise) self = g_new0 (Exercise, 1);
  g_autoptr (Setup) setup = NULL;

  self->recipe = recipe;
  self->variant = variant;
  if (order->dataset != NULL)
    rows_draw (&self->rows, order->dataset, recipe, random);
  else
    recipe->invent (&self->rows, random);
  if (recipe->has_cells)
    rows_recode_cells (&self->rows, recipe->cell_off);
  setup = set_up (self, order, random, error);
  if (setup == NULL)
    return NULL;
  work_out (self, setup);
  if (self->trace->rows->len == 0)
    {
      fail (error, CHALKNET_ERROR_USAGE, _ ("These settings leave no step to work out."));
      return NULL;
    }
  return g_steal_pointer (&self);
}

/* A good exercise has no close calls, and at least two steps in which there is something to learn. */
static gboolean
is_instructive (const Exercise *self)
{
  g_autoptr (Experiment) replay = experiment_new_like (self->answer, HISTORY_NONE);
  size_t n_changes = 0;

  for (guint i = 0; i < self->trace->rows->len && self->recipe->weight_step > 0; i++)
    {
      experiment_seek (replay, ((const TraceRow *) self->trace->rows->pdata[i])->position, NULL);

      g_autoptr (Snapshot) step = experiment_snapshot (replay, SNAPSHOT_BEFORE, NULL);
      if (self->recipe->is_close_call != NULL && self->recipe->is_close_call (step->now))
        return FALSE;
      n_changes += !network_equal (step->now->network, step->before->network);
    }
  if (self->recipe->weight_step > 0)
    return n_changes >= 2;
  return self->recipe->is_clear == NULL || self->recipe->is_clear (self->answer);
}

/* The answers as one text, by which variants are told apart. */
static char *
fingerprint (const Exercise *self)
{
  GString *text = g_string_new (NULL);

  for (guint row = 0; row < self->trace->rows->len; row++)
    {
      const GArray *cells = ((const TraceRow *) self->trace->rows->pdata[row])->cells;

      for (guint i = 0; i < cells->len; i++)
        {
          g_autofree char *cell = trace_cell_to_text (&g_array_index (cells, TraceCell, i));

          g_string_append_printf (text, "%s;", cell);
        }
    }
  return g_string_free (text, FALSE);
}

/* The first attempt that is instructive and new; failing that the last instructive one, or else any. */
static Exercise *
make_variant (const ExerciseOrder *order, const Recipe *recipe, size_t variant, GHashTable *seen, GError **error)
{
  Random random = random_new ((guint64) settings_get_number (order->options, "seed", 1), RANDOM_EXERCISE, variant);
  g_autoptr (GError) fault = NULL;
  Exercise *latest = NULL;

  for (int i = 0; i < ATTEMPTS; i++)
    {
      g_autoptr (Exercise) candidate = attempt (order, recipe, variant, &random, fault == NULL ? &fault : NULL);
      gboolean is_good = candidate != NULL && is_instructive (candidate);

      if (candidate == NULL || (latest != NULL && !is_good))
        continue;
      g_clear_pointer (&latest, exercise_free);
      latest = g_steal_pointer (&candidate);
      if (is_good && g_hash_table_add (seen, fingerprint (latest)))
        break;
    }
  if (latest == NULL)
    g_propagate_error (error, g_steal_pointer (&fault));
  return latest;
}

static gboolean
check_order (const ExerciseOrder *order, const Recipe *recipe, GError **error)
{
  const Samples *train = order->dataset != NULL ? order->dataset->train : NULL;
  const char *other_rule = find_other_rule (order, recipe);

  if (other_rule != NULL && !recipe->takes_any_option)
    /* Translators: a value, such as "mriii", and the name of the setting. */
    return fail (error, CHALKNET_ERROR_USAGE, _ ("There is no worksheet with “%s” for “%s”. Leave that setting out."),
                 settings_get (order->options, other_rule),
                 _ (parameter_find (order->algorithm->learner->parameters, other_rule)->label))
           || error_point_at (error, other_rule);
  if (train != NULL && recipe->needs_most && (train->n_rows < recipe->max_rows || train->n_inputs < recipe->max_inputs))
    return fail (error, CHALKNET_ERROR_DATA,
                 _ ("These data are too small for this worksheet. Training rows needed: %zu. Inputs needed: %zu. Use "
                    "other data, or let the worksheet make its own."),
                 recipe->max_rows, recipe->max_inputs);
  return TRUE;
}

Exercise *
exercise_new (const ExerciseOrder *order, const Rows *rows, Network *first, GError **error)
{
  g_autoptr (Exercise) self = g_new (Exercise, 1);
  const Recipe *recipe = recipe_find (order->algorithm, order->options);

  *self = (Exercise){ recipe, .variant = 1, .rows = *rows };
  if (!check_order (order, recipe, error))
    return NULL;
  if (rows->n_rows > recipe->max_rows || rows->n_inputs > recipe->max_inputs
      || (recipe->needs_most && (rows->n_rows < recipe->max_rows || rows->n_inputs < recipe->max_inputs))
      || (first != NULL) != (recipe->weight_step > 0))
    return fail (error, CHALKNET_ERROR_DATA, _ ("These rows and weights do not suit the exercise.")), NULL;

  g_autoptr (Settings) settings = choose_settings (self, order, &(Random){ 0 });
  settings_set (settings, "seed", NULL);
  settings_suggest_all (settings, order->options);

  g_autoptr (Table) table = rows_to_table (rows, settings, error);
  g_autoptr (Setup) setup = table != NULL ? setup_new (table, NULL, settings, first, NULL, error) : NULL;
  if (setup == NULL)
    return NULL;
  work_out (self, setup);
  return g_steal_pointer (&self);
}

static GPtrArray *
make_variants (const ExerciseOrder *order, Progress *progress, GError **error)
{
  g_autoptr (GPtrArray) exercises = g_ptr_array_new_with_free_func ((GDestroyNotify) exercise_free);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const Recipe *recipe = recipe_find (order->algorithm, order->options);

  g_return_val_if_fail (recipe != NULL, NULL);
  if (!check_order (order, recipe, error))
    return NULL;
  for (size_t i = 0; i < order->n_variants; i++)
    {
      Exercise *exercise = progress_report (progress, 0, error)
                               ? make_variant (order, recipe, order->n_skipped + i + 1, seen, error)
                               : NULL;

      if (exercise == NULL)
        return NULL;
      g_ptr_array_add (exercises, exercise);
    }
  return g_steal_pointer (&exercises);
}

/* A rate that was worked out from the run's data would be no round number, so only a chosen one is taken. */
static Settings *
options_of_run (const ExerciseOrder *order)
{
  static const char *const constants[] = { "rate", "momentum", "epsilon", NULL };
  const Setup *setup = order->run->setup;
  const char *const *network_options = recipe_find (setup->algorithm, setup->settings)->network_options;
  Settings *options = settings_copy (order->options);

  for (ParameterList parameter = setup->type->parameters; *parameter != NULL; parameter++)
    {
      const char *name = (*parameter)->name;

      if (!settings_make_relevant (setup->settings, *parameter))
        continue;
      if (network_options != NULL && g_strv_contains (network_options, name))
        settings_suggest (options, name, settings_get (setup->settings, name));
      else if (g_strv_contains (constants, name))
        settings_suggest (options, name, settings_get (setup->given, name));
    }
  return options;
}

/* A setting that the teacher chose for @run, which changes how it learns but is not the exercise's; else NULL. */
static const Parameter *
find_left_out (const Exercise *exercise, const Setup *run)
{
  for (ParameterList parameter = run->type->parameters; *parameter != NULL; parameter++)
    {
      const char *name = (*parameter)->name;

      if (settings_get (run->given, name) != NULL && settings_make_relevant (run->settings, *parameter)
          && !is_harmless (name) && !g_strv_contains (WORDS ("stop", "stop-rule", "tolerance"), name)
          && !settings_is (exercise->answer->setup->settings, name, settings_get (run->settings, name)))
        return *parameter;
    }
  return NULL;
}

static char *
describe_difference (const Exercise *exercise, const Snapshot *run)
{
  const Network *network = exercise->answer->now->network, *wanted = run->now->network;
  const Parameter *left_out = find_left_out (exercise, run->setup);

  if (exercise->recipe->weight_step == 0)
    return g_strdup (_ ("This algorithm builds its network from the rows, and a worksheet has only a few. So its "
                        "network is not that of the open run."));
  if (network->n_inputs == wanted->n_inputs && network->n_outputs == wanted->n_outputs)
    /* Translators: %s is the name of a setting. */
    return left_out != NULL
               ? g_strdup_printf (_ ("The worksheet leaves out the open run’s setting “%s”."), _ (left_out->label))
               : NULL;
  return g_strdup_printf (_ ("The worksheet’s data are kept small, so its network is not quite that of the open run. "
                             "Inputs: %zu in place of %zu. Outputs: %zu in place of %zu."),
                          network->n_inputs, wanted->n_inputs, network->n_outputs, wanted->n_outputs);
}

GPtrArray *
exercises_make (const ExerciseOrder *order, char **remark, Progress *progress, GError **error)
{
  if (order->run == NULL)
    return make_variants (order, progress, error);

  g_autoptr (Settings) options = options_of_run (order);
  g_autoptr (GError) obstacle = NULL;
  g_autofree char *why = NULL;
  ExerciseOrder like_run = *order, usual = *order;

  like_run.options = options;
  usual.run = NULL;

  GPtrArray *exercises = make_variants (&like_run, progress, &obstacle);
  if (exercises != NULL)
    why = describe_difference (exercises->pdata[0], order->run);
  else if ((exercises = make_variants (&usual, progress, error)) != NULL && obstacle != NULL)
    /* Translators: %s is a sentence with the reason. */
    why = g_strdup_printf (_ ("The worksheet has its usual network, not that of the open run. %s"), obstacle->message);
  if (remark != NULL)
    *remark = g_steal_pointer (&why);
  return exercises;
}
