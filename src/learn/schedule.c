/* The one loop: which samples and phases come next, and when to hand back. */
#include "learn/schedule.h"

#include "core/random.h"

#include <math.h>

#define MULTIPLICATIONS_IN_SLICE 4000000
#define OVERHEAD_OF_SAMPLE 200
#define INPUTS_IN_CACHE 65536
#define MOST_PREFETCHED 256
#define NO_ORDER G_MAXUINT64

static RowList
list_rows (size_t n_rows, const guint8 *is_held, gboolean held)
{
  RowList list = { g_new (guint32, n_rows), 0 };

  for (size_t row = 0; row < n_rows; row++)
    if (is_held[row] == held)
      list.rows[list.count++] = row;
  return list;
}

/* Holds back a random fifth of each class. */
static void
split_rows (Schedule *self)
{
  const Samples *train = self->train;
  g_autofree guint8 *is_held = g_new0 (guint8, train->n_rows);
  g_autofree size_t *seen = g_new0 (size_t, train->n_classes + 1);
  Random random = random_new (self->seed, RANDOM_VALIDATION_SPLIT, 0);

  self->all_rows = list_rows (train->n_rows, is_held, FALSE);
  self->order = g_memdup2 (self->all_rows.rows, train->n_rows * sizeof (guint32));
  self->order_key = NO_ORDER;
  if (self->stops && self->plan.rules.validates)
    {
      random_shuffle (&random, self->order, train->n_rows);
      for (const guint32 *row = self->order; row < self->order + train->n_rows; row++)
        is_held[*row] = ++seen[train->classes != NULL ? train->classes[*row] : 0] % VALIDATE_EVERY == 0;
    }
  self->learning_rows = list_rows (train->n_rows, is_held, FALSE);
  self->validation_rows = list_rows (train->n_rows, is_held, TRUE);
}

static void
balance_list (RowList *list, const Samples *train)
{
  g_autofree guint32 *rows = list->rows;
  size_t length = balance_count (train, rows, list->count);

  list->rows = length > list->count ? balance_rows (train, rows, list->count, length) : g_steal_pointer (&rows);
  list->count = length;
}

/* After the split, so that no row is both learnt and validated on. */
static void
balance_lists (Schedule *self)
{
  balance_list (&self->all_rows, self->train);
  balance_list (&self->learning_rows, self->train);
  balance_list (&self->validation_rows, self->train);
  g_free (self->order);
  self->order = g_memdup2 (self->all_rows.rows, self->all_rows.count * sizeof (guint32));
}

static void
allocate_state (Schedule *self)
{
  const SchedulePlan *plan = &self->plan;
  size_t own = simd_padded ((plan->own_size + sizeof (double) - 1) / sizeof (double));
  size_t length = simd_padded (plan->n_parameters);
  gboolean keeps_best = self->stops && plan->keep_best_phase > 0;

  self->base.state_size =
      sizeof (ScheduleState) + (own + length * (1 + keeps_best + plan->rules.watches_rest)) * sizeof (double);
  self->base.state = self->state = simd_alloc0 (self->base.state_size);
  self->own = self->state + 1;
  self->parameters = (double *) self->own + own;
  self->best = keeps_best ? self->parameters + length : NULL;
  self->epoch_start = plan->rules.watches_rest ? self->parameters + length * (1 + keeps_best) : NULL;
}

void
schedule_init (Schedule *self, const SchedulePlan *plan, const Settings *settings, const Samples *train)
{
  *self = (Schedule){
    .base.type = plan->type,
    .plan = *plan,
    .train = train,
    .seed = (guint64) settings_get_number (settings, "seed", 1),
    .epoch_limit = train->n_rows > 0 ? (guint64) settings_get_number (settings, "epochs", 0) : 0,
    .stops = !settings_is (settings, "stop", "never"),
    .shuffles = settings_is (settings, "order", "shuffled"),
    .plateau = INFINITY,
    .slice = MULTIPLICATIONS_IN_SLICE / (plan->n_parameters + OVERHEAD_OF_SAMPLE) + 1,
  };
  self->plan.batch = MAX (plan->batch, 1);
  self->plan.block = MAX (plan->block, 1);
  if (self->shuffles && train->n_rows * train->stride > INPUTS_IN_CACHE)
    self->prefetched = MIN (train->stride, MOST_PREFETCHED);
  if (plan->batch > 1)
    self->slice = (self->slice + self->plan.block - 1) / self->plan.block * self->plan.block;
  allocate_state (self);
  split_rows (self);
  if (balance_is_on (settings, train))
    balance_lists (self);

  Cursor *cursor = &self->state->cursor;

  cursor->boundaries = GRAIN_ALL;
  cursor->phase = PHASE_NONE;
  cursor->n_samples = self->learning_rows.count;
  cursor->error = cursor->validation_error = NAN;
  self->state->rate = settings_get_number (settings, "rate", 1);
}

void
schedule_clear (Schedule *self)
{
  g_free (self->all_rows.rows);
  g_free (self->learning_rows.rows);
  g_free (self->validation_rows.rows);
  g_free (self->order);
  g_aligned_free (self->state);
}

