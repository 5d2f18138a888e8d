#include "layered-network.h"

#include "observation.h"
#include "simd.h"

#include <math.h>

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
layered_network_threshold (const LayeredNetwork *self)
{
  Activation activation = self->layers[self->n_layers - 1].activation;

  return activation == ACTIVATION_LINEAR || activation == ACTIVATION_RELU ? (self->base.low_target + 1) / 2 : 0;
}

static double
activate (const Layer *layer, double net)
{
  switch (layer->activation)
    {
    case ACTIVATION_LOGISTIC:
      return 1 / (1 + exp (-net));
    case ACTIVATION_BIPOLAR:
      return tanh (net / 2);
    case ACTIVATION_TANH:
      return tanh (net);
    case ACTIVATION_RELU:
      return net > 0 ? net : 0;
    case ACTIVATION_SIGN:
      return net >= 0 ? 1 : -1;
    case ACTIVATION_BAND:
      return (net > layer->theta) - (net < -layer->theta);
    default:
      return net;
    }
}

static void
layer_respond (const Layer *layer, const double *inputs, double *nets, double *outputs)
{
  double largest = -INFINITY, total = 0;

  for (size_t unit = 0; unit < layer->n_units; unit++)
    {
      nets[unit] = layer->biases[unit];
      for (size_t input = 0; input < layer->n_inputs; input++)
        nets[unit] += layer->weights[unit * layer->n_inputs + input] * inputs[input];
      outputs[unit] = activate (layer, nets[unit]);
      largest = MAX (largest, nets[unit]);
    }
  if (layer->activation != ACTIVATION_SOFTMAX)
    return;
  for (size_t unit = 0; unit < layer->n_units; unit++)
    total += outputs[unit] = exp (nets[unit] - largest);
  for (size_t unit = 0; unit < layer->n_units; unit++)
    outputs[unit] /= total;
}

static size_t
count_units (const LayeredNetwork *self)
{
  size_t count = 0;

  for (size_t i = 0; i < self->n_layers; i++)
    count += self->layers[i].n_units;
  return count;
}

/* Leaves every layer's signals one after another. */
static void
send_row (const LayeredNetwork *self, const double *inputs, double *nets, double *outputs)
{
  for (size_t i = 0; i < self->n_layers; i++)
    {
      layer_respond (&self->layers[i], inputs, nets, outputs);
      inputs = outputs;
      nets += self->layers[i].n_units;
      outputs += self->layers[i].n_units;
    }
}

static int
decide (const LayeredNetwork *self, const double *nets)
{
  size_t n_outputs = self->base.n_outputs;
  size_t n_voters = self->n_groups > 1 && self->n_layers > 1 ? self->layers[self->n_layers - 2].n_units : 0;
  size_t group_size = n_voters / n_outputs, best = 0;
  double best_sum = -INFINITY;

  if (n_outputs == 1)
    return nets[0] >= layered_network_threshold (self);
  for (size_t output = 0; output < n_outputs; output++)
    {
      double sum = 0;

      for (size_t unit = 0; unit < group_size; unit++)
        sum += (nets - n_voters)[output * group_size + unit];
      if (nets[output] > nets[best] || (nets[output] == nets[best] && sum > best_sum))
        best = output, best_sum = sum;
    }
  return (int) best;
}

static void
respond (const Network *network, const double *inputs, size_t n_rows, double *outputs, int *classes)
{
  const LayeredNetwork *self = network_as_layered (network);
  size_t n_units = count_units (self), last = n_units - network->n_outputs;
  g_autofree double *nets = g_new (double, 2 * n_units);

  for (size_t row = 0; row < n_rows; row++)
    {
      send_row (self, inputs + row * simd_padded (network->n_inputs + 1), nets, nets + n_units);
      memcpy (outputs + row * network->n_outputs, nets + n_units + last, network->n_outputs * sizeof (double));
      if (classes != NULL)
        classes[row] = decide (self, nets + last);
    }
}

static Observation *
probe (Network *network, const double *inputs)
{
  const LayeredNetwork *self = network_as_layered (network);
  size_t n_units = count_units (self);
  g_autofree double *nets = g_new (double, 2 * n_units);
  Observation *observation = observation_new (NULL, network);

  send_row (self, inputs, nets, nets + n_units);
  observation->flow = FLOW_FORWARD;
  observation_add (observation, VALUE_INPUTS, 0, inputs, network->n_inputs);
  for (size_t i = 0, first = 0; i < self->n_layers; first += self->layers[i++].n_units)
    {
      observation_add (observation, VALUE_NETS, i, nets + first, self->layers[i].n_units);
      observation_add (observation, VALUE_OUTPUTS, i, nets + n_units + first, self->layers[i].n_units);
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

static const NetworkType layered_type = { NETWORK_LAYERED, respond, probe, is_finite, equal, cost };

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

  self->base = (Network){ &layered_type, n_inputs, sizes[n_layers - 1], n_classes, -1 };
  self->n_layers = n_layers;
  self->n_groups = 1;
  self->layers = g_new0 (Layer, n_layers);
  for (size_t i = 0; i < n_layers; i++)
    {
      Layer *layer = &self->layers[i];

      layer->n_inputs = i == 0 ? n_inputs : sizes[i - 1];
      layer->n_units = sizes[i];
      layer->weights = g_new0 (double, layer->n_units * layer->n_inputs);
      layer->biases = g_new0 (double, layer->n_units);
    }
  return self;
}
