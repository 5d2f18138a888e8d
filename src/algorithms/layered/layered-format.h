/* The parts of the layered network's NetworkFormat. */
#pragma once

#include "algorithms/layered/layered-network.h"
#include "model/network-format.h"

void layered_write_formula (const Network *network, FormulaWriter *formula);
void layered_write_code (const Network *network, CodeWriter *code);
void layered_write_cells (const Network *network, CellWriter *cells);
