#include "experiment/timeline.h"

#include "core/bulk.h"

/* Replay between two checkpoints aims to take this long. */
#define SPACING_MICROSECONDS 2000

/* Early on, checkpoints come this many to each doubling of the run, so that weight histories show the start. */
#define EARLY_DENSITY 64

/* A state above this size is copied so seldom that it costs a fortieth of the time. */
#define LARGE_STATE_BYTES 16384
#define COPY_BYTES_PER_MICROSECOND 2000.0
#define WORK_PER_COPY 40

/* How often a deadline is looked at. */
#define LEG_MICROSECONDS 8000

#define PACE_MEMORY_MICROSECONDS 200000

void
timeline_init (Timeline *self, Learner *learner, const Samples *test, gboolean keeps_history, const Snapshot *like)
{
  *self = (Timeline){
    .learner = learner,
    .test = test,
    .keeps_history = keeps_history,
    .checkpoints = checkpoints_new (learner->state_size, keeps_history),
    .place = PLACE_ARRIVED,
    .timed_steps = 1,
    .timed_microseconds = 100,
  };
  journal_init (&self->journal);
  edit_log_init (&self->edits);
  if (like != NULL)
    g_array_append_vals (self->edits.made, like->edits->data, like->edits->len);
  waypoints_init (&self->waypoints, learner, like != NULL ? like->waypoints : NULL);
  checkpoints_add (self->checkpoints, learner->state);
}

void
timeline_clear (Timeline *self)
{
  learner_free (self->learner);
  checkpoints_free (self->checkpoints);
  journal_clear (&self->journal);
  edit_log_clear (&self->edits);
  waypoints_clear (&self->waypoints);
  g_free (self->bookmark);
}

static Position
position_of (const Timeline *self)
{
  return timeline_cursor (self)->position;
}

static gboolean
has_edits_here (const Timeline *self)
{
  return edit_log_next (&self->edits, position_of (self)) == position_of (self);
}

static Position
steps_in (const Timeline *self, double microseconds)
{
  return 1 + (Position) (microseconds * self->timed_steps / self->timed_microseconds);
}

static double
copy_microseconds (const Timeline *self)
{
  return (double) self->learner->state_size / COPY_BYTES_PER_MICROSECOND;
}

static void
note_pace (Timeline *self, Position steps, gint64 microseconds)
{
  if (self->timed_microseconds > PACE_MEMORY_MICROSECONDS)
    {
      self->timed_steps /= 2;
      self->timed_microseconds /= 2;
    }
  self->timed_steps += (double) steps;
  self->timed_microseconds += (double) microseconds;
}

static Position
next_checkpoint_due (const Timeline *self)
{
  Position last = checkpoints_nearest (self->checkpoints, position_of (self))->position;
  Position spacing = MIN (1 + last / EARLY_DENSITY, steps_in (self, SPACING_MICROSECONDS));

  if (self->learner->state_size > LARGE_STATE_BYTES)
    spacing = MAX (spacing, steps_in (self, WORK_PER_COPY * copy_microseconds (self)));
  return last + spacing;
}

void
timeline_remember (Timeline *self)
{
  if (self->place == PLACE_ARRIVED || (self->place == PLACE_EDITED && !has_edits_here (self)))
    checkpoints_add (self->checkpoints, self->learner->state);
}

static void
arrive (Timeline *self, gboolean rests, const Progress *interrupt)
{
  gboolean is_new_ground = position_of (self) > self->journal.reached;

  self->place = PLACE_ARRIVED;
  waypoints_pass (&self->waypoints, self->learner, is_new_ground && self->keeps_history);
  if (!self->keeps_history)
    self->journal.reached = MAX (self->journal.reached, position_of (self));
  else if (is_new_ground)
    journal_record (&self->journal, self->learner, self->test, rests, interrupt);

  if (has_edits_here (self)
      || (self->keeps_history && is_new_ground
          && (position_of (self) >= next_checkpoint_due (self) || timeline_cursor (self)->finished)))
    timeline_remember (self);
}

gboolean
timeline_settle (Timeline *self, const Progress *interrupt)
{
  if (self->place == PLACE_ARRIVING)
    {
      if (!self->learner->type->advance (self->learner, &(Goal){ position_of (self), .interrupt = interrupt }))
        return FALSE;
      arrive (self, TRUE, interrupt);
    }
  if (self->place == PLACE_ARRIVED)
    edit_log_apply (&self->edits, self->learner);
  self->place = PLACE_EDITED;
  if (position_of (self) == self->journal.reached)
    self->journal.end_known = timeline_cursor (self)->finished;
  return TRUE;
}

