/* Backpropagation's parameters, and the defaults that follow from the data and from each other. */
#include "algorithms/layered/backprop/backprop-private.h"
#include "learn/learner-parameters.h"

#include <math.h>

#define SMALL_TABLE_EPOCH_LIMIT 20000
#define CLOSE_ENOUGH 0.1
#define CLOSE_IN_DEVIATIONS 0.25

/* In epochs. A long table is given as many samples as a table of 20,000 rows. */
#define PATIENCE 100
#define LEAST_PATIENCE 10
#define PATIENCE_IN_SAMPLES 2000000

/* A curve can lie almost still for thousands of epochs before it takes its next bend, and on few rows they are cheap.
 * These are for a network of up to CHEAP_WEIGHTS; a larger one has fewer samples in proportion. */
#define CURVE_PATIENCE_IN_SAMPLES 400000
#define CURVE_LIMIT_IN_SAMPLES 2400000
#define CHEAP_WEIGHTS 100

/* Among more inputs few rows lie far apart, and long training learns their noise. */
#define MOST_CURVE_INPUTS 3

/* A small table of quantities with more rows than this is a curve rather than an exercise. */
#define MOST_EXERCISE_ROWS 8

/* Once classes are apart their error creeps toward 0 for ever, and no answer changes. */
#define LEAST_FALL 1e-4

static const Parameter hidden_parameter = {
  .name = "hidden",
  .label = N_ ("Hidden neurons"),
  .help = N_ ("How many neurons each hidden layer has, such as 8,4."),
  .type = PARAMETER_SIZES,
  .minimum = 1,
  .maximum = 10000,
};

#define HIDDEN_ACTIVATIONS                                                                                             \
  { "logistic", N_ ("Logistic") }, { "bipolar", N_ ("Bipolar sigmoid") }, { "tanh", N_ ("Tanh") },                     \
      { "relu", N_ ("ReLU") },                                                                                         \
  {                                                                                                                    \
    "linear", N_ ("Linear")                                                                                            \
  }

static const Parameter activation_parameter = {
  .name = "activation",
  .label = N_ ("Activation"),
  .help = N_ ("The function that the hidden neurons apply to their nets."),
  .type = PARAMETER_CHOICE,
  .choices = (const ParameterChoice[]){ HIDDEN_ACTIVATIONS, { 0 } },
};

static const Parameter output_parameter = {
  .name = "output",
  .label = N_ ("Output activation"),
  .help = N_ ("The function that the output neurons apply to their nets."),
  .type = PARAMETER_CHOICE,
  .choices = (const ParameterChoice[]){ HIDDEN_ACTIVATIONS, { "softmax", N_ ("Softmax") }, { 0 } },
};

static const Parameter loss_parameter = {
  .name = "loss",
  .label = N_ ("Loss"),
  .help = N_ ("The error that training descends. Cross-entropy needs classes, and a logistic or softmax output."),
  .type = PARAMETER_CHOICE,
  .choices = (const ParameterChoice[]){ { "squared", N_ ("Squared error") },
                                        { "cross-entropy", N_ ("Cross-entropy") },
                                        { 0 } },
};

static const Parameter momentum_parameter = {
  .name = "momentum",
  .label = N_ ("Momentum"),
  .help = N_ ("The share of a weight’s previous change that is added to the next."),
  .type = PARAMETER_NUMBER,
  .fallback = "0",
  .maximum = 0.999,
};

static const Parameter batch_parameter = {
  .name = "batch",
  .label = N_ ("Batch size"),
  .help = N_ ("How many samples each update averages over."),
  .type = PARAMETER_INTEGER,
  .fallback = "1",
  .minimum = 1,
  .maximum = 1e9,
};

static const Parameter freeze_bias_parameter = {
  .name = "freeze-bias",
  .label = N_ ("Freeze biases"),
  .help = N_ ("Leaves the biases at their first values."),
  .type = PARAMETER_FLAG,
  .fallback = "off",
};

