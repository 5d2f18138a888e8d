/* What happens between epochs: the stop rules, and the steps that they lead to. */
#include "algorithms/layered/trainer.h"

#include <math.h>

#define DIVERGED_GROWTH 1e6

/* An error that starts near 0 can grow a millionfold and still be small. */
#define LEAST_FIRST_ERROR 1e-3

/* A shorter run is not cut short to make room for settling. */
#define LEAST_LIMIT_TO_RESERVE (5 * SETTLING_EPOCHS)

/* Rules such as parity show nothing for a long time, and then are learned all at once. */
#define PLATEAU_SHARE 0.9
#define PLATEAU_SAMPLES 150000

static gboolean
validates (const Trainer *self)
{
  return self->validation_rows.count > 0;
}

static void
copy_weights (const Trainer *self, double *to, const double *from)
{
  memcpy (to, from, self->weights_length * sizeof (double));
}

static gboolean
weights_are_finite (const Trainer *self)
{
  gboolean all = TRUE;

  for (size_t i = 0; i < self->weights_length; i++)
    all &= isfinite (self->weights[i]) != 0;
  return all;
}

/* Remembers the weights, and says whether a recent epoch ended with the same. */
static gboolean
weights_repeat (Trainer *self)
{
  TrainerState *state = self->state;
  guint64 hash = 0;
  gboolean repeats = FALSE;

  for (size_t i = 0; i < self->weights_length; i++)
    {
      double weight = self->weights[i] + 0.0; /* −0 is 0 */
      guint64 bits;

      memcpy (&bits, &weight, sizeof bits);
      hash = (hash ^ bits ^ (bits >> 32)) * 0x9e3779b97f4a7c15U;
      hash ^= hash >> 29;
    }
  for (size_t i = 0; i < MIN (state->n_hashes, REMEMBERED_EPOCHS); i++)
    repeats |= state->hashes[i] == hash;
  state->hashes[state->n_hashes++ % REMEMBERED_EPOCHS] = hash;
  return repeats;
}

/* After a jump in the weights, the epochs before say nothing of those to come. */
static void
renew_patience (Trainer *self)
{
  TrainerState *state = self->state;

  state->gain_score = state->bar = NAN;
  state->gain_epoch = state->cursor.epochs;
  state->n_hashes = 0;
}

static void
forget_changes (Trainer *self)
{
  if (self->changes != NULL)
    memset (self->changes, 0, self->weights_length * sizeof (double));
}

static void
finish (Cursor *cursor, StopReason reason)
{
  cursor->stop = reason;
  cursor->finished = TRUE;
  cursor->next_phase = PHASE_NONE;
}

static double
target_variance (const Trainer *self, const RowList *list)
{
  double total = 0;

  for (size_t output = 0; output < self->train->n_outputs; output++)
    total += samples_variance (self->train, list->rows, list->count, output, self->least_target);
  return total / (double) self->train->n_outputs;
}

static gboolean
is_at_rest (const Trainer *self)
{
  return self->state->epoch_change < self->plan.rules.tolerance;
}

guint64
trainer_patience (const Trainer *self)
{
  guint64 usual = self->plan.rules.patience;

  /* Listed weights come to rest by themselves, and only a rest away from the solution needs an end. */
  if (self->plan.rules.convergence == CONVERGES_BY_CHANGE && !self->shuffles && !is_at_rest (self))
    return 0;
  if (validates (self) && self->state->best_score > self->plateau)
    return MAX (usual, PLATEAU_SAMPLES / self->learning_rows.count);
  return usual;
}

void
trainer_start_stop_rules (Trainer *self)
{
  TrainerState *state = self->state;
  gboolean reserves = validates (self) && self->epoch_limit >= LEAST_LIMIT_TO_RESERVE;

  self->plateau = PLATEAU_SHARE * target_variance (self, &self->validation_rows);
  state->first_error = state->epoch_change = state->score = state->best_score = NAN;
  state->last_epoch = self->epoch_limit - (reserves ? SETTLING_EPOCHS : 0);
  renew_patience (self);
  if (self->plan.rules.detects_cycles)
    weights_repeat (self);
  if (self->epoch_start != NULL)
    copy_weights (self, self->epoch_start, self->weights);
  if (self->epoch_limit == 0)
    finish (&state->cursor, STOP_LIMIT);
}

static gboolean
will_settle (const Trainer *self)
{
  return validates (self) && self->state->cursor.epochs < self->epoch_limit;
}

