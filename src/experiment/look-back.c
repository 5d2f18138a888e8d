#include "experiment/look-back.h"

#define MAX_RECENT_SAMPLES 40
#define MAX_RECENT_WEIGHTS 1000000

/* More than any learner's usual count of steps in a sample. */
#define STEPS_PER_SAMPLE 8

#define MAX_HISTORY_POINTS 600
#define MAX_HISTORY_NUMBERS 100000
#define FEWEST_PATH_POINTS 8

static Observation *
observe (Timeline *timeline)
{
  return timeline->learner->type->observe (timeline->learner);
}

/* Fills in what led to @position. */
static gboolean
observe_approach (Timeline *timeline, Snapshot *snapshot, Position position, const Progress *interrupt)
{
  if (position > 0)
    {
      if (!timeline_seek (timeline, position - 1, interrupt))
        return FALSE;
      timeline_remember (timeline);
      snapshot->before = observe (timeline);
    }
  if (edit_log_next (&timeline->edits, position) == position)
    {
      if (!timeline_seek_unedited (timeline, position, interrupt))
        return FALSE;
      snapshot->unedited = observe (timeline);
    }
  return TRUE;
}

/* The positions at which the last @count samples up to @end ended. */
static GArray *
find_sample_ends (Timeline *timeline, Position end, size_t count, const Progress *interrupt)
{
  GArray *ends = g_array_new (FALSE, FALSE, sizeof (Position));
  const Cursor *cursor = timeline_cursor (timeline);
  Goal next_sample = { end, GRAIN_SAMPLE, .interrupt = interrupt };
  gboolean going = timeline_seek (timeline, end - MIN (end, count * STEPS_PER_SAMPLE), interrupt);

  timeline_remember (timeline);
  while (going && cursor->position < end && !cursor->finished)
    {
      going = timeline_advance (timeline, &next_sample, NO_DEADLINE);
      if (going && (cursor->boundaries & GRAIN_SAMPLE))
        g_array_append_val (ends, cursor->position);
    }
  if (ends->len > count)
    g_array_remove_range (ends, 0, ends->len - count);
  return ends;
}

static GPtrArray *
list_recent (Timeline *timeline, const Snapshot *present, const Progress *interrupt)
{
  size_t affordable = MAX_RECENT_WEIGHTS / (network_cost (present->now->network) + 1);
  g_autoptr (GArray) ends = find_sample_ends (timeline, snapshot_cursor (present)->position,
                                              CLAMP (affordable, 1, MAX_RECENT_SAMPLES), interrupt);
  g_autoptr (GPtrArray) recent = g_ptr_array_new_with_free_func (SHARED_UNREF);

  for (guint i = 0; i < ends->len; i++)
    {
      Position end = g_array_index (ends, Position, i);
      Snapshot *step = snapshot_new (present->setup);

      g_ptr_array_add (recent, step);
      if (!observe_approach (timeline, step, end, interrupt) || !timeline_seek (timeline, end, interrupt))
        return NULL;
      step->now = observe (timeline);
    }
  return progress_is_cancelled (interrupt) ? NULL : g_steal_pointer (&recent);
}

void
look_back_at_steps (Timeline *timeline, Snapshot *snapshot, SnapshotParts parts, const Progress *interrupt)
{
  if (!(parts & (SNAPSHOT_BEFORE | SNAPSHOT_RECENT)))
    return;

  timeline_set_bookmark (timeline);
  if (parts & SNAPSHOT_RECENT)
    snapshot->recent = list_recent (timeline, snapshot, interrupt);
  if (parts & SNAPSHOT_BEFORE)
    observe_approach (timeline, snapshot, snapshot_cursor (snapshot)->position, interrupt);
  timeline_return_to_bookmark (timeline);
}

/* A row of a history: the weights of @n_units neighbouring units, counted on through the layers. */
typedef struct
{
  const Network *network;
  size_t layer, unit, n_units;
} Units;

