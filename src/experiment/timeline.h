/* Moves a learner to any position, by replay from checkpoints, and makes the edits on the way.
 * A move returns FALSE when its interrupt or deadline ends it early. */
#pragma once

#include "experiment/checkpoints.h"
#include "experiment/edit-log.h"
#include "experiment/journal.h"
#include "experiment/waypoints.h"

#define NO_DEADLINE G_MAXINT64

/* How far the present position has been worked through. Checkpoints hold ARRIVED states, so they outlast an undo. */
typedef enum
{
  PLACE_ARRIVING, /* interrupted: the learner may have work left for this step */
  PLACE_ARRIVED,
  PLACE_EDITED, /* this position's edits, if any, are made */
} Place;

typedef struct
{
  Learner *learner;
  const Samples *test;
  gboolean keeps_history;
  Checkpoints *checkpoints;
  Journal journal;
  EditLog edits;
  Waypoints waypoints;
  Place place;
  double timed_steps, timed_microseconds; /* the recent pace */
  void *bookmark;
} Timeline;

/* Takes over @learner, and borrows @test. @like, which may be NULL, gives the edits and the waypoints. */
void timeline_init (Timeline *self, Learner *learner, const Samples *test, gboolean keeps_history,
                    const Snapshot *like);
void timeline_clear (Timeline *self);

static inline const Cursor *
timeline_cursor (const Timeline *self)
{
  return learner_cursor (self->learner);
}

/* Finishes the present step after an interruption, and makes its edits. */
gboolean timeline_settle (Timeline *self, const Progress *interrupt);

/* Advances to @goal, past any events. @deadline is a monotonic time. */
gboolean timeline_advance (Timeline *self, const Goal *goal, gint64 deadline);

/* The state is then bit for bit what it was when training first passed there. Past the end means the end. */
gboolean timeline_seek (Timeline *self, Position position, const Progress *interrupt);

/* The same, but stops short of the edits at @position; timeline_settle() makes them. */
gboolean timeline_seek_unedited (Timeline *self, Position position, const Progress *interrupt);

/* Goes to @checkpoint, one of self->checkpoints. */
void timeline_restore (Timeline *self, const Cursor *checkpoint);

/* Keeps a checkpoint here, because somebody is likely to come back. */
void timeline_remember (Timeline *self);

/* Forgets all that followed @position, after its edits have changed, and goes there. */
gboolean timeline_rewrite (Timeline *self, Position position, const Progress *interrupt);

/* Makes the settled position, which has no edits of weights, have those of @network from now on. */
void timeline_take_up (Timeline *self, const Network *network);

/* For a look at other positions from a settled one: going back to the bookmark takes no replay. */
void timeline_set_bookmark (Timeline *self);
void timeline_return_to_bookmark (Timeline *self);
