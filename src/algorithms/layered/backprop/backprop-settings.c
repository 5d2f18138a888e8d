/* Backpropagation's parameters, and the defaults that follow from the data and from each other. */
#include "algorithms/layered/backprop/backprop-private.h"
#include "algorithms/layered/descent-defaults.h"
#include "learn/learner-parameters.h"

static const Parameter hidden_parameter = {
  .name = "hidden",
  .changes_shape = TRUE,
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
  &hidden_parameter,      &activation_parameter,
  &rate_parameter,        &momentum_parameter,
  &batch_parameter,       &output_parameter,
  &spread_parameter,      &loss_parameter,
  &decay_parameter,       &decay_rate_parameter,
  &freeze_bias_parameter, SCHEDULE_PARAMETERS,
  &stop_rule_parameter,   NULL,
};

Activation
backprop_read_activation (const Settings *settings, const char *name)
{
  Activation activation = ACTIVATION_LOGISTIC;

  activation_from_name (settings_get (settings, name), &activation);
  return activation;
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
suggest_from_first (Settings *settings, const Network *first)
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

  if (network_with_layers (first) != NULL)
    suggest_from_first (settings, network_with_layers (first));
  settings_suggest (settings, "activation", "logistic");
  settings_suggest (settings, "decay", settings_get (settings, "decay-rate") != NULL ? "l2" : "none");

  Activation hidden = backprop_read_activation (settings, "activation");

  settings_suggest (settings, "output", activation_name (choose_output (settings, train, hidden)));
  if (!prepare_loss (settings, train, error))
    return FALSE;
  descent_suggest (settings, train, hidden, backprop_read_activation (settings, "output"), train->n_outputs);

  size_t n_layers = descent_read_sizes (settings, train, sizes);

  return trainer_check_shape (train, sizes, n_layers, first, n_layers, error);
}
