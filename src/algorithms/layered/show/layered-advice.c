/* What to try after a layered network's run. */
#include "algorithms/layered/show/layered-words.h"
#include "algorithms/layered/weighted-learners.h"
#include "render/plots/responses.h"

#include <glib/gi18n.h>

/* Multiplications that a sentence may spend on the least-squares solution. */
#define LEAST_SQUARES_BUDGET 2e7

/* The window waits for advice, so a long table is judged by this many of its rows. */
#define MOST_ROWS 20000

/* A rate is large or small when it is this many times off the one that would be chosen for the run. */
#define FAR_OFF 3

/* A run is improving if its error fell in this last share of its epochs. */
#define LAST_PART 0.25

/* A linear network is at its best within this share of the least-squares error. */
#define NEAR_LEAST 1.1

/* A number beyond this shows that the data were not scaled. */
#define LARGE_NUMBER 10

enum
{
  ONE_LAYER = FIRST_OWN_FACT << 0,
  THRESHOLDS = FIRST_OWN_FACT << 1, /* so there is no slope to descend */
  DERIVED = FIRST_OWN_FACT << 2,
  UNSCALED = FIRST_OWN_FACT << 3,
  IMPROVING = FIRST_OWN_FACT << 4,
  CUT_SHORT = FIRST_OWN_FACT << 5, /* by a limit well below the usual one */
  LARGE_RATE = FIRST_OWN_FACT << 6,
  SMALL_RATE = FIRST_OWN_FACT << 7,
  FEW_NEURONS = FIRST_OWN_FACT << 8,
  BEST_LINE = FIRST_OWN_FACT << 9,
  SMALL_TABLE = FIRST_OWN_FACT << 10,
  NEVER_STOPS = FIRST_OWN_FACT << 11,
  SEVERAL = FIRST_OWN_FACT << 12, /* of the limit, the rate and the neurons are amiss */
};

/* The solver misses a true 0, such as the bias of centred data, by a trace of rounding. */
static void
clear_rounding (double *weights, size_t count)
{
  for (size_t i = 0; i < count; i++)
    if (fabs (weights[i]) < 1e-13)
      weights[i] = 0;
}

Network *
layered_least_squares (const Samples *train)
{

  if ((double) train->n_rows * train->n_inputs * train->n_inputs > LEAST_SQUARES_BUDGET)
    return NULL;

  Network *solution = network_least_squares (&layered_network_type, train, NULL);

  if (solution != NULL)
    {
      const Layer *layer = &solution->layers[0];

      clear_rounding (layer->weights, layer->n_units * layer->n_inputs);
      clear_rounding (layer->biases, layer->n_units);
    }
  return solution;
}

/* The run's settings if these two had been left automatic. */
static Settings *
usual_settings (const Snapshot *end, const char *name, const char *other)
{
  if (settings_get (end->setup->given, name) == NULL && settings_get (end->setup->given, other) == NULL)
    return settings_copy (end->setup->settings);

  Settings *settings = settings_copy (end->setup->given);

  settings_set (settings, name, NULL);
  settings_set (settings, other, NULL);
  learner_type_prepare (end->setup->type, settings, end->setup->dataset->train, NULL, NULL);
  return settings;
}

static double
usual (const Snapshot *end, const char *name)
{
  g_autoptr (Settings) settings = usual_settings (end, name, name);

  return settings_get_number (settings, name, NAN);
}

static double
chosen (const Snapshot *end, const char *name)
{
  return settings_get_number (end->setup->settings, name, NAN);
}

static double
usual_rate (const Snapshot *end)
{
  return usual (end, "rate");
}

/* Rounded to one digit. */
static double
smaller_rate (const Snapshot *end)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return g_ascii_strtod (
      g_ascii_formatd (text, sizeof text, "%.0e", fmin (chosen (end, "rate") / 10, usual_rate (end))), NULL);
}

static double
longer_limit (const Snapshot *end)
{
  return fmax (4 * chosen (end, "epochs"), usual (end, "epochs"));
}

