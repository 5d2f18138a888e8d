/* What all networks with layers of weights have in common. */
#include "core/bulk.h"
#include "learn/network.h"
#include "numeric/least-squares.h"

#include <math.h>

#define MOST_MULTIPLICATIONS_TO_FIT 1e10

static gboolean
all_finite (const double *numbers, size_t count)
{
  for (size_t i = 0; i < count; i++)
    if (!isfinite (numbers[i]))
      return FALSE;
  return TRUE;
}

gboolean
layers_are_finite (const Network *self)
{
  for (const Layer *layer = self->layers; layer < self->layers + self->n_layers; layer++)
    if (!all_finite (layer->weights, layer->n_units * layer->n_inputs) || !all_finite (layer->biases, layer->n_units))
      return FALSE;
  return TRUE;
}

static gboolean
is_same_layer (const Layer *a, const Layer *b)
{
  return a->n_units == b->n_units && a->activation == b->activation && a->theta == b->theta
         && memcmp (a->weights, b->weights, a->n_units * a->n_inputs * sizeof (double)) == 0
         && memcmp (a->biases, b->biases, a->n_units * sizeof (double)) == 0;
}

gboolean
layers_are_equal (const Network *self, const Network *other)
{
  if (self->n_layers != other->n_layers)
    return FALSE;
  for (size_t i = 0; i < self->n_layers; i++)
    if (!is_same_layer (&self->layers[i], &other->layers[i]))
      return FALSE;
  return TRUE;
}

size_t
layers_cost (const Network *self)
{
  size_t total = 0;

  for (size_t i = 0; i < self->n_layers; i++)
    total += self->layers[i].n_units * (self->layers[i].n_inputs + 1);
  return total;
}

GArray *
network_list_weights (const Network *self)
{
  if (self->n_layers == 0)
    return NULL;

  GArray *weights = g_array_sized_new (FALSE, FALSE, sizeof (double), layers_cost (self));

  for (const Layer *layer = self->layers; layer < self->layers + self->n_layers; layer++)
    for (size_t unit = 0; unit < layer->n_units; unit++)
      {
        g_array_append_vals (weights, layer->weights + unit * layer->n_inputs, layer->n_inputs);
        g_array_append_val (weights, layer->biases[unit]);
      }
  return weights;
}

static void
layers_clear (Network *self)
{
  for (size_t i = 0; i < self->n_layers; i++)
    {
      g_free (self->layers[i].weights);
      g_free (self->layers[i].biases);
    }
  g_free (self->layers);
}

Network *
network_new_with_layers (const NetworkType *type, size_t n_inputs, const size_t *sizes, size_t n_layers,
                         size_t n_classes)
{
  Network *self = shared_new (Network, layers_clear);

  *self = (Network){ type, n_inputs, sizes[n_layers - 1], n_classes, -1 };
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

const NetworkType bare_weights_type = { NULL, NULL, layers_are_finite, layers_are_equal, layers_cost };

Network *
network_least_squares (const NetworkType *type, const Samples *train, const Progress *progress)
{
  size_t n = train->n_inputs;

  if ((double) (train->n_rows + n) * (double) n * (double) (n + train->n_outputs) > MOST_MULTIPLICATIONS_TO_FIT)
    return NULL;

  LeastSquares problem = { train->n_rows, n, train->n_outputs, train->inputs, train->stride, train->targets };
  g_autoptr (Network) network = network_new_with_layers (type, n, &train->n_outputs, 1, train->n_classes);

  if (!least_squares_fit (&problem, network->layers[0].weights, network->layers[0].biases, progress))
    return NULL;
  return shared_ref (network);
}
