#include "algorithms/layered/layered-format.h"

#include "core/number-text.h"

#include <glib/gi18n.h>

#define MAX_LAYERS 1000

static gboolean
has_threshold (const Network *network)
{
  return network->n_classes > 0 && network->n_outputs == 1;
}

static void
write_network (const Network *network, cJSON *model)
{
  const LayeredNetwork *self = network_as_layered (network);

  if (network->n_classes > 0)
    json_add_number (model, "low_target", network->low_target);
  if (has_threshold (network))
    json_add_number (model, "threshold", layered_network_threshold (self));
  if (self->n_groups > 1)
    json_add_number (model, "groups", self->n_groups);

  cJSON *layers = cJSON_AddArrayToObject (model, "layers");
  for (const Layer *layer = self->layers; layer < self->layers + self->n_layers; layer++)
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

/* Without a @shape, the first row of weights gives the number of inputs. */
static LayeredNetwork *
read_layers (JsonReader *reader, const cJSON *object, const Network *shape)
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

  g_autoptr (LayeredNetwork) self =
      layered_network_new (n_inputs, sizes, n_layers, shape != NULL ? shape->n_classes : 0);
  index = 0;
  cJSON_ArrayForEach (json, layers)
    read_layer (reader, json, shape != NULL, &self->layers[index++]);
  return json_reader_failed (reader) ? NULL : g_steal_pointer (&self);
}

static void
read_class_rule (JsonReader *reader, const cJSON *model, LayeredNetwork *self)
{
  self->base.low_target = json_get_number (reader, model, "low_target");
  if (self->base.low_target != 0 && self->base.low_target != -1)
    json_refuse (reader, model, "low_target", _ ("It must be %s or %s."), "-1", "0");

  /* It is in the file so that other programs need not know the rule behind it. */
  double threshold = layered_network_threshold (self);
  if (has_threshold (&self->base) && json_get_number (reader, model, "threshold") != threshold)
    json_refuse (reader, model, "threshold", _ ("With these layers it must be %s."), number_exact (threshold).text);
}

static void
read_groups (JsonReader *reader, const cJSON *model, LayeredNetwork *self)
{
  self->n_groups = json_get_size (reader, model, "groups", 1, MAX_WEIGHTS);

  gboolean fits = self->n_groups == self->base.n_outputs;
  for (size_t i = 0; fits && i < self->n_layers; i++)
    fits = self->layers[i].n_units % self->n_groups == 0;
  if (!fits && self->n_groups != 1)
    json_refuse (reader, model, "groups", _ ("It must be the number of outputs, and divide every layer evenly."));
}

static Network *
read_network (JsonReader *reader, const cJSON *model, const Network *shape)
{
  g_autoptr (LayeredNetwork) self = read_layers (reader, model, shape);

  if (self == NULL)
    return NULL;
  if (shape->n_classes > 0)
    read_class_rule (reader, model, self);
  if (json_has (model, "groups"))
    read_groups (reader, model, self);
  return json_reader_failed (reader) ? NULL : (Network *) g_steal_pointer (&self);
}

Network *
layered_read_weights (JsonReader *reader, const cJSON *object)
{
  return (Network *) read_layers (reader, object, NULL);
}

const NetworkFormat layered_format = { "layered", write_network, read_network, layered_write_formula,
                                       layered_write_code };
