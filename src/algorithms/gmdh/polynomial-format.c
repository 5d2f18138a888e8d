#include "algorithms/gmdh/polynomial-format.h"

#include <glib/gi18n.h>

#define MAX_NEURONS_IN_A_LAYER 100000

static void
write_input (const PolynomialStack *stack, const PolynomialInput *input, cJSON *json)
{
  if (input->signal.layer == POLYNOMIAL_INPUTS)
    json_add_number (json, "input", input->signal.unit);
  else
    json_add_text (json, "neuron", polynomial_stack_neuron (stack, input->signal)->name);
  json_add_number (json, "centre", input->centre);
  if (isfinite (input->low))
    {
      json_add_number (json, "low", input->low);
      json_add_number (json, "high", input->high);
    }
}

static void
write_if_known (cJSON *json, const char *key, double value)
{
  if (isfinite (value))
    json_add_number (json, key, value);
}

static void
write_neuron (const PolynomialStack *stack, const PolynomialNeuron *neuron, cJSON *json)
{
  json_add_text (json, "name", neuron->name);

  cJSON *inputs = cJSON_AddArrayToObject (json, "inputs");
  for (size_t i = 0; i < G_N_ELEMENTS (neuron->inputs); i++)
    write_input (stack, &neuron->inputs[i], json_add (inputs, NULL, cJSON_CreateObject ()));
  json_add_numbers (json, "coefficients", neuron->coefficients, POLYNOMIAL_TERMS);
  write_if_known (json, "fit_error", neuron->fit_error);
  write_if_known (json, "score", neuron->score);
  write_if_known (json, "ridge", neuron->ridge);
}

static void
write_network (const Network *network, cJSON *model)
{
  cJSON *layers = cJSON_AddArrayToObject (model, "layers");

  for (size_t output = 0; output < network->n_outputs; output++)
    {
      const PolynomialStack *stack = &network_as_polynomial (network)->stacks[output];

      for (size_t depth = 0; depth < stack->n_kept; depth++)
        {
          cJSON *layer = json_add (layers, NULL, cJSON_CreateObject ());

          json_add_number (layer, "output", output);

          cJSON *neurons = cJSON_AddArrayToObject (layer, "neurons");
          for (size_t unit = 0; unit < stack->layers[depth]->n_survivors; unit++)
            write_neuron (stack, &stack->layers[depth]->neurons[unit], json_add (neurons, NULL, cJSON_CreateObject ()));
        }
    }
}

typedef struct
{
  JsonReader *json;
  PolynomialNetwork *network;
  size_t output;
  GHashTable *signals; /* the present output's neurons so far, by name */
} PolynomialReading;

static Signal
read_signal (const PolynomialReading *self, const cJSON *json, size_t depth)
{
  if (!json_has (json, "neuron"))
    return (Signal){ POLYNOMIAL_INPUTS,
                     json_get_size (self->json, json, "input", 0, self->network->base.n_inputs - 1) };

  const char *name = json_get_text (self->json, json, "neuron");
  const Signal *signal = name != NULL ? g_hash_table_lookup (self->signals, name) : NULL;
  if (signal != NULL && (size_t) signal->layer < depth)
    return *signal;
  json_refuse (self->json, json, "neuron", _ ("It must name a neuron of an earlier layer, or there would be a cycle."));
  return (Signal){ 0 };
}

static void
read_input (const PolynomialReading *self, const cJSON *json, size_t depth, gboolean is_held, PolynomialInput *input)
{
  input->signal = read_signal (self, json, depth);
  input->centre = json_get_number (self->json, json, "centre");
  if (!is_held)
    return;
  input->low = json_get_number (self->json, json, "low");
  input->high = json_get_number (self->json, json, "high");
  if (input->high < input->low)
    json_refuse (self->json, json, "high", _ ("The range ends before it begins."));
}

/* Exports use it as a symbol. */
static gboolean
is_neuron_name (const char *name, size_t room)
{
  size_t n_letters = strspn (name, G_CSET_A_2_Z), n_digits = strspn (name + n_letters, G_CSET_DIGITS);

  return n_letters > 0 && n_digits > 0 && name[n_letters + n_digits] == '\0' && n_letters + n_digits < room;
}

