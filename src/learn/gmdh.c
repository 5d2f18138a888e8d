#include "gmdh.h"

#include "gmdh-grower.h"
#include "learner-parameters.h"

#define LEAST_ROWS_TO_SPLIT 12
#define LAYER_LIMIT 10
#define WIDE_LAYER_LIMIT 30

/* Its fourth power, summed over the rows, must be finite. */
#define LARGEST_VALUE 1e70

/* Doubles: 4 GiB. */
#define LARGEST_SIZE 536870912.0

/* The state is only the cursor: the layers follow from the data and the rules, and the grower keeps them. */
typedef struct
{
  Learner base;
  Cursor cursor;
  GrowthRules rules;
  const Samples *train;
  Grower *grower;
} Gmdh;

static const Parameter survivors_parameter = {
  .name = "survivors",
  .label = N_ ("Survivors"),
  .help = N_ ("How many of a layer’s best neurons live"),
  .type = PARAMETER_INTEGER,
  .fallback = "8",
  .minimum = 1,
  .maximum = GMDH_MAX_INPUTS,
};

static const Parameter layers_parameter = {
  .name = "layers",
  .label = N_ ("Layer limit"),
  .help = N_ ("The most layers to grow"),
  .type = PARAMETER_INTEGER,
  .minimum = 1,
  .maximum = POLYNOMIAL_MAX_LAYERS,
};

static const Parameter criterion_parameter = {
  .name = "criterion",
  .label = N_ ("Criterion"),
  .help = N_ ("How a neuron is scored"),
  .type = PARAMETER_CHOICE,
  .fallback = "regularity",
  .choices = (const ParameterChoice[]){ { "regularity", N_ ("Regularity") },
                                        { "press", N_ ("Leave one out") },
                                        { "bias", N_ ("Minimum bias") },
                                        { 0 } },
};

static const Parameter select_every_parameter = {
  .name = "select-every",
  .label = N_ ("Selection row every"),
  .help = N_ ("Every Nth training row is kept out of the fit, to score the neurons"),
  .type = PARAMETER_INTEGER,
  .fallback = "3",
  .minimum = 2,
  .maximum = 100,
  .only_when = { "criterion", "regularity,bias" },
};

static const Parameter ridge_parameter = {
  .name = "ridge",
  .label = N_ ("Ridge"),
  .help = N_ ("A penalty on large coefficients; 0 is plain least squares"),
  .type = PARAMETER_NUMBER,
  .fallback = "auto",
  .minimum = 0,
  .maximum = 1e6,
  .choices = (const ParameterChoice[]){ { "auto", N_ ("Automatic") }, { 0 } },
};

static const Parameter hold_parameter = {
  .name = "hold",
  .label = N_ ("Hold to the range"),
  .help = N_ ("Stops the quadratic terms from growing outside the training range"),
  .type = PARAMETER_CHOICE,
  .fallback = "on",
  .choices = (const ParameterChoice[]){ { "on", N_ ("On") }, { "off", N_ ("Off") }, { 0 } },
};

static const Parameter reuse_inputs_parameter = {
  .name = "reuse-inputs",
  .label = N_ ("Reuse the inputs"),
  .help = N_ ("Whether later layers may pair the inputs as well as the survivors"),
  .type = PARAMETER_CHOICE,
  .fallback = "auto",
  .choices =
      (const ParameterChoice[]){ { "auto", N_ ("Automatic") }, { "on", N_ ("On") }, { "off", N_ ("Off") }, { 0 } },
};

static const Parameter *const parameters[] = {
  &survivors_parameter,    &layers_parameter, &criterion_parameter,
  &select_every_parameter, &ridge_parameter,  &hold_parameter,
  &reuse_inputs_parameter, &stop_parameter,   NULL,
};

static Criterion
read_criterion (const Settings *settings, const Samples *train)
{
  if (settings_is (settings, "criterion", "press"))
    return CRITERION_PRESS;
  if (train->n_rows < LEAST_ROWS_TO_SPLIT)
    return CRITERION_FIT;
  return settings_is (settings, "criterion", "bias") ? CRITERION_BIAS : CRITERION_REGULARITY;
}