static size_t
count_hidden (const Snapshot *end)
{
  const Network *network = end->now->network;
  size_t fewest = G_MAXSIZE;

  for (size_t layer = 0; layer + 1 < network->n_layers; layer++)
    fewest = MIN (fewest, network->layers[layer].n_units / MAX (network->n_groups, 1));
  return fewest;
}

static double
usual_hidden (const Snapshot *end)
{
  return usual (end, "hidden");
}

static double
next_seed (const Snapshot *end)
{
  return settings_get_number (end->setup->settings, "seed", 1) + 1;
}

static gboolean
is_unscaled (const Setup *setup)
{
  const Pipeline *pipeline = setup->dataset->pipeline;

  for (size_t i = 0; settings_is (setup->settings, "scale", "none") && i < pipeline->n_columns; i++)
    if (fmax (-pipeline->columns[i].low, pipeline->columns[i].high) > LARGE_NUMBER)
      return TRUE;
  return FALSE;
}

static gboolean
is_best_line (const Snapshot *end)
{
  g_autoptr (Samples) rows = samples_pick (end->setup->dataset->train, MOST_ROWS);
  g_autoptr (Network) best = layered_least_squares (rows);

  return best != NULL
         && scores_measure (end->result, rows, NULL, NULL).mse
                <= NEAR_LEAST * scores_measure (best, rows, NULL, NULL).mse;
}

static guint
find_facts (const Snapshot *end)
{
  const Network *network = end->now->network;
  const Cursor *cursor = snapshot_cursor (end);
  const char *derive = settings_get (end->setup->settings, "derive");
  Activation activation = network->layers[0].activation;
  gboolean has_thresholds = activation_is_hard (activation);
  double last_gain = has_thresholds ? (double) cursor->best_epoch : observation_get_number (end->now, VALUE_FALL_EPOCH);
  g_autoptr (Settings) automatic = usual_settings (end, "rate", "epochs");
  double rate = chosen (end, "rate") / settings_get_number (automatic, "rate", NAN);
  guint facts = (network->n_layers == 1 ? ONE_LAYER : 0) | (has_thresholds ? THRESHOLDS : 0)
                | (derive != NULL && !g_str_equal (derive, "none") ? DERIVED : 0)
                | (is_unscaled (end->setup) ? UNSCALED : 0)
                | (last_gain > (1 - LAST_PART) * (double) cursor->epochs ? IMPROVING : 0)
                | (FAR_OFF * chosen (end, "epochs") <= settings_get_number (automatic, "epochs", NAN) ? CUT_SHORT : 0)
                | (rate >= FAR_OFF ? LARGE_RATE : 0) | (rate * FAR_OFF <= 1 ? SMALL_RATE : 0)
                | (network->n_layers > 1 && (double) count_hidden (end) < usual_hidden (end) ? FEW_NEURONS : 0)
                | (network->n_layers == 1 && !has_thresholds && is_best_line (end) ? BEST_LINE : 0)
                | (end->setup->dataset->train->is_small ? SMALL_TABLE : 0)
                | (settings_is (end->setup->settings, "stop", "never") ? NEVER_STOPS : 0);
  guint amiss = facts & (CUT_SHORT | LARGE_RATE | SMALL_RATE | FEW_NEURONS);

  return facts | ((amiss & (amiss - 1)) != 0 ? SEVERAL : 0);
}

