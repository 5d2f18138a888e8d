#include "algorithms/layered/layered-format.h"

#include "core/number-text.h"

/* A unit's output from its `net`. Softmax needs the whole layer. */
static const struct
{
  const char *c, *python;
} activations[N_ACTIVATIONS] = {
  [ACTIVATION_LINEAR] = { "net", "net" },
  [ACTIVATION_LOGISTIC] = { "1 / (1 + exp (-net))", "1 / (1 + math.exp(min(-net, 709)))" },
  [ACTIVATION_BIPOLAR] = { "tanh (net / 2)", "math.tanh(net / 2)" },
  [ACTIVATION_TANH] = { "tanh (net)", "math.tanh(net)" },
  [ACTIVATION_RELU] = { "net > 0 ? net : 0", "max(net, 0.0)" },
  [ACTIVATION_SIGN] = { "net >= 0 ? 1 : -1", "1.0 if net >= 0 else -1.0" },
  [ACTIVATION_STEP] = { "net >= 0 ? 1 : 0", "1.0 if net >= 0 else 0.0" },
  [ACTIVATION_BAND] = { "(net > %s) - (net < -%s)", "float((net > %s) - (net < -%s))" },
};

static void
add_helpers (CodeWriter *code, const Network *self)
{
  gboolean has_softmax = FALSE;

  code_append (
      code,
      "\nstatic double\nweighted_sum (const double *weights, double bias, const double *inputs, size_t count)\n{\n"
      "  double net = bias;\n"
      "  for (size_t i = 0; i < count; i++)\n"
      "    net += weights[i] * inputs[i];\n"
      "  return net;\n}\n",
      "\n\ndef weighted_sums(weights, biases, inputs):\n"
      "    return [sum((w * v for w, v in zip(row, inputs)), bias) for row, bias in zip(weights, biases)]\n");
  for (size_t i = 0; i < self->n_layers; i++)
    has_softmax |= self->layers[i].activation == ACTIVATION_SOFTMAX;
  if (has_softmax)
    code_append (code,
                 "\nstatic void\nsoftmax (const double *nets, double *outputs, size_t count)\n{\n"
                 "  double largest = -INFINITY, total = 0;\n"
                 "  for (size_t i = 0; i < count; i++)\n"
                 "    largest = fmax (largest, nets[i]);\n"
                 "  for (size_t i = 0; i < count; i++)\n"
                 "    total += outputs[i] = exp (nets[i] - largest);\n"
                 "  for (size_t i = 0; i < count; i++)\n"
                 "    outputs[i] /= total;\n}\n",
                 "\n\ndef softmax(nets):\n"
                 "    largest = max(nets)\n"
                 "    powers = [math.exp(net - largest) for net in nets]\n"
                 "    total = sum(powers)\n"
                 "    return [power / total for power in powers]\n");
}

static void
add_tables (CodeWriter *code, const Layer *layer, size_t number)
{
  g_autofree char *weights = g_strdup_printf ("WEIGHTS_%zu", number);
  g_autofree char *biases = g_strdup_printf ("BIASES_%zu", number);

  code_add_matrix (code, weights, layer->weights, layer->n_units, layer->n_inputs);
  code_add_numbers (code, biases, layer->biases, layer->n_units);
}

static void
add_layer (CodeWriter *code, const Layer *layer, size_t number, gboolean is_last)
{
  g_autofree char *inputs = number == 1 ? g_strdup ("x") : g_strdup_printf ("h%zu", number - 1);
  g_autofree char *outputs = is_last ? g_strdup ("y") : g_strdup_printf ("h%zu", number);
  NumberText theta = number_exact (layer->theta + 0.0);

  if (code->language == LANGUAGE_C)
    {
      g_string_append_printf (code->text, "%s  double nets%zu[%zu]", number > 1 ? "\n" : "", number, layer->n_units);
      if (!is_last)
        g_string_append_printf (code->text, ", %s[%zu]", outputs, layer->n_units);
      g_string_append_printf (code->text, ";\n  for (size_t i = 0; i < %zu; i++)\n", layer->n_units);
    }
  code_append (code, "    nets%zu[i] = weighted_sum (WEIGHTS_%zu[i], BIASES_%zu[i], %s, %zu);\n",
               "    nets%zu = weighted_sums(WEIGHTS_%zu, BIASES_%zu, %s)\n", number, number, number, inputs,
               layer->n_inputs);

  if (layer->activation == ACTIVATION_SOFTMAX)
    {
      code_append (code, "  softmax (nets%2$zu, %1$s, %3$zu);\n", "    %s = softmax(nets%zu)\n", outputs, number,
                   layer->n_units);
      return;
    }

  const char *format =
      code->language == LANGUAGE_C ? activations[layer->activation].c : activations[layer->activation].python;
  g_autofree char *activation = g_strdup_printf (format, theta.text, theta.text);
  code_append (code,
               "  for (size_t i = 0; i < %4$zu; i++)\n    {\n"
               "      double net = nets%3$zu[i];\n"
               "      %1$s[i] = %2$s;\n    }\n",
               "    %s = [%s for net in nets%zu]\n", outputs, activation, number, layer->n_units);
}

static void
end_with_largest_vote (CodeWriter *code, const Network *self)
{
  code_append (
      code,
      "\n  /* The largest vote wins; the summed nets of a class's own units break a tie. */\n"
      "  double sums[N_OUTPUTS] = { 0 };\n"
      "  for (size_t i = 0; i < N_OUTPUTS * %3$zu; i++)\n"
      "    sums[i / %3$zu] += nets%2$zu[i];\n"
      "  int winner = 0;\n"
      "  for (int i = 1; i < N_OUTPUTS; i++)\n"
      "    if (nets%1$zu[i] > nets%1$zu[winner] || (nets%1$zu[i] == nets%1$zu[winner] && sums[i] > sums[winner]))\n"
      "      winner = i;\n"
      "  return winner;\n}\n",
      "    # The largest vote wins; the summed nets of a class's own units break a tie.\n"
      "    ranks = [(nets%1$zu[i], sum(nets%2$zu[i * %3$zu : (i + 1) * %3$zu])) for i in range(N_OUTPUTS)]\n"
      "    return ranks.index(max(ranks)), y\n",
      self->n_layers, self->n_layers - 1, self->layers[self->n_layers - 2].n_units / self->n_groups);
}

void
layered_write_code (const Network *network, CodeWriter *code)
{
  g_autofree char *last_nets = g_strdup_printf ("nets%zu", network->n_layers);

  for (size_t i = 0; i < network->n_layers; i++)
    add_tables (code, &network->layers[i], i + 1);
  add_helpers (code, network);

  code_append (code, "\nstatic int\nrespond (const double *x, double *y)\n{\n", "\n\ndef respond(x):\n");
  for (size_t i = 0; i < network->n_layers; i++)
    add_layer (code, &network->layers[i], i + 1, i + 1 == network->n_layers);
  if (network->n_classes > 0 && network->n_groups > 1 && network->n_layers > 1)
    end_with_largest_vote (code, network);
  else
    code_end_with_class (code, network, last_nets, layered_network_threshold (network));
}
