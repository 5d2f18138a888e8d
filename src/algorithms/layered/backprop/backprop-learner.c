/* Sets up the rule in backprop.c, and reads out what it computed. */
#include "algorithms/layered/backprop/backprop-private.h"
#include "algorithms/layered/descent-defaults.h"

#include <math.h>

/* Showing a batch's gradient means computing it again, and observing cannot be interrupted. */
#define MOST_MULTIPLICATIONS_TO_SHOW 100000000

static double
softplus (double x)
{
  return MAX (x, 0) + log1p (exp (-fabs (x)));
}

/* Cross-entropy is taken from the nets, as an output may round to 0 or 1. */
static double
measure_loss (const Backprop *self)
{
  const Trainer *base = &self->base;
  size_t last = base->plan.n_layers - 1, row = base->schedule.state->row;
  const double *nets = trainer_signals (base, SIGNAL_NETS, last),
               *outputs = trainer_signals (base, SIGNAL_OUTPUTS, last);
  Activation activation = base->layers[last].activation;
  size_t likeliest = 0;
  double loss = 0;

  for (size_t unit = 0; unit < base->schedule.train->n_outputs; unit++)
    {
      double target = trainer_target (base, row, unit);

      likeliest = nets[unit] > nets[likeliest] ? unit : likeliest;
      loss += activation == self->output_slope ? pow (target - outputs[unit], 2) / 2
                                               : softplus (target > 0 ? -nets[unit] : nets[unit]);
    }
  if (activation == ACTIVATION_SOFTMAX)
    return nets[likeliest] - nets[base->schedule.train->classes[row]] - log (outputs[likeliest]);
  return loss;
}

static size_t
first_of_batch (const Trainer *self)
{
  return (self->schedule.state->cursor.sample - 1) / self->schedule.plan.batch * self->schedule.plan.batch;
}

static void
observe_gradient (Backprop *self, Observation *observation)
{
  Trainer *base = &self->base;
  size_t first = first_of_batch (base), end = base->schedule.state->cursor.sample;

  if ((end - first) * base->weights_length > MOST_MULTIPLICATIONS_TO_SHOW)
    return;

  double *gradient = simd_alloc0 (base->weights_length * sizeof (double));

  schedule_refresh_order (&base->schedule);
  (*SIMD_SELECT (gradient_kernel)) (self, first, end, gradient);
  for (size_t layer = 0; layer < base->plan.n_layers; layer++)
    trainer_observe_matrix (base, observation, VALUE_GRADIENTS, gradient, layer);
  g_aligned_free (gradient);
}

static void
observe_deltas (const Backprop *self, size_t layer, Observation *observation)
{
  const Trainer *base = &self->base;
  const LayerView *view = &base->layers[layer];
  double *derivatives = simd_alloc0 (view->n_units * sizeof (double));

  SIMD_SELECT (sample_kernels)
      ->derive (layer + 1 < base->plan.n_layers ? view->activation : self->output_slope,
                trainer_signals (base, SIGNAL_OUTPUTS, layer), view->n_units, derivatives);
  observation_add (observation, VALUE_DERIVATIVES, layer, derivatives, view->n_units);
  trainer_observe_signals (base, observation, VALUE_SUMS, SIGNAL_SUMS, layer);
  trainer_observe_signals (base, observation, VALUE_DELTAS, SIGNAL_DELTAS, layer);
  g_aligned_free (derivatives);
}

static void
observe (Trainer *base, int phase, Observation *observation)
{
  Backprop *self = (Backprop *) base;

  for (size_t layer = 0; layer < base->plan.n_layers; layer++)
    {
      if (self->momentum > 0)
        trainer_observe_matrix (base, observation, VALUE_CHANGES, base->changes, layer);
      if (phase >= BACKPROP_FORWARD)
        trainer_observe_response (base, observation, layer);
      if (phase >= BACKPROP_BACKWARD)
        observe_deltas (self, layer, observation);
    }
  if (phase == PHASE_NONE)
    return;
  observation_add_number (observation, VALUE_LOSS, measure_loss (self));
  observation_add_number (observation, VALUE_BATCH_SIZE,
                          (double) (base->schedule.state->cursor.sample - first_of_batch (base)));
  if (phase == BACKPROP_BACKWARD && base->schedule.plan.batch > 1)
    observe_gradient (self, observation);
}