static const Parameter decay_parameter = {
  .name = "decay",
  .label = N_ ("Weight decay"),
  .help = N_ ("Pulls the weights toward 0: L1 by a fixed amount, L2 in proportion to their size."),
  .type = PARAMETER_CHOICE,
  .choices = (const ParameterChoice[]){ { "none", N_ ("None") }, { "l1", N_ ("L1") }, { "l2", N_ ("L2") }, { 0 } },
};

static const Parameter decay_rate_parameter = {
  .name = "decay-rate",
  .label = N_ ("Decay rate"),
  .help = N_ ("How strongly the weights are pulled toward 0."),
  .type = PARAMETER_NUMBER,
  .fallback = "0.0001",
  .maximum = 1,
  .only_when = { "decay", "l1,l2" },
};

const Parameter *const backprop_parameters[] = {
  &hidden_parameter,
  &activation_parameter,
  &rate_parameter,
  &momentum_parameter,
  &batch_parameter,
  &output_parameter,
  &loss_parameter,
  &decay_parameter,
  &decay_rate_parameter,
  &freeze_bias_parameter,
  SCHEDULE_PARAMETERS,
  &stop_rule_parameter,
  NULL,
};

Activation
backprop_read_activation (const Settings *settings, const char *name)
{
  Activation activation = ACTIVATION_LOGISTIC;

  activation_from_name (settings_get (settings, name), &activation);
  return activation;
}

size_t
backprop_read_sizes (const Settings *settings, const Samples *train, size_t sizes[MAX_LAYERS])
{
  size_t n_hidden = settings_get_sizes (settings, "hidden", sizes);

  sizes[n_hidden] = train->n_outputs;
  return n_hidden + 1;
}

static gboolean
is_unbounded (Activation activation)
{
  return activation == ACTIVATION_LINEAR || activation == ACTIVATION_RELU;
}

static gboolean
fits_thoroughly (const Settings *settings, const Samples *train)
{
  return train->n_classes == 0 && !settings_is (settings, "stop-rule", "quick");
}

static gboolean
follows_curve (const Settings *settings, const Samples *train)
{
  return fits_thoroughly (settings, train) && train->n_inputs <= MOST_CURVE_INPUTS;
}

/* Whether it gets few neurons and long steps, which are easy to follow by hand. */
static gboolean
is_exercise (const Settings *settings, const Samples *train)
{
  return train->is_small && !(follows_curve (settings, train) && train->n_rows > MOST_EXERCISE_ROWS);
}

/* How many epochs cost as much as @n_samples do in a cheap network. 0 unless it follows a curve. */
static guint64
cheap_epochs (const Settings *settings, const Samples *train, double n_samples)
{
  size_t sizes[MAX_LAYERS];
  size_t n_layers = backprop_read_sizes (settings, train, sizes);
  double cost = MAX (trainer_count_weights (train, sizes, n_layers) / CHEAP_WEIGHTS, 1);

  return follows_curve (settings, train) ? (guint64) (n_samples / cost / (double) MAX (train->n_rows, 1)) : 0;
}

/* The steeper the activations, the smaller the rate. */
static double
usual_rate (const Settings *settings, const Samples *train, Activation hidden, Activation output)
{
  gboolean is_gentle = hidden == ACTIVATION_LOGISTIC;

  if (is_unbounded (output) && is_exercise (settings, train))
    return is_gentle ? 0.1 : 0.02;
  if (is_unbounded (output))
    return is_gentle ? 0.02 : 0.005;
  if (output == ACTIVATION_TANH || output == ACTIVATION_BIPOLAR)
    return output == ACTIVATION_TANH || is_exercise (settings, train) ? 0.03 : 0.1;
  if (settings_is (settings, "loss", "cross-entropy"))
    return is_gentle ? 0.2 : is_exercise (settings, train) ? 0.1 : 0.01;
  return is_gentle ? 0.5 : is_exercise (settings, train) ? 0.1 : 0.05;
}

