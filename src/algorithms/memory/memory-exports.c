/* The memories as formulas and as code. */

#include "algorithms/memory/hamming/hamming.h"
#include "algorithms/memory/hopfield/hopfield.h"
#include "algorithms/memory/memory-format.h"

static const char *
pattern_name (FormulaWriter *formula, const MemoryNetwork *network, size_t pattern)
{
  return formula_name (formula, formula_pipeline (formula)->classes[network->patterns->classes[pattern]]);
}

static const char **
indexed_symbols (FormulaWriter *formula, const char *letter, size_t count)
{
  const char **symbols = g_new (const char *, count);

  for (size_t i = 0; i < count; i++)
    symbols[i] = formula_symbol (formula, "%s_{%zu}", letter, i + 1);
  return symbols;
}

/* Defines s₁, s₂… as the cells, 1 or @off, and returns their symbols. */
static const char **
add_cells (FormulaWriter *formula, size_t count, int off)
{
  const char **cells = indexed_symbols (formula, "s", count);

  formula_add_heading (formula, _ ("Cells"));
  formula_add_sentence (formula, _ ("cell(x) is 1 if x is above 0.5, and %d otherwise."), off);
  for (size_t i = 0; i < count; i++)
    formula_add_math (formula, "%s = cell(%s)", cells[i], formula_input (formula, i).symbol);
  return cells;
}

static const char *
unit_sum (FormulaWriter *formula, const MemoryLayers *layers, size_t layer, size_t unit, const char *const *inputs)
{
  size_t n = layers->at[layer].n_inputs;

  return formula_sum (formula, layers->at[layer].biases[unit], layers->at[layer].weights + unit * n, inputs, n);
}

static void
add_counts (FormulaWriter *formula, const MemoryNetwork *network, const MemoryLayers *layers, const char *const *inputs)
{
  formula_add_heading (formula, _ ("Counts"));
  for (size_t pattern = 0; pattern < network->n_stored; pattern++)
    formula_add_math (formula, "y_{%zu}(%s) = %s", pattern + 1, pattern_name (formula, network, pattern),
                      unit_sum (formula, layers, layers->count - 1, pattern, inputs));
  formula_add_sentence (formula, _ ("The largest count names the answer. If different names share it, it is a tie."));
}

void
hopfield_formula (const Network *network, FormulaWriter *formula)
{
  const HopfieldNetwork *self = (const HopfieldNetwork *) network;
  g_auto (MemoryLayers) layers = hopfield_layers (&self->base);
  g_autofree const char **cells = add_cells (formula, network->n_inputs, -1);

  formula_add_heading (formula, _ ("Recall"));
  formula_add_sentence (formula, _ ("Make these updates in order, again and again, until none changes anything. "
                                    "A sum of 0 keeps the state."));
  for (size_t i = 0; i < network->n_inputs; i++)
    formula_add_math (formula, "%s = sign(%s)", cells[self->order[i]],
                      unit_sum (formula, &layers, 0, self->order[i], cells));

  formula_add_heading (formula, _ ("Stored patterns"));
  for (size_t pattern = 0; pattern < self->base.n_stored; pattern++)
    {
      g_autoptr (GString) values = g_string_new (NULL);

      for (size_t i = 0; i < network->n_inputs; i++)
        g_string_append (values, patterns_row (self->base.patterns, pattern)[i] > 0 ? ", 1" : ", -1");
      formula_add_math (formula, "%s = (%s)", pattern_name (formula, &self->base, pattern), values->str + 2);
    }
  formula_add_sentence (formula, _ ("The pattern that equals the final state is the answer. Any other is spurious."));
}

void
hamming_formula (const Network *network, FormulaWriter *formula)
{
  const MemoryNetwork *self = (const MemoryNetwork *) network;
  g_auto (MemoryLayers) layers = hamming_layers (self);
  g_autofree const char **cells = add_cells (formula, network->n_inputs, -1);

  add_counts (formula, self, &layers, cells);
}

void
traced_formula (const Network *network, FormulaWriter *formula)
{
  const MemoryNetwork *self = (const MemoryNetwork *) network;
  g_auto (MemoryLayers) layers = traced_layers (self);
  g_autofree const char **cells = add_cells (formula, network->n_inputs, 0);
  g_autofree const char **neurons = indexed_symbols (formula, "h", layers.at[0].n_units);

  formula_add_heading (formula, _ ("Traced neurons"));
  for (size_t unit = 0; unit < layers.at[0].n_units; unit++)
    formula_add_math (formula, "%s = %s", neurons[unit], unit_sum (formula, &layers, 0, unit, cells));
  add_counts (formula, self, &layers, neurons);
}

static void
add_indices (CodeWriter *code, const char *name, const guint32 *indices, size_t count)
{
  g_autofree double *numbers = memory_copy_indices (indices, count);

  code_add_numbers (code, name, numbers, count);
}

