#include "experiment/experiment.h"

#include "core/number-text.h"
#include "experiment/look-back.h"
#include "experiment/showpiece.h"

#include <math.h>

struct Experiment
{
  Setup *setup;
  Timeline timeline;
  size_t watched_layer, watched_unit;
  size_t turn;

  /* Of a run that was saved. The Model stays only if the replay has missed it. */
  Snapshot *stand_in;
  Model *saved;
  Position saved_position;

  /* The last scores, kept because a pass over the rows can take long. */
  Network *scored;
  Scores train, test;
  ClassScores *train_classes, *test_classes;
};

static Experiment *
create (Setup *setup, const Snapshot *like, History history)
{
  Experiment *self = g_new0 (Experiment, 1);
  Learner *learner = setup->only_shows ? showpiece_new (setup->first)
                                       : setup->type->create (setup->settings, setup->dataset->train, setup->first);

  self->setup = shared_ref (setup);
  timeline_init (&self->timeline, learner, setup->dataset->test, history == HISTORY_KEPT, like);
  timeline_settle (&self->timeline, NULL);
  return self;
}

Experiment *
experiment_new (Setup *setup, History history)
{
  return create (setup, NULL, history);
}

Experiment *
experiment_new_like (const Snapshot *snapshot, History history)
{
  return create (snapshot->setup, snapshot, history);
}

Experiment *
experiment_new_as_saved (Snapshot *stand_in, Model *saved)
{
  Experiment *self = experiment_new_like (stand_in, HISTORY_KEPT);

  self->stand_in = shared_ref (stand_in);
  self->saved = shared_ref (saved);
  self->saved_position = snapshot_cursor (stand_in)->position;
  return self;
}

static gboolean
has_edited_weights_here (const Timeline *timeline)
{
  for (guint i = 0; i < timeline->edits.made->len; i++)
    {
      const TimedEdit *timed = &g_array_index (timeline->edits.made, TimedEdit, i);

      if (timed->position == timeline_cursor (timeline)->position && timed->edit.kind == EDIT_WEIGHT)
        return TRUE;
    }
  return FALSE;
}

/* A replay that agrees to rounding takes up the saved weights, as does one that the waypoints have had to steer. */
static void
compare_with_saved (Experiment *self)
{
  Timeline *timeline = &self->timeline;
  gboolean is_there = experiment_cursor (self)->position == self->saved_position;
  g_autoptr (Network) result = is_there ? timeline->learner->type->result (timeline->learner) : NULL;
  gboolean is_exact = result != NULL && network_equal (result, self->saved->network);
  gboolean agrees =
      is_exact || (result != NULL && networks_agree (result, self->saved->network, self->setup->dataset->train));

  if (is_there && !is_exact && (agrees || timeline->waypoints.strayed) && !has_edited_weights_here (timeline))
    timeline_take_up (timeline, self->saved->network);
  if (agrees && !timeline->waypoints.strayed)
    shared_clear (&self->saved);
}

gboolean
experiment_rebuild (Experiment *self, gint64 microseconds, Progress *progress)
{
  if (self->stand_in == NULL)
    return TRUE;
  if (!timeline_advance (&self->timeline, &(Goal){ self->saved_position, .interrupt = progress },
                         g_get_monotonic_time () + microseconds))
    {
      progress_report (progress, (double) experiment_cursor (self)->position / (double) self->saved_position, NULL);
      return FALSE;
    }
  if (self->saved != NULL)
    compare_with_saved (self);
  experiment_set_turn (self, self->stand_in->turn.number);
  shared_clear (&self->stand_in);
  return TRUE;
}

gboolean
experiment_is_rebuilding (const Experiment *self)
{
  return self->stand_in != NULL;
}

void
experiment_stop_rebuilding (Experiment *self)
{
  if (self->stand_in != NULL)
    shared_clear (&self->saved);
  shared_clear (&self->stand_in);
}

