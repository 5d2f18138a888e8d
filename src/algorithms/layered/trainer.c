/* Where the weights lie in the state, how they begin, and how they and a step's values are read out. */
#include "algorithms/layered/trainer.h"

#include "core/random.h"

#include <math.h>

#define INPUTS_IN_BAND 32

/* A validation error above this share of the targets' variance is hardly better than answering the mean. */
#define PLATEAU_SHARE 0.9

/* Returns the layer's length, and sets @biases to where in it they begin. */
static size_t
lay_out_layer (LayerView *layer, WeightLayout layout, size_t *biases)
{
  layer->unit_stride = layer->input_stride = layer->bias_stride = 1;
  if (layout == LAYOUT_BIAS_IN_ROW)
    {
      layer->unit_stride = layer->bias_stride = simd_padded (layer->n_inputs + 1);
      *biases = layer->n_inputs;
      return (layer->n_units == 1 ? 1 : padded_units (layer->n_units)) * layer->unit_stride;
    }
  if (layout == LAYOUT_BY_UNIT)
    {
      layer->unit_stride = simd_padded (layer->n_inputs);
      *biases = simd_padded (layer->n_units) * layer->unit_stride;
    }
  else
    {
      layer->input_stride = simd_padded (layer->n_units);
      *biases = layer->n_inputs * layer->input_stride;
    }
  return *biases + simd_padded (layer->n_units);
}

/* Returns the length of all the weights. @weights is NULL while only that is wanted. */
static size_t
lay_out (Trainer *self, size_t n_inputs, double *weights)
{
  size_t length = 0;

  for (size_t i = 0; i < self->plan.n_layers; i++)
    {
      const LayerPlan *plan = &self->plan.layers[i];
      LayerView *layer = &self->layers[i];
      size_t start = length, biases;

      layer->n_inputs = i == 0 ? n_inputs : plan[-1].n_units;
      layer->n_units = plan->n_units;
      layer->activation = plan->activation;
      layer->theta = plan->theta;
      length += lay_out_layer (layer, plan->layout, &biases);
      if (weights != NULL)
        {
          layer->weights = weights + start;
          layer->biases = weights + start + biases;
        }
    }
  return length;
}

/* Every group sees all the network's inputs, but only its own units. */
static gboolean
is_linked (const Trainer *self, size_t layer, size_t unit, size_t input)
{
  const LayerView *view = &self->layers[layer];
  size_t n_groups = self->plan.n_groups;

  return n_groups == 1 || layer == 0 || input == view->n_inputs
         || input * n_groups / view->n_inputs == unit * n_groups / view->n_units;
}

static double
first_weight (const LayerPlan *plan, const Layer *given, size_t unit, size_t input, gboolean is_bias, Random *random)
{
  if (plan->is_fixed)
    return is_bias ? plan->bias : 1;
  if (given != NULL)
    return is_bias ? given->biases[unit] : given->weights[unit * given->n_inputs + input];
  return (is_bias ? plan->bias : 0) + random_uniform (random, -plan->spread, plan->spread);
}

/* Layers that @first, which may be NULL, does not have are random. */
static void
draw_weights (Trainer *self, const Network *first)
{
  Random random = random_new (self->schedule.seed, RANDOM_WEIGHTS, self->schedule.state->restarts);

  for (size_t i = 0; i < self->plan.n_layers; i++)
    {
      const LayerView *layer = &self->layers[i];
      const Layer *given = first != NULL && i < first->n_layers ? &first->layers[i] : NULL;

      for (size_t unit = 0; unit < layer->n_units; unit++)
        for (size_t input = 0; input <= layer->n_inputs; input++)
          if (is_linked (self, i, unit, input))
            *layer_view_weight (layer, unit, input) =
                first_weight (&self->plan.layers[i], given, unit, input, input == layer->n_inputs, &random);
    }
}

static void
measure (Schedule *schedule, const guint32 *rows, size_t n_rows)
{
  const Trainer *self = (const Trainer *) schedule;
  Measurement *measurement = &schedule->state->measurement;
  const double *inputs[BLOCK_ROWS] = { 0 };
  int classes[BLOCK_ROWS];
  double squares = 0, largest = measurement->largest_error;

  for (size_t i = 0; i < n_rows; i++)
    inputs[i] = samples_inputs (schedule->train, rows[i]);
  self->block->send (self->block, inputs, n_rows);
  if (schedule->plan.rules.scores_accuracy)
    {
      block_decide (self->block, n_rows, classes);
      for (size_t i = 0; i < n_rows; i++)
        measurement->n_right += classes[i] == (int) schedule->train->classes[rows[i]];
      return;
    }
  for (size_t output = 0; output < schedule->train->n_outputs; output++)
    for (size_t i = 0; i < n_rows; i++)
      {
        double error = fabs (trainer_target (self, rows[i], output) - block_outputs (self->block, output)[i]);

        squares += error * error;
        largest = MAX (largest, error);
      }
  measurement->squared_error += squares;
  measurement->largest_error = largest;
}

