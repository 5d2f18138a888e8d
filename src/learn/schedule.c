/* The one loop: which samples and phases come next, and when to hand back. */
#include "algorithms/layered/trainer.h"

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
split_rows (Trainer *self)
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

static double *
carve (double **free_space, size_t length)
{
  *free_space += length;
  return length > 0 ? *free_space - length : NULL;
}

static void
allocate_state (Trainer *self)
{
  const Plan *plan = &self->plan;
  size_t weights = trainer_lay_out (self, NULL);
  size_t changes = plan->has_changes ? weights : 0, best = self->stops ? weights : 0;
  size_t epoch_start = plan->rules.convergence == CONVERGES_BY_CHANGE ? weights : 0;
  size_t signals = plan->n_signals * layer_views_place (self->layers, plan->n_layers);

  self->base.state_size =
      sizeof (TrainerState) + (weights + changes + best + epoch_start + signals) * sizeof (double) + plan->own_size;
  self->base.state = self->state = simd_alloc0 (self->base.state_size);

  double *free_space = (double *) (self->state + 1);

  self->weights_length = weights;
  self->signals_length = signals / plan->n_signals;
  self->signals = carve (&free_space, signals);
  self->weights = carve (&free_space, weights);
  self->changes = carve (&free_space, changes);
  self->best = carve (&free_space, best);
  self->epoch_start = carve (&free_space, epoch_start);
  self->own = free_space;
  trainer_lay_out (self, self->weights);
}

Trainer *
trainer_new (const Plan *plan, const Settings *settings, const Samples *train, const Network *first)
{
  Trainer *self = g_malloc0 (plan->size);

  self->base.type = plan->type;
  self->plan = *plan;
  self->plan.n_groups = MAX (plan->n_groups, 1);
  self->plan.batch = MAX (plan->batch, 1);
  self->train = train;
  self->seed = (guint64) settings_get_number (settings, "seed", 1);
  self->epoch_limit = train->n_rows > 0 ? (guint64) settings_get_number (settings, "epochs", 0) : 0;
  self->stops = !settings_is (settings, "stop", "never");
  self->shuffles = settings_is (settings, "order", "shuffled");
  self->low_target = activation_low_target (plan->layers[plan->n_layers - 1].activation);
  self->least_target = train->n_classes > 0 ? self->low_target : -INFINITY;

  allocate_state (self);
  split_rows (self);
  self->block = block_new (self->layers, plan->n_layers, self->plan.n_groups, self->low_target);
  self->slice = MULTIPLICATIONS_IN_SLICE / (self->weights_length + OVERHEAD_OF_SAMPLE) + 1;
  if (self->shuffles && train->n_rows * train->stride > INPUTS_IN_CACHE)
    self->prefetched = MIN (train->stride, MOST_PREFETCHED);
  if (plan->batch > 1)
    self->slice = (self->slice + BLOCK_ROWS - 1) / BLOCK_ROWS * BLOCK_ROWS;

  Cursor *cursor = &self->state->cursor;

  cursor->boundaries = GRAIN_ALL;
  cursor->phase = PHASE_NONE;
  cursor->n_samples = self->learning_rows.count;
  cursor->error = cursor->validation_error = NAN;
  self->state->rate = settings_get_number (settings, "rate", 1);
  trainer_draw_weights (self, network_as_layered (first));
  trainer_start_stop_rules (self);
  return self;
}

void
trainer_free (Learner *learner)
{
  Trainer *self = (Trainer *) learner;

  block_free (self->block);
  g_free (self->all_rows.rows);
  g_free (self->learning_rows.rows);
  g_free (self->validation_rows.rows);
  g_free (self->order);
  free (self->state);
  g_free (self);
}

void
trainer_refresh_order (Trainer *self)
{
  const TrainerState *state = self->state;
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
owes_work (const TrainerState *state)
{
  return state->promised > 0 || state->is_measuring;
}

/* Learns a slice of the promised samples. There is more than one only when a batch is larger than a slice. */
static void
learn_slice (Trainer *self)
{
  TrainerState *state = self->state;
  size_t end = MIN (state->promised, state->learned + self->slice);

  trainer_refresh_order (self);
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
      trainer_end_epoch (self);
    }
}

static gboolean
finish_work (Trainer *self, const Progress *interrupt)
{
  for (int slices = 0; owes_work (self->state); slices++)
    {
      /* A small epoch takes two slices, and is never left half done. */
      if (slices >= 2 && progress_is_cancelled (interrupt))
        return FALSE;
      if (self->state->is_measuring)
        trainer_measure_slice (self);
      else
        learn_slice (self);
    }
  return TRUE;
}

/* How many whole samples, or batches, can be learned without passing @goal. */
static size_t
count_whole_steps (const Trainer *self, const Goal *goal)
{
  const Plan *plan = &self->plan;
  const Cursor *cursor = &self->state->cursor;

  if (cursor->next_phase != 0 || (goal->boundary & GRAIN_PHASE))
    return 0;

  guint64 affordable = (goal->position - cursor->position) / (plan->n_sample_phases + plan->extra_steps);
  size_t wanted = goal->mistake || (goal->boundary & GRAIN_SAMPLE) ? 1 : MAX (self->slice / plan->batch, 1);
  size_t left = (cursor->n_samples - self->state->learned + plan->batch - 1) / plan->batch;

  return MIN (affordable, MIN (wanted, left));
}

static void
take_sample_steps (Trainer *self, const Goal *goal)
{
  TrainerState *state = self->state;
  Cursor *cursor = &state->cursor;
  int n_phases = self->plan.n_sample_phases;
  size_t n_whole = count_whole_steps (self, goal);
  size_t end = MIN (state->learned + MAX (n_whole, 1) * self->plan.batch, cursor->n_samples);

  if (state->learned == 0 && cursor->next_phase == 0)
    {
      memset (state->squared_errors, 0, sizeof state->squared_errors);
      state->mistakes = 0;
    }
  trainer_refresh_order (self);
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
trainer_advance (Learner *learner, const Goal *goal)
{
  Trainer *self = (Trainer *) learner;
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
        trainer_take_stage_step (self);
    }
}

gboolean
trainer_edit (Learner *learner, const Edit *edit)
{
  Trainer *self = (Trainer *) learner;
  double *edited = edit->kind == EDIT_WEIGHT ? trainer_editable_weight (self, edit) : NULL;

  if (edit->kind == EDIT_RATE && edit->value > 0)
    edited = &self->state->rate;
  if (edited == NULL || !isfinite (edit->value))
    return FALSE;
  finish_work (self, NULL);
  *edited = edit->value;
  trainer_reopen (self);
  return TRUE;
}
