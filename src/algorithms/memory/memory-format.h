/* Hopfield, Hamming and tracing. A file has the patterns and also the weights that follow from them, for other
 * programs; one whose weights do not follow is refused. */
#pragma once

#include "algorithms/memory/memory-network.h"
#include "model/network-format.h"

extern const NetworkFormat hopfield_format, hamming_format, traced_format;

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

MemoryLayers hopfield_layers (const MemoryNetwork *network);
MemoryLayers hamming_layers (const MemoryNetwork *network);
MemoryLayers traced_layers (const MemoryNetwork *network);
void memory_layers_clear (MemoryLayers *self);

/* The stored patterns' cells, their classes, and Hopfield's order of units, as numbers. */
double *memory_copy_cells (const MemoryNetwork *network);
double *memory_copy_indices (const guint32 *indices, size_t count);

/* In memory-exports.c. */
void hopfield_formula (const Network *network, FormulaWriter *formula);
void hamming_formula (const Network *network, FormulaWriter *formula);
void traced_formula (const Network *network, FormulaWriter *formula);
void hopfield_code (const Network *network, CodeWriter *code);
void hamming_code (const Network *network, CodeWriter *code);
void traced_code (const Network *network, CodeWriter *code);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MemoryLayers, memory_layers_clear)
