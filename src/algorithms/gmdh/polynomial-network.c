#include "algorithms/gmdh/polynomial-network.h"

#include "learn/observation.h"
#include "numeric/simd.h"

#include <stdlib.h>
#include <string.h>

#define ROWS_AT_ONCE 64
#define N_LETTERS 26

/* What is left of a sum after this much cancellation is rounding error. */
#define CANCELLED 1e-11

static inline double
hold (double value, const PolynomialInput *input)
{
  double above = value < input->low ? input->low : value;

  return above > input->high ? input->high : above;
}

static inline double
neuron_respond (const PolynomialNeuron *self, double p, double q)
{
  const double *c = self->coefficients;
  double a = p - self->inputs[0].centre, b = q - self->inputs[1].centre;
  double held_a = hold (a, &self->inputs[0]), held_b = hold (b, &self->inputs[1]);

  return c[0] + c[1] * a + c[2] * b + c[3] * held_a * held_b + c[4] * held_a * held_a + c[5] * held_b * held_b;
}

double
polynomial_neuron_respond (const PolynomialNeuron *self, double p, double q)
{
  return neuron_respond (self, p, q);
}

/* The product of two tiny or huge scales may not fit a double though the quotient does. */
static double
divide_by_both (double value, double a, double b)
{
  return isnormal (a * b) ? value / (a * b) : value / a / b;
}

PolynomialNeuron
polynomial_neuron_in_units (const PolynomialNeuron *self, Units p, Units q, Units output)
{
  PolynomialNeuron neuron = *self;
  const Units units[] = { p, q };
  const double divisors[][2] = {
    { 1, 1 }, { p.scale, 1 }, { q.scale, 1 }, { p.scale, q.scale }, { p.scale, p.scale }, { q.scale, q.scale }
  };

  for (size_t i = 0; i < 2; i++)
    {
      neuron.inputs[i].centre = self->inputs[i].centre * units[i].scale + units[i].offset;
      neuron.inputs[i].low *= units[i].scale;
      neuron.inputs[i].high *= units[i].scale;
    }
  for (size_t term = 0; term < POLYNOMIAL_TERMS; term++)
    neuron.coefficients[term] *= divide_by_both (output.scale, divisors[term][0], divisors[term][1]);
  neuron.coefficients[0] += output.offset;
  neuron.fit_error *= output.scale * output.scale;
  neuron.score *= output.scale * output.scale;
  return neuron;
}

static double
sum_or_zero (const double *parts, size_t count)
{
  double sum = 0, size = 0;

  for (size_t i = 0; i < count; i++)
    {
      sum += parts[i];
      size += fabs (parts[i]);
    }
  return fabs (sum) > CANCELLED * size ? sum : 0;
}

void
polynomial_neuron_expand (const PolynomialNeuron *self, double k[POLYNOMIAL_TERMS])
{
  const double *c = self->coefficients;
  double m = self->inputs[0].centre, n = self->inputs[1].centre;

  k[0] = sum_or_zero ((double[]){ c[0], -c[1] * m, -c[2] * n, c[3] * m * n, c[4] * m * m, c[5] * n * n }, 6);
  k[1] = sum_or_zero ((double[]){ c[1], -c[3] * n, -2 * c[4] * m }, 3);
  k[2] = sum_or_zero ((double[]){ c[2], -c[3] * m, -2 * c[5] * n }, 3);
  memcpy (k + 3, c + 3, 3 * sizeof (double));
}

static void
layer_clear (PolynomialLayer *self)
{
  g_free (self->neurons);
  g_free (self->birth_order);
}

/* As a spreadsheet names its columns: A to Z, then AA. */
static void
name_neuron (PolynomialNeuron *neuron, size_t depth, size_t rank)
{
  char letters[8] = "";
  char *first = letters + sizeof letters - 1;

  for (size_t rest = rank + 1; rest > 0 && first > letters; rest = (rest - 1) / N_LETTERS)
    *--first = (char) ('A' + (rest - 1) % N_LETTERS);
  g_snprintf (neuron->name, sizeof neuron->name, "%s%zu", first, depth + 1);
}