void
experiment_free (Experiment *self)
{
  if (self == NULL)
    return;
  timeline_clear (&self->timeline);
  shared_unref (self->scored);
  shared_unref (self->train_classes);
  shared_unref (self->test_classes);
  shared_unref (self->stand_in);
  shared_unref (self->saved);
  shared_unref (self->setup);
  g_free (self);
}

Setup *
experiment_setup (const Experiment *self)
{
  return self->setup;
}

const Cursor *
experiment_cursor (const Experiment *self)
{
  return timeline_cursor (&self->timeline);
}

/* 0 for a phase that is not gone through neuron by neuron. */
static size_t
count_turns (const Experiment *self)
{
  Learner *learner = self->timeline.learner;
  g_autoptr (Observation) now = learner->type->take_turn != NULL ? learner->type->observe (learner) : NULL;

  return now != NULL ? learner->type->take_turn (now, 0).count : 0;
}

size_t
experiment_get_turn (const Experiment *self)
{
  return self->turn;
}

void
experiment_set_turn (Experiment *self, size_t number)
{
  size_t count = number > 0 ? count_turns (self) : 0;

  self->turn = MIN (number, count);
}

gboolean
experiment_step (Experiment *self, Grain grain, const Progress *interrupt)
{
  Goal goal = { POSITION_END, grain == GRAIN_NEURON ? GRAIN_ALL : grain, .interrupt = interrupt };

  if ((grain == GRAIN_NEURON || grain == GRAIN_PHASE) && self->turn > 0 && self->turn < count_turns (self))
    {
      self->turn = grain == GRAIN_NEURON ? self->turn + 1 : 0;
      return TRUE;
    }

  gboolean arrived = timeline_advance (&self->timeline, &goal, NO_DEADLINE);

  experiment_set_turn (self, arrived && grain == GRAIN_NEURON);
  return arrived;
}

/* Replays from the checkpoint before @last up to it. @found gets the last boundary there, or stays as it is. */
static gboolean
search_stretch (Timeline *timeline, Position last, Grain grain, Position *found, const Progress *interrupt)
{
  const Cursor *cursor = timeline_cursor (timeline);
  Goal goal = { last, grain, .interrupt = interrupt };

  timeline_restore (timeline, checkpoints_nearest (timeline->checkpoints, last));
  timeline_settle (timeline, NULL);
  for (;;)
    {
      if (cursor->boundaries & grain)
        *found = cursor->position;
      if (cursor->position >= last || cursor->finished)
        return TRUE;
      if (!timeline_advance (timeline, &goal, NO_DEADLINE))
        return FALSE;
    }
}

static gboolean
back_to_boundary (Experiment *self, Grain grain, const Progress *interrupt)
{
  Timeline *timeline = &self->timeline;
  Position end = experiment_cursor (self)->position;
  Position found = POSITION_END;

  while (found == POSITION_END && end > 0)
    {
      Position start = checkpoints_nearest (timeline->checkpoints, end - 1)->position;

      if (!search_stretch (timeline, end - 1, grain, &found, interrupt))
        return FALSE;
      end = start;
    }
  return timeline_seek (timeline, found == POSITION_END ? 0 : found, interrupt);
}

gboolean
experiment_step_back (Experiment *self, Grain grain, const Progress *interrupt)
{
  size_t turn = grain != GRAIN_NEURON ? 0 : self->turn > 0 ? self->turn : count_turns (self);

  if (turn > 1)
    {
      self->turn = turn - 1;
      return TRUE;
    }

  gboolean arrived = back_to_boundary (self, grain == GRAIN_NEURON ? GRAIN_ALL : grain, interrupt);

  experiment_set_turn (self, arrived && grain == GRAIN_NEURON ? G_MAXSIZE : 0);
  return arrived;
}

gboolean
experiment_seek (Experiment *self, Position position, const Progress *interrupt)
{
  self->turn = 0;
  return timeline_seek (&self->timeline, position, interrupt);
}

