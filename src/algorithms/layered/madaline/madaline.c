/* Madaline: several Adalines vote. For each sample, with inputs x and a target t:
 *
 *     respond   each Adaline has net = b + Σ wᵢxᵢ, and says z = +1 if net ≥ 0, else −1
 *     vote      the output unit does the same with the z as its inputs
 *     choose    who learns, and with what δ:
 *       MRI     after a mistake, just enough of those that disagree with t, nets nearest 0 first;  δ = t − net
 *       MRII    after a mistake, the fewest unsure ones whose flip mends the output;  δ = (−z − net) / ‖x‖²
 *               if no flips do, the output unit;  δ = (t − net) / ‖z‖²
 *       MRIII   every unit, all of them logistic;  δ = −ΔE / Δnet, where E = ½ Σ (t − y)² and its net is nudged
 *     update    wᵢ += α δ xᵢ,  b += α δ
 *
 * More than two classes have a group of units each. madaline-learner.c has the options and the stops. */
#include "algorithms/layered/madaline/madaline-private.h"
#include "algorithms/layered/row-kernels.h"

#include <math.h>

static inline gboolean
is_wrong (const Madaline *self, size_t row, size_t group)
{
  return (*group_signals (self, SIGNAL_NETS, 1, group) >= 0)
         != (samples_targets (self->base.schedule.train, row)[group] > 0);
}

/* Only a mistake leaves choices behind, so most samples have nothing to clear. */
static inline void
forget_choices (Madaline *self)
{
  Trainer *base = &self->base;

  if (!base->schedule.state->is_wrong || self->rule == RULE_MRIII)
    return;
  memset (trainer_signals (base, SIGNAL_DELTAS, 0), 0, base->signals_length * sizeof (double));
  memset (trainer_signals (base, SIGNAL_AIMS, 0), 0, base->signals_length * sizeof (double));
  *(Trial *) base->own = (Trial){ 0 };
}

ALWAYS_INLINE void
respond (Madaline *self, size_t sample)
{
  const LayerView *layer = &self->base.layers[0];
  Vector *nets = (Vector *) group_signals (self, SIGNAL_NETS, 0, 0);
  Vector *outputs = (Vector *) group_signals (self, SIGNAL_OUTPUTS, 0, 0);

  forget_choices (self);
  for (size_t i = 0; i < vector_count (layer->n_units); i++)
    {
      nets[i] = rows_dot (layer, i, sample_inputs (&self->base, sample));
      outputs[i] = vector_activate (layer->activation, 0, nets[i]);
    }
}

static inline void
vote (Madaline *self, size_t row)
{
  Trainer *base = &self->base;
  const LayerView *layer = &base->layers[1];
  double squared_error = 0;
  gboolean any_wrong = FALSE;

  for (size_t group = 0; group < layer->n_units; group++)
    {
      const double *weights = group_weights (self, group), *voices = group_signals (self, SIGNAL_OUTPUTS, 0, group);
      double net = layer->biases[group * layer->bias_stride];

      for (size_t unit = 0; unit < self->group_size; unit++)
        net += weights[unit] * voices[unit];

      double output = vector_activate (layer->activation, 0, vector_splat (net))[0];
      double error = trainer_target (base, row, group) - output;

      *group_signals (self, SIGNAL_NETS, 1, group) = net;
      *group_signals (self, SIGNAL_OUTPUTS, 1, group) = output;
      squared_error += error * error;
      any_wrong |= is_wrong (self, row, group);
    }
  tally (base->schedule.state, squared_error, any_wrong);
}

/* The unit with the net nearest 0 among those not taken, and, unless @side is 0, not on that side already. */
static size_t
find_least_confident (const Madaline *self, size_t group, const double *taken, double side)
{
  const double *nets = group_signals (self, SIGNAL_NETS, 0, group);
  const double *outputs = group_signals (self, SIGNAL_OUTPUTS, 0, group);
  double least = INFINITY;
  size_t found = 0;

  for (size_t unit = 0; unit < self->group_size; unit++)
    {
      double confidence = taken[unit] == 0 && outputs[unit] != side ? fabs (nets[unit]) : INFINITY;

      found = confidence < least ? unit : found;
      least = MIN (confidence, least);
    }
  return found;
}

/* MRI: just enough of the units that disagree with the target to turn the vote. */
static void
choose_voters (Madaline *self, size_t row)
{
  for (size_t group = 0; group < self->base.plan.n_groups; group++)
    {
      double target = samples_targets (self->base.schedule.train, row)[group];
      double *aims = group_signals (self, SIGNAL_AIMS, 0, group);

      for (size_t n = madaline_units_needed (*group_signals (self, SIGNAL_NETS, 1, group), target); n > 0; n--)
        aims[find_least_confident (self, group, aims, target)] = target;
    }
}

