/* Between backpropagation's set-up and its kernels. */
#pragma once

#include "algorithms/layered/backprop/backprop.h"
#include "algorithms/layered/trainer.h"

enum
{
  SIGNAL_SUMS = N_COMMON_SIGNALS,
  N_BACKPROP_SIGNALS,
};

typedef struct Backprop Backprop;

struct Backprop
{
  Trainer base;
  double momentum, l1, l2;
  gboolean is_plain; /* neither momentum nor decay */
  gboolean freezes_biases;

  /* Whose derivative the output deltas take: under cross-entropy it cancels, and this is linear. */
  Activation output_slope;

  /* One sample at a time. */
  size_t n_rows[MAX_LAYERS]; /* each layer's units, padded to a UNIT_MULTIPLE at least; but 1 for a single output */
  gint64 *is_unit;           /* by place: all ones for a unit, 0 for padding */
  double *postponed_steps;   /* the first layer's, from one sample to the next */
  void (*learn_small) (Backprop *self, size_t first, size_t end); /* compiled for n_rows; may be NULL */

  /* In batches. */
  BlockSignal *sums, *deltas, *steps; /* by place */
  double *transposed;                 /* BLOCK_ROWS rows of one layer's inputs */
};

/* Adds to @gradient, which is laid out as the weights, the mean of delta × x over these samples. */
typedef void (*GradientKernel) (Backprop *self, size_t first, size_t end, double *gradient);

typedef struct
{
  void (*choose_shape) (Backprop *self); /* sets n_rows and learn_small */
  LearnKernel learn;

  /* f′(net) from each output; both arrays are padded. */
  void (*derive) (Activation activation, const double *outputs, size_t n_units, double *derivatives);
} SampleKernels;

SIMD_DECLARE (const SampleKernels, sample_kernels);
SIMD_DECLARE (const LearnKernel, batch_kernel);
SIMD_DECLARE (const GradientKernel, gradient_kernel);

/* Rows a power of two apart would crowd into a few sets of the cache. */
static inline size_t
backprop_transposed_stride (size_t n_inputs)
{
  return simd_padded (n_inputs) | SIMD_MAX_LANES;
}

extern const Parameter *const backprop_parameters[];

gboolean backprop_prepare (Settings *settings, const Samples *train, const Network *first, GError **error);

Activation backprop_read_activation (const Settings *settings, const char *name);
