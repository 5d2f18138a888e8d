/* Defaults and refusals that the weighted learners share. */
#include "algorithms/layered/trainer.h"

#include "core/number-text.h"

#include <math.h>

const Parameter spread_parameter = {
  .name = "spread",
  .label = N_ ("Spread of first weights"),
  .help = N_ ("The first weights are drawn evenly from −R to R. By default the algorithm chooses for each layer."),
  .type = PARAMETER_NUMBER,
  .maximum = 1000,
};

void
trainer_suggest_schedule (Settings *settings, const Samples *train, guint64 epoch_limit)
{
  settings_suggest_number (settings, "epochs", (double) epoch_limit);
  settings_suggest (settings, "order", train->is_small ? "listed" : "shuffled");
}

void
trainer_suggest_rate (Settings *settings, double rate)
{
  double usable = MAX (rate, 1e-300);
  int exponent = (int) floor (log10 (usable)) - 1;
  g_autofree char *text = g_strdup_printf ("%de%d", (int) (usable / pow (10, exponent) * (1 + 1e-12)), exponent);

  settings_suggest_number (settings, "rate", g_ascii_strtod (text, NULL));
}

Norms
samples_norms (const Samples *samples)
{
  Norms norms = { 1, 1 };

  for (size_t row = 0; row < samples->n_rows; row++)
    {
      const double *inputs = samples_inputs (samples, row);
      double squares = 0;

      for (size_t input = 0; input < samples->n_inputs; input++)
        squares += inputs[input] * inputs[input];
      norms.mean += squares / (double) samples->n_rows;
      norms.largest = MAX (norms.largest, 1 + squares);
    }
  return norms;
}

double
samples_variance (const Samples *samples, const guint32 *rows, size_t count, size_t output, double least_target)
{
  double mean = 0, variance = 0;

  /* A running mean, so that equal targets give exactly 0. */
  for (size_t i = 0; i < count; i++)
    {
      double target = MAX (samples_targets (samples, rows != NULL ? rows[i] : i)[output], least_target);
      double surprise = target - mean;

      mean += surprise / (double) (i + 1);
      variance += surprise * (target - mean) / (double) count;
    }
  return variance;
}

/* "2–4–1" */
static char *
describe_shape (size_t n_inputs, const size_t *sizes, size_t n_layers)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%zu", n_inputs);
  for (size_t i = 0; i < n_layers; i++)
    g_string_append_printf (text, "–%zu", sizes[i]);
  return g_string_free (text, FALSE);
}

static gboolean
check_first (const Samples *train, const size_t *sizes, size_t n_layers, const Network *first, size_t n_required,
             GError **error)
{
  const Network *given = network_with_layers (first);

  if (given == NULL)
    return fail (error, CHALKNET_ERROR_DATA,
                 _ ("The first weights belong to another kind of network. Give a network of weighted "
                    "layers."))
           || error_point_at (error, "weights");

  g_autofree size_t *given_sizes = g_new (size_t, given->n_layers);

  for (size_t i = 0; i < given->n_layers; i++)
    given_sizes[i] = given->layers[i].n_units;
  if (first->n_inputs == train->n_inputs && given->n_layers >= n_required && given->n_layers <= n_layers
      && memcmp (given_sizes, sizes, given->n_layers * sizeof (size_t)) == 0)
    return TRUE;

  g_autofree char *has = describe_shape (first->n_inputs, given_sizes, given->n_layers);
  g_autofree char *needs = describe_shape (train->n_inputs, sizes, n_layers);

  return fail (error, CHALKNET_ERROR_DATA,
               /* Translators: each %s is a network's shape from its inputs to its outputs, such as 2–4–1. */
               _ ("The first weights are for a %s network, but this data and these settings need %s. Give other "
                  "weights, or change the settings."),
               has, needs);
}

double
trainer_count_weights (const Samples *train, const size_t *sizes, size_t n_layers)
{
  double n_weights = 0;

  for (size_t i = 0; i < n_layers; i++)
    n_weights += (double) sizes[i] * (double) ((i == 0 ? train->n_inputs : sizes[i - 1]) + 1);
  return n_weights;
}

gboolean
trainer_check_shape (const Samples *train, const size_t *sizes, size_t n_layers, const Network *first,
                     size_t n_required, GError **error)
{
  double n_weights = trainer_count_weights (train, sizes, n_layers);

  if (n_weights > MAX_WEIGHTS)
    return fail (error, CHALKNET_ERROR_DATA,
                 _ ("This network would have %s weights, and the limit is %s. Use fewer neurons or inputs."),
                 number_fixed (n_weights, 0).text, number_fixed (MAX_WEIGHTS, 0).text);
  return first == NULL || check_first (train, sizes, n_layers, first, n_required, error);
}
