/* The kernels against plain arithmetic: responses by libm, and gradients by finite differences. */
#include "algorithms/layered/backprop/backprop.h"
#include "numeric/simd.h"
#include "weighted-runs.h"

#include <math.h>

#define WIDEST 80

static double
plain_activation (const Layer *layer, const double *nets, size_t unit)
{
  double net = nets[unit], total = 0;

  switch (layer->activation)
    {
    case ACTIVATION_LOGISTIC:
      return 1 / (1 + exp (-net));
    case ACTIVATION_BIPOLAR:
      return 2 / (1 + exp (-net)) - 1;
    case ACTIVATION_TANH:
      return tanh (net);
    case ACTIVATION_RELU:
      return fmax (net, 0);
    case ACTIVATION_SIGN:
      return net >= 0 ? 1 : -1;
    case ACTIVATION_STEP:
      return net >= 0;
    case ACTIVATION_BAND:
      return (net > layer->theta) - (net < -layer->theta);
    case ACTIVATION_SOFTMAX:
      for (size_t other = 0; other < layer->n_units; other++)
        total += exp (nets[other] - net);
      return 1 / total;
    default:
      return net;
    }
}

static void
plain_response (const Network *network, const double *inputs, double signals[WIDEST])
{
  double nets[WIDEST] = { 0 };

  memcpy (signals, inputs, network->n_inputs * sizeof (double));
  for (const Layer *layer = network->layers; layer < network->layers + network->n_layers; layer++)
    {
      for (size_t unit = 0; unit < layer->n_units; unit++)
        {
          nets[unit] = layer->biases[unit];
          for (size_t input = 0; input < layer->n_inputs; input++)
            nets[unit] += *weight_in_layer (layer, unit, input) * signals[input];
        }
      for (size_t unit = 0; unit < layer->n_units; unit++)
        signals[unit] = plain_activation (layer, nets, unit);
    }
}

static double
plain_loss (const Run *run, const Network *network, size_t row)
{
  gboolean is_softmax = settings_is (run->settings, "output", "softmax");
  double outputs[WIDEST], loss = 0;

  plain_response (network, samples_inputs (run->train, row), outputs);
  for (size_t unit = 0; unit < run->train->n_outputs; unit++)
    {
      double target = samples_targets (run->train, row)[unit];

      target = run->train->n_classes > 0 && target < 0 ? network->low_target : target;
      if (settings_is (run->settings, "loss", "cross-entropy"))
        loss -= target > 0 ? log (outputs[unit]) : is_softmax ? 0 : log (1 - outputs[unit]);
      else
        loss += pow (target - outputs[unit], 2) / 2;
    }
  return loss;
}

/* Of the mean loss over the rows from @first to before @end. */
static double
plain_slope (const Run *run, const Network *network, double *weight, size_t first, size_t end)
{
  double kept = *weight, rise = 0;

  for (int side = -1; side <= 1; side += 2)
    {
      *weight = kept + side * 1e-6;
      for (size_t row = first; row < end; row++)
        rise += side * plain_loss (run, network, row);
    }
  *weight = kept;
  return rise / 2e-6 / (double) (end - first);
}

static double
plain_decay (const Settings *settings, double weight)
{
  double pull = settings_is (settings, "decay", "l1") ? copysign (1, weight) : weight;

  return settings_is (settings, "decay", "none") ? 0 : settings_get_number (settings, "decay-rate", 0) * pull;
}

/* Checks one update against the rule. @older is the network an update before the present one. */
static Network *
assert_update (Run *run, const Network *older, double tolerance)
{
  Network *old = run_network (run);
  size_t first = run->cursor->sample;
  g_autoptr (Observation) step = run_step (run, GRAIN_SAMPLE);
  const Network *new = step->network;
  double rate = observation_get_number (step, VALUE_RATE),
         momentum = settings_get_number (run->settings, "momentum", 0);

  g_assert_cmpfloat_with_epsilon (observation_get_number (step, VALUE_LOSS), plain_loss (run, old, step->row), 1e-12);
  for (size_t i = 0; i < old->n_layers; i++)
    for (size_t unit = 0; unit < old->layers[i].n_units; unit++)
      for (size_t input = 0; input <= old->layers[i].n_inputs; input++)
        {
          double *weight = weight_in_layer (&old->layers[i], unit, input);
          gboolean is_bias = input == old->layers[i].n_inputs;
          double change = -rate * plain_slope (run, old, weight, first, step->cursor.sample);

          change -= is_bias ? 0 : rate * plain_decay (run->settings, *weight);
          change += older != NULL ? momentum * (*weight - *weight_in_layer (&older->layers[i], unit, input)) : 0;
          if (is_bias ? settings_is (run->settings, "freeze-bias", "on") : old->n_groups > 1 && *weight == 0)
            change = 0;
          g_assert_cmpfloat_with_epsilon (*weight_in_layer (&new->layers[i], unit, input) - *weight, change, tolerance);
        }
  return old;
}

