#include "algorithms/memory/memory-format.h"

#include "algorithms/memory/hamming/hamming.h"
#include "algorithms/memory/hopfield/hopfield.h"
#include "algorithms/memory/tracing/tracing.h"

static double *
add_layer (MemoryLayers *self, const char *activation, size_t n_units, size_t n_inputs, double bias)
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

MemoryLayers
hopfield_layers (const MemoryNetwork *network)
{
  MemoryLayers self = { 0 };
  size_t n = network->base.n_inputs;
  double *weights = add_layer (&self, "sign-or-keep", n, n, 0);

  for (size_t i = 0; i < n * n; i++)
    weights[i] = hopfield_weights (network, 0)[i];
  return self;
}

MemoryLayers
hamming_layers (const MemoryNetwork *network)
{
  MemoryLayers self = { 0 };
  size_t n = network->base.n_inputs;
  double *weights = add_layer (&self, "linear", network->n_stored, n, hamming_bias (network));

  for (size_t i = 0; i < network->n_stored * n; i++)
    weights[i] = hamming_weight (network, i / n, i % n);
  return self;
}

/* Patterns with no cell on trace nothing; one free neuron then keeps the matrices from being empty. */
MemoryLayers
traced_layers (const MemoryNetwork *network)
{
  MemoryLayers self = { 0 };
  const Routes *routes = traced_routes (network);
  size_t n = network->base.n_inputs, n_neurons = MAX (traced_n_neurons (network), 1);
  double *first = add_layer (&self, "linear", n_neurons, n, 0);
  double *second = add_layer (&self, "linear", network->n_stored, n_neurons, 0);

  for (size_t neuron = 0; neuron < traced_n_neurons (network); neuron++)
    for (size_t i = 0; i < routes->neurons[neuron].n_inputs; i++)
      first[neuron * n + routes->neurons[neuron].inputs[i]] = 1;
  for (size_t pattern = 0; pattern < network->n_stored; pattern++)
    for (size_t i = 0; i < routes->routes[pattern].n_neurons; i++)
      second[pattern * n_neurons + routes->routes[pattern].neurons[i]] = 1;
  return self;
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

static void
write_indices (cJSON *model, const char *key, const guint32 *indices, size_t count)
{
  g_autofree double *numbers = memory_copy_indices (indices, count);

  json_add_numbers (model, key, numbers, count);
}

static void
write_memory (const MemoryNetwork *network, MemoryLayers (*get_layers) (const MemoryNetwork *), cJSON *model)
{
  g_auto (MemoryLayers) layers = get_layers (network);
  g_autofree double *cells = memory_copy_cells (network);

  json_add_matrix (model, "patterns", cells, network->n_stored, network->base.n_inputs);
  write_indices (model, "pattern_classes", network->patterns->classes, network->n_stored);

  cJSON *list = json_add (model, "layers", cJSON_CreateArray ());
  for (size_t i = 0; i < layers.count; i++)
    {
      cJSON *layer = json_add (list, NULL, cJSON_CreateObject ());

      json_add_text (layer, "activation", layers.at[i].activation);
      json_add_matrix (layer, "weights", layers.at[i].weights, layers.at[i].n_units, layers.at[i].n_inputs);
      json_add_numbers (layer, "biases", layers.at[i].biases, layers.at[i].n_units);
    }
}

static void
read_indices (JsonReader *reader, const cJSON *model, const char *key, guint32 *indices, size_t count, size_t limit)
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

static Patterns *
read_patterns (JsonReader *reader, const cJSON *model, const Network *shape)
{
  size_t count = 0, index = 0;
  const cJSON *rows = json_get_list (reader, model, "patterns", 1, MAX_PATTERNS, &count), *row;

  if (json_reader_failed (reader))
    return NULL;

  g_autoptr (Patterns) patterns = patterns_new (count, shape->n_inputs, shape->n_classes);
  cJSON_ArrayForEach (row, rows)
    read_cells (reader, row, patterns_row (patterns, index++), shape->n_inputs);
  read_indices (reader, model, "pattern_classes", patterns->classes, count, shape->n_classes);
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

/* Takes over @network, and returns it if the file's layers are its own. */
static Network *
check_layers (JsonReader *reader, const cJSON *model, MemoryNetwork *network,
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

static void
refuse_patterns (JsonReader *reader, const cJSON *model, const GError *error)
{
  json_refuse (reader, model, "patterns", "%s", error->message);
}

static void
write_hopfield (const Network *network, cJSON *model)
{
  write_indices (model, "order", ((const HopfieldNetwork *) network)->order, network->n_inputs);
  write_memory ((const MemoryNetwork *) network, hopfield_layers, model);
}

static Network *
read_hopfield (JsonReader *reader, const cJSON *model, const Network *shape)
{
  size_t n = shape->n_inputs;
  g_autoptr (Patterns) patterns = read_patterns (reader, model, shape);
  g_autofree guint32 *order = g_new0 (guint32, n);
  g_autofree gboolean *seen = g_new0 (gboolean, n);
  g_autoptr (GError) error = NULL;

  if (!memory_check_weights (n * n, &error))
    refuse_patterns (reader, model, error);
  read_indices (reader, model, "order", order, n, n);
  for (size_t i = 0; i < n && !json_reader_failed (reader); i++)
    if (seen[order[i]]++)
      json_refuse (reader, model, "order", _ ("Each unit must be listed once."));
  if (json_reader_failed (reader))
    return NULL;
  return check_layers (reader, model, hopfield_network_new (patterns, patterns->n_patterns, order), hopfield_layers);
}

static void
write_hamming (const Network *network, cJSON *model)
{
  json_add_number (model, "epsilon", hamming_epsilon ((const MemoryNetwork *) network));
  write_memory ((const MemoryNetwork *) network, hamming_layers, model);
}

static Network *
read_hamming (JsonReader *reader, const cJSON *model, const Network *shape)
{
  g_autoptr (Patterns) patterns = read_patterns (reader, model, shape);
  double epsilon = json_get_number (reader, model, "epsilon");

  if (json_reader_failed (reader))
    return NULL;
  if (epsilon < HAMMING_MIN_EPSILON || epsilon >= 1 / (double) patterns->n_patterns)
    {
      json_refuse (reader, model, "epsilon", _ ("It must be at least 0.0001, and below 1 / the number of patterns."));
      return NULL;
    }
  return check_layers (reader, model, hamming_network_new (patterns, patterns->n_patterns, epsilon), hamming_layers);
}

static void
write_traced (const Network *network, cJSON *model)
{
  json_add_number (model, "fan_in", (double) traced_routes ((const MemoryNetwork *) network)->fan_in);
  write_memory ((const MemoryNetwork *) network, traced_layers, model);
}

static Network *
read_traced (JsonReader *reader, const cJSON *model, const Network *shape)
{
  g_autoptr (Patterns) patterns = read_patterns (reader, model, shape);
  size_t fan_in = json_get_size (reader, model, "fan_in", 1, TRACING_MAX_FAN_IN);
  g_autoptr (GError) error = NULL;

  if (json_reader_failed (reader))
    return NULL;

  MemoryNetwork *network = traced_network_new (patterns, fan_in, &error);
  if (network != NULL)
    return check_layers (reader, model, network, traced_layers);
  refuse_patterns (reader, model, error);
  return NULL;
}

const NetworkFormat hopfield_format = {
  "hopfield", write_hopfield, read_hopfield, hopfield_formula, hopfield_code, TRUE
};
const NetworkFormat hamming_format = { "hamming", write_hamming, read_hamming, hamming_formula, hamming_code, TRUE };
const NetworkFormat traced_format = { "traced", write_traced, read_traced, traced_formula, traced_code, TRUE };