/* The weights jump, so their previous changes no longer hold. */
static void
take_step (Schedule *schedule, int phase)
{
  Trainer *self = (Trainer *) schedule;

  if (self->changes != NULL)
    memset (self->changes, 0, self->weights_length * sizeof (double));
  if (phase == schedule->plan.restart_phase)
    draw_weights (self, NULL);
}

static double
find_plateau (const Trainer *self)
{
  const RowList *list = &self->schedule.validation_rows;
  double total = 0;

  for (size_t output = 0; output < self->schedule.train->n_outputs; output++)
    total += samples_variance (self->schedule.train, list->rows, list->count, output, self->least_target);
  return PLATEAU_SHARE * (total / (double) self->schedule.train->n_outputs);
}

Trainer *
trainer_new (const TrainerPlan *plan, SchedulePlan timing, const Settings *settings, const Samples *train,
             const Network *first)
{
  Trainer *self = g_malloc0 (plan->size);

  self->plan = *plan;
  self->plan.n_groups = MAX (plan->n_groups, 1);
  for (LayerPlan *layer = self->plan.layers; layer < self->plan.layers + plan->n_layers; layer++)
    if (!layer->is_fixed && settings_get (settings, spread_parameter.name) != NULL)
      {
        layer->spread = settings_get_number (settings, spread_parameter.name, 0);
        layer->bias = 0;
      }
  self->low_target = activation_low_target (plan->layers[plan->n_layers - 1].activation);
  self->least_target = train->n_classes > 0 ? self->low_target : -INFINITY;
  self->weights_length = lay_out (self, train->n_inputs, NULL);
  self->signals_length = layer_views_place (self->layers, plan->n_layers);

  size_t n_signals = plan->n_signals * self->signals_length, n_changes = plan->has_changes ? self->weights_length : 0;

  timing.n_parameters = self->weights_length;
  timing.own_size = (n_signals + n_changes) * sizeof (double) + plan->own_size;
  timing.block = BLOCK_ROWS;
  timing.measure = measure;
  timing.take_step = take_step;
  schedule_init (&self->schedule, &timing, settings, train);
  self->weights = self->schedule.parameters;
  self->signals = self->schedule.own;
  self->changes = plan->has_changes ? self->signals + n_signals : NULL;
  self->own = self->signals + n_signals + n_changes;
  lay_out (self, train->n_inputs, self->weights);
  self->block = block_new (self->layers, plan->n_layers, self->plan.n_groups, self->low_target);
  self->schedule.plateau = find_plateau (self);
  draw_weights (self, network_with_layers (first));
  schedule_start (&self->schedule);
  return self;
}

void
trainer_free (Learner *learner)
{
  block_free (((Trainer *) learner)->block);
  schedule_clear ((Schedule *) learner);
  g_free (learner);
}

static double *
editable_weight (const Trainer *self, const Edit *edit)
{
  if ((size_t) edit->layer >= self->plan.n_layers || self->plan.layers[edit->layer].is_fixed)
    return NULL;

  const LayerView *layer = &self->layers[edit->layer];
  size_t input = edit->input == EDIT_BIAS ? layer->n_inputs : (size_t) edit->input;

  if ((size_t) edit->unit >= layer->n_units || (edit->input != EDIT_BIAS && input >= layer->n_inputs)
      || !is_linked (self, edit->layer, edit->unit, input))
    return NULL;
  return layer_view_weight (layer, edit->unit, input);
}

gboolean
trainer_edit (Learner *learner, const Edit *edit)
{
  Trainer *self = (Trainer *) learner;
  double *edited = edit->kind == EDIT_WEIGHT ? editable_weight (self, edit) : NULL;

  if (edit->kind == EDIT_RATE && edit->value > 0)
    edited = &self->schedule.state->rate;
  if (edited == NULL || !isfinite (edit->value))
    return FALSE;
  schedule_edit (&self->schedule, edited, edit->value);
  return TRUE;
}

/* Copies the weights of some units, without their biases, from @block, which is laid out as Trainer.weights. A layer
 * that lies by input is taken a few inputs at a time, or each number would miss the cache. */
static void
read_rows (const Trainer *self, const double *block, size_t layer, size_t first_unit, size_t n_units, double *rows,
           size_t stride)
{
  const LayerView view = self->layers[layer];
  const double *weights = block + (view.weights - self->weights) + first_unit * view.unit_stride;
  size_t band = view.input_stride == 1 ? view.n_inputs : INPUTS_IN_BAND;

  for (size_t first = 0; first < view.n_inputs; first += band)
    for (size_t unit = 0; unit < n_units; unit++)
      for (size_t input = first; input < MIN (first + band, view.n_inputs); input++)
        rows[unit * stride + input] = weights[unit * view.unit_stride + input * view.input_stride];
}

static double
read_bias (const Trainer *self, const double *block, size_t layer, size_t unit)
{
  const LayerView *view = &self->layers[layer];

  return block[layer_view_weight (view, unit, view->n_inputs) - self->weights];
}

