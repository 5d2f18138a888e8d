#include "learn/network.h"

void
network_respond (const Network *self, const double *inputs, size_t n_rows, double *outputs, int *classes)
{
  self->type->respond (self, inputs, n_rows, outputs, classes);
}

Observation *
network_probe (Network *self, const double *inputs)
{
  return self->type->probe (self, inputs);
}

gboolean
network_is_finite (const Network *self)
{
  return self->type->is_finite (self);
}

gboolean
network_equal (const Network *self, const Network *other)
{
  return self->type == other->type && self->n_inputs == other->n_inputs && self->n_outputs == other->n_outputs
         && self->type->equal (self, other);
}

size_t
network_cost (const Network *self)
{
  return self->type->cost (self);
}
