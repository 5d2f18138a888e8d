/* What happens between epochs: the stop rules, and the steps that they lead to. */
#include "learn/schedule.h"

#include <math.h>

#define DIVERGED_GROWTH 1e6

/* An error that starts near 0 can grow a millionfold and still be small. */
#define LEAST_FIRST_ERROR 1e-3

/* A shorter run is not cut short to make room for settling. */
#define LEAST_LIMIT_TO_RESERVE (5 * SETTLING_EPOCHS)

/* Rules such as parity show nothing for a long time, and then are learned all at once. */
#define PLATEAU_SAMPLES 150000

static gboolean
validates (const Schedule *self)
{
  return self->validation_rows.count > 0;
}

static gboolean
settles (const Schedule *self)
{
  return validates (self) && self->plan.settle_phase > 0;
}

static void
copy_parameters (const Schedule *self, double *to, const double *from)
{
  memcpy (to, from, self->plan.n_parameters * sizeof (double));
}

static gboolean
parameters_are_finite (const Schedule *self)
{
  gboolean all = TRUE;

  for (size_t i = 0; i < self->plan.n_parameters; i++)
    all &= isfinite (self->parameters[i]) != 0;
  return all;
}

/* Remembers the parameters, and says whether a recent epoch ended with the same. */
static gboolean
parameters_repeat (Schedule *self)
{
  ScheduleState *state = self->state;
  guint64 hash = 0;
  gboolean repeats = FALSE;

  for (size_t i = 0; i < self->plan.n_parameters; i++)
    {
      double parameter = self->parameters[i] + 0.0; /* −0 is 0 */
      guint64 bits;

      memcpy (&bits, &parameter, sizeof bits);
      hash = (hash ^ bits ^ (bits >> 32)) * 0x9e3779b97f4a7c15U;
      hash ^= hash >> 29;
    }
  for (size_t i = 0; i < MIN (state->n_hashes, REMEMBERED_EPOCHS); i++)
    repeats |= state->hashes[i] == hash;
  state->hashes[state->n_hashes++ % REMEMBERED_EPOCHS] = hash;
  return repeats;
}

/* After a jump in the parameters, the epochs before say nothing of those to come. */
static void
renew_patience (Schedule *self)
{
  ScheduleState *state = self->state;

  state->gain_score = state->bar = NAN;
  state->gain_epoch = state->cursor.epochs;
  state->n_hashes = 0;
}

static void
finish (Cursor *cursor, StopReason reason)
{
  cursor->stop = reason;
  cursor->finished = TRUE;
  cursor->next_phase = PHASE_NONE;
}

static void
end_training (Schedule *self, StopReason reason)
{
  Cursor *cursor = &self->state->cursor;

  if (self->plan.closing_phase == 0)
    finish (cursor, reason);
  else
    {
      cursor->stop = reason;
      cursor->next_phase = self->plan.closing_phase;
    }
}

gboolean
schedule_is_faultless (const Schedule *self)
{
  return self->state->mistakes == 0 && !self->state->was_edited;
}

gboolean
schedule_is_at_rest (const Schedule *self)
{
  return self->state->epoch_change < self->plan.rules.tolerance;
}

gboolean
schedule_is_close (const Schedule *self)
{
  return self->state->measurement.largest_error <= self->plan.rules.tolerance;
}

static guint64
patience (const Schedule *self)
{
  guint64 usual = self->plan.rules.patience;

  /* In listed order the parameters come to rest by themselves, and only a rest away from the solution needs an end. */
  if (self->plan.rules.watches_rest && !self->shuffles && !schedule_is_at_rest (self))
    return 0;
  if (validates (self) && self->state->best_score > self->plateau)
    return MAX (usual, PLATEAU_SAMPLES / self->learning_rows.count);
  return usual;
}

