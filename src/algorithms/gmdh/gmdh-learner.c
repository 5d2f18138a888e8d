/* Steps through the layers that the grower has made by the rule in gmdh.c. */
#include "algorithms/gmdh/gmdh-settings.h"
#include "learn/balance.h"

/* The state is only the cursor: the layers follow from the data and the rules, and the grower keeps them. */
typedef struct
{
  Learner base;
  Cursor cursor;
  GrowthRules rules;
  const Samples *train;
  Samples *balanced; /* what `train` is, if the classes are balanced */
  Grower *grower;
} Gmdh;

static Learner *
create (const Settings *settings, const Samples *train, const Network *first)
{
  Gmdh *self = g_new0 (Gmdh, 1);

  self->base = (Learner){ &gmdh_learner, &self->cursor, sizeof self->cursor };
  self->cursor.boundaries = GRAIN_ALL;
  self->cursor.phase = PHASE_NONE;
  self->cursor.next_phase = GMDH_POPULATE;
  self->cursor.error = self->cursor.validation_error = NAN;
  self->rules = gmdh_read_rules (settings, train);
  self->balanced = balance_is_on (settings, train) ? balance_samples (train, self->rules.select_every) : NULL;
  self->train = self->balanced != NULL ? self->balanced : train;
  self->grower = grower_new (&self->rules, self->train);
  return &self->base;
}

static void
destroy (Learner *learner)
{
  grower_free (((Gmdh *) learner)->grower);
  shared_unref (((Gmdh *) learner)->balanced);
  g_free (learner);
}

/* How many layers are in view while @phase is the latest. */
static size_t
layers_begun (const Cursor *cursor, int phase)
{
  return cursor->epochs + (phase >= GMDH_POPULATE && phase < GMDH_DECIDE);
}

static StopReason
stop_so_far (const Gmdh *self, size_t output)
{
  return grower_stack (self->grower, output)->n_layers <= self->cursor.epochs ? grower_stop (self->grower, output)
                                                                              : STOP_NONE;
}

/* All the networks that still grow have layers of one size. */
static size_t
steps_of_phase (const Gmdh *self, GmdhPhase phase)
{
  for (size_t output = 0; phase < GMDH_DECIDE && output < self->train->n_outputs; output++)
    if (stop_so_far (self, output) == STOP_NONE)
      {
        const PolynomialLayer *layer = grower_stack (self->grower, output)->layers[self->cursor.epochs];

        return phase == GMDH_FREEZE ? layer->n_survivors : layer->n_neurons;
      }
  return 0;
}

/* The run goes on while any network does; then the least satisfying reason speaks for all. */
static StopReason
stop_of_run (const Gmdh *self)
{
  StopReason worst = STOP_CONVERGED;
  gboolean goes_on = FALSE;

  for (size_t output = 0; output < self->train->n_outputs; output++)
    {
      worst = MAX (worst, stop_so_far (self, output));
      goes_on |= stop_so_far (self, output) == STOP_NONE;
    }
  return goes_on && worst != STOP_DIVERGED ? STOP_NONE : worst;
}

static void
end_layer (Gmdh *self)
{
  Cursor *cursor = &self->cursor;
  size_t n_outputs = self->train->n_outputs;

  cursor->epochs++;
  cursor->boundaries = GRAIN_ALL;
  cursor->event = EVENT_LAYER;
  cursor->error = cursor->validation_error = 0;
  for (size_t output = 0; output < n_outputs; output++)
    {
      const PolynomialStack *stack = grower_stack (self->grower, output);
      size_t depth = stack->n_layers >= cursor->epochs ? cursor->epochs : stack->n_kept;

      cursor->error += stack->layers[depth - 1]->neurons[0].fit_error / (double) n_outputs;
      cursor->validation_error += stack->layers[depth - 1]->neurons[0].score / (double) n_outputs;
      if (stack->n_kept >= cursor->epochs)
        {
          cursor->best_epoch = cursor->epochs;
          cursor->best_position = cursor->position;
        }
    }
  cursor->stop = stop_of_run (self);
  cursor->finished = cursor->stop == STOP_DIVERGED;
  cursor->next_phase = cursor->stop == STOP_NONE ? GMDH_POPULATE : GMDH_CROWN;
}

static void
step (Gmdh *self)
{
  Cursor *cursor = &self->cursor;

  if (cursor->phase != cursor->next_phase)
    {
      cursor->phase = cursor->next_phase;
      cursor->sample = 0;
      cursor->n_samples = steps_of_phase (self, cursor->phase);
    }
  cursor->position++;
  cursor->event = cursor->phase == GMDH_CROWN ? EVENT_STAGE : EVENT_NONE;
  cursor->boundaries = GRAIN_SAMPLE;
  cursor->sample += cursor->n_samples > 0;
  if (cursor->sample < cursor->n_samples)
    return;

  cursor->boundaries |= GRAIN_PHASE;
  cursor->next_phase++;
  cursor->finished = cursor->phase == GMDH_PRUNE;
  if (cursor->phase == GMDH_DECIDE)
    end_layer (self);
  if (cursor->finished)
    {
      cursor->boundaries = GRAIN_ALL;
      cursor->next_phase = PHASE_NONE;
    }
}

