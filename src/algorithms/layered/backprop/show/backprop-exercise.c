#include "algorithms/layered/show/layered-exercise.h"

/* No input is 0, so that every weight has something to learn. */
static void
invent_two_samples (Rows *rows, Random *random)
{
  static const double values[] = { -1, -0.5, 0.5, 1 };
  guint32 first_target = random_below (random, 2);

  *rows = (Rows){ 2, 2 };
  for (size_t row = 0; row < rows->n_rows; row++)
    {
      for (size_t input = 0; input < rows->n_inputs; input++)
        rows->inputs[row][input] = values[random_below (random, G_N_ELEMENTS (values))];
      rows->targets[row] = (double) ((first_target + row) % 2);
    }
}

static const Slip slip_no_derivative = { "no-derivative", N_ ("The derivative is missing."),
                                         N_ ("An error is multiplied by the slope of the neuron’s activation.") };
static const Slip slip_updated_weight = { "updated-weight", N_ ("That uses the weight after its update."),
                                          N_ ("The error goes back through the weight as it was before the update.") };
static const Slip slip_no_weight = { "no-weight", N_ ("The weight on the way back is missing."),
                                     N_ ("A hidden neuron gets its share of the error through its outgoing weight.") };
static const Slip slip_exponent_sign = { "exponent-sign", N_ ("The sum went in with the wrong sign."),
                                         N_ ("Check the sign of the sum, and any minus in front of it.") };

/* Each activation around its sum, and its derivative, in which # is the output. */
static const struct
{
  const char *before, *after, *slope;
} activations[N_ACTIVATIONS] = {
  [ACTIVATION_LOGISTIC] = { "1 / (1 + exp(−(", ")))", "# · (1 − #) · " },
  [ACTIVATION_BIPOLAR] = { "2 / (1 + exp(−(", "))) − 1", "(1 − #²) / 2 · " },
  [ACTIVATION_TANH] = { "tanh(", ")", "(1 − #²) · " },
  [ACTIVATION_RELU] = { "max(0; ", ")", "sign(#) · " },
};

static const char *
activate (const PosedSample *sample, int layer, const char *sum)
{
  Activation activation = sample->network->layers[layer].activation;

  return pose_printf (sample->problem, "%s%s%s", activations[activation].before ?: "", sum,
                      activations[activation].after ?: "");
}

static void
ask_output (const PosedSample *sample, int layer, int unit)
{
  const char *sum = sample_sum (sample, layer, unit);

  sample_ask_sum (sample, sample_quantity (sample, QUANTITY_OUTPUT, layer, unit), _ ("Signal forward"),
                  activate (sample, layer, sum));
  pose_slip (sample->problem, &slip_net_for_output, sum);
  pose_slip (sample->problem, &slip_exponent_sign,
             activate (sample, layer, pose_printf (sample->problem, "−(%s)", sum)));
}

/* Asks for the derivative times @error. */
static void
ask_delta (const PosedSample *sample, int layer, int unit, const char *error, const char *group, const char *hint)
{
  Problem *problem = sample->problem;
  gboolean is_output = layer == (int) sample->network->n_layers - 1;
  gboolean cancels = is_output && settings_is (sample->settings, "loss", "cross-entropy");
  const char *slope = cancels ? NULL : activations[sample->network->layers[layer].activation].slope;
  g_autoptr (GString) factor = g_string_new (slope);

  g_string_replace (factor, "#", pose_printf (problem, "{%d}", sample_term (sample, QUANTITY_OUTPUT, layer, unit, 0)),
                    0);

  const char *formula = pose_printf (problem, "%s%s", factor->str, error);
  pose_in_network (problem, pose_question (problem, &(Term){ sample_quantity (sample, QUANTITY_DELTA, layer, unit),
                                                             .group = group, .formula = formula, .hint = hint }));
  pose_slip (problem, &slip_no_derivative, error);
  pose_slip (problem, &slip_wrong_sign, pose_printf (problem, "−(%s)", formula));
}