static void
assert_descends (const char *options, size_t n_outputs, size_t n_classes, double tolerance)
{
  g_autofree char *recipe = g_strconcat (options, " rate=0.1 order=listed stop=never", NULL);
  g_autoptr (Samples) train = random_samples (41, 5, n_outputs, n_classes, 0.1, 1);
  g_autoptr (Run) run = run_begin (recipe, train, NULL);

  g_test_message ("%s, %zu classes", options, n_classes);

  g_autoptr (Network) older = assert_update (run, NULL, tolerance);

  shared_unref (assert_update (run, older, tolerance));
}

static void
test_every_activation (void)
{
  for (Activation hidden = ACTIVATION_LINEAR; hidden <= ACTIVATION_RELU; hidden++)
    for (Activation output = ACTIVATION_LINEAR; output <= ACTIVATION_SOFTMAX; output++)
      for (int batch = 1; batch <= 3; batch += 2)
        {
          g_autofree char *options = g_strdup_printf ("backprop hidden=5,3 activation=%s output=%s batch=%d",
                                                      activation_name (hidden), activation_name (output), batch);

          assert_descends (options, 3, 3, 1e-8);
        }
}

static void
test_every_option (void)
{
  static const char *const options[] = {
    "hidden=1",
    "hidden=9",
    "hidden=4 freeze-bias=on",
    "hidden=3 momentum=0.7",
    "hidden=3 decay=l1 decay-rate=0.1",
    "hidden=3,2,3 decay-rate=0.1 momentum=0.5",
  };
  static const int batches[] = { 1, 9, 35 };

  for (size_t i = 0; i < G_N_ELEMENTS (options) * G_N_ELEMENTS (batches); i++)
    {
      g_autofree char *recipe = g_strdup_printf ("backprop %s batch=%d", options[i / 3], batches[i % 3]);

      assert_descends (recipe, 1 + i % 2 * 10, 0, 1e-8);
    }
  assert_descends ("backprop hidden=77", 2, 0, 1e-8);
  assert_descends ("backprop hidden=4 loss=cross-entropy", 1, 2, 1e-8);
  assert_descends ("backprop hidden=4 loss=cross-entropy output=logistic", 3, 3, 1e-8);
}

static void
test_batch_shows_its_gradient (void)
{
  g_autoptr (Samples) train = random_samples (41, 3, 2, 0, 0.1, 1);
  g_autoptr (Run) run = run_begin ("backprop hidden=2 batch=40 order=listed stop=never", train, NULL);
  g_autoptr (Network) network = run_network (run);

  run_go_to (run, 1);

  g_autoptr (Observation) step = run_step (run, GRAIN_PHASE);

  g_assert_cmpfloat (observation_get_number (step, VALUE_BATCH_SIZE), ==, 40);
  for (size_t i = 0; i < 2 * 4; i++)
    g_assert_cmpfloat_with_epsilon (observation_get (step, VALUE_GRADIENTS, 0, NULL)[i],
                                    -plain_slope (run, network, weight_in_layer (network->layers, i / 4, i % 4), 0, 40),
                                    1e-8);
}

/* A one-sided nudge of 0.001 is off by half that, times the curvature. */
static void
test_mriii_agrees_with_backprop (void)
{
  g_autoptr (Samples) train = samples_from_text ("1 1 0; 1 -1 1; -1 1 1; -1 -1 0", 2, 2);
  g_autoptr (Run) nudged = run_whole ("madaline rule=mriii stop=never epochs=300", train, NULL);
  g_autoptr (Run) derived = run_whole ("backprop stop=never epochs=300", train, NULL);
  g_autoptr (Network) estimate = run_network (nudged);
  g_autoptr (Network) exact = run_network (derived);

  for (size_t i = 0; i < 4 * 2; i++)
    g_assert_cmpfloat_with_epsilon (estimate->layers[0].weights[i], exact->layers[0].weights[i], 0.02);
  assert_descends ("madaline rule=mriii hidden=5", 1, 2, 1e-5);
  assert_descends ("madaline rule=mriii hidden=3", 3, 3, 1e-5);
}

