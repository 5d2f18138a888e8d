/* The parts of the layered network's NetworkFormat. */
#pragma once

#include "algorithms/layered/layered-network.h"
#include "model/network-format.h"

extern const NetworkFormat layered_format;

/* Reads `layers` alone, with the sizes that it has. NULL exactly when @reader has failed. */
Network *layered_read_weights (JsonReader *reader, const cJSON *object);

void layered_write_formula (const Network *network, FormulaWriter *formula);
void layered_write_code (const Network *network, CodeWriter *code);
