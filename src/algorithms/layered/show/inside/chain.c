#include "algorithms/layered/show/inside/chain.h"

#include "algorithms/layered/show/layered-picture.h"

#include <math.h>

double
layer_activate (const Layer *layer, double net)
{
  switch (layer->activation)
    {
    case ACTIVATION_LOGISTIC:
    case ACTIVATION_SOFTMAX:
      return 1 / (1 + exp (-net));
    case ACTIVATION_BIPOLAR:
      return tanh (net / 2);
    case ACTIVATION_TANH:
      return tanh (net);
    case ACTIVATION_RELU:
      return fmax (net, 0);
    case ACTIVATION_SIGN:
      return net >= 0 ? 1 : -1;
    case ACTIVATION_STEP:
      return net >= 0;
    case ACTIVATION_BAND:
      return (net > layer->theta) - (net < -layer->theta);
    default:
      return net;
    }
}

double
activation_slope (Activation activation, double output)
{
  switch (activation)
    {
    case ACTIVATION_LOGISTIC:
    case ACTIVATION_SOFTMAX:
      return output * (1 - output);
    case ACTIVATION_BIPOLAR:
      return (1 - output * output) / 2;
    case ACTIVATION_TANH:
      return 1 - output * output;
    case ACTIVATION_RELU:
      return output > 0;
    default:
      return activation == ACTIVATION_LINEAR;
    }
}

double
log_sum_exp (const double *nets, size_t count, size_t left_out)
{
  double largest = -INFINITY, total = 0;

  for (size_t i = 0; i < count; i++)
    largest = i != left_out ? fmax (largest, nets[i]) : largest;
  for (size_t i = 0; i < count; i++)
    total += i != left_out ? exp (nets[i] - largest) : 0;
  return largest + log (total);
}

double
chain_slope (const Chain *self, size_t layer, size_t unit)
{
  if (self->is_cross_entropy && layer + 1 == self->network->n_layers)
    return 1;
  return activation_slope (self->network->layers[layer].activation,
                           observed (self->signals, VALUE_OUTPUTS, layer, unit));
}

double
chain_miss (const Chain *self, size_t output)
{
  return observed (self->signals, VALUE_OUTPUTS, self->network->n_layers - 1, output) - self->targets[output];
}

/* Cross-entropy is taken from the nets, as an output may round to 0 or 1. */
static double
loss_from_nets (const Chain *self, const double *nets)
{
  const Layer *layer = &self->network->layers[self->network->n_layers - 1];
  double loss = 0;

  for (size_t unit = 0; unit < layer->n_units; unit++)
    {
      double target = self->targets[unit];

      if (!self->is_cross_entropy)
        loss += pow (target - layer_activate (layer, nets[unit]), 2) / 2;
      else if (layer->activation != ACTIVATION_SOFTMAX)
        loss += log_sum_exp ((double[]){ 0, nets[unit] }, 2, 2) - target * nets[unit];
      else if (target > 0)
        loss += log_sum_exp (nets, layer->n_units, layer->n_units) - nets[unit];
    }
  return loss;
}

/* Only what the change moves is sent on, so the weight's own layer costs next to nothing. */
double
chain_loss (const Chain *self, double change)
{
  size_t layer = (size_t) self->wire.layer, count;
  const double *old = observation_get (self->signals, VALUE_NETS, layer, &count);
  g_autofree double *nets = g_memdup2 (old, count * sizeof (double));

  nets[self->wire.unit] += change * observed_input (self->signals, self->wire.layer, self->wire.input);
  for (; layer + 1 < self->network->n_layers; layer++)
    {
      const Layer *from = &self->network->layers[layer], *to = from + 1;
      const double *next_old = observation_get (self->signals, VALUE_NETS, layer + 1, NULL);
      double *next = g_memdup2 (next_old, to->n_units * sizeof (double));

      for (size_t input = 0; input < from->n_units; input++)
        {
          double moved = layer_activate (from, nets[input]) - layer_activate (from, old[input]);

          for (size_t unit = 0; moved != 0 && unit < to->n_units; unit++)
            next[unit] += moved * to->weights[unit * to->n_inputs + input];
        }
      g_free (nets);
      nets = next;
      old = next_old;
    }
  return loss_from_nets (self, nets);
}

