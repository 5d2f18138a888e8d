#include "render/plots/responses.h"

#include <math.h>
#include <string.h>

/* An activation takes about as long as this many multiplications. */
#define ROW_OVERHEAD 60

Responses *
responses_new (const Network *network, Samples *rows)
{
  Responses *self = g_new (Responses, 1);
  size_t width = network != NULL ? network->n_outputs : rows->n_outputs;

  *self = (Responses){ shared_ref (rows), width, g_new (double, rows->n_rows *width), g_new (int, rows->n_rows) };
  if (network != NULL && rows->n_rows > 0)
    network_respond (network, rows->inputs, rows->n_rows, self->outputs, self->classes);
  for (size_t i = 0; network == NULL && i < rows->n_rows * width; i++)
    {
      self->outputs[i] = NAN;
      self->classes[i / width] = CLASS_TIE;
    }
  return self;
}

Responses *
responses_new_for_layer (const Network *network, size_t layer, gboolean as_nets, Samples *rows)
{
  g_autofree Layer *layers = g_memdup2 (network->layers, (layer + 1) * sizeof (Layer));
  Network front = *network;
  Responses *self = g_new (Responses, 1);

  if (as_nets)
    layers[layer].activation = ACTIVATION_LINEAR;
  front.layers = layers;
  front.n_layers = layer + 1;
  front.n_outputs = layers[layer].n_units;
  *self = (Responses){ shared_ref (rows), front.n_outputs, g_new (double, rows->n_rows *front.n_outputs) };
  network_respond (&front, rows->inputs, rows->n_rows, self->outputs, NULL);
  return self;
}

void
responses_free (Responses *self)
{
  shared_unref (self->rows);
  g_free (self->outputs);
  g_free (self->classes);
  g_free (self);
}

gboolean
responses_is_mistake (const Responses *self, const Network *network, size_t row)
{
  return self->classes[row] != (int) self->rows->classes[row]
         || (self->width == 1 && network->n_layers == 1 && network->layers[0].activation == ACTIVATION_BAND
             && self->outputs[row] == 0);
}

void
network_take_weights (Network *copy, const double *weights)
{
  for (Layer *layer = copy->layers; layer < copy->layers + copy->n_layers; layer++)
    for (size_t unit = 0; unit < layer->n_units; unit++, weights += layer->n_inputs + 1)
      {
        memcpy (layer->weights + unit * layer->n_inputs, weights, layer->n_inputs * sizeof (double));
        layer->biases[unit] = weights[layer->n_inputs];
      }
}

Network *
network_with_weights (const Network *network, const double *weights)
{
  g_autofree size_t *sizes = g_new (size_t, network->n_layers);
  Network *copy;

  for (size_t i = 0; i < network->n_layers; i++)
    sizes[i] = network->layers[i].n_units;
  copy = network_new_with_layers (network->type, network->n_inputs, sizes, network->n_layers, network->n_classes);
  copy->low_target = network->low_target;
  copy->n_groups = network->n_groups;
  for (size_t i = 0; i < network->n_layers; i++)
    {
      copy->layers[i].activation = network->layers[i].activation;
      copy->layers[i].theta = network->layers[i].theta;
    }
  network_take_weights (copy, weights);
  return copy;
}

/* One from each equal stretch, at an uneven place, so that classes that alternate are all met. */
static size_t
picked_row (size_t index, size_t count, size_t n_rows)
{
  size_t first = index * n_rows / count, length = (index + 1) * n_rows / count - first;

  return first + (size_t) ((index * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)) >> 33) % length;
}

Samples *
samples_pick (Samples *all, size_t limit)
{
  Samples *self;

  if (all->n_rows <= limit)
    return shared_ref (all);
  self = samples_new (limit, all->n_inputs, all->n_outputs, all->n_classes);
  self->levels = all->levels != NULL ? g_new (double, limit) : NULL;
  for (size_t i = 0; i < limit; i++)
    {
      size_t row = picked_row (i, limit, all->n_rows);

      memcpy (samples_inputs (self, i), samples_inputs (all, row), all->stride * sizeof (double));
      memcpy (samples_targets (self, i), samples_targets (all, row), all->n_outputs * sizeof (double));
      self->table_rows[i] = all->table_rows[row];
      if (all->levels != NULL)
        self->levels[i] = all->levels[row];
      if (all->classes != NULL)
        self->classes[i] = all->classes[row];
    }
  return self;
}

