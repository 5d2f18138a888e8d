#include "algorithms/layered/block.h"

size_t
layer_views_place (LayerView *layers, size_t n_layers)
{
  size_t length = 0;

  for (size_t i = 0; i < n_layers; i++)
    {
      layers[i].place = length;
      length += simd_padded (layers[i].n_units);
    }
  return length;
}

Block *
block_new (const LayerView *layers, size_t n_layers, size_t n_groups, double low_target)
{
  const LayerView *last = &layers[n_layers - 1];
  size_t n_inputs = simd_padded (layers[0].n_inputs), n_units = last->place + simd_padded (last->n_units);
  Block *self = g_new (Block, 1);

  self->send = *SIMD_SELECT (block_kernel);
  self->layers = layers;
  self->n_layers = n_layers;
  self->n_groups = n_groups;
  self->threshold = activation_threshold (last->activation, low_target);
  self->inputs = simd_alloc0 ((n_inputs + 2 * n_units) * sizeof (BlockSignal));
  self->nets = self->inputs + n_inputs;
  self->outputs = self->nets + n_units;
  return self;
}

void
block_free (Block *self)
{
  g_aligned_free (self->inputs);
  g_free (self);
}

static double
sum_group_nets (const Block *self, size_t group, size_t row)
{
  const LayerView *voters = &self->layers[self->n_layers - 2];
  size_t size = voters->n_units / self->n_groups;
  double sum = 0;

  for (size_t unit = group * size; unit < (group + 1) * size; unit++)
    sum += self->nets[voters->place + unit][row];
  return sum;
}

void
block_decide (const Block *self, size_t n_rows, int *classes)
{
  const LayerView *last = &self->layers[self->n_layers - 1];
  const BlockSignal *nets = self->nets + last->place;
  gboolean breaks_ties = self->n_groups == last->n_units && self->n_layers > 1;

  for (size_t row = 0; row < n_rows; row++)
    {
      double largest = nets[0][row];
      size_t best = 0;

      for (size_t output = 1; output < last->n_units; output++)
        {
          double net = nets[output][row];

          if (breaks_ties && net == largest && sum_group_nets (self, output, row) > sum_group_nets (self, best, row))
            best = output;
          best = net > largest ? output : best;
          largest = MAX (net, largest);
        }
      classes[row] = last->n_units == 1 ? largest >= self->threshold : (int) best;
    }
}