void
schedule_observe (const Schedule *self, Observation *observation)
{
  const ScheduleState *state = self->state;

  observation_add_number (observation, VALUE_RATE, state->rate);
  observation_add_number (observation, VALUE_FALL_EPOCH, (double) state->fall_epoch);
  observation_add_number (observation, VALUE_STAGE, state->stage);
  observation_add_number (observation, VALUE_RESTARTS, state->restarts);
  observation_add_number (observation, VALUE_MISTAKES, (double) state->mistakes);
  if (!isnan (state->score))
    {
      observation_add_number (observation, VALUE_SCORE, state->score);
      observation_add_number (observation, VALUE_BEST_SCORE, state->best_score);
    }
  if (self->stops && patience (self) > 0)
    observation_add_number (observation, VALUE_PATIENCE, (double) MAX (patience (self), self->plan.rules.overtime));
}

void
schedule_start (Schedule *self)
{
  ScheduleState *state = self->state;
  gboolean reserves = settles (self) && self->epoch_limit >= LEAST_LIMIT_TO_RESERVE;

  state->first_error = state->epoch_change = state->score = state->best_score = NAN;
  state->last_epoch = self->epoch_limit - (reserves ? SETTLING_EPOCHS : 0);
  renew_patience (self);
  if (self->plan.rules.detects_cycles)
    parameters_repeat (self);
  if (self->epoch_start != NULL)
    copy_parameters (self, self->epoch_start, self->parameters);
  if (self->epoch_limit == 0)
    end_training (self, STOP_LIMIT);
}

static gboolean
will_settle (const Schedule *self)
{
  return settles (self) && self->state->cursor.epochs < self->epoch_limit;
}

static void
stop_unconverged (Schedule *self, StopReason reason)
{
  Cursor *cursor = &self->state->cursor;

  self->state->later_reason = reason;
  cursor->stop = will_settle (self) ? STOP_NONE : reason;
  cursor->next_phase = self->plan.keep_best_phase;
  if (self->best == NULL)
    end_training (self, reason);
}

/* Anything beats NaN. @margin is 1 to ask for a gain that counts, or 0 for any. */
static gboolean
is_better (const StopRules *rules, double score, double other, double margin)
{
  double needed = margin * (rules->least_gain * other + rules->least_fall);

  return isnan (other) || (rules->scores_accuracy ? score > other : score < other - needed);
}

static void
note_score (Schedule *self, double score)
{
  ScheduleState *state = self->state;
  const StopRules *rules = &self->plan.rules;

  state->score = score;
  if (self->best != NULL && is_better (rules, score, state->best_score, 0) && is_better (rules, score, state->bar, 0))
    {
      state->best_score = score;
      state->cursor.best_epoch = state->cursor.epochs;
      state->cursor.best_position = state->cursor.position;
      copy_parameters (self, self->best, self->parameters);
    }
  if (is_better (rules, score, state->gain_score, 1))
    {
      state->gain_score = score;
      state->gain_epoch = state->cursor.epochs;
    }
}

static void
judge_epoch (Schedule *self, double error)
{
  const Measurement *measurement = &self->state->measurement;
  ScheduleState *state = self->state;
  Cursor *cursor = &state->cursor;
  const StopRules *rules = &self->plan.rules;

  note_score (self, rules->scores_accuracy ? (double) measurement->n_right / (double) measurement->n_rows : error);
  if (validates (self))
    cursor->validation_error = error;

  gboolean is_stale = patience (self) > 0 && cursor->epochs - state->gain_epoch >= patience (self);

  if (is_stale && cursor->epochs - state->gain_epoch < rules->overtime)
    {
      is_stale = FALSE;
      if (isnan (state->bar))
        state->bar = state->best_score / 2;
    }
  if (!isfinite (error))
    finish (cursor, STOP_DIVERGED);
  else if (rules->has_converged != NULL && rules->has_converged (self))
    end_training (self, STOP_CONVERGED);
  else if (rules->detects_cycles && parameters_repeat (self))
    stop_unconverged (self, STOP_CYCLE);
  else if (is_stale && self->plan.restart_phase == 0)
    stop_unconverged (self, STOP_NO_GAIN);
  else if (cursor->epochs >= state->last_epoch)
    stop_unconverged (self, STOP_LIMIT);
  else if (is_stale)
    cursor->next_phase = self->plan.restart_phase;
  state->was_edited = FALSE;
}