/* @goal, cut short where the timeline has something to do. */
static Goal
plan_leg (const Timeline *self, const Goal *goal, gboolean has_deadline)
{
  const Cursor *cursor = timeline_cursor (self);
  Goal leg = *goal;
  Position next_edit = edit_log_next (&self->edits, cursor->position + 1);

  leg.position = MIN (leg.position, next_edit);
  leg.position = MIN (leg.position, waypoints_next (&self->waypoints, cursor->position));
  if (self->keeps_history || has_deadline)
    leg.position = MIN (leg.position, cursor->position + steps_in (self, LEG_MICROSECONDS));
  if (!self->keeps_history)
    return leg;
  if (cursor->position < self->journal.reached)
    {
      leg.position = MIN (leg.position, self->journal.reached);
      return leg;
    }

  Position due = next_checkpoint_due (self);
  guint64 next_point = journal_next_epoch (cursor->epochs);
  leg.position = MIN (leg.position, MAX (due, cursor->position + 1));
  leg.epochs = goal->epochs > 0 ? MIN (goal->epochs, next_point) : next_point;
  return leg;
}

/* Leaves the edits at the place where it ends unmade. */
static gboolean
travel (Timeline *self, const Goal *goal, gint64 deadline)
{
  while (timeline_settle (self, goal->interrupt))
    {
      Position start = position_of (self);
      if (timeline_cursor (self)->finished || start >= goal->position)
        return TRUE;

      Goal leg = plan_leg (self, goal, deadline != NO_DEADLINE);
      gint64 began = g_get_monotonic_time ();
      if (!self->learner->type->advance (self->learner, &leg))
        {
          if (position_of (self) > start)
            self->place = PLACE_ARRIVING;
          return FALSE;
        }

      gint64 now = g_get_monotonic_time ();
      gboolean met = goal_is_met (goal, timeline_cursor (self), TRUE);
      note_pace (self, position_of (self) - start, now - began);
      arrive (self, met, goal->interrupt);
      if (met)
        return TRUE;
      if (now >= deadline || progress_is_cancelled (goal->interrupt))
        break;
    }
  return FALSE;
}

/* Makes the edits where a move ended, unless it was interrupted in the middle of a step. */
static gboolean
end_move (Timeline *self, gboolean met)
{
  if (self->place == PLACE_ARRIVED)
    timeline_settle (self, NULL);
  return met;
}

gboolean
timeline_advance (Timeline *self, const Goal *goal, gint64 deadline)
{
  return end_move (self, travel (self, goal, deadline));
}

void
timeline_restore (Timeline *self, const Cursor *checkpoint)
{
  memcpy (self->learner->state, checkpoint, self->learner->state_size);
  self->place = PLACE_ARRIVED;
}

/* Replays to @position, leaving checkpoints ever closer to it, so that the steps back from there are quick. */
static gboolean
approach (Timeline *self, Position position, const Progress *interrupt)
{
  Position known = MIN (position, self->journal.reached);
  Position worth_keeping = steps_in (self, SPACING_MICROSECONDS / 2.0 + 4 * copy_microseconds (self));

  while (self->keeps_history && known > position_of (self) + 2 * worth_keeping)
    {
      Position halfway = position_of (self) + (known - position_of (self)) / 2;

      if (!travel (self, &(Goal){ halfway, .interrupt = interrupt }, NO_DEADLINE))
        return FALSE;
      timeline_remember (self);
      if (position_of (self) < halfway)
        break;
    }
  if (position_of (self) == position && self->place == PLACE_ARRIVED)
    return TRUE;
  return travel (self, &(Goal){ position, .interrupt = interrupt }, NO_DEADLINE);
}

gboolean
timeline_seek (Timeline *self, Position position, const Progress *interrupt)
{
  const Cursor *nearest = checkpoints_nearest (self->checkpoints, position);

  if (position_of (self) > position || position_of (self) < nearest->position)
    timeline_restore (self, nearest);
  return end_move (self, approach (self, position, interrupt));
}

gboolean
timeline_seek_unedited (Timeline *self, Position position, const Progress *interrupt)
{
  timeline_restore (self, checkpoints_nearest (self->checkpoints, position));
  return approach (self, position, interrupt);
}

gboolean
timeline_rewrite (Timeline *self, Position position, const Progress *interrupt)
{
  checkpoints_forget_after (self->checkpoints, position);
  waypoints_forget_after (&self->waypoints, position);
  if (position <= self->journal.reached)
    journal_cut (&self->journal, position);
  return end_move (self, timeline_seek_unedited (self, position, interrupt));
}

void
timeline_take_up (Timeline *self, const Network *network)
{
  Position here = position_of (self);

  if (here == 0 || !waypoints_put (&self->waypoints, here, network))
    return;
  checkpoints_forget_after (self->checkpoints, here - 1);
  end_move (self, timeline_seek_unedited (self, here, NULL));
}

void
timeline_set_bookmark (Timeline *self)
{
  if (self->bookmark == NULL)
    self->bookmark = bulk_new (char, self->learner->state_size);
  memcpy (self->bookmark, self->learner->state, self->learner->state_size);
}

void
timeline_return_to_bookmark (Timeline *self)
{
  timeline_restore (self, self->bookmark);
  self->place = PLACE_EDITED;
}
