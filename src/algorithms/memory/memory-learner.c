#include "algorithms/memory/memory-learner.h"

#include "core/random.h"

#include <math.h>

typedef struct
{
  Cursor cursor;
  guint32 n_stored;
  guint32 storing_step; /* of the step just done, within its pattern */
  gboolean recalls;     /* the cue has been presented */
} State;                /* a Recall follows; its cue is there from the start */

typedef struct
{
  Learner base;
  MemoryNetwork *whole;
  MemoryNetwork *partial; /* the last one asked for while storing */
} MemoryLearner;

const Parameter cue_row_parameter = {
  .name = "cue-row",
  .label = N_ ("Pattern to recall"),
  .help = N_ ("The row that the cue is made from."),
  .type = PARAMETER_INTEGER,
  .fallback = "1",
  .minimum = 1,
  .maximum = MAX_PATTERNS,
};

const Parameter cue_noise_parameter = {
  .name = "cue-noise",
  .label = N_ ("Noise in the cue"),
  .help = N_ ("The share of the cue’s cells that are flipped."),
  .type = PARAMETER_NUMBER,
  .fallback = "0.15",
  .minimum = 0,
  .maximum = 1,
};

const Parameter cue_parameter = {
  .name = "cue",
  .label = N_ ("Typed cue"),
  .help = N_ ("A 0 or 1 for each cell, in place of a noisy pattern."),
  .type = PARAMETER_TEXT,
};

const char *const memory_data_settings[] = { "task", "classification", "scale", "none", "test", "0", NULL };

/* Reads 0s and 1s, which spaces and commas may separate. */
static gboolean
parse_cue (const char *text, size_t n_cells, double *cue)
{
  size_t count = 0;

  for (; *text != '\0'; text++)
    if ((*text == '0' || *text == '1') && count < n_cells)
      cue[count++] = *text == '1' ? 1 : -1;
    else if (*text != ' ' && *text != ',')
      return FALSE;
  return count == n_cells;
}

gboolean
memory_learner_prepare (Settings *settings, const Samples *train, const Network *first, GError **error)
{
  const char *typed = settings_get (settings, cue_parameter.name);
  g_autofree double *cue = g_new (double, train->n_inputs);

  if (first != NULL)
    return fail (error, CHALKNET_ERROR_USAGE,
                 _ ("This algorithm’s weights follow from its patterns, so it takes no first weights."));
  if (!patterns_check_samples (train, error))
    return FALSE;
  if (settings_get_number (settings, cue_row_parameter.name, 1) > (double) train->n_rows)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("The pattern to recall must be from 1 to %zu."), train->n_rows)
           || error_point_at (error, cue_row_parameter.name);
  if (typed != NULL && !parse_cue (typed, train->n_inputs, cue))
    return fail (error, CHALKNET_ERROR_USAGE,
                 ngettext ("The typed cue must be %zu digit, 0 or 1.", "The typed cue must be %zu digits, each 0 or 1.",
                           train->n_inputs),
                 train->n_inputs)
           || error_point_at (error, "cue");
  return TRUE;
}

static Recall *
state_recall (State *state)
{
  return (Recall *) (state + 1);
}

static void
corrupt_pattern (const Patterns *patterns, const Settings *settings, double *cue)
{
  size_t row = (size_t) settings_get_number (settings, cue_row_parameter.name, 1) - 1, n = patterns->n_cells;
  size_t n_flips = (size_t) round (settings_get_number (settings, cue_noise_parameter.name, 0) * (double) n);
  Random random = random_new ((guint64) settings_get_number (settings, "seed", 1), RANDOM_CUE, row);
  g_autofree guint32 *cells = g_new (guint32, n);

  for (size_t i = 0; i < n; i++)
    cells[i] = i;
  random_shuffle (&random, cells, n);
  for (size_t i = 0; i < n; i++)
    cue[cells[i]] = patterns_row (patterns, row)[cells[i]] * (i < n_flips ? -1 : 1);
}

static int
storing_phase (const MemoryLearner *self, size_t pattern, size_t step)
{
  const MemoryRule *rule = memory_rule (self->whole);

  if (pattern == self->whole->n_stored)
    return MEMORY_CUE;
  return rule->storing_phase != NULL ? rule->storing_phase (self->whole, pattern, step) : MEMORY_STORE;
}

