/* The rate, momentum and decay of an update, for single samples and for batches. */
#pragma once

#include "algorithms/layered/activation-kernels.h"
#include "algorithms/layered/backprop/backprop-private.h"

typedef struct
{
  double rate, bias_rate, momentum;
  double l1, l2; /* times the rate */
  gboolean decays;
  ptrdiff_t to_changes; /* from a vector of weights to its previous changes */
} Descent;

ALWAYS_INLINE Descent
descent_now (const Backprop *self)
{
  const Trainer *base = &self->base;
  double rate = base->schedule.state->rate;

  return (Descent){
    .rate = rate,
    .bias_rate = self->freezes_biases ? 0 : rate,
    .momentum = self->momentum,
    .l1 = rate * self->l1,
    .l2 = rate * self->l2,
    .decays = self->l1 + self->l2 > 0,
    .to_changes = base->changes != NULL ? (base->changes - base->weights) / SIMD_LANES : 0,
  };
}

/* What a change is before its gradient is added. */
ALWAYS_INLINE Vector
descent_drift (const Descent *descent, const Vector *weights, gboolean are_biases)
{
  Vector drift = descent->momentum * weights[descent->to_changes];

  if (are_biases || !descent->decays)
    return drift;
  return drift - vector_fma (vector_splat (descent->l1), vector_sign (*weights), descent->l2 * *weights);
}