PolynomialLayer *
polynomial_layer_new (size_t depth, size_t n_neurons)
{
  PolynomialLayer *self = shared_new (PolynomialLayer, layer_clear);

  self->n_neurons = self->n_survivors = self->n_candidates = n_neurons;
  self->neurons = g_new (PolynomialNeuron, n_neurons);
  for (size_t unit = 0; unit < n_neurons; unit++)
    {
      PolynomialInput unheld = { .low = -INFINITY, .high = INFINITY };

      self->neurons[unit] =
          (PolynomialNeuron){ .inputs = { unheld, unheld }, .fit_error = NAN, .score = NAN, .ridge = NAN };
      name_neuron (&self->neurons[unit], depth, unit);
    }
  return self;
}

void
polynomial_stack_append (PolynomialStack *self, PolynomialLayer *layer)
{
  self->layers = g_renew (PolynomialLayer *, self->layers, self->n_layers + 1);
  self->layers[self->n_layers++] = shared_ref (layer);
}

void
polynomial_stack_clear (PolynomialStack *self)
{
  for (size_t layer = 0; layer < self->n_layers; layer++)
    shared_unref (self->layers[layer]);
  g_free (self->layers);
}

PolynomialLayer *
polynomial_stack_add_layer (PolynomialStack *self, size_t n_neurons)
{
  g_autoptr (PolynomialLayer) layer = polynomial_layer_new (self->n_layers, n_neurons);

  polynomial_stack_append (self, layer);
  self->n_kept = self->n_layers;
  return self->layers[self->n_layers - 1];
}

static Signal
stack_output (const PolynomialStack *self)
{
  return (Signal){ (int) MAX (self->n_kept, 1) - 1, 0 };
}

static int
compare_signals (const void *a, const void *b)
{
  const Signal *first = a, *second = b;

  return first->layer != second->layer ? first->layer - second->layer : first->unit - second->unit;
}

GArray *
polynomial_stack_ancestry (const PolynomialStack *self, Signal neuron)
{
  GArray *ancestry = g_array_new (FALSE, FALSE, sizeof (Signal));
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  g_array_append_val (ancestry, neuron);
  for (guint next = 0; next < ancestry->len; next++)
    {
      const PolynomialNeuron *child = polynomial_stack_neuron (self, g_array_index (ancestry, Signal, next));

      for (size_t i = 0; i < 2; i++)
        {
          Signal parent = child->inputs[i].signal;

          if (parent.layer != POLYNOMIAL_INPUTS
              && g_hash_table_add (seen, (gpointer) polynomial_stack_neuron (self, parent)))
            g_array_append_val (ancestry, parent);
        }
    }
  g_array_sort (ancestry, compare_signals);
  return ancestry;
}

static size_t
place_in (const GArray *ancestry, Signal neuron)
{
  const Signal *found = bsearch (&neuron, ancestry->data, ancestry->len, sizeof (Signal), compare_signals);

  return (size_t) (found - (const Signal *) ancestry->data);
}

/* Fills ROWS_AT_ONCE places of @signals for each neuron of @ancestry. */
static void
evaluate_block (const PolynomialStack *self, const GArray *ancestry, const double *inputs, size_t stride, size_t n_rows,
                double *signals)
{
  for (size_t place = 0; place < ancestry->len; place++)
    {
      const PolynomialNeuron neuron = *polynomial_stack_neuron (self, g_array_index (ancestry, Signal, place));
      double gathered[2][ROWS_AT_ONCE];
      const double *from[2] = { gathered[0], gathered[1] };

      for (size_t i = 0; i < 2; i++)
        {
          Signal signal = neuron.inputs[i].signal;

          if (signal.layer != POLYNOMIAL_INPUTS)
            from[i] = signals + place_in (ancestry, signal) * ROWS_AT_ONCE;
          else
            for (size_t row = 0; row < n_rows; row++)
              gathered[i][row] = inputs[row * stride + (size_t) signal.unit];
        }
      for (size_t row = 0; row < n_rows; row++)
        signals[place * ROWS_AT_ONCE + row] = neuron_respond (&neuron, from[0][row], from[1][row]);
    }
}