/* Goes to the end of an epoch, skipping ground that has been covered. G_MAXUINT64 means the end of the run. */
static gboolean
run_to_epoch (Timeline *timeline, guint64 epochs, gint64 deadline, const Progress *interrupt)
{
  const Cursor *nearest = checkpoints_before_epoch (timeline->checkpoints, epochs);
  const Cursor *cursor = timeline_cursor (timeline);

  if (epochs == 0)
    return timeline_seek (timeline, 0, interrupt);
  if (cursor->epochs >= epochs || cursor->position < nearest->position)
    timeline_restore (timeline, nearest);
  return timeline_advance (timeline, &(Goal){ POSITION_END, .epochs = epochs, .interrupt = interrupt }, deadline);
}

static gboolean
run_to_error (Timeline *timeline, double error, gint64 deadline, const Progress *interrupt)
{
  const Cursor *cursor = timeline_cursor (timeline);

  while (timeline_advance (timeline, &(Goal){ POSITION_END, GRAIN_EPOCH, .interrupt = interrupt }, deadline))
    {
      if (cursor->finished || cursor->error < error)
        return TRUE;
      if (g_get_monotonic_time () >= deadline || progress_is_cancelled (interrupt))
        break;
    }
  return FALSE;
}

static gboolean
run (Experiment *self, Until until, gint64 deadline, const Progress *interrupt)
{
  Timeline *timeline = &self->timeline;

  self->turn = 0;
  if (until.kind == UNTIL_MISTAKE)
    return timeline_advance (timeline, &(Goal){ POSITION_END, .mistake = TRUE, .interrupt = interrupt }, deadline);
  if (until.kind == UNTIL_ERROR)
    return run_to_error (timeline, until.value, deadline, interrupt);
  return run_to_epoch (timeline, until.kind == UNTIL_EPOCH ? (guint64) CLAMP (until.value, 0, 1e18) : G_MAXUINT64,
                       deadline, interrupt);
}

gboolean
experiment_run (Experiment *self, Until until, const Progress *interrupt)
{
  return run (self, until, NO_DEADLINE, interrupt);
}

gboolean
experiment_run_for (Experiment *self, Until until, gint64 microseconds, const Progress *interrupt)
{
  return run (self, until, g_get_monotonic_time () + microseconds, interrupt);
}

static gboolean
try_edit (Experiment *self, const Edit *edit, GError **error)
{
  Learner *learner = self->timeline.learner;
  const Parameter *rate = parameter_find (self->setup->type->parameters, "rate");

  if (!isfinite (edit->value))
    return fail (error, CHALKNET_ERROR_USAGE, _ ("The new value must be a finite number."));
  if (edit->kind == EDIT_RATE && rate != NULL && !parameter_check (rate, number_exact (edit->value).text, error))
    return FALSE;
  if (!(learner->type->edits & edit->kind) || !learner->type->edit (learner, edit))
    return fail (error, CHALKNET_ERROR_USAGE, _ ("This value cannot be changed by hand here."));
  return TRUE;
}

gboolean
experiment_edit (Experiment *self, const Edit *edits, size_t n_edits, GError **error)
{
  Timeline *timeline = &self->timeline;
  Position here = experiment_cursor (self)->position;
  gboolean valid = TRUE;

  timeline_settle (timeline, NULL);
  timeline_remember (timeline);
  timeline_set_bookmark (timeline);
  for (size_t i = 0; valid && i < n_edits; i++)
    valid = try_edit (self, &edits[i], error);
  timeline_return_to_bookmark (timeline);
  if (!valid || n_edits == 0)
    return valid;

  edit_log_add (&timeline->edits, here, edits, n_edits);
  return timeline_rewrite (timeline, here, NULL);
}

static gboolean
rewrite_from (Experiment *self, Position position, const Progress *interrupt)
{
  if (position != POSITION_END && position != experiment_cursor (self)->position)
    self->turn = 0;
  return position != POSITION_END && timeline_rewrite (&self->timeline, position, interrupt);
}

gboolean
experiment_undo (Experiment *self, const Progress *interrupt)
{
  return rewrite_from (self, edit_log_undo (&self->timeline.edits), interrupt);
}

gboolean
experiment_redo (Experiment *self, const Progress *interrupt)
{
  return rewrite_from (self, edit_log_redo (&self->timeline.edits), interrupt);
}