static void
read_name (const PolynomialReading *self, const cJSON *json, Signal signal, PolynomialNeuron *neuron)
{
  const char *name = json_get_text (self->json, json, "name");

  if (name == NULL || !is_neuron_name (name, sizeof neuron->name))
    json_refuse (self->json, json, "name", _ ("It must be a few capital letters and then digits, such as B2."));
  else if (!g_hash_table_insert (self->signals, (gpointer) name, g_memdup2 (&signal, sizeof signal)))
    json_refuse (self->json, json, "name", _ ("“%s” is listed twice."), name);
  else
    g_strlcpy (neuron->name, name, sizeof neuron->name);
}

static void
read_neuron (const PolynomialReading *self, const cJSON *json, Signal signal, PolynomialNeuron *neuron)
{
  const cJSON *inputs = json_get_list (self->json, json, "inputs", 2, 2, NULL), *input;
  gboolean is_held = FALSE;
  size_t index = 0;

  read_name (self, json, signal, neuron);
  cJSON_ArrayForEach (input, inputs)
    is_held = is_held || json_has (input, "low") || json_has (input, "high");
  cJSON_ArrayForEach (input, inputs)
    read_input (self, input, signal.layer, is_held, &neuron->inputs[index++]);
  json_get_numbers (self->json, json, "coefficients", neuron->coefficients, POLYNOMIAL_TERMS);
  neuron->fit_error = json_get_number_or (self->json, json, "fit_error", NAN);
  neuron->score = json_get_number_or (self->json, json, "score", NAN);
  neuron->ridge = json_get_number_or (self->json, json, "ridge", NAN);
}

/* An output's layers stand together, and the outputs in order. */
static PolynomialStack *
read_output (PolynomialReading *self, const cJSON *json)
{
  gboolean may_move_on = self->network->stacks[self->output].n_layers > 0;
  size_t last = MIN (self->output + may_move_on, self->network->base.n_outputs - 1);
  size_t output = json_get_size (self->json, json, "output", self->output, last);

  if (output != self->output)
    g_hash_table_remove_all (self->signals);
  self->output = output;
  if (self->network->stacks[output].n_layers == POLYNOMIAL_MAX_LAYERS)
    json_refuse (self->json, json, NULL, _ ("The network is past the limit of %d layers."), POLYNOMIAL_MAX_LAYERS);
  return &self->network->stacks[output];
}

static void
read_layer (PolynomialReading *self, const cJSON *json)
{
  PolynomialStack *stack = read_output (self, json);
  size_t n_neurons;
  const cJSON *neurons = json_get_list (self->json, json, "neurons", 1, MAX_NEURONS_IN_A_LAYER, &n_neurons), *neuron;

  if (neurons == NULL)
    return;

  Signal signal = { (int) stack->n_layers, 0 };
  PolynomialLayer *layer = polynomial_stack_add_layer (stack, n_neurons);
  cJSON_ArrayForEach (neuron, neurons)
    {
      read_neuron (self, neuron, signal, &layer->neurons[signal.unit]);
      signal.unit++;
    }
}

static Network *
read_network (JsonReader *reader, const cJSON *model, const Network *shape)
{
  g_autoptr (PolynomialNetwork) network = polynomial_network_new (shape->n_inputs, shape->n_outputs, shape->n_classes);
  g_autoptr (GHashTable) signals = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  const cJSON *layers = json_get_list (reader, model, "layers", 1, shape->n_outputs * POLYNOMIAL_MAX_LAYERS, NULL),
              *layer;
  PolynomialReading reading = { reader, network, 0, signals };

  cJSON_ArrayForEach (layer, layers)
    read_layer (&reading, layer);
  if (reading.output + 1 < shape->n_outputs)
    json_refuse (reader, model, "layers", _ ("Output %zu has no layer."), reading.output + 1);
  return json_reader_failed (reader) ? NULL : (Network *) g_steal_pointer (&network);
}

const NetworkFormat polynomial_format = { "polynomial",          write_network,
                                          read_network,          polynomial_write_formula,
                                          polynomial_write_code, .cells = polynomial_write_cells };