void
schedule_refresh_order (Schedule *self)
{
  const ScheduleState *state = self->state;
  const RowList *list = state->stage == STAGE_SETTLING ? &self->all_rows : &self->learning_rows;
  guint64 key = (self->shuffles ? 2 * state->cursor.epochs : 0) + state->stage;

  if (key == self->order_key)
    return;
  self->order_key = key;
  memcpy (self->order, list->rows, list->count * sizeof (guint32));
  if (self->shuffles)
    {
      Random random = random_new (self->seed, RANDOM_ORDER, state->cursor.epochs);

      random_shuffle (&random, self->order, list->count);
    }
}

static gboolean
owes_work (const ScheduleState *state)
{
  return state->promised > 0 || state->is_measuring;
}

/* Learns a slice of the promised samples. There is more than one only when a batch is larger than a slice. */
static void
learn_slice (Schedule *self)
{
  ScheduleState *state = self->state;
  size_t end = MIN (state->promised, state->learned + self->slice);

  schedule_refresh_order (self);
  self->plan.learn (self, state->learned, end, state->promised_phases);
  state->learned = end;
  if (end < state->promised)
    return;

  state->promised = state->promised_phases = 0;
  state->cursor.made_mistake = state->is_wrong;
  if (end == state->cursor.n_samples)
    {
      state->learned = 0;
      state->cursor.boundaries = GRAIN_ALL;
      schedule_end_epoch (self);
    }
}

static gboolean
finish_work (Schedule *self, const Progress *interrupt)
{
  for (int slices = 0; owes_work (self->state); slices++)
    {
      /* A small epoch takes two slices, and is never left half done. */
      if (slices >= 2 && progress_is_cancelled (interrupt))
        return FALSE;
      if (self->state->is_measuring)
        schedule_measure_slice (self);
      else
        learn_slice (self);
    }
  return TRUE;
}

/* How many whole samples, or batches, can be learned without passing @goal. */
static size_t
count_whole_steps (const Schedule *self, const Goal *goal)
{
  const SchedulePlan *plan = &self->plan;
  const Cursor *cursor = &self->state->cursor;

  if (cursor->next_phase != 0 || (goal->boundary & GRAIN_PHASE))
    return 0;

  guint64 affordable = (goal->position - cursor->position) / (plan->n_sample_phases + plan->extra_steps);
  size_t wanted = goal->mistake || (goal->boundary & GRAIN_SAMPLE) ? 1 : MAX (self->slice / plan->batch, 1);
  size_t left = (cursor->n_samples - self->state->learned + plan->batch - 1) / plan->batch;

  return MIN (affordable, MIN (wanted, left));
}

static void
take_sample_steps (Schedule *self, const Goal *goal)
{
  ScheduleState *state = self->state;
  Cursor *cursor = &state->cursor;
  int n_phases = self->plan.n_sample_phases;
  size_t n_whole = count_whole_steps (self, goal);
  size_t end = MIN (state->learned + MAX (n_whole, 1) * self->plan.batch, cursor->n_samples);

  if (state->learned == 0 && cursor->next_phase == 0)
    {
      memset (state->squared_errors, 0, sizeof state->squared_errors);
      state->mistakes = 0;
    }
  schedule_refresh_order (self);
  state->row = self->order[end - 1];
  cursor->sample = end;
  cursor->position += n_whole > 0 ? n_whole * n_phases : 1;
  cursor->phase = n_whole > 0 ? n_phases - 1 : cursor->next_phase;
  if (cursor->phase < n_phases - 1)
    {
      self->plan.learn (self, state->learned, end, PHASE_BIT (cursor->phase));
      cursor->boundaries = GRAIN_PHASE;
      cursor->next_phase = cursor->phase + !state->repeats_phase;
      return;
    }
  state->promised = end;
  state->promised_phases = n_whole > 0 ? PHASE_BIT (n_phases) - 1 : PHASE_BIT (cursor->phase);
  cursor->boundaries = GRAIN_PHASE | GRAIN_SAMPLE;
  cursor->next_phase = 0;
}

gboolean
schedule_advance (Learner *learner, const Goal *goal)
{
  Schedule *self = (Schedule *) learner;
  Cursor *cursor = &self->state->cursor;

  for (gboolean has_moved = owes_work (self->state);; has_moved = TRUE)
    {
      if (!finish_work (self, goal->interrupt))
        return FALSE;
      if (goal_ends_advance (goal, cursor, has_moved))
        return TRUE;
      if (has_moved && progress_is_cancelled (goal->interrupt))
        return FALSE;

      cursor->event = EVENT_NONE;
      cursor->made_mistake = FALSE;
      if (cursor->next_phase < self->plan.n_sample_phases)
        take_sample_steps (self, goal);
      else
        schedule_take_stage_step (self);
    }
}

void
schedule_edit (Schedule *self, double *number, double value)
{
  finish_work (self, NULL);
  *number = value;
  schedule_reopen (self);
}
