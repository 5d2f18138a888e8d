/* Adaline, by Widrow and Hoff's delta rule. For each sample, with inputs x and a target t:
 *
 *     respond   y = b + Σ wᵢxᵢ
 *     update    wᵢ += α (t − y) xᵢ,  b += α (t − y)
 *
 * Learning ends when an epoch hardly changes the weights. adaline-learner.c has the options and the stops. */
#include "algorithms/layered/adaline/adaline.h"

#include "algorithms/layered/row-kernels.h"

typedef struct
{
  Trainer *self;
  LayerView layer;
  Vector rate;
  double *nets, *outputs, *errors;
  Vector error; /* the last unit's: a single one then stays in a register from one sample to the next */
} AdalineUnits;

/* α (t − y) */
ALWAYS_INLINE Vector
step (const AdalineUnits *units, size_t unit)
{
  return units->rate * (units->layer.n_units == 1 ? units->error : vector_splat (units->errors[unit]));
}

/* Whether the class that the outputs choose is not the sample's. */
ALWAYS_INLINE gboolean
misclassifies (const AdalineUnits *units, size_t sample)
{
  const Schedule *schedule = &units->self->schedule;
  gboolean is_beaten = FALSE;

  if (schedule->train->n_classes == 0)
    return FALSE;
  if (units->layer.n_units == 1)
    return (units->nets[0] >= 0) != (sample_targets (units->self, sample)[0] > 0);
  for (size_t unit = 0; unit < units->layer.n_units; unit++)
    is_beaten |= units->nets[unit] > units->nets[schedule->train->classes[schedule->order[sample]]];
  return is_beaten;
}

/* y = b + Σ wᵢxᵢ. If the update for the sample before is @owed, it is made in the same pass over the weights. */
ALWAYS_INLINE void
respond (AdalineUnits *units, size_t sample, gboolean owed)
{
  const double *inputs = sample_inputs (units->self, sample), *targets = sample_targets (units->self, sample);
  const double *before = owed ? sample_inputs (units->self, sample - 1) : NULL;
  double squared_error = 0;

  for (size_t unit = 0; unit < units->layer.n_units; unit++)
    {
      Vector output = row_add_then_dot (&units->layer, unit, step (units, unit), before, inputs);

      units->error = targets[unit] - output;
      units->nets[unit] = units->outputs[unit] = output[0];
      units->errors[unit] = units->error[0];
      squared_error += units->error[0] * units->error[0];
    }
  tally (units->self->schedule.state, squared_error, misclassifies (units, sample));
}

/* wᵢ += α (t − y) xᵢ */
ALWAYS_INLINE void
update (const AdalineUnits *units, size_t sample)
{
  for (size_t unit = 0; unit < units->layer.n_units; unit++)
    row_add (&units->layer, unit, step (units, unit), sample_inputs (units->self, sample));
}

ALWAYS_INLINE void
learn_samples (Trainer *self, size_t n_units, size_t first, size_t end, guint phases)
{
  AdalineUnits units = {
    .self = self,
    .layer = self->layers[0],
    .rate = vector_splat (self->schedule.state->rate),
    .nets = trainer_signals (self, SIGNAL_NETS, 0),
    .outputs = trainer_signals (self, SIGNAL_OUTPUTS, 0),
    .errors = trainer_signals (self, SIGNAL_DELTAS, 0),
    .error = vector_splat (*trainer_signals (self, SIGNAL_DELTAS, 0)),
  };

  units.layer.n_units = n_units;
  if (phases & PHASE_BIT (ADALINE_RESPOND))
    respond (&units, first, FALSE);
  for (size_t sample = first + 1; sample < end; sample++)
    {
      schedule_prefetch (&self->schedule, sample, PREFETCH_AHEAD);
      respond (&units, sample, TRUE);
    }
  if (phases & PHASE_BIT (ADALINE_UPDATE))
    update (&units, end - 1);
}

/* The loop is compiled again for a single unit, which is the usual case. */
static void
learn (Schedule *schedule, size_t first, size_t end, guint phases)
{
  Trainer *self = (Trainer *) schedule;

  if (self->layers[0].n_units == 1)
    learn_samples (self, 1, first, end, phases);
  else
    learn_samples (self, self->layers[0].n_units, first, end, phases);
}

const LearnKernel SIMD_NAME (adaline_kernel) = learn;
