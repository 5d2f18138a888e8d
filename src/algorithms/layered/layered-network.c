#include "algorithms/layered/layered-network.h"

#include "algorithms/layered/block.h"
#include "learn/observation.h"
#include "numeric/simd.h"

double
layered_network_threshold (const Network *self)
{
  return activation_threshold (self->layers[self->n_layers - 1].activation, self->low_target);
}

static LayerView *
view_layers (const Network *self)
{
  LayerView *views = g_new (LayerView, self->n_layers);

  for (size_t i = 0; i < self->n_layers; i++)
    {
      const Layer *layer = &self->layers[i];

      views[i] = (LayerView){
        .n_inputs = layer->n_inputs,
        .n_units = layer->n_units,
        .activation = layer->activation,
        .theta = layer->theta,
        .weights = layer->weights,
        .biases = layer->biases,
        .unit_stride = layer->n_inputs,
        .input_stride = 1,
        .bias_stride = 1,
      };
    }
  layer_views_place (views, self->n_layers);
  return views;
}

static void
respond (const Network *network, const double *inputs, size_t n_rows, double *outputs, int *classes)
{
  g_autofree LayerView *views = view_layers (network);
  g_autoptr (Block) block = block_new (views, network->n_layers, network->n_groups, network->low_target);

  for (size_t first = 0; first < n_rows; first += BLOCK_ROWS)
    {
      size_t count = MIN (BLOCK_ROWS, n_rows - first);
      const double *rows[BLOCK_ROWS];

      for (size_t row = 0; row < count; row++)
        rows[row] = inputs + (first + row) * simd_padded (network->n_inputs + 1);
      block->send (block, rows, count);
      for (size_t output = 0; output < network->n_outputs; output++)
        for (size_t row = 0; row < count; row++)
          outputs[(first + row) * network->n_outputs + output] = block_outputs (block, output)[row];
      if (classes != NULL)
        block_decide (block, count, classes + first);
    }
}

static void
observe_first_row (Observation *observation, const char *name, size_t index, const LayerView *layer,
                   const BlockSignal *signals)
{
  g_autofree double *values = g_new (double, layer->n_units);

  for (size_t unit = 0; unit < layer->n_units; unit++)
    values[unit] = signals[layer->place + unit][0];
  observation_add (observation, name, index, values, layer->n_units);
}

static Observation *
probe (Network *network, const double *inputs)
{
  g_autofree LayerView *views = view_layers (network);
  g_autoptr (Block) block = block_new (views, network->n_layers, network->n_groups, network->low_target);
  g_autofree double *row = g_new0 (double, simd_padded (network->n_inputs));
  Observation *observation = observation_new (NULL, network);

  memcpy (row, inputs, network->n_inputs * sizeof (double));
  block->send (block, &(const double *){ row }, 1);
  observation->flow = FLOW_FORWARD;
  observation_add (observation, VALUE_INPUTS, 0, inputs, network->n_inputs);
  for (size_t i = 0; i < network->n_layers; i++)
    {
      observe_first_row (observation, VALUE_NETS, i, &views[i], block->nets);
      observe_first_row (observation, VALUE_OUTPUTS, i, &views[i], block->outputs);
    }
  return observation;
}

const NetworkType layered_network_type = { respond, probe, layers_are_finite, layers_are_equal, layers_cost };
