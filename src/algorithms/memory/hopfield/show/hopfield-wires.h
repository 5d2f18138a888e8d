/* A Hopfield network that is small enough to show without a matrix. @cells are ±1, or 0 for one that is not known. */
#pragma once

#include "algorithms/memory/show/memory-parts.h"

#define MAX_WIRED_UNITS 4

/* The weight on the wire between two units at @from and @to. It is marked if their states go against it. */
void hopfield_add_wire_weight (SceneBuilder *builder, const MemoryMoment *moment, const double *cells, size_t unit,
                               size_t other, const Curve *wire);

/* The energy of every state, with the present one as a ball among them. */
void hopfield_add_landscape (SceneBuilder *builder, const MemoryMoment *moment, const double *cells, Box room);
