/* Computes GMDH's layers, each once and on all cores, and keeps them. Their bits depend neither on the number of
 * threads nor on interruptions. */
#pragma once

#include "algorithms/gmdh/gmdh.h"

typedef struct
{
  size_t n_survivors, max_layers;
  size_t select_every; /* 0 when all rows are fitting rows */
  Criterion criterion;
  double ridge; /* NaN for automatic */
  gboolean holds, reuses_inputs, stops_early;
} GrowthRules;

static inline size_t
growth_rules_selection_rows (const GrowthRules *self, size_t n_rows)
{
  return self->select_every > 0 ? n_rows / self->select_every : 0;
}

typedef struct Grower Grower;

/* It borrows @train. */
Grower *grower_new (const GrowthRules *rules, const Samples *train);
void grower_free (Grower *self);

/* Grows each network until it has @n_layers or stops. Returns FALSE if @interrupt came first; every call gets some
 * work done, and the next goes on from there. */
gboolean grower_grow (Grower *self, size_t n_layers, const Progress *interrupt);

/* All that has been grown for @output. */
const PolynomialStack *grower_stack (const Grower *self, size_t output);

/* Why the stack will get no more layers, or STOP_NONE. */
StopReason grower_stop (const Grower *self, size_t output);

/* How many doubles the columns of @train take. */
double grower_size (const GrowthRules *rules, const Samples *train);
