#include "algorithms/gmdh/gmdh-settings.h"

#include "core/bulk.h"
#include "learn/balance.h"
#include "learn/learner-parameters.h"

#define LEAST_ROWS_TO_SPLIT 12
#define USUAL_SELECTION 3
#define SPARSEST_SELECTION 7
#define LAYER_LIMIT 10
#define WIDE_LAYER_LIMIT 30

/* Its fourth power, summed over the rows, must be finite. */
#define LARGEST_VALUE 1e70

/* Doubles: 4 GiB. */
#define LARGEST_SIZE 536870912.0

/* Bytes for the threads' stacks and the candidates. */
#define MOST_HEADROOM ((size_t) 64 << 20)
#define LEAST_HEADROOM ((size_t) 12 << 20)

static const Parameter survivors_parameter = {
  .name = "survivors",
  .label = N_ ("Survivors"),
  .help = N_ ("How many of a layer’s best neurons live."),
  .type = PARAMETER_INTEGER,
  .fallback = "8",
  .minimum = 1,
  .maximum = GMDH_MAX_INPUTS,
};

static const Parameter layers_parameter = {
  .name = "layers",
  .label = N_ ("Layer limit"),
  .help = N_ ("The most layers to grow."),
  .type = PARAMETER_INTEGER,
  .minimum = 1,
  .maximum = POLYNOMIAL_MAX_LAYERS,
};

static const Parameter criterion_parameter = {
  .name = "criterion",
  .label = N_ ("Criterion"),
  .help = N_ ("How a neuron is scored."),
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
  .help = N_ ("Every Nth training row is kept out of the fit, to score the neurons."),
  .type = PARAMETER_INTEGER,
  .minimum = 2,
  .maximum = 100,
  .only_when = { "criterion", "regularity,bias" },
};

static const Parameter textbook_parameter = {
  .name = "textbook",
  .label = N_ ("As in the textbook"),
  .help = N_ ("Turns all the safeguards off: plain least squares, plain polynomials, and layers that read only the "
              "layer before."),
  .type = PARAMETER_FLAG,
  .fallback = "off",
};

static const Parameter ridge_parameter = {
  .name = "ridge",
  .label = N_ ("Ridge"),
  .help = N_ ("A penalty on large coefficients; 0 is plain least squares."),
  .type = PARAMETER_NUMBER,
  .fallback = "auto",
  .minimum = 0,
  .maximum = 1e6,
  .choices = (const ParameterChoice[]){ { "auto", N_ ("Automatic") }, { 0 } },
  .only_when = { "textbook", "off" },
};

static const Parameter hold_parameter = {
  .name = "hold",
  .label = N_ ("Hold to the range"),
  .help = N_ ("Stops the quadratic terms from growing outside the training range."),
  .type = PARAMETER_CHOICE,
  .fallback = "on",
  .choices = (const ParameterChoice[]){ { "on", N_ ("On") }, { "off", N_ ("Off") }, { 0 } },
  .only_when = { "textbook", "off" },
};

static const Parameter reuse_inputs_parameter = {
  .name = "reuse-inputs",
  .label = N_ ("Reuse the inputs"),
  .help = N_ ("Whether later layers may pair the inputs as well as the survivors."),
  .type = PARAMETER_CHOICE,
  .fallback = "auto",
  .choices = (const ParameterChoice[]){ { "auto", N_ ("Automatic") },
                                        { "needed", N_ ("Only to grow") },
                                        { "on", N_ ("On") },
                                        { "off", N_ ("Off") },
                                        { 0 } },
  .only_when = { "textbook", "off" },
};

const Parameter *const gmdh_parameters[] = {
  &survivors_parameter,
  &layers_parameter,
  &criterion_parameter,
  &select_every_parameter,
  &textbook_parameter,
  &ridge_parameter,
  &hold_parameter,
  &reuse_inputs_parameter,
  &stop_parameter,
  &balance_parameter,
  NULL,
};

static Criterion
read_criterion (const Settings *settings, const Samples *train)
{
  if (settings_is (settings, "criterion", "press"))
    return CRITERION_PRESS;
  if (train->n_rows < MAX (LEAST_ROWS_TO_SPLIT, 2 * train->n_classes))
    return CRITERION_FIT;
  return settings_is (settings, "criterion", "bias") ? CRITERION_BIAS : CRITERION_REGULARITY;
}

