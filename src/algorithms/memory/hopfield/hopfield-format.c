#include "algorithms/memory/hopfield/hopfield.h"
#include "algorithms/memory/memory-format.h"

static MemoryLayers
as_matrices (const MemoryNetwork *network)
{
  MemoryLayers self = { 0 };
  size_t n = network->base.n_inputs;
  double *weights = memory_layers_add (&self, "sign-or-keep", n, n, 0);

  for (size_t i = 0; i < n * n; i++)
    weights[i] = hopfield_weights (network, 0)[i];
  return self;
}

static void
write_network (const Network *network, cJSON *model)
{
  memory_write_indices (model, "order", ((const HopfieldNetwork *) network)->order, network->n_inputs);
  memory_write ((const MemoryNetwork *) network, as_matrices, model);
}

static Network *
read_network (JsonReader *reader, const cJSON *model, const Network *shape)
{
  size_t n = shape->n_inputs;
  g_autoptr (Patterns) patterns = memory_read_patterns (reader, model, shape);
  g_autofree guint32 *order = g_new0 (guint32, n);
  g_autofree gboolean *seen = g_new0 (gboolean, n);
  g_autoptr (GError) error = NULL;

  if (!memory_check_weights (n * n, &error))
    memory_refuse_patterns (reader, model, error);
  memory_read_indices (reader, model, "order", order, n, n);
  for (size_t i = 0; i < n && !json_reader_failed (reader); i++)
    if (seen[order[i]]++)
      json_refuse (reader, model, "order", _ ("Each unit must be listed once."));
  if (json_reader_failed (reader))
    return NULL;
  return memory_check_layers (reader, model, hopfield_network_new (patterns, patterns->n_patterns, order), as_matrices);
}

static void
write_formula (const Network *network, FormulaWriter *formula)
{
  const HopfieldNetwork *self = (const HopfieldNetwork *) network;
  g_auto (MemoryLayers) layers = as_matrices (&self->base);
  g_autofree const char **cells = memory_formula_cells (formula, network->n_inputs, -1);

  formula_add_heading (formula, _ ("Recall"));
  formula_add_sentence (formula, _ ("Make these updates in order, again and again, until none changes anything. "
                                    "A sum of 0 keeps the state."));
  for (size_t i = 0; i < network->n_inputs; i++)
    formula_add_math (formula, "%s = sign(%s)", cells[self->order[i]],
                      memory_formula_sum (formula, &layers, 0, self->order[i], cells));

  formula_add_heading (formula, _ ("Stored patterns"));
  for (size_t pattern = 0; pattern < self->base.n_stored; pattern++)
    {
      g_autoptr (GString) values = g_string_new (NULL);

      for (size_t i = 0; i < network->n_inputs; i++)
        g_string_append (values, patterns_row (self->base.patterns, pattern)[i] > 0 ? ", 1" : ", -1");
      formula_add_math (formula, "%s = (%s)", memory_formula_name (formula, &self->base, pattern), values->str + 2);
    }
  formula_add_sentence (formula, _ ("The pattern that equals the final state is the answer. Any other is spurious."));
}

static void
write_code (const Network *network, CodeWriter *code)
{
  const MemoryNetwork *self = (const MemoryNetwork *) network;
  g_auto (MemoryLayers) layers = as_matrices (self);
  g_autofree double *cells = memory_copy_cells (self);

  memory_code_indices (code, "ORDER", ((const HopfieldNetwork *) network)->order, network->n_inputs);
  code_add_matrix (code, "PATTERNS", cells, self->n_stored, network->n_inputs);
  memory_code_begin (code, self, &layers, -1);
  code_append (code,
               "  for (int changed = 1; changed;)\n    {\n"
               "      changed = 0;\n"
               "      for (size_t turn = 0; turn < N_INPUTS; turn++)\n        {\n"
               "          size_t i = (size_t) ORDER[turn];\n"
               "          if (dot (WEIGHTS[i], s, N_INPUTS) * s[i] < 0)\n            {\n"
               "              s[i] = -s[i];\n"
               "              changed = 1;\n            }\n        }\n    }\n\n"
               "  double whole = N_INPUTS;\n"
               "  for (size_t p = 0; p < N_PATTERNS; p++)\n"
               "    scores[p] = (whole + dot (PATTERNS[p], s, N_INPUTS)) / 2;\n",
               "    changed = True\n"
               "    while changed:\n"
               "        changed = False\n"
               "        for i in map(int, ORDER):\n"
               "            if dot(WEIGHTS[i], s) * s[i] < 0:\n"
               "                s[i] = -s[i]\n"
               "                changed = True\n\n"
               "    whole = N_INPUTS\n"
               "    scores = [(whole + dot(pattern, s)) / 2 for pattern in PATTERNS]\n");
  memory_code_end (code, self);
}

const NetworkFormat hopfield_format = { "hopfield", write_network, read_network, write_formula, write_code, TRUE };