static GrowthRules
read_rules (const Settings *settings, const Samples *train)
{
  GrowthRules rules = {
    .n_survivors = (size_t) settings_get_number (settings, "survivors", 1),
    .max_layers = (size_t) settings_get_number (settings, "layers", 1),
    .criterion = read_criterion (settings, train),
    .ridge = settings_get_number (settings, "ridge", NAN),
    .holds = settings_is (settings, "hold", "on"),
    .stops_early = !settings_is (settings, "stop", "never"),
  };
  /* Two signals make one pair, and one neuron makes none. */
  gboolean runs_out_of_pairs = MIN (train->n_inputs, rules.n_survivors) <= 2;

  /* The best pairs share the same few strong inputs, and an input that no survivor reads is lost for good. */
  gboolean loses_inputs = train->n_inputs * (train->n_inputs - 1) / 2 > rules.n_survivors;

  if (rules.criterion == CRITERION_REGULARITY || rules.criterion == CRITERION_BIAS)
    rules.select_every = (size_t) settings_get_number (settings, "select-every", 0);
  rules.reuses_inputs = settings_is (settings, "reuse-inputs", "auto")
                            ? runs_out_of_pairs || (loses_inputs && rules.stops_early)
                            : settings_is (settings, "reuse-inputs", "on");
  return rules;
}

static gboolean
are_moderate (const double *values, size_t count)
{
  size_t n_moderate = 0;

  for (size_t i = 0; i < count; i++)
    n_moderate += fabs (values[i]) <= LARGEST_VALUE;
  return n_moderate == count;
}

static gboolean
prepare (Settings *settings, const Samples *train, const Network *first, GError **error)
{
  /* A layer brings in about one more input. */
  size_t n_layers =
      settings_is (settings, "stop", "never") ? LAYER_LIMIT : CLAMP (train->n_inputs, LAYER_LIMIT, WIDE_LAYER_LIMIT);

  settings_suggest_number (settings, "layers", (double) n_layers);
  settings_suggest_fallbacks (settings, parameters);

  GrowthRules rules = read_rules (settings, train);

  if (first != NULL)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("GMDH grows its own network, so it cannot start from given weights."));
  if (train->n_inputs > GMDH_MAX_INPUTS)
    return fail (error, CHALKNET_ERROR_DATA,
                 _ ("GMDH tries every pair of inputs, so it takes at most %d, and this data has %zu. "
                    "Ignore some columns, or use backpropagation."),
                 GMDH_MAX_INPUTS, train->n_inputs);
  if (rules.select_every > train->n_rows)
    return fail (error, CHALKNET_ERROR_USAGE,
                 _ ("There would be no selection rows. Set --select-every to at most %zu."), train->n_rows);
  if (grower_size (&rules, train) > LARGEST_SIZE)
    return fail (error, CHALKNET_ERROR_DATA,
                 _ ("GMDH would need over 4 GiB of memory. Use fewer survivors, classes or rows."));
  if (!are_moderate (train->inputs, train->n_rows * train->stride)
      || !are_moderate (train->targets, train->n_rows * train->n_outputs))
    return fail (error, CHALKNET_ERROR_DATA, _ ("The numbers are too large for GMDH to square. Use --scale auto."));
  return TRUE;
}

static Learner *
create (const Settings *settings, const Samples *train, const Network *first)
{
  Gmdh *self = g_new0 (Gmdh, 1);

  self->base = (Learner){ &gmdh_learner, &self->cursor, sizeof self->cursor };
  self->cursor.boundaries = GRAIN_ALL;
  self->cursor.phase = PHASE_NONE;
  self->cursor.next_phase = GMDH_POPULATE;
  self->cursor.error = self->cursor.validation_error = NAN;
  self->rules = read_rules (settings, train);
  self->train = train;
  self->grower = grower_new (&self->rules, train);
  return &self->base;
}

static void
destroy (Learner *learner)
{
  grower_free (((Gmdh *) learner)->grower);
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

  while (!cursor->finished && cursor->position < goal->position)
    {
      if (!grower_grow (self->grower, cursor->epochs + (cursor->stop == STOP_NONE), goal->interrupt))
        return FALSE;
      step (self);
      if ((cursor->boundaries & goal->boundary) != 0 || cursor->event != EVENT_NONE)
        break;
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
  .network_kind = NETWORK_POLYNOMIAL,
  .is_main = TRUE,
  .phases = phases,
  .n_phases = N_GMDH_PHASES,
  .parameters = parameters,
  .prepare = prepare,
  .create = create,
  .destroy = destroy,
  .advance = advance,
  .observe = observe,
  .result = result,
};
