#include "learn/learner.h"

static const char *const grain_names[] = { "phase", "sample", "epoch", "neuron" };

const char *
stop_reason_name (StopReason reason)
{
  static const char *const names[] = { NULL, "converged", "cycle", "no-gain", "limit", "diverged" };

  return names[reason];
}

const char *
grain_name (Grain grain)
{
  return grain_names[g_bit_nth_lsf (grain, -1)];
}

Grain
grain_from_name (const char *name)
{
  for (size_t i = 0; i < G_N_ELEMENTS (grain_names); i++)
    if (g_strcmp0 (name, grain_names[i]) == 0)
      return 1 << i;
  return 0;
}

void
learner_free (Learner *self)
{
  if (self != NULL)
    self->type->destroy (self);
}
