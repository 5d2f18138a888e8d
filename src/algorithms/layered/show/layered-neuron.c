/* One neuron's arithmetic: its response and its update. */
#include "algorithms/layered/show/layered-words.h"
#include "algorithms/layered/weighted-learners.h"

#include <math.h>

/* With more inputs than this, a sum is written with Σ and an update shows one weight. */
#define FEW_INPUTS 3

static const double *
observed_inputs (const Observation *observation, int layer)
{
  return layer == 0 ? observation_get (observation, VALUE_INPUTS, 0, NULL)
                    : observation_get (observation, VALUE_OUTPUTS, layer - 1, NULL);
}

double
observed_input (const Observation *observation, int layer, int input)
{
  const double *inputs = observed_inputs (observation, layer);

  return input < 0 ? 1 : inputs != NULL ? inputs[input] : NAN;
}

size_t
observed_largest (const Observation *observation, const char *name, size_t index)
{
  size_t count, largest = 0;
  const double *values = observation_get (observation, name, index, &count);

  for (size_t i = 1; i < count; i++)
    if (fabs (values[i]) > fabs (values[largest]))
      largest = i;
  return largest;
}

Neuron
neuron_choose (Explanation *out, const Snapshot *snapshot, int layer, size_t unit)
{
  const Network *network = snapshot->now->network;

  if (!network_has_selection (network, out->subject))
    out->subject = (Selection){ SELECTED_NEURON, layer, (int) unit };
  return (Neuron){ out, out->formula, snapshot, snapshot->now, network, out->subject.layer, out->subject.unit };
}

Neuron
neuron_beside (const Neuron *self, int layer, size_t unit)
{
  Neuron other = *self;

  other.layer = layer;
  other.unit = (int) unit;
  return other;
}

Neuron
neuron_turn_to (const Neuron *self, int layer, size_t unit)
{
  self->out->subject = (Selection){ SELECTED_NEURON, layer, (int) unit };
  return neuron_beside (self, layer, unit);
}

gboolean
neuron_is_output (const Neuron *self)
{
  return self->layer == (int) self->network->n_layers - 1;
}

Symbol
neuron_name (const Neuron *self)
{
  return symbol_for_unit (self->network, self->layer, self->unit);
}

Symbol
neuron_symbol (const Neuron *self, const char *letter)
{
  return symbol_of_unit (letter, self->network, self->layer, self->unit);
}

static Symbol
weight_name (const Neuron *self, int input)
{
  return symbol_for_weight (self->network, self->layer, self->unit, input);
}

static Symbol
input_name (const Neuron *self, int input)
{
  return symbol_for_unit (self->network, self->layer - 1, input);
}

double
neuron_value (const Neuron *self, const char *name)
{
  return observed (self->now, name, self->layer, self->unit);
}

double
neuron_output_value (const Neuron *self, const char *name)
{
  return observed (self->now, name, 0, self->unit);
}

Quantity
neuron_quantity (const Neuron *self, QuantityKind kind, double value)
{
  return layered_quantity (self->network, kind, self->layer, self->unit, 0, value);
}

/* The inputs that the neuron is wired to: those of its own group, where networks stand side by side. */
static int
count_inputs (const Neuron *self, int *first)
{
  const Layer *layer = &self->network->layers[self->layer];
  size_t n_groups = self->layer > 0 ? self->network->n_groups : 1;

  *first = (int) (self->unit / (layer->n_units / n_groups) * (layer->n_inputs / n_groups));
  return (int) (layer->n_inputs / n_groups);
}

