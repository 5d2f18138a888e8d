#include "algorithms/memory/memory-format.h"
#include "algorithms/memory/tracing/tracing.h"

/* Patterns with no cell on trace nothing; one free neuron then keeps the matrices from being empty. */
static MemoryLayers
as_matrices (const MemoryNetwork *network)
{
  MemoryLayers self = { 0 };
  const Routes *routes = traced_routes (network);
  size_t n = network->base.n_inputs, n_neurons = MAX (traced_n_neurons (network), 1);
  double *first = memory_layers_add (&self, "linear", n_neurons, n, 0);
  double *second = memory_layers_add (&self, "linear", network->n_stored, n_neurons, 0);

  for (size_t neuron = 0; neuron < traced_n_neurons (network); neuron++)
    for (size_t i = 0; i < routes->neurons[neuron].n_inputs; i++)
      first[neuron * n + routes->neurons[neuron].inputs[i]] = 1;
  for (size_t pattern = 0; pattern < network->n_stored; pattern++)
    for (size_t i = 0; i < routes->routes[pattern].n_neurons; i++)
      second[pattern * n_neurons + routes->routes[pattern].neurons[i]] = 1;
  return self;
}

static void
write_network (const Network *network, cJSON *model)
{
  json_add_number (model, "fan_in", (double) traced_routes ((const MemoryNetwork *) network)->fan_in);
  memory_write ((const MemoryNetwork *) network, as_matrices, model);
}

static Network *
read_network (JsonReader *reader, const cJSON *model, const Network *shape)
{
  g_autoptr (Patterns) patterns = memory_read_patterns (reader, model, shape);
  size_t fan_in = json_get_size (reader, model, "fan_in", 1, TRACING_MAX_FAN_IN);
  g_autoptr (GError) error = NULL;

  if (json_reader_failed (reader))
    return NULL;

  MemoryNetwork *network = traced_network_new (patterns, fan_in, &error);
  if (network != NULL)
    return memory_check_layers (reader, model, network, as_matrices);
  memory_refuse_patterns (reader, model, error);
  return NULL;
}

static void
write_formula (const Network *network, FormulaWriter *formula)
{
  const MemoryNetwork *self = (const MemoryNetwork *) network;
  g_auto (MemoryLayers) layers = as_matrices (self);
  g_autofree const char **cells = memory_formula_cells (formula, network->n_inputs, 0);
  g_autofree const char **neurons = memory_formula_symbols (formula, "h", layers.at[0].n_units);

  formula_add_heading (formula, _ ("Traced neurons"));
  for (size_t unit = 0; unit < layers.at[0].n_units; unit++)
    formula_add_math (formula, "%s = %s", neurons[unit], memory_formula_sum (formula, &layers, 0, unit, cells));
  memory_formula_counts (formula, self, &layers, neurons);
}

static void
write_code (const Network *network, CodeWriter *code)
{
  const MemoryNetwork *self = (const MemoryNetwork *) network;
  g_auto (MemoryLayers) layers = as_matrices (self);

  memory_code_begin (code, self, &layers, 0);
  code_append (code, "  enum { N_NEURONS = %zu };\n", "", layers.at[0].n_units);
  code_append (code,
               "  double h[N_NEURONS], whole = fmax (1, dot (s, s, N_INPUTS));\n"
               "  for (size_t i = 0; i < N_NEURONS; i++)\n"
               "    h[i] = dot (WEIGHTS[i], s, N_INPUTS);\n"
               "  for (size_t p = 0; p < N_PATTERNS; p++)\n"
               "    scores[p] = dot (OUTPUT_WEIGHTS[p], h, N_NEURONS);\n",
               "    whole = max(1, sum(s))\n"
               "    h = [dot(row, s) for row in WEIGHTS]\n"
               "    scores = [dot(row, h) for row in OUTPUT_WEIGHTS]\n");
  memory_code_end (code, self);
}

const NetworkFormat tracing_format = { "traced", write_network, read_network, write_formula, write_code, TRUE };
