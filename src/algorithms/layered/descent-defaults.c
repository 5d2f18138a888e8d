/* The tables are those of docs/algorithms.md. In each, the first rule that fits holds. */
#include "algorithms/layered/descent-defaults.h"

#include <math.h>

#define ONLY(activation) (1U << ACTIVATION_##activation)
#define UNBOUNDED (ONLY (LINEAR) | ONLY (RELU))
#define ANY (~0U)

typedef enum
{
  EXERCISE, /* a small table, which gets few neurons and long steps, to be followed by hand */
  LARGER,
  N_SIZES,
} DataSize;

static const struct
{
  guint hidden;
  gboolean needs_exercise;
  size_t for_each_input, for_each_output, least, most;
} width_rules[] = {
  /* Parity, the hardest truth table, needs a neuron for each input; twice as many seldom get stuck. */
  { ~ONLY (RELU), .needs_exercise = TRUE, .for_each_input = 2, .least = 4, .most = 16 },
  { ANY, .for_each_output = 4, .least = 16, .most = 64 },
};

/* The steeper the activations, the smaller the rate. */
static const struct
{
  guint output;
  const char *loss; /* NULL for any */
  double after_logistic[N_SIZES], after_others[N_SIZES];
} rate_rules[] = {
  { UNBOUNDED, NULL, { 0.1, 0.02 }, { 0.02, 0.005 } },
  { ONLY (TANH), NULL, { 0.03, 0.03 }, { 0.03, 0.03 } },
  { ONLY (BIPOLAR), NULL, { 0.03, 0.1 }, { 0.03, 0.1 } },
  { ANY, "cross-entropy", { 0.2, 0.2 }, { 0.1, 0.01 } },
  { ANY, NULL, { 0.5, 0.5 }, { 0.1, 0.05 } },
};

static const struct
{
  double widest_layer;  /* a layer's neurons all move at once, so past this width the rate falls in proportion */
  double largest_batch; /* a batch takes fewer steps, and steadier ones, so up to this size the rate rises */
} rate_limits[N_SIZES] = { [EXERCISE] = { 16, 2 }, [LARGER] = { 32, 8 } };

/* With nothing to flatten it, the largest row must not overshoot: α ‖x‖² stays under this. */
#define UNBOUNDED_STEP 0.25

/* Enough for a net to vary as much as one input does. A relu passes on half of that. */
static const struct
{
  guint hidden;
  double on_small_table;    /* the spread, up to a fan-in of SMALL_FAN_IN */
  double squared_by_fan_in; /* otherwise: spread² × (fan-in + 1) */
} spread_rules[] = { { ONLY (RELU), 0.5, 6 }, { ANY, 1, 3 } };

#define SMALL_FAN_IN 16

/* Around a net of 0 a logistic neuron is nearly straight, and a layer of them starts as one linear model. So they
 * start on the lower bend; and where few inputs must share many neurons, each is steeper and covers a part.
 * A quantity is fitted best from gentle curves, which the next layer magnifies. */
static const struct
{
  double bias, steepness, most_steepness, quantity_first, quantity_next;
} bend = { .bias = -2, .steepness = 0.7, .most_steepness = 4, .quantity_first = 0.5, .quantity_next = 3 };

/* Unscaled targets can be so small that any output is within the tolerance, so their deviation bounds it. */
static const struct
{
  guint64 epoch_limit;
  double tolerance, in_deviations;
} small_table = { .epoch_limit = 20000, .tolerance = 0.1, .in_deviations = 0.25 };

/* A long table waits for fewer epochs. Once classes are apart their error creeps toward 0 for ever. */
static const struct
{
  guint64 samples, least_epochs, most_epochs;
  double least_fall_for_classes;
} patience = { .samples = 2000000, .least_epochs = 10, .most_epochs = 100, .least_fall_for_classes = 1e-4 };

/* A curve can lie almost still for thousands of epochs before it takes its next bend, and on few rows they are cheap.
 */
static const struct
{
  size_t most_inputs;     /* among more, few rows lie far apart, and long training learns their noise */
  size_t least_rows;      /* fewer are an exercise */
  double overtime, limit; /* in samples */
  double cheap_weights;   /* a larger network has fewer samples in proportion */
} curve = { .most_inputs = 3, .least_rows = 9, .overtime = 400000, .limit = 2400000, .cheap_weights = 100 };

static gboolean
is_among (Activation activation, guint set)
{
  return (set >> activation & 1) != 0;
}

size_t
descent_read_sizes (const Settings *settings, const Samples *train, size_t sizes[MAX_LAYERS])
{
  size_t n_hidden = settings_get_sizes (settings, "hidden", sizes);

  sizes[n_hidden] = train->n_outputs;
  return n_hidden + 1;
}

static gboolean
fits_thoroughly (const Settings *settings, const Samples *train)
{
  return samples_task (train) == TASK_REGRESS && !settings_is (settings, "stop-rule", "quick");
}

static gboolean
follows_curve (const Settings *settings, const Samples *train)
{
  return fits_thoroughly (settings, train) && train->n_inputs <= curve.most_inputs && train->n_rows >= curve.least_rows;
}