void
experiment_watch (Experiment *self, size_t layer, size_t unit)
{
  self->watched_layer = layer;
  self->watched_unit = unit;
}

static void
add_scores (Experiment *self, Snapshot *snapshot, const Progress *interrupt)
{
  const Dataset *dataset = self->setup->dataset;

  if (self->scored == NULL || !network_equal (self->scored, snapshot->result))
    {
      shared_clear (&self->scored);
      shared_clear (&self->train_classes);
      shared_clear (&self->test_classes);
      self->train = scores_judge (snapshot->result, dataset->train, dataset->train, dataset->pipeline,
                                  &self->train_classes, interrupt);
      self->test = scores_judge (snapshot->result, dataset->test, dataset->train, dataset->pipeline,
                                 &self->test_classes, interrupt);
      if (progress_is_cancelled (interrupt))
        return;
      self->scored = shared_ref (snapshot->result);
    }
  snapshot->train = self->train;
  snapshot->test = self->test;
  snapshot->train_classes = shared_ref (self->train_classes);
  snapshot->test_classes = shared_ref (self->test_classes);
}

Snapshot *
experiment_snapshot (Experiment *self, SnapshotParts parts, const Progress *interrupt)
{
  if (self->stand_in != NULL && self->stand_in->result != NULL)
    return shared_ref (self->stand_in);

  Timeline *timeline = &self->timeline;
  Learner *learner = timeline->learner;
  Snapshot *snapshot = snapshot_new (self->setup);
  gboolean settled = !progress_is_cancelled (interrupt) && timeline_settle (timeline, interrupt);

  snapshot->now = learner->type->observe (learner);
  if (self->turn > 0)
    snapshot->turn = learner->type->take_turn (snapshot->now, self->turn);
  snapshot->result =
      learner->type->observes_result ? shared_ref (snapshot->now->network) : learner->type->result (learner);
  snapshot->reached = MAX (timeline->journal.reached, snapshot_cursor (snapshot)->position);
  snapshot->end_known = timeline->journal.end_known;
  snapshot->curve = g_array_copy (timeline->journal.curve);
  snapshot->marks = journal_list_marks (&timeline->journal, timeline->edits.made);
  snapshot->edits = g_array_copy (timeline->edits.made);
  snapshot->can_redo = timeline->edits.undone->len > 0;
  snapshot->waypoints = waypoints_copy_list (&timeline->waypoints);
  snapshot->unreached = shared_ref (self->saved);
  snapshot->unreached_position = self->saved_position;

  if (settled)
    look_back_at_steps (timeline, snapshot, parts, interrupt);
  if (parts & SNAPSHOT_HISTORY)
    look_back_at_unit (timeline, snapshot, self->watched_layer, self->watched_unit);
  if (settled && snapshot->result != NULL
      && ((parts & SNAPSHOT_SCORES) || snapshot_cursor (snapshot)->finished
          || (snapshot->unedited != NULL && has_edited_weights_here (timeline))))
    add_scores (self, snapshot, interrupt);
  return snapshot;
}

Snapshot *
experiment_preview (Experiment *self, Snapshot *step, const Edit *edits, size_t n_edits, const Progress *interrupt)
{
  const Dataset *dataset = self->setup->dataset;
  Learner *learner = self->timeline.learner;
  Snapshot *preview = NULL;
  gboolean valid = self->stand_in == NULL && timeline_settle (&self->timeline, interrupt);

  if (!valid)
    return NULL;
  timeline_set_bookmark (&self->timeline);
  for (size_t i = 0; valid && i < n_edits; i++)
    valid = try_edit (self, &edits[i], NULL);
  if (valid)
    preview =
        snapshot_preview (step, edits, n_edits, learner->type->observe (learner), learner->type->result (learner));
  if (valid && step->turn.number > 0)
    learner->type->take_turn (preview->now, step->turn.number);
  timeline_return_to_bookmark (&self->timeline);
  if (preview != NULL && preview->result != NULL)
    preview->train = scores_measure (preview->result, dataset->train, dataset->pipeline, interrupt);
  return preview;
}