void
polynomial_stack_evaluate (const PolynomialStack *self, Signal signal, const double *inputs, size_t stride,
                           size_t n_rows, double *values)
{
  if (signal.layer == POLYNOMIAL_INPUTS)
    {
      for (size_t row = 0; row < n_rows; row++)
        values[row] = inputs[row * stride + (size_t) signal.unit];
      return;
    }

  g_autoptr (GArray) ancestry = polynomial_stack_ancestry (self, signal);
  size_t n_signals = ancestry->len;
  g_autofree double *signals = g_new (double, n_signals *ROWS_AT_ONCE);

  for (size_t first = 0; first < n_rows; first += ROWS_AT_ONCE)
    {
      size_t count = MIN (ROWS_AT_ONCE, n_rows - first);

      evaluate_block (self, ancestry, inputs + first * stride, stride, count, signals);
      memcpy (values + first, signals + (n_signals - 1) * ROWS_AT_ONCE, count * sizeof (double));
    }
}

static int
class_of (const double *outputs, size_t n_outputs)
{
  size_t largest = 0;

  for (size_t output = 1; output < n_outputs; output++)
    if (outputs[output] > outputs[largest])
      largest = output;
  return n_outputs == 1 ? outputs[0] >= 0 : (int) largest;
}

static void
respond (const Network *network, const double *inputs, size_t n_rows, double *outputs, int *classes)
{
  const PolynomialNetwork *self = network_as_polynomial (network);
  size_t n_outputs = network->n_outputs;
  g_autofree double *values = g_new (double, n_rows);

  for (size_t output = 0; output < n_outputs; output++)
    {
      const PolynomialStack *stack = &self->stacks[output];

      if (stack->n_kept > 0)
        polynomial_stack_evaluate (stack, stack_output (stack), inputs, simd_padded (network->n_inputs + 1), n_rows,
                                   values);
      for (size_t row = 0; row < n_rows; row++)
        outputs[row * n_outputs + output] = stack->n_kept > 0 ? values[row] : 0;
    }
  for (size_t row = 0; classes != NULL && row < n_rows; row++)
    classes[row] = class_of (outputs + row * n_outputs, n_outputs);
}

/* VALUE_OUTPUTS has only the network's outputs; polynomial_stack_evaluate() gives any neuron's. */
static Observation *
probe (Network *network, const double *inputs)
{
  Observation *observation = observation_new (NULL, network);
  g_autofree double *outputs = g_new (double, network->n_outputs);

  respond (network, inputs, 1, outputs, NULL);
  observation->flow = FLOW_FORWARD;
  observation_add (observation, VALUE_INPUTS, 0, inputs, network->n_inputs);
  observation_add (observation, VALUE_OUTPUTS, 0, outputs, network->n_outputs);
  return observation;
}

static gboolean
neuron_is_finite (const PolynomialNeuron *self)
{
  for (size_t term = 0; term < POLYNOMIAL_TERMS; term++)
    if (!isfinite (self->coefficients[term]))
      return FALSE;
  return isfinite (self->inputs[0].centre) && isfinite (self->inputs[1].centre);
}

static gboolean
is_finite (const Network *network)
{
  const PolynomialStack *stacks = network_as_polynomial (network)->stacks;

  for (const PolynomialStack *stack = stacks; stack < stacks + network->n_outputs; stack++)
    for (size_t layer = 0; layer < stack->n_kept; layer++)
      for (size_t unit = 0; unit < stack->layers[layer]->n_survivors; unit++)
        if (!neuron_is_finite (&stack->layers[layer]->neurons[unit]))
          return FALSE;
  return TRUE;
}

static gboolean
layers_equal (const PolynomialLayer *a, const PolynomialLayer *b)
{
  if (a->n_neurons != b->n_neurons)
    return FALSE;
  for (size_t unit = 0; unit < a->n_neurons; unit++)
    if (memcmp (&a->neurons[unit], &b->neurons[unit], offsetof (PolynomialNeuron, name)) != 0)
      return FALSE;
  return TRUE;
}

static gboolean
equal (const Network *network, const Network *other)
{
  for (size_t output = 0; output < network->n_outputs; output++)
    {
      const PolynomialStack *a = &network_as_polynomial (network)->stacks[output];
      const PolynomialStack *b = &network_as_polynomial (other)->stacks[output];

      if (a->n_layers != b->n_layers || a->n_kept != b->n_kept)
        return FALSE;
      for (size_t layer = 0; layer < a->n_layers; layer++)
        if (!layers_equal (a->layers[layer], b->layers[layer]))
          return FALSE;
    }
  return TRUE;
}