static size_t
find_wrong_group (const Madaline *self, size_t row, size_t from)
{
  while (from < self->base.plan.n_groups && !is_wrong (self, row, from))
    from++;
  return from;
}

static void
begin_trials (Madaline *self, Trial *trial, size_t group)
{
  double *taken = group_signals (self, SIGNAL_AIMS, 0, group);

  *trial = (Trial){ .number = 1, .group = group, .n_flips = 1 };
  trial->n_candidates = MIN ((self->group_size + 1) / 2, MOST_CANDIDATES);
  for (size_t i = 0; i < trial->n_candidates; i++)
    {
      trial->candidates[i] = find_least_confident (self, group, taken, 0);
      taken[trial->candidates[i]] = 1;
    }
  memset (taken, 0, self->group_size * sizeof (double));
}

static gboolean
is_last_of_its_size (const Trial *trial)
{
  return trial->flips[0] + trial->n_flips == trial->n_candidates;
}

/* Combinations come in dictionary order: all the single units, then the pairs, then the triples. */
static void
take_next_flips (Trial *trial)
{
  size_t moved = 0;

  trial->number++;
  if (is_last_of_its_size (trial))
    {
      trial->n_flips++;
      trial->flips[0] = 0;
    }
  else
    {
      for (moved = trial->n_flips - 1; trial->flips[moved] + trial->n_flips - moved == trial->n_candidates;)
        moved--;
      trial->flips[moved]++;
    }
  for (size_t i = moved + 1; i < MIN (trial->n_flips, MOST_FLIPS); i++)
    trial->flips[i] = trial->flips[i - 1] + 1;
}

/* MRII: one trial. Returns whether the sample needs another. */
static gboolean
try_flips (Madaline *self, size_t row)
{
  Trial *trial = self->base.own;

  if (trial->number == 0 || trial->ends_group)
    begin_trials (self, trial, find_wrong_group (self, row, trial->group + trial->ends_group));
  else
    take_next_flips (trial);

  const double *outputs = group_signals (self, SIGNAL_OUTPUTS, 0, trial->group);
  double target = samples_targets (self->base.schedule.train, row)[trial->group];

  trial->net = *group_signals (self, SIGNAL_NETS, 1, trial->group);
  for (size_t i = 0; i < trial->n_flips; i++)
    {
      size_t unit = trial->candidates[trial->flips[i]];

      trial->net -= 2 * outputs[unit] * group_weights (self, trial->group)[unit];
    }
  trial->mended = (trial->net >= 0) == (target > 0);
  trial->ends_group =
      trial->mended || (is_last_of_its_size (trial) && trial->n_flips == MIN (trial->n_candidates, MOST_FLIPS));
  for (size_t i = 0; i < trial->n_flips && trial->mended; i++)
    {
      size_t unit = trial->candidates[trial->flips[i]];

      group_signals (self, SIGNAL_AIMS, 0, trial->group)[unit] = -outputs[unit];
    }
  if (trial->ends_group && !trial->mended)
    *group_signals (self, SIGNAL_AIMS, 1, trial->group) = target;
  return !trial->ends_group || find_wrong_group (self, row, trial->group + 1) < self->base.plan.n_groups;
}

/* Adaline's rule for each chosen unit. MRII divides it by ‖x‖². */
static void
aim_deltas (Madaline *self, size_t row)
{
  for (size_t layer = 0; layer < 2; layer++)
    {
      const double *aims = group_signals (self, SIGNAL_AIMS, layer, 0);
      const double *nets = group_signals (self, SIGNAL_NETS, layer, 0);
      double norm = self->rule == RULE_MRII ? madaline_norm (self, layer, row) : 1;

      for (size_t unit = 0; unit < self->base.layers[layer].n_units; unit++)
        if (aims[unit] != 0)
          group_signals (self, SIGNAL_DELTAS, layer, 0)[unit] = (aims[unit] - nets[unit]) / norm;
    }
}

static void
squash (const Madaline *self, size_t layer, const double *nets, double nudge, double *outputs)
{
  for (size_t i = 0; i < vector_count (self->base.layers[layer].n_units); i++)
    ((Vector *) outputs)[i] = vector_activate (ACTIVATION_LOGISTIC, 0, ((const Vector *) nets)[i] + nudge);
}