void
neuron_write_net (const Neuron *self)
{
  const Layer *layer = &self->network->layers[self->layer];
  g_autoptr (GString) symbols = g_string_new (weight_name (self, EDIT_BIAS).text);
  Arithmetic *numbers = arithmetic_new ("#", layer->biases[self->unit]);
  int first, count = count_inputs (self, &first);

  for (int input = first; input < first + count; input++)
    if (count <= FEW_INPUTS || input == first || input == first + count - 1)
      g_string_append_printf (symbols, " + %s · %s", weight_name (self, input).text, input_name (self, input).text);
    else if (input == first + 1)
      g_string_append (symbols, " + …");
  arithmetic_append_products (numbers, layer->weights + self->unit * layer->n_inputs + first,
                              observed_inputs (self->now, self->layer) + first, count);
  formula_add_equation (self->formula, neuron_quantity (self, QUANTITY_NET, neuron_value (self, VALUE_NETS)), numbers,
                        "%s", symbols->str);
  formula_last_line (self->formula)->builds_on_results =
      self->layer > 0 && layered_step_computed (self->snapshot, VALUE_OUTPUTS, self->layer - 1);
}

static void
write_threshold (const Neuron *self)
{
  const Layer *layer = &self->network->layers[self->layer];
  double output = neuron_value (self, VALUE_OUTPUTS);
  Symbol net = neuron_symbol (self, "net"), name = neuron_name (self);
  NumberText theta = symbol_for_number (layer->theta, 6), result = symbol_for_number (output, 1);
  g_autofree char *condition = NULL, *remark = NULL;

  /* A net that is 0 on paper can fall just short of it in binary, and is shown as 0. */
  if (layer->activation != ACTIVATION_BAND && output <= 0 && neuron_value (self, VALUE_NETS) > -1e-12)
    condition = g_strdup_printf ("%s = %s < 0", net.text, symbol_for_number (neuron_value (self, VALUE_NETS), 1).text);
  else if (layer->activation != ACTIVATION_BAND)
    condition = g_strdup_printf (output > 0 ? "%s ≥ 0" : "%s < 0", net.text);
  else if (output == 0)
    condition = g_strdup_printf ("|%s| ≤ θ = %s", net.text, theta.text);
  else
    condition = g_strdup_printf (output > 0 ? "%s > θ = %s" : "%s < −θ, θ = %s", net.text, theta.text);
  /* Translators: follows "y = 1"; %s is a condition, such as "net ≥ 0". */
  remark = g_strdup_printf (_ ("because %s"), condition);
  formula_add_line (self->formula, &(FormulaLine){ .name = name.text,
                                                   .result = result.text,
                                                   .shows = neuron_quantity (self, QUANTITY_OUTPUT, output),
                                                   .remark = remark });
}

static void
write_softmax (const Neuron *self)
{
  size_t count;
  const double *nets = observation_get (self->now, VALUE_NETS, self->layer, &count);
  Arithmetic *numbers = arithmetic_new ("exp(#) / ", nets[self->unit]);
  double total = 0;

  for (size_t i = 0; i < count; i++)
    total += exp (nets[i]);
  for (size_t i = 0; i < count && count <= FEW_INPUTS; i++)
    arithmetic_append (numbers, i == 0 ? "(exp(#)" : " + exp(#)", nets[i]);
  arithmetic_append (numbers, count <= FEW_INPUTS ? ")" : "#", total);
  formula_add_equation (self->formula, neuron_quantity (self, QUANTITY_OUTPUT, neuron_value (self, VALUE_OUTPUTS)),
                        numbers, "exp(%s) / Σ exp(net)", neuron_symbol (self, "net").text);
}

