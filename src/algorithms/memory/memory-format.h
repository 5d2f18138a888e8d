/* What the memories' formats share. A file has the patterns and also the weights that follow from them, for other
 * programs; one whose weights do not follow is refused. */
#pragma once

#include "algorithms/memory/memory-network.h"
#include "model/network-format.h"

/* A memory's weights as full matrices. */
typedef struct
{
  size_t count;
  struct
  {
    const char *activation;
    size_t n_units, n_inputs;
    double *weights, *biases;
  } at[2];
} MemoryLayers;

void memory_layers_clear (MemoryLayers *self);

/* The stored patterns' cells, and any indices, as numbers. */
double *memory_copy_cells (const MemoryNetwork *network);
double *memory_copy_indices (const guint32 *indices, size_t count);

double *memory_layers_add (MemoryLayers *self, const char *activation, size_t n_units, size_t n_inputs, double bias);
void memory_write_indices (cJSON *model, const char *key, const guint32 *indices, size_t count);
void memory_write (const MemoryNetwork *network, MemoryLayers (*get_layers) (const MemoryNetwork *), cJSON *model);
void memory_read_indices (JsonReader *reader, const cJSON *model, const char *key, guint32 *indices, size_t count,
                          size_t limit);
Patterns *memory_read_patterns (JsonReader *reader, const cJSON *model, const Network *shape);

/* Takes over @network, and returns it if the file's layers are its own. */
Network *memory_check_layers (JsonReader *reader, const cJSON *model, MemoryNetwork *network,
                              MemoryLayers (*get_layers) (const MemoryNetwork *));

void memory_refuse_patterns (JsonReader *reader, const cJSON *model, const GError *error);

/* ---- Formulas and code, in memory-exports.c. ---- */

const char *memory_formula_name (FormulaWriter *formula, const MemoryNetwork *network, size_t pattern);
const char **memory_formula_symbols (FormulaWriter *formula, const char *letter, size_t count);

/* Defines s₁, s₂… as the cells, 1 or @off, and returns their symbols. */
const char **memory_formula_cells (FormulaWriter *formula, size_t count, int off);

const char *memory_formula_sum (FormulaWriter *formula, const MemoryLayers *layers, size_t layer, size_t unit,
                                const char *const *inputs);
void memory_formula_counts (FormulaWriter *formula, const MemoryNetwork *network, const MemoryLayers *layers,
                            const char *const *inputs);
void memory_code_indices (CodeWriter *code, const char *name, const guint32 *indices, size_t count);

/* Writes the tables and the helper, and opens respond() with the cells in `s` and room for `scores`. */
void memory_code_begin (CodeWriter *code, const MemoryNetwork *network, const MemoryLayers *layers, int off);

/* From `scores`, and the `whole` that they are shares of, to the outputs and the answer. */
void memory_code_end (CodeWriter *code, const MemoryNetwork *network);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MemoryLayers, memory_layers_clear)
