#include "algorithms/memory/hamming/hamming.h"
#include "algorithms/memory/memory-format.h"

static MemoryLayers
as_matrices (const MemoryNetwork *network)
{
  MemoryLayers self = { 0 };
  size_t n = network->base.n_inputs;
  double *weights = memory_layers_add (&self, "linear", network->n_stored, n, hamming_bias (network));

  for (size_t i = 0; i < network->n_stored * n; i++)
    weights[i] = hamming_weight (network, i / n, i % n);
  return self;
}

static void
write_network (const Network *network, cJSON *model)
{
  json_add_number (model, "epsilon", hamming_epsilon ((const MemoryNetwork *) network));
  memory_write ((const MemoryNetwork *) network, as_matrices, model);
}

static Network *
read_network (JsonReader *reader, const cJSON *model, const Network *shape)
{
  g_autoptr (Patterns) patterns = memory_read_patterns (reader, model, shape);
  double epsilon = json_get_number (reader, model, "epsilon");

  if (json_reader_failed (reader))
    return NULL;
  if (epsilon < HAMMING_MIN_EPSILON || epsilon >= 1 / (double) patterns->n_patterns)
    {
      json_refuse (reader, model, "epsilon", _ ("It must be at least 0.0001, and below 1 / the number of patterns."));
      return NULL;
    }
  return memory_check_layers (reader, model, hamming_network_new (patterns, patterns->n_patterns, epsilon),
                              as_matrices);
}

static void
write_formula (const Network *network, FormulaWriter *formula)
{
  const MemoryNetwork *self = (const MemoryNetwork *) network;
  g_auto (MemoryLayers) layers = as_matrices (self);
  g_autofree const char **cells = memory_formula_cells (formula, network->n_inputs, -1);

  memory_formula_counts (formula, self, &layers, cells);
}

static void
write_code (const Network *network, CodeWriter *code)
{
  const MemoryNetwork *self = (const MemoryNetwork *) network;
  g_auto (MemoryLayers) layers = as_matrices (self);

  memory_code_begin (code, self, &layers, -1);
  code_append (code,
               "  double whole = N_INPUTS;\n"
               "  for (size_t p = 0; p < N_PATTERNS; p++)\n"
               "    scores[p] = whole / 2 + dot (WEIGHTS[p], s, N_INPUTS);\n",
               "    whole = N_INPUTS\n"
               "    scores = [whole / 2 + dot(row, s) for row in WEIGHTS]\n");
  memory_code_end (code, self);
}

const NetworkFormat hamming_format = { "hamming", write_network, read_network, write_formula, write_code, TRUE };