static void
stop_unconverged (Trainer *self, StopReason reason)
{
  Cursor *cursor = &self->state->cursor;

  self->state->later_reason = reason;
  cursor->stop = will_settle (self) ? STOP_NONE : reason;
  cursor->next_phase = self->plan.n_sample_phases;
}

static gboolean
has_converged (Trainer *self, const Measurement *measurement)
{
  const TrainerState *state = self->state;
  const StopRules *rules = &self->plan.rules;

  switch (rules->convergence)
    {
    case CONVERGES_WITHOUT_MISTAKES:
      return state->mistakes == 0 && !state->was_edited;
    case CONVERGES_BY_CHANGE:
      return is_at_rest (self) && (rules->is_solution == NULL || rules->is_solution (self, state->score));
    case CONVERGES_BY_ERROR:
      return measurement->largest_error <= rules->tolerance;
    default:
      return FALSE;
    }
}

/* Anything beats NaN. @margin is 1 to ask for a gain that counts, or 0 for any. */
static gboolean
is_better (const StopRules *rules, double score, double other, double margin)
{
  double needed = margin * (rules->least_gain * other + rules->least_fall);

  return isnan (other) || (rules->scores_accuracy ? score > other : score < other - needed);
}

static void
note_score (Trainer *self, double score)
{
  TrainerState *state = self->state;
  const StopRules *rules = &self->plan.rules;

  state->score = score;
  if (is_better (rules, score, state->best_score, 0) && is_better (rules, score, state->bar, 0))
    {
      state->best_score = score;
      state->cursor.best_epoch = state->cursor.epochs;
      state->cursor.best_position = state->cursor.position;
      copy_weights (self, self->best, self->weights);
    }
  if (is_better (rules, score, state->gain_score, 1))
    {
      state->gain_score = score;
      state->gain_epoch = state->cursor.epochs;
    }
}

static void
judge_epoch (Trainer *self, const Measurement *measurement)
{
  TrainerState *state = self->state;
  Cursor *cursor = &state->cursor;
  const StopRules *rules = &self->plan.rules;
  double error = measurement->squared_error / (double) (measurement->n_rows * self->train->n_outputs);

  note_score (self, rules->scores_accuracy ? (double) measurement->n_right / (double) measurement->n_rows : error);
  if (validates (self))
    cursor->validation_error = error;

  gboolean is_stale = trainer_patience (self) > 0 && cursor->epochs - state->gain_epoch >= trainer_patience (self);

  if (is_stale && cursor->epochs - state->gain_epoch < rules->overtime)
    {
      is_stale = FALSE;
      if (isnan (state->bar))
        state->bar = state->best_score / 2;
    }
  if (!isfinite (error))
    finish (cursor, STOP_DIVERGED);
  else if (has_converged (self, measurement))
    finish (cursor, STOP_CONVERGED);
  else if (rules->detects_cycles && weights_repeat (self))
    stop_unconverged (self, STOP_CYCLE);
  else if (is_stale && !rules->restarts)
    stop_unconverged (self, STOP_NO_GAIN);
  else if (cursor->epochs >= state->last_epoch)
    stop_unconverged (self, STOP_LIMIT);
  else if (is_stale)
    cursor->next_phase = self->plan.restart_phase;
  state->was_edited = FALSE;
}

static void
measure_block (const Trainer *self, const guint32 *rows, size_t n_rows, Measurement *measurement)
{
  const double *inputs[BLOCK_ROWS] = { 0 };
  int classes[BLOCK_ROWS];
  double squares = 0, largest = measurement->largest_error;

  for (size_t i = 0; i < n_rows; i++)
    inputs[i] = samples_inputs (self->train, rows[i]);
  self->block->send (self->block, inputs, n_rows);
  measurement->n_rows += n_rows;
  if (self->plan.rules.scores_accuracy)
    {
      block_decide (self->block, n_rows, classes);
      for (size_t i = 0; i < n_rows; i++)
        measurement->n_right += classes[i] == (int) self->train->classes[rows[i]];
      return;
    }
  for (size_t output = 0; output < self->train->n_outputs; output++)
    for (size_t i = 0; i < n_rows; i++)
      {
        double error = fabs (trainer_target (self, rows[i], output) - block_outputs (self->block, output)[i]);

        squares += error * error;
        largest = MAX (largest, error);
      }
  measurement->squared_error += squares;
  measurement->largest_error = largest;
}