static double
choose_rate (const Settings *settings, const Samples *train, Activation hidden, Activation output)
{
  size_t sizes[MAX_LAYERS], widest = 0;
  double rate = usual_rate (settings, train, hidden, output);

  /* Every neuron of a layer moves at once, so their effect on the next layer adds up. */
  for (size_t i = 0, n_layers = backprop_read_sizes (settings, train, sizes); i + 1 < n_layers; i++)
    widest = MAX (widest, sizes[i]);
  rate *= MIN (1, (is_exercise (settings, train) ? 16.0 : 32.0) / (double) widest);

  /* With nothing to flatten it, the largest row must not overshoot, as in Adaline. */
  if (is_unbounded (hidden) && is_unbounded (output))
    rate = MIN (rate, 0.25 / samples_norms (train).largest);

  /* Momentum repeats each step about 1 / (1 − μ) times. A batch takes fewer steps, and steadier ones. */
  rate *= 1 - settings_get_number (settings, "momentum", 0);
  return rate * MIN (settings_get_number (settings, "batch", 1), is_exercise (settings, train) ? 2 : 8);
}

static size_t
usual_hidden (const Settings *settings, const Samples *train, Activation hidden, size_t n_outputs)
{
  /* Parity, the hardest truth table, needs a neuron for each input; twice as many seldom get stuck. */
  if (is_exercise (settings, train) && hidden != ACTIVATION_RELU)
    return CLAMP (2 * train->n_inputs, 4, 16);
  return CLAMP (4 * n_outputs, 16, 64);
}

void
backprop_suggest_descent (Settings *settings, const Samples *train, Activation hidden, Activation output,
                          size_t n_outputs)
{
  settings_suggest_number (settings, "hidden", (double) usual_hidden (settings, train, hidden, n_outputs));
  trainer_suggest_rate (settings, choose_rate (settings, train, hidden, output));

  /* In whole thousands. */
  guint64 cheap = cheap_epochs (settings, train, CURVE_LIMIT_IN_SAMPLES) / EPOCH_LIMIT * EPOCH_LIMIT;

  if (settings_is (settings, "stop", "never"))
    cheap = 0;
  trainer_suggest_schedule (
      settings, train, train->is_small ? SMALL_TABLE_EPOCH_LIMIT : CLAMP (cheap, EPOCH_LIMIT, SMALL_TABLE_EPOCH_LIMIT));
}

/* Around a net of 0 a logistic neuron is nearly straight, and a layer of them starts as one linear model. So they
 * start on the lower bend; and where few inputs must share many neurons, each is steeper and covers a part. */
static void
bend_first_layer (Plan *plan, const Samples *train)
{
  LayerPlan *first = &plan->layers[0];
  size_t n_units = first->n_units / plan->n_groups;

  first->bias = -2;
  first->spread *= CLAMP (0.7 * pow ((double) n_units, 1 / (double) train->n_inputs), 1, 4);

  /* A quantity is fitted best from gentle curves, which the next layer magnifies. */
  if (train->n_classes == 0)
    {
      first->spread /= 2;
      first[1].spread *= 3;
    }
}

/* Unscaled targets can be so small that any output is within CLOSE_ENOUGH of them. */
static double
close_enough (const Settings *settings, const Samples *train)
{
  double tolerance = CLOSE_ENOUGH;

  for (size_t output = 0; output < train->n_outputs && fits_thoroughly (settings, train); output++)
    {
      double deviation = sqrt (samples_variance (train, NULL, train->n_rows, output, -INFINITY));

      if (deviation > 0)
        tolerance = MIN (tolerance, CLOSE_IN_DEVIATIONS * deviation);
    }
  return tolerance;
}

void
backprop_plan_descent (Plan *plan, const Settings *settings, const Samples *train)
{
  gboolean is_relu = plan->layers[0].activation == ACTIVATION_RELU;

  for (size_t i = 0; i < plan->n_layers; i++)
    {
      size_t fan_in = i == 0 ? train->n_inputs : plan->layers[i - 1].n_units / plan->n_groups;

      /* Enough for a net to vary as much as one input does. A relu passes on half of that. */
      double spread = sqrt ((is_relu ? 6.0 : 3.0) / (double) (fan_in + 1));

      plan->layers[i].spread = train->is_small && fan_in <= 16 ? (is_relu ? 0.5 : 1) : spread;
    }
  if (train->is_small)
    {
      plan->rules = (StopRules){ .convergence = CONVERGES_BY_ERROR, .tolerance = close_enough (settings, train) };
      return;
    }
  if (plan->layers[0].activation == ACTIVATION_LOGISTIC)
    bend_first_layer (plan, train);
  plan->rules = (StopRules){
    .patience = CLAMP (PATIENCE_IN_SAMPLES / train->n_rows, LEAST_PATIENCE, PATIENCE),
    .overtime = cheap_epochs (settings, train, CURVE_PATIENCE_IN_SAMPLES),
    .least_gain = VALIDATE_EVERY / (double) train->n_rows, /* less than one validation row's share is chance */
    .least_fall = train->n_classes > 0 ? LEAST_FALL : 0,
    .validates = TRUE,
  };
}

