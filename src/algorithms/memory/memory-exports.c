/* The memories as formulas and as code. */

#include "algorithms/memory/memory-format.h"

const char *
memory_formula_name (FormulaWriter *formula, const MemoryNetwork *network, size_t pattern)
{
  return formula_name (formula, formula_pipeline (formula)->classes[network->patterns->classes[pattern]]);
}

const char **
memory_formula_symbols (FormulaWriter *formula, const char *letter, size_t count)
{
  const char **symbols = g_new (const char *, count);

  for (size_t i = 0; i < count; i++)
    symbols[i] = formula_symbol (formula, "%s_{%zu}", letter, i + 1);
  return symbols;
}

const char **
memory_formula_cells (FormulaWriter *formula, size_t count, int off)
{
  const char **cells = memory_formula_symbols (formula, "s", count);

  formula_add_heading (formula, _ ("Cells"));
  formula_add_sentence (formula, _ ("cell(x) is 1 if x is above 0.5, and %d otherwise."), off);
  for (size_t i = 0; i < count; i++)
    formula_add_math (formula, "%s = cell(%s)", cells[i], formula_input (formula, i).symbol);
  return cells;
}

const char *
memory_formula_sum (FormulaWriter *formula, const MemoryLayers *layers, size_t layer, size_t unit,
                    const char *const *inputs)
{
  size_t n = layers->at[layer].n_inputs;

  return formula_sum (formula, layers->at[layer].biases[unit], layers->at[layer].weights + unit * n, inputs, n);
}

void
memory_formula_counts (FormulaWriter *formula, const MemoryNetwork *network, const MemoryLayers *layers,
                       const char *const *inputs)
{
  formula_add_heading (formula, _ ("Counts"));
  for (size_t pattern = 0; pattern < network->n_stored; pattern++)
    formula_add_math (formula, "y_{%zu}(%s) = %s", pattern + 1, memory_formula_name (formula, network, pattern),
                      memory_formula_sum (formula, layers, layers->count - 1, pattern, inputs));
  formula_add_sentence (formula, _ ("The largest count names the answer. If different names share it, it is a tie."));
}

void
memory_code_indices (CodeWriter *code, const char *name, const guint32 *indices, size_t count)
{
  g_autofree double *numbers = memory_copy_indices (indices, count);

  code_add_numbers (code, name, numbers, count);
}

void
memory_code_begin (CodeWriter *code, const MemoryNetwork *network, const MemoryLayers *layers, int off)
{
  for (size_t i = 0; i < layers->count; i++)
    code_add_matrix (code, i == 0 ? "WEIGHTS" : "OUTPUT_WEIGHTS", layers->at[i].weights, layers->at[i].n_units,
                     layers->at[i].n_inputs);
  memory_code_indices (code, "PATTERN_CLASSES", network->patterns->classes, network->n_stored);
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

void
memory_code_end (CodeWriter *code, const MemoryNetwork *network)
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