/* Turns what each unit's nudge made of its group's output into the loss, and the change of the loss into a delta. */
static void
weigh_nudges (Madaline *self, size_t row, size_t layer, double loss)
{
  for (size_t group = 0; group < self->base.plan.n_groups; group++)
    {
      double target = trainer_target (&self->base, row, group);
      double error = target - *group_signals (self, SIGNAL_OUTPUTS, 1, group);
      double *results = group_signals (self, SIGNAL_NUDGED_LOSSES, layer, group);
      double *deltas = group_signals (self, SIGNAL_DELTAS, layer, group);

      for (size_t unit = 0; unit < (layer == 0 ? self->group_size : 1); unit++)
        {
          double nudged_error = target - results[unit];
          double rise = (nudged_error * nudged_error - error * error) / 2;

          results[unit] = loss + rise;
          deltas[unit] = rise * (-1 / NUDGE);
        }
    }
}

/* MRIII: nudges every unit's net in turn, and measures the loss. */
static void
nudge_units (Madaline *self, size_t row)
{
  double *nudged = group_signals (self, SIGNAL_NUDGED_LOSSES, 0, 0);
  double loss = madaline_loss (&self->base, row);

  squash (self, 0, group_signals (self, SIGNAL_NETS, 0, 0), NUDGE, nudged);
  for (size_t group = 0; group < self->base.plan.n_groups; group++)
    {
      const double *weights = group_weights (self, group), *outputs = group_signals (self, SIGNAL_OUTPUTS, 0, group);
      double *own = nudged + group * self->group_size, net = *group_signals (self, SIGNAL_NETS, 1, group);

      for (size_t unit = 0; unit < self->group_size; unit++)
        own[unit] = net + weights[unit] * (own[unit] - outputs[unit]);
    }
  squash (self, 0, nudged, 0, nudged);
  squash (self, 1, group_signals (self, SIGNAL_NETS, 1, 0), NUDGE, group_signals (self, SIGNAL_NUDGED_LOSSES, 1, 0));
  weigh_nudges (self, row, 0, loss);
  weigh_nudges (self, row, 1, loss);
}

static inline void
choose (Madaline *self, size_t row, gboolean is_stepping)
{
  ScheduleState *state = self->base.schedule.state;

  if (self->rule == RULE_MRIII)
    nudge_units (self, row);
  else if (self->rule == RULE_MRI)
    choose_voters (self, row);
  else if (is_stepping)
    state->repeats_phase = try_flips (self, row);
  else
    while (try_flips (self, row))
      state->cursor.position++;
}

static void
update_output_layer (Madaline *self)
{
  const LayerView *layer = &self->base.layers[1];

  for (size_t group = 0; group < layer->n_units; group++)
    {
      const double *voices = group_signals (self, SIGNAL_OUTPUTS, 0, group);
      double *weights = group_weights (self, group);
      double step = self->base.schedule.state->rate * *group_signals (self, SIGNAL_DELTAS, 1, group);

      for (size_t unit = 0; unit < self->group_size; unit++)
        weights[unit] += step * voices[unit];
      layer->biases[group * layer->bias_stride] += step;
    }
}

static inline void
update (Madaline *self, size_t sample)
{
  const LayerView *layer = &self->base.layers[0];
  const double *deltas = group_signals (self, SIGNAL_DELTAS, 0, 0);

  if (self->rule != RULE_MRIII)
    aim_deltas (self, self->base.schedule.order[sample]);
  for (size_t unit = 0; unit < layer->n_units; unit++)
    if (deltas[unit] != 0)
      row_add (layer, unit, vector_splat (self->base.schedule.state->rate * deltas[unit]),
               sample_inputs (&self->base, sample));
  if (self->rule != RULE_MRI)
    update_output_layer (self);
}

static void
learn (Schedule *schedule, size_t first, size_t end, guint phases)
{
  Madaline *self = (Madaline *) schedule;

  for (size_t sample = first; sample < end; sample++)
    {
      schedule_prefetch (schedule, sample, PREFETCH_AHEAD);
      if (phases & PHASE_BIT (MADALINE_RESPOND))
        respond (self, sample);
      if (phases & PHASE_BIT (MADALINE_VOTE))
        vote (self, schedule->order[sample]);
      if (!schedule->state->is_wrong && self->rule != RULE_MRIII)
        continue;
      if (phases & PHASE_BIT (MADALINE_CHOOSE))
        choose (self, schedule->order[sample], phases == PHASE_BIT (MADALINE_CHOOSE));
      if (phases & PHASE_BIT (MADALINE_UPDATE))
        update (self, sample);
    }
}

const LearnKernel SIMD_NAME (madaline_kernel) = learn;