void
neuron_write_activation (const Neuron *self)
{
  static const struct
  {
    const char *symbols, *pattern;
    double sign;
  } functions[N_ACTIVATIONS] = {
    [ACTIVATION_LINEAR] = { "%s" },
    [ACTIVATION_LOGISTIC] = { "1 / (1 + exp(−%s))", "1 / (1 + exp(#))", -1 },
    [ACTIVATION_BIPOLAR] = { "2 / (1 + exp(−%s)) − 1", "2 / (1 + exp(#)) − 1", -1 },
    [ACTIVATION_TANH] = { "tanh(%s)", "tanh(#)", 1 },
    [ACTIVATION_RELU] = { "max(0; %s)", "max(0; #)", 1 },
  };
  Activation activation = self->network->layers[self->layer].activation;
  const char *pattern = functions[activation].pattern;
  double argument = functions[activation].sign * neuron_value (self, VALUE_NETS);

  if (activation == ACTIVATION_SOFTMAX && snapshot_is_midway (self->snapshot))
    formula_add_remark (self->formula, _ ("Softmax gives the outputs once every net is known."));
  else if (activation == ACTIVATION_SOFTMAX)
    write_softmax (self);
  else if (functions[activation].symbols == NULL)
    write_threshold (self);
  else
    formula_add_equation (self->formula, neuron_quantity (self, QUANTITY_OUTPUT, neuron_value (self, VALUE_OUTPUTS)),
                          pattern != NULL ? arithmetic_new (pattern, argument) : NULL, functions[activation].symbols,
                          neuron_symbol (self, "net").text);
}

void
neuron_write_response (const Neuron *self)
{
  formula_set_title (self->formula, _ ("Neuron %s weighs its inputs"), neuron_name (self).text);
  neuron_write_net (self);
  neuron_write_activation (self);
}

void
neuron_write_error (const Neuron *self)
{
  formula_add_equation (
      self->formula, neuron_quantity (self, QUANTITY_ERROR, neuron_output_value (self, VALUE_ERRORS)),
      arithmetic_new ("# − #", neuron_output_value (self, VALUE_TARGETS), neuron_value (self, VALUE_OUTPUTS)),
      "%s − %s", symbol_for_target (self->network, self->unit).text, neuron_name (self).text);
}

void
neuron_write_verdict (const Neuron *self)
{
  double target = neuron_output_value (self, VALUE_TARGETS);

  formula_add_remark (self->formula,
                      neuron_value (self, VALUE_OUTPUTS) == target ? _ ("The target is %s: the answer is right.")
                                                                   : _ ("The target is %s: the answer is wrong."),
                      symbol_for_number (target, 4).text);
}

double
neuron_old_weight (const Neuron *self, int input)
{
  const Observation *before = self->snapshot->before;

  return before != NULL ? network_weight (before->network, self->layer, self->unit, input) : NAN;
}

static double
new_weight (const Neuron *self, int input)
{
  return network_weight (self->network, self->layer, self->unit, input);
}

static double
weight_change (const Neuron *self, int input)
{
  return new_weight (self, input) - neuron_old_weight (self, input);
}

int
neuron_choose_input (const Neuron *self)
{
  int first, count = count_inputs (self, &first), most = first;

  if (self->out->subject.kind == SELECTED_EDGE)
    return self->out->subject.input;
  for (int input = first; input < first + count; input++)
    if (fabs (weight_change (self, input)) > fabs (weight_change (self, most)))
      most = input;
  if (weight_change (self, most) == 0 && weight_change (self, EDIT_BIAS) != 0)
    most = EDIT_BIAS;
  self->out->subject = (Selection){ SELECTED_EDGE, self->layer, self->unit, most };
  return most;
}

static void
write_new_weight (const Neuron *self, int input, Arithmetic *numbers, const char *change)
{
  formula_add_equation (
      self->formula,
      layered_quantity (self->network, QUANTITY_NEW_WEIGHT, self->layer, self->unit, input, new_weight (self, input)),
      numbers, "%s + %s", weight_name (self, input).text, change);
}

void
neuron_write_change (const Neuron *self, int input, Arithmetic *numbers, const char *symbols)
{
  double change = self->snapshot->before != NULL ? weight_change (self, input) : arithmetic_value (numbers);
  Quantity result = layered_quantity (self->network, QUANTITY_CHANGE, self->layer, self->unit, input, change);

  formula_add_equation (self->formula, result, numbers, "%s", symbols);
  write_new_weight (self, input, arithmetic_new ("# + #", neuron_old_weight (self, input), change), result.name.text);
}

typedef enum
{
  RATE_AS_SET,
  RATE_SETTLING,
  RATE_BY_HAND,
} RateOrigin;

