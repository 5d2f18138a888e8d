#include "weighted-runs.h"

#include "learn/algorithm.h"
#include "learn/scores.h"

#include <math.h>

#define MOST_NUMBERS 64

Run *
run_try (const char *recipe, Samples *train, Network *first, GError **error)
{
  g_auto (GStrv) words = g_strsplit_set (recipe, " =", -1);
  const LearnerType *type = algorithm_find (words[0], NULL)->learner;
  g_autoptr (Run) self = g_new0 (Run, 1);

  *self = (Run){ .settings = settings_new (), .train = shared_ref (train), .first = shared_ref (first) };
  for (guint i = 1; words[i] != NULL; i += 2)
    settings_set (self->settings, words[i], words[i + 1]);
  if (!learner_type_prepare (type, self->settings, train, first, error))
    return NULL;
  self->learner = type->create (self->settings, train, first);
  self->cursor = learner_cursor (self->learner);
  return g_steal_pointer (&self);
}

Run *
run_begin (const char *recipe, Samples *train, Network *first)
{
  g_autoptr (GError) error = NULL;
  Run *self = run_try (recipe, train, first, &error);

  g_assert_no_error (error);
  return self;
}

Run *
run_whole (const char *recipe, Samples *train, Network *first)
{
  Run *self = run_begin (recipe, train, first);

  run_finish (self);
  return self;
}

void
run_free (Run *self)
{
  learner_free (self->learner);
  settings_free (self->settings);
  shared_unref (self->train);
  shared_unref (self->first);
  g_free (self);
}

void
run_go_to (Run *self, Position position)
{
  while (self->cursor->position < position && !self->cursor->finished)
    g_assert_true (self->learner->type->advance (self->learner, &(Goal){ position }));
}

void
run_finish (Run *self)
{
  run_go_to (self, POSITION_END);
}

Observation *
run_step (Run *self, Grain grain)
{
  g_assert_true (self->learner->type->advance (self->learner, &(Goal){ POSITION_END, grain }));
  return self->learner->type->observe (self->learner);
}

Network *
run_network (Run *self)
{
  return self->learner->type->result (self->learner);
}

double
run_accuracy (Run *self)
{
  g_autoptr (Network) network = run_network (self);

  return scores_measure (network, self->train, NULL, NULL).accuracy;
}

static size_t
read_numbers (const char *text, double numbers[MOST_NUMBERS])
{
  size_t count = 0;

  for (char *end;; text = end, count++)
    {
      numbers[count] = g_ascii_strtod (text, &end);
      if (end == text)
        return count;
    }
}

Samples *
samples_from_text (const char *text, size_t n_inputs, size_t n_classes)
{
  g_auto (GStrv) rows = g_strsplit (text, ";", -1);
  double numbers[MOST_NUMBERS] = { 0 };
  size_t n_outputs = n_classes > 2 ? n_classes : read_numbers (rows[0], numbers) - n_inputs;
  Samples *samples = samples_new (g_strv_length (rows), n_inputs, n_outputs, n_classes);

  for (size_t row = 0; row < samples->n_rows; row++)
    {
      read_numbers (rows[row], numbers);
      memcpy (samples_inputs (samples, row), numbers, n_inputs * sizeof (double));
      if (n_classes > 0)
        samples_set_class (samples, row, (guint32) numbers[n_inputs]);
      else
        memcpy (samples_targets (samples, row), numbers + n_inputs, n_outputs * sizeof (double));
    }
  return samples;
}

Samples *
random_samples (size_t n_rows, size_t n_inputs, size_t n_outputs, size_t n_classes, double noise, guint64 seed)
{
  Samples *samples = samples_new (n_rows, n_inputs, n_outputs, n_classes);
  Random random = random_new (seed, RANDOM_GENERATED_DATA, 0);

  g_assert (n_inputs > 0);
  for (size_t row = 0; row < n_rows; row++)
    {
      double *x = samples_inputs (samples, row);
      guint32 largest = 0;

      for (size_t input = 0; input < n_inputs; input++)
        {
          x[input] = random_uniform (&random, -1, 1);
          largest = input < n_classes && x[input] > x[largest] ? input : largest;
        }
      if (n_classes > 0)
        samples_set_class (samples, row, (largest + (random_uniform (&random, 0, 1) < noise)) % n_classes);
      for (size_t output = 0; output < n_outputs && n_classes == 0; output++)
        samples_targets (samples, row)[output] = sin (x[output % n_inputs] + x[0]) + noise * random_normal (&random);
    }
  return samples;
}

double *
weight_in_layer (const Layer *layer, size_t unit, size_t input)
{
  return input == layer->n_inputs ? &layer->biases[unit] : &layer->weights[unit * layer->n_inputs + input];
}

Network *
network_from_text (const char *text, size_t n_inputs)
{
  g_auto (GStrv) layers = g_strsplit (text, "|", -1);
  size_t sizes[MOST_NUMBERS] = { 0 }, n_layers = g_strv_length (layers);

  for (size_t i = 0; i < n_layers; i++)
    for (const char *unit = layers[i]; unit != NULL; unit = strchr (unit + 1, ';'))
      sizes[i]++;

  Network *network = layered_network_new (n_inputs, sizes, n_layers, 0);

  for (size_t i = 0; i < n_layers; i++)
    {
      g_auto (GStrv) units = g_strsplit (layers[i], ";", -1);

      for (size_t unit = 0; unit < sizes[i]; unit++)
        {
          double numbers[MOST_NUMBERS];
          size_t count = read_numbers (units[unit], numbers);

          g_assert_cmpuint (count, ==, network->layers[i].n_inputs + 1);
          for (size_t input = 0; input < count; input++)
            *weight_in_layer (&network->layers[i], unit, input) = numbers[input];
        }
    }
  return network;
}

void
assert_weights (Run *self, const char *text, double tolerance)
{
  g_autoptr (Network) expected = network_from_text (text, self->train->n_inputs);
  g_autoptr (Network) network = run_network (self);

  for (size_t i = 0; i < expected->n_layers; i++)
    for (size_t unit = 0; unit < expected->layers[i].n_units; unit++)
      for (size_t input = 0; input <= expected->layers[i].n_inputs; input++)
        g_assert_cmpfloat_with_epsilon (*weight_in_layer (&network->layers[i], unit, input),
                                        *weight_in_layer (&expected->layers[i], unit, input), tolerance);
}

/* The level is the last part of the test's path. A processor that lacks it uses the best that it has. */
static void
run_at_level (gconstpointer test)
{
  g_setenv ("CHALKNET_SIMD", strrchr (g_test_get_path (), '/') + 1, TRUE);
  ((GTestFunc) test) ();
  g_unsetenv ("CHALKNET_SIMD");
}

void
add_for_each_simd (const char *path, GTestFunc test)
{
  static const char *const levels[] = { "generic", "avx2", "avx512" };

  for (size_t i = 0; i < G_N_ELEMENTS (levels); i++)
    {
      g_autofree char *whole = g_strjoin ("/", path, levels[i], NULL);

      g_test_add_data_func (whole, (gconstpointer) test, run_at_level);
    }
}
