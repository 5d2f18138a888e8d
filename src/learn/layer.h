/* A layer of units, each with a weight for every input and a bias. */
#pragma once

#include <glib.h>

typedef enum
{
  ACTIVATION_LINEAR,
  ACTIVATION_LOGISTIC,
  ACTIVATION_BIPOLAR, /* 2 / (1 + e⁻ˣ) − 1 */
  ACTIVATION_TANH,
  ACTIVATION_RELU,
  ACTIVATION_SOFTMAX,
  ACTIVATION_SIGN, /* +1 if net ≥ 0, else −1 */
  ACTIVATION_BAND, /* +1 if net > θ, −1 if net < −θ, else 0 */
  ACTIVATION_STEP, /* 1 if net ≥ 0, else 0 */
  N_ACTIVATIONS,
} Activation;

/* Whether it jumps, and so has no slope to learn by. */
static inline gboolean
activation_is_hard (Activation activation)
{
  return activation == ACTIVATION_SIGN || activation == ACTIVATION_BAND || activation == ACTIVATION_STEP;
}

/* The name in options and files. */
const char *activation_name (Activation activation);
gboolean activation_from_name (const char *name, Activation *activation);

/* What a class's output is trained to when it is off: 0 for logistic, relu, softmax and step, else −1. */
double activation_low_target (Activation activation);

/* The net at which an output is midway between @low_target and 1: 0, unless it is linear or relu. */
double activation_threshold (Activation activation, double low_target);

typedef struct
{
  size_t n_inputs;
  size_t n_units;
  Activation activation;
  double theta;
  gboolean is_fixed; /* not learned, as a fixed vote */
  double *weights;   /* a row of n_inputs for each unit */
  double *biases;
} Layer;