static void
set_up_samples (Backprop *self)
{
  Trainer *base = &self->base;
  const SampleKernels *kernels = SIMD_SELECT (sample_kernels);
  size_t widest = 0;

  self->postponed_steps = simd_alloc0 (simd_padded (base->layers[0].n_units) * sizeof (double));
  self->is_unit = simd_alloc0 (base->signals_length * sizeof (gint64));
  for (size_t i = 0; i < base->plan.n_layers; i++)
    {
      const LayerView *layer = &base->layers[i];

      memset (self->is_unit + layer->place, 0xff, layer->n_units * sizeof (gint64));
      widest = MAX (widest, layer->n_units);
    }
#ifdef __x86_64__
  /* Such a network would leave half of each wide vector empty, and summing across it takes longer. */
  if (widest <= 4 && simd_level () == SIMD_AVX512)
    kernels = &sample_kernels_avx2;
#endif
  kernels->choose_shape (self);
  base->schedule.plan.learn = kernels->learn;
}

static void
set_up_batches (Backprop *self)
{
  Trainer *base = &self->base;
  size_t widest = 0;

  for (size_t i = 0; i < base->plan.n_layers; i++)
    widest = MAX (widest, base->layers[i].n_inputs);
  self->transposed = simd_alloc0 (BLOCK_ROWS * backprop_transposed_stride (widest) * sizeof (double));
  self->sums = simd_alloc0 (3 * base->signals_length * sizeof (BlockSignal));
  self->deltas = self->sums + base->signals_length;
  self->steps = self->deltas + base->signals_length;
  base->schedule.plan.learn = *SIMD_SELECT (batch_kernel);
}

static void
plan_layers (TrainerPlan *plan, const Settings *settings, const Samples *train, size_t batch)
{
  size_t sizes[MAX_LAYERS];

  plan->n_layers = descent_read_sizes (settings, train, sizes);
  for (size_t i = 0; i < plan->n_layers; i++)
    plan->layers[i] = (LayerPlan){
      .n_units = sizes[i],
      .activation = backprop_read_activation (settings, i + 1 < plan->n_layers ? "activation" : "output"),
      /* Nothing flows back through the first layer, so for one sample it needs no sums across a vector. */
      .layout = i == 0 && batch == 1 ? LAYOUT_BY_INPUT : LAYOUT_BY_UNIT,
    };
}

static Learner *
create (const Settings *settings, const Samples *train, const Network *first)
{
  double momentum = settings_get_number (settings, "momentum", 0);
  double decay = settings_is (settings, "decay", "none") ? 0 : settings_get_number (settings, "decay-rate", 0);
  size_t batch = (size_t) settings_get_number (settings, "batch", 1);
  TrainerPlan plan = {
    .size = sizeof (Backprop),
    .n_groups = 1,
    .has_changes = momentum > 0 || decay > 0 || batch > BLOCK_ROWS,
    .n_signals = N_BACKPROP_SIGNALS,
    .observe = observe,
  };

  plan_layers (&plan, settings, train, batch);

  SchedulePlan timing = {
    .type = &backprop_learner,
    .rules = descent_plan (&plan, settings, train),
    .n_sample_phases = BACKPROP_KEEP_BEST,
    .keep_best_phase = BACKPROP_KEEP_BEST,
    .settle_phase = BACKPROP_SETTLE,
    .batch = batch,
  };
  Backprop *self = (Backprop *) trainer_new (&plan, timing, settings, train, first);

  self->momentum = momentum;
  self->l1 = settings_is (settings, "decay", "l1") ? decay : 0;
  self->l2 = decay - self->l1;
  self->is_plain = momentum == 0 && decay == 0;
  self->freezes_biases = settings_is (settings, "freeze-bias", "on");
  self->output_slope =
      settings_is (settings, "loss", "cross-entropy") ? ACTIVATION_LINEAR : plan.layers[plan.n_layers - 1].activation;
  if (batch > 1)
    set_up_batches (self);
  else
    set_up_samples (self);
  return (Learner *) self;
}

static void
destroy (Learner *learner)
{
  Backprop *self = (Backprop *) learner;

  g_aligned_free (self->is_unit);
  g_aligned_free (self->postponed_steps);
  g_aligned_free (self->sums);
  g_aligned_free (self->transposed);
  trainer_free (learner);
}

static const Phase phases[] = {
  { "forward", N_ ("forward"), N_ ("Next: forward pass") },
  { "backward", N_ ("backward"), N_ ("Next: backward pass") },
  { UPDATE_PHASE },
  { KEEP_BEST_PHASE },
  { SETTLE_PHASE },
};

const LearnerType backprop_learner = {
  TRAINER_MEMBERS,
  .tasks = TASK_CLASSIFY | TASK_REGRESS,
  .name = "backprop",
  .label = N_ ("Backpropagation"),
  .short_label = N_ ("Backprop"),
  .summary = N_ ("Sends the error back through hidden layers, so that every weight learns."),
  .phases = phases,
  .n_phases = G_N_ELEMENTS (phases),
  .parameters = backprop_parameters,
  .prepare = backprop_prepare,
  .create = create,
  .destroy = destroy,
};
