#include "algorithms/layered/layered-network.h"

#include "algorithms/layered/block.h"
#include "core/bulk.h"
#include "learn/observation.h"
#include "numeric/least-squares.h"
#include "numeric/simd.h"

#include <math.h>

#define MOST_MULTIPLICATIONS_TO_FIT 1e10

static const char *const activation_names[N_ACTIVATIONS] = { "linear", "logistic", "bipolar", "tanh",
                                                             "relu",   "softmax",  "sign",    "band" };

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
  return activation == ACTIVATION_LOGISTIC || activation == ACTIVATION_RELU || activation == ACTIVATION_SOFTMAX ? 0
                                                                                                                : -1;
}

double
activation_threshold (Activation activation, double low_target)
{
  return activation == ACTIVATION_LINEAR || activation == ACTIVATION_RELU ? (low_target + 1) / 2 : 0;
}

double
layered_network_threshold (const LayeredNetwork *self)
{
  return activation_threshold (self->layers[self->n_layers - 1].activation, self->base.low_target);
}

static LayerView *
view_layers (const LayeredNetwork *self)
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
  const LayeredNetwork *self = network_as_layered (network);
  g_autofree LayerView *views = view_layers (self);
  g_autoptr (Block) block = block_new (views, self->n_layers, self->n_groups, network->low_target);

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
  const LayeredNetwork *self = network_as_layered (network);
  g_autofree LayerView *views = view_layers (self);
  g_autoptr (Block) block = block_new (views, self->n_layers, self->n_groups, network->low_target);
  g_autofree double *row = g_new0 (double, simd_padded (network->n_inputs));
  Observation *observation = observation_new (NULL, network);

  memcpy (row, inputs, network->n_inputs * sizeof (double));
  block->send (block, &(const double *){ row }, 1);
  observation->flow = FLOW_FORWARD;
  observation_add (observation, VALUE_INPUTS, 0, inputs, network->n_inputs);
  for (size_t i = 0; i < self->n_layers; i++)
    {
      observe_first_row (observation, VALUE_NETS, i, &views[i], block->nets);
      observe_first_row (observation, VALUE_OUTPUTS, i, &views[i], block->outputs);
    }
  return observation;
}

static gboolean
all_finite (const double *numbers, size_t count)
{
  for (size_t i = 0; i < count; i++)
    if (!isfinite (numbers[i]))
      return FALSE;
  return TRUE;
}

static gboolean
is_finite (const Network *network)
{
  const LayeredNetwork *self = network_as_layered (network);

  for (const Layer *layer = self->layers; layer < self->layers + self->n_layers; layer++)
    if (!all_finite (layer->weights, layer->n_units * layer->n_inputs) || !all_finite (layer->biases, layer->n_units))
      return FALSE;
  return TRUE;
}

static gboolean
layers_equal (const Layer *a, const Layer *b)
{
  return a->n_units == b->n_units && a->activation == b->activation && a->theta == b->theta
         && memcmp (a->weights, b->weights, a->n_units * a->n_inputs * sizeof (double)) == 0
         && memcmp (a->biases, b->biases, a->n_units * sizeof (double)) == 0;
}

static gboolean
equal (const Network *network, const Network *other_network)
{
  const LayeredNetwork *self = network_as_layered (network), *other = network_as_layered (other_network);

  if (self->n_layers != other->n_layers)
    return FALSE;
  for (size_t i = 0; i < self->n_layers; i++)
    if (!layers_equal (&self->layers[i], &other->layers[i]))
      return FALSE;
  return TRUE;
}

static size_t
cost (const Network *network)
{
  const LayeredNetwork *self = network_as_layered (network);
  size_t total = 0;

  for (size_t i = 0; i < self->n_layers; i++)
    total += self->layers[i].n_units * (self->layers[i].n_inputs + 1);
  return total;
}

/* Layer by layer, each unit's weights and then its bias. */
static GArray *
list_weights (const Network *network)
{
  const LayeredNetwork *self = network_as_layered (network);
  GArray *weights = g_array_sized_new (FALSE, FALSE, sizeof (double), cost (network));

  for (const Layer *layer = self->layers; layer < self->layers + self->n_layers; layer++)
    for (size_t unit = 0; unit < layer->n_units; unit++)
      {
        g_array_append_vals (weights, layer->weights + unit * layer->n_inputs, layer->n_inputs);
        g_array_append_val (weights, layer->biases[unit]);
      }
  return weights;
}

const NetworkType layered_network_type = { respond, probe, is_finite, equal, cost, .list_weights = list_weights };

static void
layered_network_clear (LayeredNetwork *self)
{
  for (size_t i = 0; i < self->n_layers; i++)
    {
      g_free (self->layers[i].weights);
      g_free (self->layers[i].biases);
    }
  g_free (self->layers);
}

LayeredNetwork *
layered_network_new (size_t n_inputs, const size_t *sizes, size_t n_layers, size_t n_classes)
{
  LayeredNetwork *self = shared_new (LayeredNetwork, layered_network_clear);

  self->base = (Network){ &layered_network_type, n_inputs, sizes[n_layers - 1], n_classes, -1 };
  self->n_layers = n_layers;
  self->n_groups = 1;
  self->layers = g_new0 (Layer, n_layers);
  for (size_t i = 0; i < n_layers; i++)
    {
      Layer *layer = &self->layers[i];

      layer->n_inputs = i == 0 ? n_inputs : sizes[i - 1];
      layer->n_units = sizes[i];
      layer->weights = bulk_new (double, layer->n_units * layer->n_inputs);
      layer->biases = g_new0 (double, layer->n_units);
    }
  return self;
}

Network *
layered_network_fit_linear (const Samples *train, const Progress *progress)
{
  size_t n = train->n_inputs;

  if ((double) (train->n_rows + n) * (double) n * (double) (n + train->n_outputs) > MOST_MULTIPLICATIONS_TO_FIT)
    return NULL;

  LeastSquares problem = { train->n_rows, n, train->n_outputs, train->inputs, train->stride, train->targets };
  g_autoptr (LayeredNetwork) network = layered_network_new (n, &train->n_outputs, 1, train->n_classes);

  if (!least_squares_fit (&problem, network->layers[0].weights, network->layers[0].biases, progress))
    return NULL;
  return shared_ref (&network->base);
}