Learner *
memory_learner_new (const LearnerType *type, const Settings *settings, MemoryNetwork *whole)
{
  MemoryLearner *self = g_new0 (MemoryLearner, 1);
  size_t size = sizeof (State) + recall_size (whole);
  State *state = g_malloc0 (size);
  const char *typed = settings_get (settings, cue_parameter.name);

  self->base = (Learner){ type, state, size };
  self->whole = whole;

  state->cursor.boundaries = GRAIN_ALL;
  state->cursor.phase = PHASE_NONE;
  state->cursor.next_phase = storing_phase (self, 0, 0);
  state->cursor.n_samples = whole->n_stored;
  state->cursor.error = state->cursor.validation_error = NAN;
  if (typed != NULL)
    parse_cue (typed, whole->base.n_inputs, state_recall (state)->values);
  else
    corrupt_pattern (whole->patterns, settings, state_recall (state)->values);
  return &self->base;
}

void
memory_learner_destroy (Learner *learner)
{
  MemoryLearner *self = (MemoryLearner *) learner;

  shared_unref (self->whole);
  shared_unref (self->partial);
  g_free (learner->state);
  g_free (self);
}

static void
store_step (const MemoryLearner *self, State *state)
{
  Cursor *cursor = &state->cursor;

  state->storing_step = cursor->sample > state->n_stored ? state->storing_step + 1 : 0;
  cursor->sample = state->n_stored + 1;
  cursor->phase = cursor->next_phase;
  if (cursor->phase != MEMORY_STORE)
    {
      cursor->boundaries = GRAIN_PHASE;
      cursor->next_phase = storing_phase (self, state->n_stored, state->storing_step + 1);
      return;
    }

  state->n_stored++;
  cursor->next_phase = storing_phase (self, state->n_stored, 0);
  cursor->epochs = cursor->next_phase == MEMORY_CUE;
  cursor->boundaries = cursor->epochs > 0 ? GRAIN_ALL : GRAIN_PHASE | GRAIN_SAMPLE;
}

static void
follow_recall (State *state)
{
  const Recall *recall = state_recall (state);
  Cursor *cursor = &state->cursor;

  cursor->phase = recall->phase;
  cursor->next_phase = recall->next_phase;
  cursor->sample = 0;
  cursor->made_mistake = recall->flipped;
  cursor->finished = recall->next_phase == PHASE_NONE;
  cursor->stop = cursor->finished ? STOP_CONVERGED : STOP_NONE;
}

static void
present_cue (const MemoryLearner *self, State *state)
{
  state->recalls = TRUE;
  recall_begin (state_recall (state), self->whole);
  follow_recall (state);
}

static void
step (const MemoryLearner *self, State *state)
{
  Cursor *cursor = &state->cursor;

  cursor->position++;
  cursor->event = EVENT_NONE;
  if (state->recalls)
    {
      cursor->boundaries = recall_step (state_recall (state), self->whole);
      follow_recall (state);
    }
  else if (cursor->next_phase == MEMORY_CUE)
    {
      present_cue (self, state);
      cursor->boundaries = GRAIN_ALL;
      cursor->event = EVENT_STAGE;
    }
  else
    store_step (self, state);
}

gboolean
memory_learner_advance (Learner *learner, const Goal *goal)
{
  State *state = learner->state;

  for (gboolean has_moved = FALSE; !goal_ends_advance (goal, &state->cursor, has_moved); has_moved = TRUE)
    {
      if (progress_is_cancelled (goal->interrupt))
        return FALSE;
      step ((MemoryLearner *) learner, state);
    }
  return TRUE;
}

static MemoryNetwork *
present_network (MemoryLearner *self)
{
  size_t n_stored = ((const State *) self->base.state)->n_stored;

  if (n_stored == self->whole->n_stored)
    return self->whole;

  if (self->partial == NULL || self->partial->n_stored != n_stored)
    {
      shared_unref (self->partial);
      self->partial = memory_rule (self->whole)->with_stored (self->whole, n_stored);
    }
  return self->partial;
}

Observation *
memory_learner_observe (Learner *learner)
{
  State *state = learner->state;
  const Recall *recall = state_recall (state);

  return memory_observe (&state->cursor, present_network ((MemoryLearner *) learner), recall->values,
                         state->recalls ? recall : NULL, state->storing_step);
}

Network *
memory_learner_result (Learner *learner)
{
  MemoryNetwork *network = present_network ((MemoryLearner *) learner);

  return network->n_stored > 0 ? shared_ref (&network->base) : NULL;
}

gboolean
memory_learner_edit (Learner *learner, const Edit *edit)
{
  MemoryLearner *self = (MemoryLearner *) learner;
  State *state = learner->state;

  if (edit->kind != EDIT_CUE || edit->input < 0 || (size_t) edit->input >= self->whole->base.n_inputs)
    return FALSE;

  state_recall (state)->values[edit->input] = edit->value > 0 ? 1 : -1;
  if (state->recalls)
    present_cue (self, state);
  return TRUE;
}