void
trainer_measure_slice (Trainer *self)
{
  const RowList *list = validates (self) ? &self->validation_rows : &self->all_rows;
  Measurement *measurement = &self->state->measurement;
  size_t end = MIN (list->count, measurement->n_rows + self->slice);

  while (measurement->n_rows < end)
    measure_block (self, list->rows + measurement->n_rows, MIN (BLOCK_ROWS, list->count - measurement->n_rows),
                   measurement);
  if (measurement->n_rows < list->count)
    return;
  judge_epoch (self, measurement);
  self->state->is_measuring = FALSE;
  *measurement = (Measurement){ 0 };
}

static double
measure_epoch_change (Trainer *self)
{
  double largest = 0;

  for (size_t i = 0; i < self->weights_length; i++)
    largest = MAX (largest, fabs (self->weights[i] - self->epoch_start[i]));
  copy_weights (self, self->epoch_start, self->weights);
  return largest;
}

void
trainer_end_epoch (Trainer *self)
{
  TrainerState *state = self->state;
  Cursor *cursor = &state->cursor;
  double squared_error = 0;

  for (size_t lane = 0; lane < SIMD_MAX_LANES; lane++)
    squared_error += state->squared_errors[lane];
  cursor->epochs++;
  cursor->error = squared_error / (double) (cursor->n_samples * self->train->n_outputs);
  if (isnan (state->first_error) || cursor->error < (1 - LEAST_FALL_SHARE) * state->fall_error)
    {
      state->fall_error = cursor->error;
      state->fall_epoch = cursor->epochs;
    }
  if (isnan (state->first_error))
    state->first_error = MAX (cursor->error, LEAST_FIRST_ERROR);
  if (self->epoch_start != NULL)
    state->epoch_change = measure_epoch_change (self);

  if (!isfinite (cursor->error) || cursor->error > DIVERGED_GROWTH * state->first_error || !weights_are_finite (self))
    finish (cursor, STOP_DIVERGED);
  else if (self->stops && state->stage == STAGE_LEARNING)
    state->is_measuring = TRUE;
  else if (cursor->epochs >= state->last_epoch)
    finish (cursor, state->stage == STAGE_SETTLING ? state->later_reason : STOP_LIMIT);
}

static void
keep_best (Trainer *self)
{
  copy_weights (self, self->weights, self->best);
  if (will_settle (self))
    self->state->cursor.next_phase = self->plan.settle_phase;
  else
    finish (&self->state->cursor, self->state->later_reason);
}

static void
restart (Trainer *self)
{
  self->state->restarts++;
  self->state->cursor.event = EVENT_RESTART;
  trainer_draw_weights (self, NULL);
  renew_patience (self);
}

static void
plan_settling (Trainer *self)
{
  self->state->last_epoch = MIN (self->state->cursor.epochs + SETTLING_EPOCHS, self->epoch_limit);
}

static void
settle (Trainer *self)
{
  TrainerState *state = self->state;

  state->stage = STAGE_SETTLING;
  state->rate /= SETTLING_SLOWDOWN;
  state->cursor.event = EVENT_STAGE;
  state->cursor.n_samples = self->all_rows.count;
  state->cursor.validation_error = NAN;
  plan_settling (self);
}

void
trainer_take_stage_step (Trainer *self)
{
  Cursor *cursor = &self->state->cursor;

  cursor->position++;
  cursor->boundaries = GRAIN_ALL;
  cursor->sample = 0;
  cursor->phase = cursor->next_phase;
  cursor->next_phase = 0;
  forget_changes (self);
  if (cursor->phase == self->plan.n_sample_phases)
    keep_best (self);
  else if (cursor->phase == self->plan.restart_phase)
    restart (self);
  else
    settle (self);
}

void
trainer_reopen (Trainer *self)
{
  TrainerState *state = self->state;
  Cursor *cursor = &state->cursor;
  gboolean is_within_epoch = (cursor->boundaries & GRAIN_EPOCH) == 0;

  renew_patience (self);
  state->first_error = NAN;
  state->was_edited = is_within_epoch;
  if (is_within_epoch || !weights_are_finite (self))
    return;
  if (self->epoch_start != NULL)
    copy_weights (self, self->epoch_start, self->weights);
  if (cursor->finished && state->stage == STAGE_SETTLING)
    plan_settling (self);
  if (cursor->epochs < state->last_epoch)
    {
      cursor->stop = STOP_NONE;
      cursor->finished = FALSE;
      cursor->next_phase = 0;
    }
}
