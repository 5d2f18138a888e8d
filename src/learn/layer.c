#include "learn/layer.h"

static const char *const activation_names[N_ACTIVATIONS] = { "linear",  "logistic", "bipolar", "tanh", "relu",
                                                             "softmax", "sign",     "band",    "step" };

const char *
activation_name (Activation activation)
{
  return activation_names[activation];
}

gboolean
activation_from_name (const char *name, Activation *activation)
{
  for (Activation candidate = 0; candidate < N_ACTIVATIONS; candidate++)
    if (g_strcmp0 (name, activation_names[candidate]) == 0)
      {
        *activation = candidate;
        return TRUE;
      }
  return FALSE;
}

double
activation_low_target (Activation activation)
{
  return activation == ACTIVATION_LOGISTIC || activation == ACTIVATION_RELU || activation == ACTIVATION_SOFTMAX
                 || activation == ACTIVATION_STEP
             ? 0
             : -1;
}

double
activation_threshold (Activation activation, double low_target)
{
  return activation == ACTIVATION_LINEAR || activation == ACTIVATION_RELU ? (low_target + 1) / 2 : 0;
}