/* A layer that was read without an activation is linear, so linear says nothing. */
static void
suggest_activation (Settings *settings, const Parameter *parameter, const Layer *layer)
{
  const char *name = activation_name (layer->activation);

  if (layer->activation != ACTIVATION_LINEAR && parameter_check (parameter, name, NULL))
    settings_suggest (settings, parameter->name, name);
}

static void
suggest_from_first (Settings *settings, const LayeredNetwork *first)
{
  g_autoptr (GString) sizes = g_string_new (NULL);

  for (size_t i = 0; i + 1 < first->n_layers; i++)
    g_string_append_printf (sizes, "%s%zu", i > 0 ? "," : "", first->layers[i].n_units);
  if (first->n_layers < 2 || !parameter_check (&hidden_parameter, sizes->str, NULL))
    return;
  settings_suggest (settings, "hidden", sizes->str);
  suggest_activation (settings, &activation_parameter, &first->layers[0]);
  suggest_activation (settings, &output_parameter, &first->layers[first->n_layers - 1]);
}

static Activation
choose_output (const Settings *settings, const Samples *train, Activation hidden)
{
  if (train->n_classes == 0)
    return ACTIVATION_LINEAR;
  if (settings_is (settings, "loss", "cross-entropy"))
    return ACTIVATION_SOFTMAX;
  return hidden == ACTIVATION_BIPOLAR || hidden == ACTIVATION_TANH ? hidden : ACTIVATION_LOGISTIC;
}

static gboolean
prepare_loss (Settings *settings, const Samples *train, GError **error)
{
  gboolean is_softmax = settings_is (settings, "output", "softmax");

  settings_suggest (settings, "loss", is_softmax ? "cross-entropy" : "squared");
  if (settings_is (settings, "loss", "squared"))
    return !is_softmax
           || fail (error, CHALKNET_ERROR_USAGE,
                    _ ("A softmax output learns by cross-entropy. Change the loss or the output."));
  if (train->n_classes == 0)
    return fail (error, CHALKNET_ERROR_USAGE,
                 _ ("Softmax and cross-entropy are for classes, and this target is a quantity. Use a linear output and "
                    "the squared error."));
  if (!is_softmax && !settings_is (settings, "output", "logistic"))
    return fail (error, CHALKNET_ERROR_USAGE,
                 _ ("Cross-entropy needs a logistic or softmax output. Change the loss or the output."));

  /* Two classes have one output, and the softmax of two is the logistic of one. */
  if (train->n_outputs == 1)
    settings_set (settings, "output", "logistic");
  return TRUE;
}

gboolean
backprop_prepare (Settings *settings, const Samples *train, const Network *first, GError **error)
{
  size_t sizes[MAX_LAYERS];

  if (network_as_layered (first) != NULL)
    suggest_from_first (settings, network_as_layered (first));
  settings_suggest (settings, "activation", "logistic");
  settings_suggest (settings, "decay", settings_get (settings, "decay-rate") != NULL ? "l2" : "none");

  Activation hidden = backprop_read_activation (settings, "activation");

  settings_suggest (settings, "output", activation_name (choose_output (settings, train, hidden)));
  if (!prepare_loss (settings, train, error))
    return FALSE;
  backprop_suggest_descent (settings, train, hidden, backprop_read_activation (settings, "output"), train->n_outputs);

  size_t n_layers = backprop_read_sizes (settings, train, sizes);

  return trainer_check_shape (train, sizes, n_layers, first, n_layers, error);
}