/* Where a unit's weights begin in that row; for the unit after the last, its width. */
static gssize
row_offset (const Units *units, size_t layer, size_t unit)
{
  const Layer *layers = units->network->layers;
  gssize offset = -(gssize) (units->unit * (layers[units->layer].n_inputs + 1));

  for (size_t i = units->layer; i < layer; i++)
    offset += (gssize) (layers[i].n_units * (layers[i].n_inputs + 1));
  return offset + (gssize) (unit * (layers[layer].n_inputs + 1));
}

static void
add_history_point (UnitHistory *history, const Units *units, const Learner *learner, const Cursor *state)
{
  gboolean within_epoch = !(state->boundaries & GRAIN_EPOCH) && state->n_samples > 0;
  double *row = history->weights + history->n_points * history->width;
  size_t layer = units->layer, unit = units->unit;

  history->epochs[history->n_points++] =
      (double) state->epochs + (within_epoch ? (double) state->sample / state->n_samples : 0);
  for (size_t i = 0; i < units->n_units; i++, unit++)
    {
      if (unit == units->network->layers[layer].n_units)
        layer++, unit = 0;
      learner->type->read_unit (learner, state, layer, unit, row);
      row += units->network->layers[layer].n_inputs + 1;
    }
}

/* The first checkpoint is from before the edits there, but weights that were typed over are no part of the run. */
static void
start_from_typed_weights (UnitHistory *history, const Units *units, const GArray *edits)
{
  for (guint i = 0; i < edits->len; i++)
    {
      const TimedEdit *timed = &g_array_index (edits, TimedEdit, i);
      const Edit *edit = &timed->edit;
      gssize index;

      if (timed->position > 0 || edit->kind != EDIT_WEIGHT || (size_t) edit->layer < units->layer
          || (size_t) edit->layer >= units->network->n_layers)
        continue;
      index = edit->input == EDIT_BIAS ? row_offset (units, edit->layer, edit->unit + 1) - 1
                                       : row_offset (units, edit->layer, edit->unit) + edit->input;
      if (index >= 0 && (size_t) index < history->width)
        history->weights[index] = edit->value;
    }
}

static UnitHistory
read_history (const Timeline *timeline, const Units *units, size_t width)
{
  size_t n_checkpoints = checkpoints_count_up_to (timeline->checkpoints, timeline_cursor (timeline)->position);
  size_t affordable = CLAMP (MAX_HISTORY_NUMBERS / width, 2, MAX_HISTORY_POINTS);
  size_t n_earlier = MIN (n_checkpoints, affordable);
  UnitHistory history = {
    .layer = units->layer,
    .unit = units->unit,
    .width = width,
    .epochs = g_new (double, n_earlier + 1),
    .weights = g_new (double, (n_earlier + 1) * width),
  };

  for (size_t i = 0; i < n_earlier; i++)
    add_history_point (&history, units, timeline->learner,
                       checkpoints_at (timeline->checkpoints, i * n_checkpoints / n_earlier));
  add_history_point (&history, units, timeline->learner, timeline_cursor (timeline));
  start_from_typed_weights (&history, units, timeline->edits.made);
  return history;
}

void
look_back_at_unit (const Timeline *timeline, Snapshot *snapshot, size_t layer, size_t unit)
{
  const Network *network = network_with_layers (snapshot->now->network);
  Units all = { network };
  size_t n_weights;

  if (timeline->learner->type->read_unit == NULL || network == NULL)
    return;
  if (layer < network->n_layers && unit < network->layers[layer].n_units)
    snapshot->history =
        read_history (timeline, &(Units){ network, layer, unit, 1 }, network->layers[layer].n_inputs + 1);

  for (size_t i = 0; i < network->n_layers; i++)
    all.n_units += network->layers[i].n_units;
  n_weights = row_offset (&all, network->n_layers - 1, network->layers[network->n_layers - 1].n_units);
  if (n_weights <= MAX_HISTORY_NUMBERS / FEWEST_PATH_POINTS)
    snapshot->path = read_history (timeline, &all, n_weights);
}
