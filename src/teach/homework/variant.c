#include "teach/homework/variant.h"

#include "experiment/former-defaults.h"
#include "experiment/run-json.h"

#define MAX_LAYERS 8
#define MAX_UNITS 40

/* The exercise itself says when to stop. */
static void
take_settings (Settings *settings, const Settings *from, const Algorithm *algorithm)
{
  for (size_t i = 0; i < settings_count (from); i++)
    {
      const char *name = settings_name_at (from, i);

      if (g_str_equal (name, seed_parameter.name)
          || (parameter_find (algorithm->learner->parameters, name) != NULL && !g_str_equal (name, "stop")))
        settings_set (settings, name, settings_get (from, name));
    }
}

Settings *
variant_list_settings (const Exercise *exercise)
{
  Settings *settings = settings_new ();

  take_settings (settings, exercise->answer->setup->given, exercise->answer->setup->algorithm);
  return settings;
}

static void
add_weights (cJSON *list, const Network *network)
{
  for (const Layer *layer = network->layers; layer < network->layers + network->n_layers && !layer->is_fixed; layer++)
    {
      cJSON *units = json_add (list, NULL, cJSON_CreateArray ());

      for (size_t unit = 0; unit < layer->n_units; unit++)
        {
          g_autofree double *numbers = g_new (double, layer->n_inputs + 1);

          memcpy (numbers, layer->weights + unit * layer->n_inputs, layer->n_inputs * sizeof (double));
          numbers[layer->n_inputs] = layer->biases[unit];
          json_add_numbers (units, NULL, numbers, layer->n_inputs + 1);
        }
    }
}

cJSON *
variant_to_json (const Exercise *exercise, const Settings *common)
{
  const Rows *rows = &exercise->rows;
  const Network *first = exercise->answer->setup->first;
  g_autoptr (Settings) own = variant_list_settings (exercise);
  cJSON *item = cJSON_CreateObject (), *inputs = json_add (item, "inputs", cJSON_CreateArray ());
  char *labels[MAX_EXERCISE_ROWS + 1] = { NULL };

  for (size_t row = 0; row < rows->n_rows; row++)
    {
      json_add_numbers (inputs, NULL, rows->inputs[row], rows->n_inputs);
      labels[row] = (char *) rows->labels[row];
    }
  if (labels[0] != NULL)
    json_add_texts (item, "labels", labels);
  else
    json_add_numbers (item, rows->is_regression ? "targets" : "classes", rows->targets, rows->n_rows);
  if (first != NULL)
    add_weights (json_add (item, "weights", cJSON_CreateArray ()), network_with_layers (first));
  for (size_t i = 0; i < settings_count (common); i++)
    if (settings_is (own, settings_name_at (common, i), settings_get (common, settings_name_at (common, i))))
      settings_set (own, settings_name_at (common, i), NULL);
  json_add_settings (item, "settings", own);
  return item;
}

/* Returns the labels, which @rows borrows; NULL if it has numbers. */
static GStrv
read_rows (JsonReader *reader, const cJSON *item, Rows *rows)
{
  const cJSON *inputs = json_get_list (reader, item, "inputs", 1, MAX_EXERCISE_ROWS, &rows->n_rows), *row;
  size_t index = 0;

  if (inputs != NULL)
    json_get_list (reader, inputs->child, NULL, 1, MAX_EXERCISE_INPUTS, &rows->n_inputs);
  cJSON_ArrayForEach (row, inputs)
    json_get_numbers (reader, row, NULL, rows->inputs[index++], rows->n_inputs);
  rows->is_regression = json_has (item, "targets");
  if (rows->is_regression || json_has (item, "classes"))
    return json_get_numbers (reader, item, rows->is_regression ? "targets" : "classes", rows->targets, rows->n_rows),
           NULL;

  GStrv labels = json_get_texts (reader, item, "labels", rows->n_rows, rows->n_rows, NULL);
  for (size_t i = 0; labels != NULL && labels[i] != NULL; i++)
    rows->labels[i] = labels[i];
  return labels;
}

static Network *
read_weights (JsonReader *reader, const cJSON *item, const Rows *rows)
{
  size_t sizes[MAX_LAYERS], n_layers = 0;
  const cJSON *layers = json_get_list (reader, item, "weights", 1, MAX_LAYERS, NULL), *units, *unit;

  cJSON_ArrayForEach (units, layers)
    json_get_list (reader, units, NULL, 1, MAX_UNITS, &sizes[n_layers++]);
  if (json_reader_failed (reader))
    return NULL;

  Network *network =
      network_new_with_layers (&bare_weights_type, rows->n_inputs, sizes, n_layers, rows->is_regression ? 0 : 2);
  Layer *layer = network->layers;

  cJSON_ArrayForEach (units, layers)
    {
      double numbers[MAX_UNITS + 1] = { 0 };
      size_t index = 0;

      cJSON_ArrayForEach (unit, units)
        {
          json_get_numbers (reader, unit, NULL, numbers, layer->n_inputs + 1);
          memcpy (layer->weights + index * layer->n_inputs, numbers, layer->n_inputs * sizeof (double));
          layer->biases[index++] = numbers[layer->n_inputs];
        }
      layer++;
    }
  return network;
}

Problem *
variant_read (JsonReader *reader, const cJSON *item, const Algorithm *algorithm)
{
  Rows rows = { 0 };
  G_GNUC_UNUSED g_auto (GStrv) labels = read_rows (reader, item, &rows); /* The rows borrow them. */
  g_autoptr (Network) first = json_has (item, "weights") ? read_weights (reader, item, &rows) : NULL;
  g_autoptr (Settings) common = json_get_settings (reader, reader->root, "settings");
  g_autoptr (Settings) own = json_get_settings (reader, item, "settings"), options = settings_new ();
  g_autoptr (GError) fault = NULL;

  take_settings (options, common, algorithm);
  take_settings (options, own, algorithm);
  former_defaults_choose (options, json_get_size (reader, reader->root, "defaults", 2, DEFAULTS_VERSION));
  if (json_reader_failed (reader))
    return NULL;

  g_autoptr (Exercise) exercise =
      exercise_new (&(ExerciseOrder){ algorithm, .options = options }, &rows, first, &fault);
  Problem *problem = exercise != NULL ? problem_new (exercise, &fault) : NULL;

  if (problem == NULL)
    json_refuse (reader, item, NULL, "%s", fault->message);
  return problem;
}