/* ∂E/∂net of each unit, by layer, back to the weight's own. */
static GPtrArray *
find_pulls (const Chain *self)
{
  const Network *network = self->network;
  GPtrArray *pulls = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_set_size (pulls, (int) network->n_layers);
  for (size_t layer = network->n_layers; layer-- > (size_t) self->wire.layer;)
    {
      gboolean is_last = layer + 1 == network->n_layers;
      size_t n_units = network->layers[layer].n_units;
      double *own = pulls->pdata[layer] = g_new0 (double, n_units);

      for (size_t next = 0; !is_last && next < network->layers[layer + 1].n_units; next++)
        for (size_t unit = 0; unit < n_units; unit++)
          own[unit] += ((const double *) pulls->pdata[layer + 1])[next]
                       * network_weight (network, (int) layer + 1, next, (int) unit);
      for (size_t unit = 0; unit < n_units; unit++)
        own[unit] = (is_last ? chain_miss (self, unit) : own[unit]) * chain_slope (self, layer, unit);
    }
  return pulls;
}

/* Leads each route, whose product has come as far as a net, on to the nets of @layer. Those that carry most stay. */
static void
extend_routes (Chain *self, size_t layer, const double *pulls)
{
  Route best[MOST_ROUTES + 1];
  double carried[MOST_ROUTES + 1];
  size_t count = 0;

  for (size_t i = 0; i < self->n_routes; i++)
    {
      Route route = self->routes[i];
      size_t from = route.units[layer - 1];
      double so_far = route.product * chain_slope (self, layer - 1, from);

      for (size_t unit = 0; unit < self->network->layers[layer].n_units; unit++)
        {
          size_t place = count;

          if (!is_wired (self->network, layer, unit, from))
            continue;
          route.units[layer] = unit;
          route.product = so_far * network_weight (self->network, (int) layer, unit, (int) from);
          for (; place > 0 && fabs (route.product * pulls[unit]) > carried[place - 1]; place--)
            {
              best[place] = best[place - 1];
              carried[place] = carried[place - 1];
            }
          best[place] = route;
          carried[place] = fabs (route.product * pulls[unit]);
          count = MIN (count + 1, MOST_ROUTES);
        }
    }
  memcpy (self->routes, best, count * sizeof (Route));
  self->n_routes = count;
  self->n_paths *= (double) self->network->layers[layer].n_units / (double) self->network->n_groups;
}

Chain
chain_follow (Network *network, const double *inputs, const double *targets, gboolean is_cross_entropy, Selection wire)
{
  Chain self = {
    network, network_probe (network, inputs), targets, is_cross_entropy, wire, .n_paths = 1, .n_routes = 1
  };
  g_autoptr (GPtrArray) pulls = find_pulls (&self);
  double input = observed_input (self.signals, wire.layer, wire.input);
  size_t last = network->n_layers - 1;

  self.gradient = input * ((const double *) pulls->pdata[wire.layer])[wire.unit];
  self.routes[0].units[wire.layer] = (size_t) wire.unit;
  self.routes[0].product = input;
  for (size_t layer = (size_t) wire.layer + 1; layer <= last; layer++)
    extend_routes (&self, layer, pulls->pdata[layer]);
  for (Route *route = self.routes; route < self.routes + self.n_routes; route++)
    route->product *= chain_slope (&self, last, route->units[last]) * chain_miss (&self, route->units[last]);
  return self;
}

void
chain_clear (Chain *self)
{
  shared_clear (&self->signals);
}
