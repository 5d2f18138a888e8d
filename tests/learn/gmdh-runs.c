#include "gmdh-runs.h"

#include "learn/algorithm.h"
#include "numeric/simd.h"

#include <string.h>

double
noisy_law (Random *random, double *x, size_t n_inputs)
{
  double y = 0.05 * random_normal (random);

  for (size_t i = 0; i < n_inputs; i++)
    {
      x[i] = random_uniform (random, -1, 2);
      y += sin (2 * x[i] + x[0]) / (double) (i + 1);
    }
  return y;
}

Samples *
samples_from_law (Law law, size_t n_rows, size_t n_inputs, guint64 seed)
{
  Samples *samples = samples_new (n_rows, n_inputs, 1, 0);
  Random random = random_new (seed, RANDOM_GENERATED_DATA, 0);

  for (size_t row = 0; row < n_rows; row++)
    samples->targets[row] = law (&random, samples_inputs (samples, row), n_inputs);
  return samples;
}

Samples *
three_classes (size_t n_rows, size_t n_inputs, guint64 seed)
{
  Samples *samples = samples_new (n_rows, n_inputs, 3, 3);
  Random random = random_new (seed, RANDOM_GENERATED_DATA, 0);

  for (size_t row = 0; row < n_rows; row++)
    {
      double y = noisy_law (&random, samples_inputs (samples, row), n_inputs);

      samples_set_class (samples, row, (y > -0.4) + (y > 0.4));
    }
  return samples;
}

Learner *
gmdh_begin (const Samples *train, const char *options)
{
  g_autoptr (Settings) settings = settings_new ();
  g_auto (GStrv) words = g_strsplit_set (options, " =", -1);
  g_autoptr (GError) error = NULL;

  for (char **word = words; *word != NULL; word += 2)
    settings_set (settings, word[0], word[1]);
  learner_type_prepare (&gmdh_learner, settings, train, NULL, &error);
  g_assert_no_error (error);
  return gmdh_learner.create (settings, train, NULL);
}

void
gmdh_go_to (Learner *learner, Position position)
{
  while (!learner_cursor (learner)->finished && learner_cursor (learner)->position < position)
    g_assert_true (gmdh_learner.advance (learner, &(Goal){ position }));
}

Learner *
gmdh_finish (const Samples *train, const char *options)
{
  Learner *learner = gmdh_begin (train, options);

  gmdh_go_to (learner, POSITION_END);
  return learner;
}

PolynomialNetwork *
gmdh_whole_network (Learner *learner)
{
  g_autoptr (Observation) observation = gmdh_learner.observe (learner);

  return (PolynomialNetwork *) shared_ref (observation->network);
}

double
gmdh_predict (Learner *learner, const double *x)
{
  g_autoptr (Network) network = gmdh_learner.result (learner);
  double row[SIMD_MAX_LANES] = { 0 }, y;

  memcpy (row, x, network->n_inputs * sizeof (double));
  network_respond (network, row, 1, &y, NULL);
  return y;
}
