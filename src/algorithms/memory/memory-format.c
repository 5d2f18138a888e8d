#include "algorithms/memory/memory-format.h"

double *
memory_layers_add (MemoryLayers *self, const char *activation, size_t n_units, size_t n_inputs, double bias)
{
  size_t index = self->count++;

  self->at[index].activation = activation;
  self->at[index].n_units = n_units;
  self->at[index].n_inputs = n_inputs;
  self->at[index].biases = g_new (double, n_units);
  for (size_t unit = 0; unit < n_units; unit++)
    self->at[index].biases[unit] = bias;
  return self->at[index].weights = g_malloc0_n (n_units * n_inputs, sizeof (double));
}

void
memory_layers_clear (MemoryLayers *self)
{
  for (size_t i = 0; i < self->count; i++)
    {
      g_free (self->at[i].weights);
      g_free (self->at[i].biases);
    }
}

double *
memory_copy_cells (const MemoryNetwork *network)
{
  size_t count = network->n_stored * network->base.n_inputs;
  double *cells = g_new (double, count);

  for (size_t i = 0; i < count; i++)
    cells[i] = network->patterns->cells[i];
  return cells;
}

double *
memory_copy_indices (const guint32 *indices, size_t count)
{
  double *numbers = g_new (double, count);

  for (size_t i = 0; i < count; i++)
    numbers[i] = indices[i];
  return numbers;
}

void
memory_write_indices (cJSON *model, const char *key, const guint32 *indices, size_t count)
{
  g_autofree double *numbers = memory_copy_indices (indices, count);

  json_add_numbers (model, key, numbers, count);
}

void
memory_write (const MemoryNetwork *network, MemoryLayers (*get_layers) (const MemoryNetwork *), cJSON *model)
{
  g_auto (MemoryLayers) layers = get_layers (network);
  g_autofree double *cells = memory_copy_cells (network);

  json_add_matrix (model, "patterns", cells, network->n_stored, network->base.n_inputs);
  memory_write_indices (model, "pattern_classes", network->patterns->classes, network->n_stored);

  cJSON *list = json_add (model, "layers", cJSON_CreateArray ());
  for (size_t i = 0; i < layers.count; i++)
    {
      cJSON *layer = json_add (list, NULL, cJSON_CreateObject ());

      json_add_text (layer, "activation", layers.at[i].activation);
      json_add_matrix (layer, "weights", layers.at[i].weights, layers.at[i].n_units, layers.at[i].n_inputs);
      json_add_numbers (layer, "biases", layers.at[i].biases, layers.at[i].n_units);
    }
}

void
memory_read_indices (JsonReader *reader, const cJSON *model, const char *key, guint32 *indices, size_t count,
                     size_t limit)
{
  const cJSON *list = json_get_list (reader, model, key, count, count, NULL), *item;

  cJSON_ArrayForEach (item, list)
    *indices++ = json_get_size (reader, item, NULL, 0, limit - 1);
}

static void
read_cells (JsonReader *reader, const cJSON *row, gint8 *cells, size_t count)
{
  const cJSON *list = json_get_list (reader, row, NULL, count, count, NULL), *item;

  cJSON_ArrayForEach (item, list)
    {
      double value = json_get_number (reader, item, NULL);

      if (value != 1 && value != -1)
        json_refuse (reader, item, NULL, _ ("A pattern’s cell is 1 or −1."));
      *cells++ = value > 0 ? 1 : -1;
    }
}

Patterns *
memory_read_patterns (JsonReader *reader, const cJSON *model, const Network *shape)
{
  size_t count = 0, index = 0;
  const cJSON *rows = json_get_list (reader, model, "patterns", 1, MAX_PATTERNS, &count), *row;

  if (json_reader_failed (reader))
    return NULL;

  g_autoptr (Patterns) patterns = patterns_new (count, shape->n_inputs, shape->n_classes);
  cJSON_ArrayForEach (row, rows)
    read_cells (reader, row, patterns_row (patterns, index++), shape->n_inputs);
  memory_read_indices (reader, model, "pattern_classes", patterns->classes, count, shape->n_classes);
  return json_reader_failed (reader) ? NULL : g_steal_pointer (&patterns);
}

static void
check_matrix (JsonReader *reader, const cJSON *layer, const char *key, const double *read, const double *expected,
              size_t count)
{
  for (size_t i = 0; i < count && !json_reader_failed (reader); i++)
    if (read[i] != expected[i])
      json_refuse (reader, layer, key, _ ("These numbers do not follow from the stored patterns."));
}

Network *
memory_check_layers (JsonReader *reader, const cJSON *model, MemoryNetwork *network,
                     MemoryLayers (*get_layers) (const MemoryNetwork *))
{
  g_autoptr (Network) owned = &network->base;
  g_auto (MemoryLayers) layers = get_layers (network);
  const cJSON *list = json_get_list (reader, model, "layers", layers.count, layers.count, NULL), *layer;
  size_t i = 0;

  cJSON_ArrayForEach (layer, list)
    {
      size_t n_units = layers.at[i].n_units, n_inputs = layers.at[i].n_inputs;
      g_autofree double *numbers = g_malloc0_n (n_units * n_inputs, sizeof (double));

      json_get_choice (reader, layer, "activation", (const char *const[]){ layers.at[i].activation, NULL });
      json_get_matrix (reader, layer, "weights", numbers, n_units, n_inputs);
      check_matrix (reader, layer, "weights", numbers, layers.at[i].weights, n_units * n_inputs);
      json_get_numbers (reader, layer, "biases", numbers, n_units);
      check_matrix (reader, layer, "biases", numbers, layers.at[i++].biases, n_units);
    }
  return json_reader_failed (reader) ? NULL : g_steal_pointer (&owned);
}

void
memory_refuse_patterns (JsonReader *reader, const cJSON *model, const GError *error)
{
  json_refuse (reader, model, "patterns", "%s", error->message);
}