static double
rate_as_set (const Neuron *self)
{
  return settings_get_number (self->snapshot->setup->settings, "rate", 1);
}

static RateOrigin
rate_origin (const Neuron *self)
{
  double rate = observation_get_number (self->now, VALUE_RATE);

  if (rate == rate_as_set (self) || isnan (rate))
    return RATE_AS_SET;
  return observation_get_number (self->now, VALUE_STAGE) == STAGE_SETTLING
                 && rate == rate_as_set (self) / SETTLING_SLOWDOWN
             ? RATE_SETTLING
             : RATE_BY_HAND;
}

const char *
rate_symbol (const Snapshot *snapshot)
{
  RateOrigin origin = rate_origin (&(Neuron){ .snapshot = snapshot, .now = snapshot->now });

  return origin == RATE_SETTLING ? "α / " G_STRINGIFY (SETTLING_SLOWDOWN) : origin == RATE_AS_SET ? "α" : "α′";
}

const char *
neuron_append_rate (const Neuron *self, Arithmetic *numbers)
{
  if (rate_origin (self) == RATE_SETTLING)
    arithmetic_append (numbers, "# / " G_STRINGIFY (SETTLING_SLOWDOWN) " · ", rate_as_set (self));
  else
    arithmetic_append (numbers, "# · ", observation_get_number (self->now, VALUE_RATE));
  return rate_symbol (self->snapshot);
}

void
neuron_write_rate (const Neuron *self)
{
  if (rate_origin (self) == RATE_SETTLING)
    formula_add_remark (self->formula, _ ("While training settles, the rate α = %1$s is divided by %2$d."),
                        symbol_for_number (rate_as_set (self), 4).text, SETTLING_SLOWDOWN);
  else if (rate_origin (self) == RATE_BY_HAND)
    formula_add_remark (self->formula, _ ("Since a change by hand, α′ = %1$s takes the place of the rate α = %2$s."),
                        symbol_for_number (observation_get_number (self->now, VALUE_RATE), 4).text,
                        symbol_for_number (rate_as_set (self), 4).text);
}

/* Appends α · factor · x to @numbers, and returns it in symbols. */
static char *
append_rule (const Neuron *self, const UpdateRule *rule, int input, Arithmetic *numbers)
{
  const char *rate = neuron_append_rate (self, numbers);

  arithmetic_append (numbers, rule->pattern, rule->values[0], rule->values[1], rule->values[2]);
  if (input == EDIT_BIAS)
    return g_strdup_printf ("%s · %s", rate, rule->factor);
  arithmetic_append (numbers, " · #", observed_input (self->now, self->layer, input));
  return g_strdup_printf ("%s · %s · %s", rate, rule->factor, input_name (self, input).text);
}

void
neuron_write_update (const Neuron *self, const UpdateRule *rule)
{
  int first, count = count_inputs (self, &first);

  formula_set_title (self->formula, _ ("Neuron %s moves its weights"), neuron_name (self).text);
  if (count >= FEW_INPUTS || self->out->subject.kind == SELECTED_EDGE)
    {
      int input = neuron_choose_input (self);
      Arithmetic *numbers = arithmetic_new ("");
      g_autofree char *symbols = append_rule (self, rule, input, numbers);

      neuron_write_change (self, input, numbers, symbols);
    }
  else
    for (int i = 0; i <= count; i++)
      {
        int input = i < count ? first + i : EDIT_BIAS;
        Arithmetic *numbers = arithmetic_new ("# + ", neuron_old_weight (self, input));
        g_autofree char *symbols = append_rule (self, rule, input, numbers);

        write_new_weight (self, input, numbers, symbols);
      }
  neuron_write_rate (self);
}

void
neuron_write_no_update (const Neuron *self)
{
  formula_set_title (self->formula, _ ("Neuron %s keeps its weights"), neuron_name (self).text);
  neuron_write_weights (self);
}
