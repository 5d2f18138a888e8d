/* Sends a block of rows through layers at once. A vector holds one neuron's signal for several rows, so any layout
 * of weights and any number of units runs at full width, and a row's result does not depend on its neighbours. */
#pragma once

#include "algorithms/layered/layered-network.h"
#include "numeric/product.h"

#define BLOCK_ROWS 32

/* A layer's weights, wherever and however they lie. */
typedef struct
{
  size_t n_inputs, n_units;
  Activation activation;
  double theta;
  double *weights, *biases;
  size_t unit_stride, input_stride, bias_stride;
  size_t place; /* of its first unit, in an array that has every layer's units, each layer padded (simd.h) */
} LayerView;

/* @input may be n_inputs, for the bias. */
static inline double *
layer_view_weight (const LayerView *self, size_t unit, size_t input)
{
  return input == self->n_inputs ? self->biases + unit * self->bias_stride
                                 : self->weights + unit * self->unit_stride + input * self->input_stride;
}

/* Fills in each `place`, and returns the length of such an array. */
size_t layer_views_place (LayerView *layers, size_t n_layers);

/* One signal in each row of a block. */
typedef double BlockSignal[BLOCK_ROWS];

typedef struct Block Block;

/* @rows are laid out as in Samples; there are from 1 to BLOCK_ROWS. */
typedef void (*BlockKernel) (Block *self, const double *const *rows, size_t n_rows);

SIMD_DECLARE (const BlockKernel, block_kernel);

struct Block
{
  BlockKernel send;
  const LayerView *layers;
  size_t n_layers, n_groups;
  double threshold;
  BlockSignal *inputs;
  BlockSignal *nets, *outputs; /* by `place` */
};

/* Borrows @layers. @low_target and @n_groups are as in a Network. */
Block *block_new (const LayerView *layers, size_t n_layers, size_t n_groups, double low_target);
void block_free (Block *self);

/* The last layer's, after send(). */
static inline const double *
block_outputs (const Block *self, size_t output)
{
  return self->outputs[self->layers[self->n_layers - 1].place + output];
}

/* Each row's class after send(), by the rule of layered-network.h. */
void block_decide (const Block *self, size_t n_rows, int *classes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Block, block_free)