size_t
trainer_set_weights (Learner *learner, const double *weights)
{
  const Trainer *self = (const Trainer *) learner;
  size_t count = 0;

  for (const LayerView *layer = self->layers; layer < self->layers + self->plan.n_layers; layer++)
    for (size_t unit = 0; unit < layer->n_units; unit++, count += layer->n_inputs + 1)
      for (size_t input = 0; weights != NULL && input <= layer->n_inputs; input++)
        *layer_view_weight (layer, unit, input) = weights[count + input];
  return count;
}

void
trainer_read_unit (const Learner *learner, const void *state, size_t layer, size_t unit, double *weights)
{
  const Trainer *self = (const Trainer *) learner;
  const double *block = (const double *) state + (self->weights - (const double *) self->schedule.state);

  read_rows (self, block, layer, unit, 1, weights, 0);
  weights[self->layers[layer].n_inputs] = read_bias (self, block, layer, unit);
}

Network *
trainer_result (Learner *learner)
{
  const Trainer *self = (const Trainer *) learner;
  size_t sizes[MAX_LAYERS];

  for (size_t i = 0; i < self->plan.n_layers; i++)
    sizes[i] = self->layers[i].n_units;

  Network *network =
      layered_network_new (self->schedule.train->n_inputs, sizes, self->plan.n_layers, self->schedule.train->n_classes);

  network->low_target = self->low_target;
  network->n_groups = self->plan.n_groups;
  for (size_t i = 0; i < network->n_layers; i++)
    {
      Layer *layer = &network->layers[i];

      layer->activation = self->layers[i].activation;
      layer->theta = self->layers[i].theta;
      layer->is_fixed = self->plan.layers[i].is_fixed;
      read_rows (self, self->weights, i, 0, layer->n_units, layer->weights, layer->n_inputs);
      for (size_t unit = 0; unit < layer->n_units; unit++)
        layer->biases[unit] = read_bias (self, self->weights, i, unit);
    }
  return network;
}

void
trainer_observe_matrix (const Trainer *self, Observation *observation, const char *name, const double *block,
                        size_t layer)
{
  size_t n_units = self->layers[layer].n_units, width = self->layers[layer].n_inputs + 1;
  double *matrix = observation_add_zeros (observation, name, layer, n_units * width);

  read_rows (self, block, layer, 0, n_units, matrix, width);
  for (size_t unit = 0; unit < n_units; unit++)
    matrix[unit * width + width - 1] = read_bias (self, block, layer, unit);
}

void
trainer_observe_signals (const Trainer *self, Observation *observation, const char *name, size_t array, size_t layer)
{
  observation_add (observation, name, layer, trainer_signals (self, array, layer), self->layers[layer].n_units);
}

void
trainer_observe_response (const Trainer *self, Observation *observation, size_t layer)
{
  trainer_observe_signals (self, observation, VALUE_NETS, SIGNAL_NETS, layer);
  trainer_observe_signals (self, observation, VALUE_OUTPUTS, SIGNAL_OUTPUTS, layer);
  if (layer + 1 < self->plan.n_layers)
    return;

  double *errors = observation_add_zeros (observation, VALUE_ERRORS, 0, self->schedule.train->n_outputs);

  for (size_t unit = 0; unit < self->schedule.train->n_outputs; unit++)
    errors[unit] =
        trainer_target (self, self->schedule.state->row, unit) - trainer_signals (self, SIGNAL_OUTPUTS, layer)[unit];
}

void
trainer_observe_chosen (const Trainer *self, Observation *observation, size_t array, size_t layer)
{
  double *chosen = observation_add_zeros (observation, VALUE_CHOSEN, layer, self->layers[layer].n_units);

  for (size_t unit = 0; unit < self->layers[layer].n_units; unit++)
    chosen[unit] = trainer_signals (self, array, layer)[unit] != 0;
}

static void
observe_sample (const Trainer *self, Observation *observation)
{
  const Samples *train = self->schedule.train;
  g_autofree double *targets = g_new (double, train->n_outputs);
  int phases_left = self->schedule.plan.n_sample_phases - 1 - observation->cursor.phase;

  /* Where a sample has more than two phases, the one before the update assigns the blame. */
  observation->flow = phases_left == 0                                    ? FLOW_UPDATE
                      : phases_left == 1 && observation->cursor.phase > 0 ? FLOW_BACKWARD
                                                                          : FLOW_FORWARD;
  observation->row = self->schedule.state->row;
  for (size_t output = 0; output < train->n_outputs; output++)
    targets[output] = trainer_target (self, self->schedule.state->row, output);
  observation_add (observation, VALUE_INPUTS, 0, samples_inputs (train, self->schedule.state->row), train->n_inputs);
  observation_add (observation, VALUE_TARGETS, 0, targets, train->n_outputs);
}

Observation *
trainer_observe (Learner *learner)
{
  Trainer *self = (Trainer *) learner;
  const Cursor *cursor = &self->schedule.state->cursor;
  g_autoptr (Network) network = trainer_result (learner);
  Observation *observation = observation_new (cursor, network);

  schedule_observe (&self->schedule, observation);
  if (cursor->sample > 0)
    observe_sample (self, observation);
  self->plan.observe (self, cursor->sample > 0 ? cursor->phase : PHASE_NONE, observation);
  return observation;
}