static const AdviceRule rules[] = {
  { "diverged-unscaled", FACT_DIVERGED | UNSCALED, 0,
    N_ ("The inputs are large, which makes the steps long. Scale them, and leave the learning rate automatic."),
    .resets = "scale,rate" },
  { "diverged", FACT_DIVERGED, 0, N_ ("Try a smaller learning rate, such as %s."), "rate", .number = smaller_rate },

  { "overfits-unstopped", FACT_WORSE_ON_TEST | FACT_MANY_WEIGHTS | NEVER_STOPS, ONE_LAYER | THRESHOLDS | SMALL_TABLE,
    N_ ("It does far worse on the test rows, so it overfits. Let training stop by itself."), "stop", "auto" },
  { "few-rows", FACT_WORSE_ON_TEST | FACT_MANY_WEIGHTS | ONE_LAYER, 0,
    N_ ("It does far worse on the test rows: there are too few rows to fix so many weights. Try more rows or fewer "
        "inputs.") },
  { "overfits", FACT_WORSE_ON_TEST | FACT_MANY_WEIGHTS, 0,
    N_ ("It does far worse on the test rows, so it overfits. Try more rows or a simpler model.") },

  { "separated-by-derived", FACT_CONVERGED | ONE_LAYER | THRESHOLDS | DERIVED, 0,
    N_ ("Switch the derived inputs off, and see whether it still learns.") },
  { "separated", FACT_CONVERGED | ONE_LAYER | THRESHOLDS, 0,
    N_ ("Try an input of your own, or data that no line can separate, such as XOR.") },
  { "solved", FACT_CONVERGED, ONE_LAYER,
    N_ ("Try fewer hidden neurons or another seed, and see whether it still learns.") },
  { "line-is-enough", BEST_LINE | FACT_FITS, 0, N_ ("Try an input of your own, or step back through the run.") },
  { "best-line", BEST_LINE, 0, N_ ("No line fits much better. If the rule is curved, backpropagation can follow it."),
    "algorithm", "backprop", .resets = "scale" },

  { "unscaled", UNSCALED, FACT_FITS, N_ ("The inputs are large, so their weights learn at unlike speeds. Scale them."),
    "scale", "auto" },
  { "circles", ONE_LAYER | LARGE_RATE, THRESHOLDS,
    N_ ("The steps are so long that they circle far from the least error. Try a smaller learning rate, such as %s."),
    "rate", .number = smaller_rate },
  { "held-back", SEVERAL, ONE_LAYER | FACT_FITS,
    N_ ("Several settings hold it back. Leave the learning rate, the hidden neurons and the epoch limit automatic."),
    .resets = "rate,hidden,epochs" },
  { "creeps", SMALL_RATE, THRESHOLDS | FACT_FITS,
    N_ ("The steps are very short. Try a larger learning rate, such as %s."), "rate", .number = usual_rate },
  { "still-improving", FACT_AT_LIMIT | IMPROVING, LARGE_RATE,
    N_ ("It was still improving. Raise the epoch limit to train longer, such as to %s."), "epochs",
    .number = longer_limit },
  { "fits", FACT_FITS, FACT_WORSE_ON_TEST,
    N_ ("It fits the training rows well. Try an input of your own, or step back through the run.") },
  { "few-neurons", FEW_NEURONS, FACT_FITS,
    N_ ("It is stuck, and more epochs will hardly help. Try more hidden neurons, such as %s."), "hidden",
    .number = usual_hidden },
  { "leaps", LARGE_RATE, ONE_LAYER | FACT_FITS,
    N_ ("The steps are so long that they leap over the way down. Try a smaller learning rate, such as %s."), "rate",
    .number = usual_rate },
  { "cut-short", FACT_AT_LIMIT | CUT_SHORT, ONE_LAYER | FACT_FITS,
    N_ ("Learning often stands still for a while. Raise the epoch limit to train longer, such as to %s."), "epochs",
    .number = longer_limit },
  { "one-line", ONE_LAYER | THRESHOLDS, FACT_FITS, N_ ("Try Madaline or backpropagation, which combine several lines."),
    "algorithm", "backprop" },
  { "above-least-squares", ONE_LAYER, SMALL_RATE | IMPROVING,
    N_ ("A smaller rate, such as %s, ends nearer the least-squares solution."), "rate", .number = smaller_rate },
  { "stuck", SMALL_TABLE, ONE_LAYER,
    N_ ("It is stuck, and more epochs will hardly help. Try other first weights, such as those of seed %s."), "seed",
    .number = next_seed },
  { "thresholds", THRESHOLDS, FACT_FITS, N_ ("Backpropagation’s smooth neurons often get further than Adalines."),
    "algorithm", "backprop" },
  { "unlike-test-rows", FACT_WORSE_ON_TEST, 0,
    N_ ("It does far worse on the test rows. They may be few, or unlike the training rows.") },
  { "noise", 0, 0, N_ ("The error that is left may be noise in the data. Compare another algorithm to find out.") },
};

const Adviser layered_adviser = { find_facts, rules };
