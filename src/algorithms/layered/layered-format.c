#include "algorithms/layered/layered-format.h"

#include "core/number-text.h"

#include <glib/gi18n.h>

static gboolean
has_threshold (const Network *network)
{
  return network->n_classes > 0 && network->n_outputs == 1;
}

static void
write_network (const Network *network, cJSON *model)
{
  if (network->n_classes > 0)
    json_add_number (model, "low_target", network->low_target);
  if (has_threshold (network))
    json_add_number (model, "threshold", layered_network_threshold (network));
  if (network->n_groups > 1)
    json_add_number (model, "groups", network->n_groups);

  layers_write (network, model);
}

static void
read_class_rule (JsonReader *reader, const cJSON *model, Network *self)
{
  self->low_target = json_get_number (reader, model, "low_target");
  if (self->low_target != 0 && self->low_target != -1)
    json_refuse (reader, model, "low_target", _ ("It must be %s or %s."), "-1", "0");

  /* It is in the file so that other programs need not know the rule behind it. */
  double threshold = layered_network_threshold (self);
  if (has_threshold (self) && json_get_number (reader, model, "threshold") != threshold)
    json_refuse (reader, model, "threshold", _ ("With these layers it must be %s."), number_exact (threshold).text);
}

static void
read_groups (JsonReader *reader, const cJSON *model, Network *self)
{
  self->n_groups = json_get_size (reader, model, "groups", 1, MAX_WEIGHTS);

  gboolean fits = self->n_groups == self->n_outputs;
  for (size_t i = 0; fits && i < self->n_layers; i++)
    fits = self->layers[i].n_units % self->n_groups == 0;
  if (!fits && self->n_groups != 1)
    json_refuse (reader, model, "groups", _ ("It must be the number of outputs, and divide every layer evenly."));
}

static Network *
read_network (JsonReader *reader, const cJSON *model, const Network *shape)
{
  g_autoptr (Network) self = layers_read (reader, model, &layered_network_type, shape);

  if (self == NULL)
    return NULL;
  if (shape->n_classes > 0)
    read_class_rule (reader, model, self);
  if (json_has (model, "groups"))
    read_groups (reader, model, self);
  return json_reader_failed (reader) ? NULL : (Network *) g_steal_pointer (&self);
}

const NetworkFormat layered_format = { "layered",          write_network,
                                       read_network,       layered_write_formula,
                                       layered_write_code, .cells = layered_write_cells };