static gboolean
advance (Learner *learner, const Goal *goal)
{
  Gmdh *self = (Gmdh *) learner;
  const Cursor *cursor = &self->cursor;

  for (gboolean has_moved = FALSE; !goal_ends_advance (goal, cursor, has_moved); has_moved = TRUE)
    {
      if (!grower_grow (self->grower, cursor->epochs + (cursor->stop == STOP_NONE), goal->interrupt))
        return FALSE;
      step (self);
    }
  return TRUE;
}

/* A layer counts from the moment its best neuron freezes, if that is the best so far, until the decision. */
static size_t
layers_kept (const Cursor *cursor, const PolynomialStack *grown)
{
  size_t decided = cursor->epochs;

  if (cursor->phase == GMDH_FREEZE && grown->n_layers > decided
      && (decided == 0 || grown->layers[decided]->neurons[0].score < grown->layers[decided - 1]->neurons[0].score))
    return decided + 1;
  return MIN (decided, grown->n_kept);
}

static PolynomialNetwork *
network_so_far (Gmdh *self)
{
  const Samples *train = self->train;
  PolynomialNetwork *network = polynomial_network_new (train->n_inputs, train->n_outputs, train->n_classes);
  size_t n_layers = layers_begun (&self->cursor, self->cursor.phase);

  grower_grow (self->grower, n_layers, NULL);
  for (size_t output = 0; output < train->n_outputs; output++)
    {
      const PolynomialStack *grown = grower_stack (self->grower, output);

      for (size_t layer = 0; layer < MIN (n_layers, grown->n_layers); layer++)
        polynomial_stack_append (&network->stacks[output], grown->layers[layer]);
      network->stacks[output].n_kept = layers_kept (&self->cursor, grown);
    }
  return network;
}

static Observation *
observe (Learner *learner)
{
  Gmdh *self = (Gmdh *) learner;
  g_autoptr (PolynomialNetwork) network = network_so_far (self);
  Observation *observation = observation_new (&self->cursor, &network->base);
  size_t n_rows = self->train->n_rows, n_outputs = self->train->n_outputs;
  size_t n_selection = growth_rules_selection_rows (&self->rules, n_rows);
  g_autofree double *stops = g_new (double, n_outputs);

  for (size_t output = 0; output < n_outputs; output++)
    stops[output] = stop_so_far (self, output);
  observation_add (observation, GMDH_VALUE_STOPS, 0, stops, n_outputs);
  observation_add_number (observation, GMDH_VALUE_CRITERION, self->rules.criterion);
  observation_add_number (observation, GMDH_VALUE_FITTING_ROWS, (double) (n_rows - n_selection));
  observation_add_number (observation, GMDH_VALUE_SELECTION_ROWS, (double) n_selection);
  observation_add_number (observation, GMDH_VALUE_REUSES_INPUTS, self->rules.reuses_inputs);
  return observation;
}

static Network *
result (Learner *learner)
{
  g_autoptr (PolynomialNetwork) network = network_so_far ((Gmdh *) learner);

  for (size_t output = 0; output < network->base.n_outputs; output++)
    if (network->stacks[output].n_kept == 0)
      return NULL;
  return &polynomial_network_prune (network)->base;
}

static const Phase phases[N_GMDH_PHASES] = {
  [GMDH_POPULATE] = { "populate", N_ ("birth"), N_ ("Next: make candidates") },
  [GMDH_FIT] = { "fit", N_ ("fitting"), N_ ("Next: fit") },
  [GMDH_SCORE] = { "score", N_ ("scoring"), N_ ("Next: score") },
  [GMDH_SELECT] = { "select", N_ ("selection"), N_ ("Next: select the best") },
  [GMDH_FREEZE] = { "freeze", N_ ("freezing"), N_ ("Next: freeze survivors") },
  [GMDH_DECIDE] = { "decide", N_ ("decision"), N_ ("Next: judge the layer") },
  [GMDH_CROWN] = { "crown", N_ ("winner"), N_ ("Next: find the winner") },
  [GMDH_PRUNE] = { "prune", N_ ("pruning"), N_ ("Next: prune") },
};

const LearnerType gmdh_learner = {
  .name = "gmdh",
  .label = N_ ("GMDH"),
  .short_label = N_ ("GMDH"),
  .summary = N_ ("Grows a network of quadratic neurons layer by layer, keeping only the best."),
  .grain_labels = { N_ ("Phase"), N_ ("Neuron"), N_ ("Layer") },
  .epoch_key = "layers",
  .drops_epochs = TRUE,
  .tasks = TASK_CLASSIFY | TASK_REGRESS,
  .phases = phases,
  .n_phases = N_GMDH_PHASES,
  .parameters = gmdh_parameters,
  .prepare = gmdh_prepare,
  .create = create,
  .destroy = destroy,
  .advance = advance,
  .observe = observe,
  .result = result,
};
