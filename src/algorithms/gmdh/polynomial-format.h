/* The parts of GMDH's NetworkFormat. */
#pragma once

#include "algorithms/gmdh/polynomial-network.h"
#include "model/network-format.h"

extern const NetworkFormat polynomial_format;

void polynomial_write_formula (const Network *network, FormulaWriter *formula);
void polynomial_write_code (const Network *network, CodeWriter *code);
void polynomial_write_cells (const Network *network, CellWriter *cells);