static size_t
cost (const Network *network)
{
  const PolynomialStack *stacks = network_as_polynomial (network)->stacks;
  size_t n_neurons = 0;

  for (const PolynomialStack *stack = stacks; stack < stacks + network->n_outputs; stack++)
    for (size_t layer = 0; layer < stack->n_kept; layer++)
      n_neurons += stack->layers[layer]->n_survivors;
  return n_neurons * 3 * POLYNOMIAL_TERMS;
}

static void
network_clear (PolynomialNetwork *self)
{
  for (size_t output = 0; output < self->base.n_outputs; output++)
    polynomial_stack_clear (&self->stacks[output]);
  g_free (self->stacks);
}

const NetworkType polynomial_network_type = { respond, probe, is_finite, equal, cost };

PolynomialNetwork *
polynomial_network_new (size_t n_inputs, size_t n_outputs, size_t n_classes)
{
  PolynomialNetwork *self = shared_new (PolynomialNetwork, network_clear);

  self->base = (Network){ &polynomial_network_type, n_inputs, n_outputs, n_classes, .low_target = -1 };
  self->stacks = g_new0 (PolynomialStack, n_outputs);
  return self;
}

static gboolean
input_is_sound (const PolynomialInput *input, const PolynomialStack *stack, size_t depth, size_t n_inputs)
{
  Signal signal = input->signal;

  if (signal.layer < POLYNOMIAL_INPUTS || signal.layer >= (int) depth || signal.unit < 0)
    return FALSE;
  return input->low <= input->high
         && (size_t) signal.unit < (signal.layer < 0 ? n_inputs : stack->layers[signal.layer]->n_neurons);
}

static gboolean
stack_is_sound (const PolynomialStack *self, size_t n_inputs)
{
  for (size_t depth = 0; depth < self->n_layers; depth++)
    {
      const PolynomialLayer *layer = self->layers[depth];

      if (layer->n_neurons == 0)
        return FALSE;
      for (size_t unit = 0; unit < layer->n_neurons; unit++)
        for (size_t i = 0; i < 2; i++)
          if (!input_is_sound (&layer->neurons[unit].inputs[i], self, depth, n_inputs))
            return FALSE;
    }
  return self->n_kept > 0 && self->n_layers <= POLYNOMIAL_MAX_LAYERS;
}

gboolean
polynomial_network_is_sound (const PolynomialNetwork *self)
{
  for (size_t output = 0; output < self->base.n_outputs; output++)
    if (!stack_is_sound (&self->stacks[output], self->base.n_inputs))
      return FALSE;
  return TRUE;
}

static void
prune_stack (const PolynomialStack *whole, Signal winner, PolynomialStack *pruned)
{
  g_autoptr (GArray) ancestry = polynomial_stack_ancestry (whole, winner);
  const Signal *old = (const Signal *) ancestry->data;
  g_autofree Signal *moved = g_new0 (Signal, ancestry->len);

  for (size_t first = 0, end = 0; first < ancestry->len; first = end)
    {
      while (end < ancestry->len && old[end].layer == old[first].layer)
        end++;

      PolynomialLayer *layer = polynomial_stack_add_layer (pruned, end - first);
      for (size_t place = first; place < end; place++)
        {
          PolynomialNeuron *neuron = &layer->neurons[place - first];

          *neuron = *polynomial_stack_neuron (whole, old[place]);
          moved[place] = (Signal){ (int) pruned->n_layers - 1, (int) (place - first) };
          for (size_t i = 0; i < 2; i++)
            if (neuron->inputs[i].signal.layer != POLYNOMIAL_INPUTS)
              neuron->inputs[i].signal = moved[place_in (ancestry, neuron->inputs[i].signal)];
        }
    }
}

PolynomialNetwork *
polynomial_network_single_out (const PolynomialNetwork *self, size_t output, Signal neuron)
{
  PolynomialNetwork *pruned = polynomial_network_new (self->base.n_inputs, self->base.n_outputs, self->base.n_classes);

  for (size_t i = 0; i < self->base.n_outputs; i++)
    prune_stack (&self->stacks[i], i == output ? neuron : stack_output (&self->stacks[i]), &pruned->stacks[i]);
  return pruned;
}

PolynomialNetwork *
polynomial_network_prune (const PolynomialNetwork *self)
{
  return polynomial_network_single_out (self, 0, stack_output (&self->stacks[0]));
}