static void
test_activations_match_libm (void)
{
  g_autoptr (Network) network = network_from_text ("1 0; -0.5 0.1; 0.25 0", 1);
  g_autoptr (Samples) rows = samples_new (2001, 1, 3, 0);
  g_autofree double *outputs = g_new (double, 3 * rows->n_rows);

  /* From 0 to past ±10⁴⁰, and densest where the curves bend. */
  for (size_t row = 0; row < rows->n_rows; row++)
    samples_inputs (rows, row)[0] = sinh (pow (((double) row - 1000) / 215, 3));
  network->layers[0].theta = 0.2;
  for (Activation activation = 0; activation < N_ACTIVATIONS; activation++)
    {
      network->layers[0].activation = activation;
      network_respond (network, rows->inputs, rows->n_rows, outputs, NULL);
      for (size_t row = 0; row < rows->n_rows; row++)
        {
          double expected[WIDEST];

          plain_response (network, samples_inputs (rows, row), expected);
          for (size_t unit = 0; unit < 3; unit++)
            g_assert_cmpfloat_with_epsilon (outputs[3 * row + unit], expected[unit], 1e-15);
        }
    }
}

static void
test_responds_at_any_size (void)
{
  for (size_t size = 1; size < WIDEST; size += 1 + size / 4)
    {
      g_autofree char *recipe = g_strdup_printf ("backprop activation=tanh hidden=%zu,%zu", WIDEST - size, size);
      g_autoptr (Samples) rows = random_samples (size, size, 1 + size % 7, 0, 0, size);
      g_autoptr (Run) run = run_begin (recipe, rows, NULL);
      g_autoptr (Network) network = run_network (run);
      g_autofree double *outputs = g_new (double, size * rows->n_outputs);
      g_autoptr (Observation) probe = network_probe (network, samples_inputs (rows, size - 1));
      double expected[WIDEST];

      network_respond (network, rows->inputs, size, outputs, NULL);
      for (size_t row = 0; row < size; row++)
        {
          plain_response (network, samples_inputs (rows, row), expected);
          for (size_t unit = 0; unit < rows->n_outputs; unit++)
            g_assert_cmpfloat_with_epsilon (outputs[row * rows->n_outputs + unit], expected[unit], 1e-12);
        }
      g_assert_cmpfloat (observation_get (probe, VALUE_OUTPUTS, 2, NULL)[0], ==, outputs[(size - 1) * rows->n_outputs]);
    }
}

static int
decide (const char *weights, Activation activation, double low_target, size_t n_groups)
{
  g_autoptr (Network) network = network_from_text (weights, 1);
  double row[SIMD_MAX_LANES] = { 1, 1 }, outputs[3];
  int class;

  network->low_target = low_target;
  network->n_groups = n_groups;
  for (size_t i = 0; i < network->n_layers; i++)
    {
      network->layers[i].activation = activation;
      network->layers[i].theta = 5;
    }
  network_respond (network, row, 1, outputs, &class);
  return class;
}

static void
test_class_follows_the_nets (void)
{
  g_assert_cmpint (decide ("0 0", ACTIVATION_LINEAR, -1, 1), ==, 1);
  g_assert_cmpint (decide ("0.4 0", ACTIVATION_RELU, 0, 1), ==, 0);
  g_assert_cmpint (decide ("0.1 0", ACTIVATION_LOGISTIC, 0, 1), ==, 1);
  g_assert_cmpint (decide ("1 0; 3 0; 2 0", ACTIVATION_BAND, -1, 1), ==, 1);
  g_assert_cmpint (decide ("50 0; 60 0; 70 0", ACTIVATION_LOGISTIC, 0, 1), ==, 2);
  g_assert_cmpint (decide ("1 0; 2 0; 2 0", ACTIVATION_LINEAR, -1, 1), ==, 1);

  /* The last two groups both vote yes, and the third is surer. */
  g_assert_cmpint (decide ("-9 0; 1 0; 2 0 | 1 0 0 0; 0 1 0 0; 0 0 1 0", ACTIVATION_SIGN, -1, 3), ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_for_each_simd ("/backprop/descends-with-every-activation", test_every_activation);
  add_for_each_simd ("/backprop/descends-with-every-option", test_every_option);
  add_for_each_simd ("/backprop/batch-shows-its-gradient", test_batch_shows_its_gradient);
  add_for_each_simd ("/madaline/mriii-agrees-with-backprop", test_mriii_agrees_with_backprop);
  add_for_each_simd ("/layered/activations-match-libm", test_activations_match_libm);
  add_for_each_simd ("/layered/responds-at-any-size", test_responds_at_any_size);
  g_test_add_func ("/layered/class-follows-the-nets", test_class_follows_the_nets);
  return g_test_run ();
}
