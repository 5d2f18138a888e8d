/* The activation functions and their derivatives, on vectors. */
#pragma once

#include "algorithms/layered/layered-network.h"
#include "numeric/vector.h"

/* A number as scale × numerator / denominator, so that a sigmoid needs one division in all. */
typedef struct
{
  Vector scale, numerator, denominator;
} Power;

/* The numerator of the [5/5] Padé approximant of 2ʳ. At −r it is the denominator. For |r| ≤ ½ the quotient is
 * within 10⁻¹⁵. */
ALWAYS_INLINE Vector
pade_polynomial (Vector r, double sign)
{
  const double ln2 = sign * G_LN2, ln2_squared = G_LN2 * G_LN2;
  Vector square = r * r;
  Vector low = vector_fma (r, vector_splat (ln2 / 2), vector_splat (1));
  Vector middle = vector_fma (r, vector_splat (ln2_squared * ln2 / 72), vector_splat (ln2_squared / 9));
  Vector high = vector_fma (r, vector_splat (ln2_squared * ln2_squared * ln2 / 30240),
                            vector_splat (ln2_squared * ln2_squared / 1008));

  return vector_fma (high, square * square, vector_fma (middle, square, low));
}

/* e^(factor × x). It levels off at 2^±256, so that products of saturated outputs never become subnormal and slow. */
ALWAYS_INLINE Power
power_of_e (double factor, Vector x)
{
  Vector exponent = x * (factor / G_LN2);
  Vector whole = vector_round (exponent), rest = exponent - whole;
  Vector biased = vector_min (vector_max (whole, vector_splat (-256)), vector_splat (256)) + (0x1p52 + 1023);

  return (Power){ (Vector) (((VectorMask) biased & 0x7ff) << 52), pade_polynomial (rest, 1),
                  pade_polynomial (rest, -1) };
}

ALWAYS_INLINE Vector
vector_exp (Vector x)
{
  Power power = power_of_e (1, x);

  return power.scale * power.numerator / power.denominator;
}

/* The activations that have a derivative. Softmax, which needs the whole layer, is left to the caller. */
ALWAYS_INLINE Vector
vector_activate_smooth (Activation activation, Vector net)
{
  if (G_LIKELY (activation >= ACTIVATION_LOGISTIC && activation <= ACTIVATION_TANH))
    {
      Power e = power_of_e (activation == ACTIVATION_TANH ? -2 : -1, net);
      Vector one_plus_e = vector_fma (e.scale, e.numerator, e.denominator);
      Vector one_minus_e = vector_fma (-e.scale, e.numerator, e.denominator);

      return (activation == ACTIVATION_LOGISTIC ? e.denominator : one_minus_e) / one_plus_e;
    }
  return activation == ACTIVATION_RELU ? vector_max (VECTOR_ZERO, net) : net;
}

ALWAYS_INLINE Vector
vector_activate (Activation activation, double theta, Vector net)
{
  if (activation == ACTIVATION_SIGN)
    return vector_select (net >= 0, vector_splat (1), vector_splat (-1));
  if (activation == ACTIVATION_STEP)
    return vector_keep (net >= 0, vector_splat (1));
  if (activation == ACTIVATION_BAND)
    return vector_keep (net > theta, vector_splat (1)) - vector_keep (net < -theta, vector_splat (1));
  return vector_activate_smooth (activation, net);
}

/* f′(net), from the output. It is 1 for what has no derivative of its own. */
ALWAYS_INLINE Vector
vector_derivative (Activation activation, Vector output)
{
  if (G_LIKELY (activation == ACTIVATION_LOGISTIC))
    return vector_fma (-output, output, output);
  if (activation == ACTIVATION_TANH)
    return vector_fma (-output, output, vector_splat (1));
  if (activation == ACTIVATION_BIPOLAR)
    return vector_fma (-0.5 * output, output, vector_splat (0.5));
  if (activation == ACTIVATION_RELU)
    return vector_keep (output > 0, vector_splat (1));
  return vector_splat (1);
}
