/* The parts of GMDH's NetworkFormat. */
#pragma once

#include "network-format.h"
#include "polynomial-network.h"

extern const NetworkFormat polynomial_format;

void polynomial_write_formula (const Network *network, FormulaWriter *formula);
void polynomial_write_code (const Network *network, CodeWriter *code);