/* How many epochs cost as much as @n_samples do in a cheap network. 0 unless it follows a curve. */
static guint64
curve_epochs (const Settings *settings, const Samples *train, double n_samples)
{
  size_t sizes[MAX_LAYERS];
  size_t n_layers = descent_read_sizes (settings, train, sizes);
  double cost = MAX (trainer_count_weights (train, sizes, n_layers) / curve.cheap_weights, 1);

  return follows_curve (settings, train) ? (guint64) (n_samples / cost / (double) train->n_rows) : 0;
}

static size_t
choose_width (const Samples *train, DataSize size, Activation hidden, size_t n_outputs)
{
  size_t i = 0;

  while (!is_among (hidden, width_rules[i].hidden) || (width_rules[i].needs_exercise && size != EXERCISE))
    i++;

  size_t width = width_rules[i].for_each_input * train->n_inputs + width_rules[i].for_each_output * n_outputs;

  return CLAMP (width, width_rules[i].least, width_rules[i].most);
}

static double
choose_rate (const Settings *settings, const Samples *train, DataSize size, Activation hidden, Activation output)
{
  size_t sizes[MAX_LAYERS], widest = 0, i = 0;

  while (!is_among (output, rate_rules[i].output)
         || (rate_rules[i].loss != NULL && !settings_is (settings, "loss", rate_rules[i].loss)))
    i++;

  double rate = (hidden == ACTIVATION_LOGISTIC ? rate_rules[i].after_logistic : rate_rules[i].after_others)[size];

  for (size_t layer = 0, n_layers = descent_read_sizes (settings, train, sizes); layer + 1 < n_layers; layer++)
    widest = MAX (widest, sizes[layer]);
  rate *= MIN (1, rate_limits[size].widest_layer / (double) widest);
  if (is_among (hidden, UNBOUNDED) && is_among (output, UNBOUNDED))
    rate = MIN (rate, UNBOUNDED_STEP / samples_norms (train).largest);

  /* Momentum repeats each step about 1 / (1 − μ) times. */
  rate *= 1 - settings_get_number (settings, "momentum", 0);
  return rate * MIN (settings_get_number (settings, "batch", 1), rate_limits[size].largest_batch);
}

void
descent_suggest (Settings *settings, const Samples *train, Activation hidden, Activation output, size_t n_outputs)
{
  DataSize size = train->is_small && !follows_curve (settings, train) ? EXERCISE : LARGER;
  guint64 limit = train->is_small ? small_table.epoch_limit : 0;

  settings_suggest_number (settings, "hidden", (double) choose_width (train, size, hidden, n_outputs));
  trainer_suggest_rate (settings, choose_rate (settings, train, size, hidden, output));
  if (!train->is_small && !settings_is (settings, "stop", "never"))
    limit = curve_epochs (settings, train, curve.limit) / EPOCH_LIMIT * EPOCH_LIMIT;
  trainer_suggest_schedule (settings, train, CLAMP (limit, EPOCH_LIMIT, small_table.epoch_limit));
}

static void
plan_first_weights (TrainerPlan *plan, const Samples *train)
{
  LayerPlan *first = &plan->layers[0];
  size_t rule = 0, n_units = first->n_units / plan->n_groups;

  while (!is_among (first->activation, spread_rules[rule].hidden))
    rule++;
  for (size_t i = 0; i < plan->n_layers; i++)
    {
      size_t fan_in = i == 0 ? train->n_inputs : plan->layers[i - 1].n_units / plan->n_groups;

      plan->layers[i].spread = train->is_small && fan_in <= SMALL_FAN_IN
                                   ? spread_rules[rule].on_small_table
                                   : sqrt (spread_rules[rule].squared_by_fan_in / (double) (fan_in + 1));
    }
  if (train->is_small || first->activation != ACTIVATION_LOGISTIC)
    return;
  first->bias = bend.bias;
  first->spread *=
      CLAMP (bend.steepness * pow ((double) n_units, 1 / (double) train->n_inputs), 1, bend.most_steepness);
  if (samples_task (train) == TASK_REGRESS)
    {
      first[0].spread *= bend.quantity_first;
      first[1].spread *= bend.quantity_next;
    }
}

static double
choose_tolerance (const Settings *settings, const Samples *train)
{
  double tolerance = small_table.tolerance;

  for (size_t output = 0; output < train->n_outputs && fits_thoroughly (settings, train); output++)
    {
      double deviation = sqrt (samples_variance (train, NULL, train->n_rows, output, -INFINITY));

      if (deviation > 0)
        tolerance = MIN (tolerance, small_table.in_deviations * deviation);
    }
  return tolerance;
}

StopRules
descent_plan (TrainerPlan *plan, const Settings *settings, const Samples *train)
{
  plan_first_weights (plan, train);
  if (train->is_small)
    return (StopRules){ .has_converged = schedule_is_close, .tolerance = choose_tolerance (settings, train) };
  return (StopRules){
    .patience = CLAMP (patience.samples / train->n_rows, patience.least_epochs, patience.most_epochs),
    .overtime = curve_epochs (settings, train, curve.overtime),
    .least_gain = VALIDATE_EVERY / (double) train->n_rows, /* less than one validation row's share is chance */
    .least_fall = samples_task (train) == TASK_CLASSIFY ? patience.least_fall_for_classes : 0,
    .validates = TRUE,
  };
}