size_t
rows_affordable (const Network *network, size_t least, size_t most)
{
  double cost = network != NULL ? (double) (network_cost (network) + 4 * network->n_inputs) : 0;

  return (size_t) CLAMP (WORK_BUDGET / (cost + ROW_OVERHEAD), (double) least, (double) most);
}

Network *
plotted_network (const SceneBuilder *builder)
{
  const Snapshot *snapshot = builder->snapshot;
  Network *network = snapshot->result;

  if (network == NULL || (snapshot_cursor (snapshot)->stop == STOP_DIVERGED && !network_is_finite (network)))
    return NULL;
  return network;
}

const Network *
network_before_update (const SceneBuilder *builder)
{
  const Snapshot *snapshot = builder->snapshot;

  if (snapshot->now->flow != FLOW_UPDATE || snapshot->before == NULL || snapshot_cursor (snapshot)->finished
      || !snapshot->setup->type->observes_result || network_equal (snapshot->before->network, snapshot->now->network))
    return NULL;
  return snapshot->before->network;
}

gboolean
errors_are_scaled (const SceneBuilder *builder)
{
  for (size_t i = 0; pipeline_task (builder->pipeline) == TASK_REGRESS && i < builder->pipeline->n_targets; i++)
    if (builder->pipeline->targets[i].scale != 1)
      return TRUE;
  return FALSE;
}

const char *
why_no_network (const SceneBuilder *builder)
{
  if (snapshot_cursor (builder->snapshot)->stop == STOP_DIVERGED)
    return _ ("The weights have grown too large to show. Try a smaller learning rate.");
  return _ ("The network has no answers yet.");
}

void
plot_network (SceneBuilder *builder, void (*add_chart) (SceneBuilder *builder, const Network *network))
{
  const Network *network = plotted_network (builder);

  if (network == NULL)
    scene_add_notice (builder, why_no_network (builder));
  else
    add_chart (builder, network);
}

size_t
plotted_output (const SceneBuilder *builder)
{
  const Network *layered = network_with_layers (builder->snapshot->now->network);
  Selection selection = builder->view->selection;
  size_t output = (size_t) selection.output;

  if (layered != NULL && selection.kind != SELECTED_NOTHING && (size_t) selection.layer == layered->n_layers - 1)
    output = (size_t) selection.unit;
  return output < pipeline_n_outputs (builder->pipeline) ? output : 0;
}

Responses *
responses_new_for_row (const Network *network, const double *inputs)
{
  g_autoptr (Samples) row = samples_new (1, network->n_inputs, network->n_outputs, network->n_classes);

  memcpy (row->inputs, inputs, network->n_inputs * sizeof (double));
  return responses_new (network, row);
}

gboolean
current_answer_is_asked (const SceneBuilder *builder)
{
  const Snapshot *snapshot = builder->snapshot;

  return (snapshot->is_question || snapshot_is_midway (snapshot))
         && (snapshot->is_probe || snapshot->now->flow == FLOW_FORWARD);
}

double
current_output (const SceneBuilder *builder, size_t output)
{
  const Snapshot *snapshot = builder->snapshot;
  g_autoptr (Responses) answer =
      responses_new_for_row (snapshot->result, observation_get (snapshot->now, VALUE_INPUTS, 0, NULL));

  return current_answer_is_asked (builder) ? NAN : answer->outputs[output];
}

Network *
least_squares_for (const SceneBuilder *builder)
{
  const Network *network = network_with_layers (builder->snapshot->now->network);
  Samples *train = builder->snapshot->setup->dataset->train;
  size_t width = train->n_inputs + 1, limit = (size_t) (WORK_BUDGET / (width * width + ROW_OVERHEAD));
  g_autoptr (Samples) rows = NULL;

  if (network == NULL || network->n_layers != 1 || network->layers[0].activation != ACTIVATION_LINEAR
      || train->n_rows == 0 || limit < MIN (train->n_rows, 10 * width))
    return NULL;
  rows = samples_pick (train, limit);
  return network_least_squares (network->type, rows, builder->progress);
}