GrowthRules
gmdh_read_rules (const Settings *settings, const Samples *train)
{
  gboolean is_textbook = settings_is (settings, "textbook", "on");
  GrowthRules rules = {
    .n_survivors = (size_t) settings_get_number (settings, "survivors", 1),
    .max_layers = (size_t) settings_get_number (settings, "layers", 1),
    .criterion = read_criterion (settings, train),
    .ridge = is_textbook ? 0 : settings_get_number (settings, "ridge", NAN),
    .holds = !is_textbook && settings_is (settings, "hold", "on"),
    .stops_early = !settings_is (settings, "stop", "never"),
  };
  /* Two signals make one pair, and one neuron makes none. */
  gboolean runs_out_of_pairs = MIN (train->n_inputs, rules.n_survivors) <= 2;

  /* The best pairs share the same few strong inputs, and an input that no survivor reads is lost for good. */
  gboolean loses_inputs = train->n_inputs * (train->n_inputs - 1) / 2 > rules.n_survivors;

  if (rules.criterion == CRITERION_REGULARITY || rules.criterion == CRITERION_BIAS)
    rules.select_every = (size_t) settings_get_number (settings, "select-every", 0);
  if (is_textbook || settings_is (settings, "reuse-inputs", "needed"))
    rules.reuses_inputs = runs_out_of_pairs;
  else if (settings_is (settings, "reuse-inputs", "auto"))
    rules.reuses_inputs = runs_out_of_pairs || (loses_inputs && rules.stops_early);
  else
    rules.reuses_inputs = settings_is (settings, "reuse-inputs", "on");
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

/* How many of a column's rows have @value, if all of them are selection rows; else 0. */
static size_t
count_hidden (const double *column, size_t stride, size_t n_rows, size_t every, double value)
{
  size_t count = 0;

  for (size_t row = 0; row < n_rows; row++)
    if (column[row * stride] == value)
      {
        if ((row + 1) % every != 0)
          return 0;
        count++;
      }
  return count;
}

/* Whether the selection rows would take a whole class, or a common level of an input. */
static gboolean
hides_from_fit (const Samples *train, size_t every)
{
  size_t n_rows = train->n_rows, common = MAX (n_rows / every / 3, 3);
  gboolean hides = FALSE;

  for (size_t input = 0; input < train->n_inputs && every <= n_rows; input++)
    hides |=
        count_hidden (train->inputs + input, train->stride, n_rows, every, samples_inputs (train, every - 1)[input])
        >= common;
  for (size_t output = 0; output < train->n_outputs && train->n_classes > 0; output++)
    for (int target = -1; target <= 1; target += 2)
      hides |= count_hidden (train->targets + output, train->n_outputs, n_rows, every, target) > 0;
  return hides;
}

/* In a table that runs A, B, C, A, B, C, every third row is a C, and the fit would never see one. */
static size_t
choose_selection (const Samples *train)
{
  for (size_t every = USUAL_SELECTION; every <= SPARSEST_SELECTION; every++)
    if (!hides_from_fit (train, every))
      return every;
  return USUAL_SELECTION;
}

gboolean
gmdh_prepare (Settings *settings, const Samples *train, const Network *first, GError **error)
{
  /* A layer brings in about one more input. */
  size_t n_layers =
      settings_is (settings, "stop", "never") ? LAYER_LIMIT : CLAMP (train->n_inputs, LAYER_LIMIT, WIDE_LAYER_LIMIT);

  settings_suggest_number (settings, "layers", (double) n_layers);
  settings_suggest_number (settings, "select-every", (double) choose_selection (train));
  if (settings_get_number (settings, "ridge", NAN) == 0 && settings_is (settings, "hold", "off")
      && settings_is (settings, "reuse-inputs", "needed"))
    settings_suggest (settings, "textbook", "on");
  settings_suggest_fallbacks (settings, gmdh_parameters);

  GrowthRules rules = gmdh_read_rules (settings, train);

  if (first != NULL)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("GMDH grows its own network, so it cannot start from given weights."));
  if (train->n_inputs > GMDH_MAX_INPUTS)
    return fail (error, CHALKNET_ERROR_DATA,
                 _ ("GMDH tries every pair of inputs, so it takes at most %d, and this data has %zu. "
                    "Ignore some columns, or use backpropagation."),
                 GMDH_MAX_INPUTS, train->n_inputs);
  if (rules.select_every > train->n_rows)
    return fail (error, CHALKNET_ERROR_USAGE,
                 _ ("There would be no selection rows. The step between them can be at most %zu."), train->n_rows)
           || error_point_at (error, select_every_parameter.name);

  double size = grower_size (&rules, train);
  if (balance_is_on (settings, train))
    size = (size / (double) train->n_rows + (double) (train->stride + train->n_outputs))
           * (double) balance_count (train, NULL, train->n_rows);
  if (size > LARGEST_SIZE)
    return fail (error, CHALKNET_ERROR_DATA,
                 _ ("GMDH would need over 4 GiB of memory. Use fewer survivors, classes or rows."));

  size_t n_bytes = (size_t) size * sizeof (double);
  if (!bulk_fits (n_bytes + CLAMP (n_bytes, LEAST_HEADROOM, MOST_HEADROOM)))
    return fail (error, CHALKNET_ERROR_DATA,
                 _ ("GMDH needs more memory than is free. Use fewer survivors, classes or rows."))
           || error_point_at (error, "survivors");
  if (!are_moderate (train->inputs, train->n_rows * train->stride)
      || !are_moderate (train->targets, train->n_rows * train->n_outputs))
    return fail (error, CHALKNET_ERROR_DATA, _ ("The numbers are too large for GMDH to square. Let them be scaled."))
           || error_offer (error, remedy_new (_ ("Scale the numbers"), "scale", "auto", NULL));
  return TRUE;
}