/* Writes the tables and the helper, and opens respond() with the cells in `s` and room for `scores`. */
static void
begin_code (CodeWriter *code, const MemoryNetwork *network, const MemoryLayers *layers, int off)
{
  for (size_t i = 0; i < layers->count; i++)
    code_add_matrix (code, i == 0 ? "WEIGHTS" : "OUTPUT_WEIGHTS", layers->at[i].weights, layers->at[i].n_units,
                     layers->at[i].n_inputs);
  add_indices (code, "PATTERN_CLASSES", network->patterns->classes, network->n_stored);
  code_append (code,
               "\n#define N_PATTERNS %zu\n\n"
               "static double\ndot (const double *a, const double *b, size_t count)\n{\n"
               "  double sum = 0;\n"
               "  for (size_t i = 0; i < count; i++)\n"
               "    sum += a[i] * b[i];\n"
               "  return sum;\n}\n\n"
               "static int\nrespond (const double *x, double *y)\n{\n"
               "  double s[N_INPUTS], scores[N_PATTERNS];\n"
               "  for (size_t i = 0; i < N_INPUTS; i++)\n"
               "    s[i] = x[i] > 0.5 ? 1 : %d;\n\n",
               "N_PATTERNS = %zu\n\n\n"
               "def dot(a, b):\n"
               "    return sum(p * q for p, q in zip(a, b))\n\n\n"
               "def respond(x):\n"
               "    s = [1 if value > 0.5 else %d for value in x]\n\n",
               network->n_stored, off);
}

/* From `scores`, and the `whole` that they are shares of, to the outputs and the answer. */
static void
end_code (CodeWriter *code, const MemoryNetwork *network)
{
  code_append (code,
               "\n  double shares[%zu] = { 0 };\n"
               "  size_t best = 0;\n"
               "  for (size_t p = 0; p < N_PATTERNS; p++)\n    {\n"
               "      size_t c = (size_t) PATTERN_CLASSES[p];\n"
               "      shares[c] = fmax (shares[c], scores[p] / whole);\n"
               "      if (scores[p] > scores[best])\n"
               "        best = p;\n    }\n",
               "\n    shares = [0.0] * %zu\n"
               "    for c, score in zip(PATTERN_CLASSES, scores):\n"
               "        shares[int(c)] = max(shares[int(c)], score / whole)\n"
               "    best = scores.index(max(scores))\n",
               network->base.n_classes);
  if (network->base.n_classes == 2)
    code_append (code, "  y[0] = shares[1] - shares[0];\n\n", "    y = [shares[1] - shares[0]]\n\n");
  else
    code_append (code, "  memcpy (y, shares, sizeof shares);\n\n", "    y = shares\n\n");

  if (memory_rule (network)->needs_exact_match)
    code_append (code, "  if (scores[best] < N_INPUTS)\n    return %d; /* spurious */\n",
                 "    if scores[best] < N_INPUTS:\n        return %d, y  # spurious\n", CLASS_SPURIOUS);
  code_append (code,
               "  for (size_t p = 0; p < N_PATTERNS; p++)\n"
               "    if (scores[p] == scores[best] && PATTERN_CLASSES[p] != PATTERN_CLASSES[best])\n"
               "      return %d; /* a tie */\n"
               "  return (int) PATTERN_CLASSES[best];\n}\n",
               "    for c, score in zip(PATTERN_CLASSES, scores):\n"
               "        if score == scores[best] and c != PATTERN_CLASSES[best]:\n"
               "            return %d, y  # a tie\n"
               "    return int(PATTERN_CLASSES[best]), y\n",
               CLASS_TIE);
}

void
hopfield_code (const Network *network, CodeWriter *code)
{
  const MemoryNetwork *self = (const MemoryNetwork *) network;
  g_auto (MemoryLayers) layers = hopfield_layers (self);
  g_autofree double *cells = memory_copy_cells (self);

  add_indices (code, "ORDER", ((const HopfieldNetwork *) network)->order, network->n_inputs);
  code_add_matrix (code, "PATTERNS", cells, self->n_stored, network->n_inputs);
  begin_code (code, self, &layers, -1);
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
  end_code (code, self);
}

void
hamming_code (const Network *network, CodeWriter *code)
{
  const MemoryNetwork *self = (const MemoryNetwork *) network;
  g_auto (MemoryLayers) layers = hamming_layers (self);

  begin_code (code, self, &layers, -1);
  code_append (code,
               "  double whole = N_INPUTS;\n"
               "  for (size_t p = 0; p < N_PATTERNS; p++)\n"
               "    scores[p] = whole / 2 + dot (WEIGHTS[p], s, N_INPUTS);\n",
               "    whole = N_INPUTS\n"
               "    scores = [whole / 2 + dot(row, s) for row in WEIGHTS]\n");
  end_code (code, self);
}

void
traced_code (const Network *network, CodeWriter *code)
{
  const MemoryNetwork *self = (const MemoryNetwork *) network;
  g_auto (MemoryLayers) layers = traced_layers (self);

  begin_code (code, self, &layers, 0);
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
  end_code (code, self);
}