static void
ask_hidden_delta (const PosedSample *sample, int layer, int unit)
{
  Problem *problem = sample->problem;
  int n_above = (int) sample->network->layers[layer + 1].n_units;
  g_autofree int *weights = g_new (int, n_above);
  const char *error = NULL;

  for (int above = 0; above < n_above; above++)
    {
      weights[above] = sample_term (sample, QUANTITY_WEIGHT, layer + 1, above, unit);
      error = pose_join (problem, error, " + ", "{%d} · {%d}",
                         sample_term (sample, QUANTITY_DELTA, layer + 1, above, 0), weights[above]);
    }
  ask_delta (sample, layer, unit, n_above > 1 ? pose_printf (problem, "(%s)", error) : error, _ ("Hidden errors"),
             _ ("Send the error back through the old weight, and multiply by this neuron’s derivative."));
  pose_swap_all (problem, &slip_no_weight, weights, n_above, "1");
  for (int above = 0; above < n_above; above++)
    pose_swap (problem, &slip_updated_weight, weights[above],
               pose_printf (problem, "{%d}", sample_term (sample, QUANTITY_NEW_WEIGHT, layer + 1, above, unit)));
}

static void
ask_weights (const PosedSample *sample, int layer, int momentum, const char *group)
{
  for (int unit = 0; unit < (int) sample->network->layers[layer].n_units; unit++)
    sample_ask_weights (
        sample, layer, unit,
        pose_printf (sample->problem, "{%d}", sample_term (sample, QUANTITY_DELTA, layer, unit, 0)), momentum,
        &(Term){ .group = group,
                 .hint = _ ("Add the rate times the neuron’s δ times the input. A bias’s input is 1.") },
        NULL);
}

static void
ask (const PosedSample *sample, gpointer data)
{
  const Layer *layers = sample->network->layers;
  int last = (int) sample->network->n_layers - 1, momentum = *(const int *) data;

  for (int layer = 0; layer <= last; layer++)
    for (int unit = 0; unit < (int) layers[layer].n_units; unit++)
      ask_output (sample, layer, unit);
  ask_delta (
      sample, last, 0,
      pose_printf (sample->problem, "({%d} − {%d})", sample->target, sample_term (sample, QUANTITY_OUTPUT, last, 0, 0)),
      _ ("Output neuron"), _ ("Start from the target minus the output."));
  ask_weights (sample, last, momentum, _ ("Output neuron"));
  for (int layer = last - 1; layer >= 0; layer--)
    {
      for (int unit = 0; unit < (int) layers[layer].n_units; unit++)
        ask_hidden_delta (sample, layer, unit);
      ask_weights (sample, layer, momentum, _ ("Hidden weights"));
    }
}

static void
pose (Problem *problem, const Snapshot *end)
{
  double share = settings_get_number (end->setup->settings, "momentum", 0);
  int momentum = share > 0 ? pose_constant (problem, "μ", share) : NO_TERM;

  pose_samples (problem, end, _ ("Send the signal forward and the error back, and update the weights."), ask,
                &momentum);
}

const Recipe backprop_recipe = {
  N_ ("For each sample, send the signal forward, send the error back, and only then update the weights. Round to "
      "four decimals."),
  N_ ("net = b + Σ wᵢ · xᵢ; a neuron gives 1 / (1 + exp(−net))\n"
      "The output y takes h₁ and h₂ through the weights v\nAt the output: δ = y · (1 − y) · (t − y)\n"
      "At a hidden neuron: δⱼ = hⱼ · (1 − hⱼ) · δ · vⱼ\nEvery weight changes by α · δ · its input, and a bias by α "
      "· δ"),
  WORDS ("hidden", "2", "activation", "logistic", "output", "logistic", "rate", "0.5", "epochs", "1"),
  invent_two_samples,
  pose,
  .network_options = WORDS ("hidden", "activation", "output"),
  .takes_any_option = TRUE,
  .max_rows = 2,
  .max_inputs = 2,
  .max_classes = 2,
  .n_trace_rows = 2,
  .weight_step = 0.1,
  .weight_steps = 9,
};