void
schedule_measure_slice (Schedule *self)
{
  const RowList *list = validates (self) ? &self->validation_rows : &self->all_rows;
  Measurement *measurement = &self->state->measurement;
  size_t end = MIN (list->count, measurement->n_rows + self->slice);

  while (measurement->n_rows < end)
    {
      size_t count = MIN (self->plan.block, list->count - measurement->n_rows);

      self->plan.measure (self, list->rows + measurement->n_rows, count);
      measurement->n_rows += count;
    }
  if (measurement->n_rows < list->count)
    return;
  judge_epoch (self, measurement->squared_error / (double) (list->count * self->train->n_outputs));
  self->state->is_measuring = FALSE;
  *measurement = (Measurement){ 0 };
}

static double
measure_epoch_change (Schedule *self)
{
  double largest = 0;

  for (size_t i = 0; i < self->plan.n_parameters; i++)
    largest = MAX (largest, fabs (self->parameters[i] - self->epoch_start[i]));
  copy_parameters (self, self->epoch_start, self->parameters);
  return largest;
}

void
schedule_end_epoch (Schedule *self)
{
  ScheduleState *state = self->state;
  Cursor *cursor = &state->cursor;
  gboolean is_judged = self->stops && state->stage == STAGE_LEARNING;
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

  if (!isfinite (cursor->error) || cursor->error > DIVERGED_GROWTH * state->first_error
      || !parameters_are_finite (self))
    finish (cursor, STOP_DIVERGED);
  else if (is_judged && self->plan.measure == NULL)
    judge_epoch (self, cursor->error);
  else if (is_judged)
    state->is_measuring = TRUE;
  else if (cursor->epochs >= state->last_epoch)
    end_training (self, state->stage == STAGE_SETTLING ? state->later_reason : STOP_LIMIT);
}

static void
keep_best (Schedule *self)
{
  copy_parameters (self, self->parameters, self->best);
  if (will_settle (self))
    self->state->cursor.next_phase = self->plan.settle_phase;
  else
    end_training (self, self->state->later_reason);
}

static void
restart (Schedule *self)
{
  self->state->restarts++;
  self->state->cursor.event = EVENT_RESTART;
  renew_patience (self);
}

static void
plan_settling (Schedule *self)
{
  self->state->last_epoch = MIN (self->state->cursor.epochs + SETTLING_EPOCHS, self->epoch_limit);
}

static void
settle (Schedule *self)
{
  ScheduleState *state = self->state;

  state->stage = STAGE_SETTLING;
  state->rate /= SETTLING_SLOWDOWN;
  state->cursor.event = EVENT_STAGE;
  state->cursor.n_samples = self->all_rows.count;
  state->cursor.validation_error = NAN;
  plan_settling (self);
}

void
schedule_take_stage_step (Schedule *self)
{
  Cursor *cursor = &self->state->cursor;

  cursor->position++;
  cursor->boundaries = GRAIN_ALL;
  cursor->sample = 0;
  cursor->phase = cursor->next_phase;
  cursor->next_phase = 0;
  if (cursor->phase == self->plan.keep_best_phase)
    keep_best (self);
  else if (cursor->phase == self->plan.restart_phase)
    restart (self);
  else if (cursor->phase == self->plan.settle_phase)
    settle (self);
  else if ((size_t) cursor->phase + 1 < self->plan.type->n_phases)
    cursor->next_phase = cursor->phase + 1;
  else
    finish (cursor, cursor->stop);
  if (self->plan.take_step != NULL)
    self->plan.take_step (self, cursor->phase);
}

void
schedule_reopen (Schedule *self)
{
  ScheduleState *state = self->state;
  Cursor *cursor = &state->cursor;
  gboolean is_within_epoch = (cursor->boundaries & GRAIN_EPOCH) == 0;

  renew_patience (self);
  state->first_error = NAN;
  state->was_edited = is_within_epoch;
  if (is_within_epoch || !parameters_are_finite (self))
    return;
  if (self->epoch_start != NULL)
    copy_parameters (self, self->epoch_start, self->parameters);
  if (cursor->finished && state->stage == STAGE_SETTLING)
    plan_settling (self);
  if (cursor->epochs < state->last_epoch)
    {
      cursor->stop = STOP_NONE;
      cursor->finished = FALSE;
      cursor->next_phase = 0;
    }
}
