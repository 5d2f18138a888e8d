#include "model/network-format.h"

#include <glib/gi18n.h>

#define MAX_LAYERS 1000

void
layers_write (const Network *network, cJSON *model)
{
  cJSON *layers = cJSON_AddArrayToObject (model, "layers");
  for (const Layer *layer = network->layers; layer < network->layers + network->n_layers; layer++)
    {
      cJSON *json = json_add (layers, NULL, cJSON_CreateObject ());

      json_add_text (json, "activation", activation_name (layer->activation));
      if (layer->activation == ACTIVATION_BAND)
        json_add_number (json, "theta", layer->theta);
      if (layer->is_fixed)
        cJSON_AddTrueToObject (json, "fixed");
      json_add_matrix (json, "weights", layer->weights, layer->n_units, layer->n_inputs);
      json_add_numbers (json, "biases", layer->biases, layer->n_units);
    }
}

static Activation
read_activation (JsonReader *reader, const cJSON *json)
{
  const char *names[N_ACTIVATIONS + 1] = { NULL };

  for (Activation activation = 0; activation < N_ACTIVATIONS; activation++)
    names[activation] = activation_name (activation);
  return json_get_choice (reader, json, "activation", names);
}

static void
read_layer (JsonReader *reader, const cJSON *json, gboolean needs_activation, Layer *layer)
{
  if (needs_activation || json_has (json, "activation"))
    layer->activation = read_activation (reader, json);
  if (layer->activation == ACTIVATION_BAND && (needs_activation || json_has (json, "theta")))
    layer->theta = json_get_number (reader, json, "theta");
  if (layer->theta < 0)
    json_refuse (reader, json, "theta", _ ("It must not be negative."));
  layer->is_fixed = json_has (json, "fixed") && json_get_boolean (reader, json, "fixed");
  json_get_matrix (reader, json, "weights", layer->weights, layer->n_units, layer->n_inputs);
  json_get_numbers (reader, json, "biases", layer->biases, layer->n_units);
}

Network *
layers_read (JsonReader *reader, const cJSON *object, const NetworkType *type, const Network *shape)
{
  size_t n_layers, n_inputs = shape != NULL ? shape->n_inputs : 0, n_weights = 0, index = 0;
  const cJSON *layers = json_get_list (reader, object, "layers", 1, MAX_LAYERS, &n_layers), *json;
  size_t sizes[MAX_LAYERS];

  cJSON_ArrayForEach (json, layers)
    {
      size_t n_outputs = shape != NULL && json->next == NULL ? shape->n_outputs : 0;
      const cJSON *rows = json_get_list (reader, json, "weights", MAX (n_outputs, 1),
                                         n_outputs > 0 ? n_outputs : MAX_WEIGHTS, &sizes[index]);

      if (rows != NULL && n_inputs == 0)
        json_get_list (reader, rows->child, NULL, 1, MAX_WEIGHTS, &n_inputs);
      n_weights += sizes[index] * (index > 0 ? sizes[index - 1] : n_inputs);
      if (n_weights > MAX_WEIGHTS)
        json_refuse (reader, json, "weights", _ ("The network is past the limit of %d weights."), MAX_WEIGHTS);
      index++;
    }
  if (json_reader_failed (reader))
    return NULL;

  g_autoptr (Network) self =
      network_new_with_layers (type, n_inputs, sizes, n_layers, shape != NULL ? shape->n_classes : 0);
  index = 0;
  cJSON_ArrayForEach (json, layers)
    read_layer (reader, json, shape != NULL, &self->layers[index++]);
  return json_reader_failed (reader) ? NULL : g_steal_pointer (&self);
}
