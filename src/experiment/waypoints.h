/* The weights at some positions of a run. Another processor rounds otherwise, and training can magnify that without
 * bound; so a replay takes up these weights as it passes, and stays on the path that was saved. */
#pragma once

#include "learn/learner.h"

/* Shared (shared.h) and immutable. The state is that before the position's edits. */
typedef struct
{
  Position position;
  GArray *weights; /* double, as network_list_weights() gives them */
} Waypoint;

typedef struct
{
  GPtrArray *list;  /* Waypoint, by position */
  size_t n_weights; /* 0 if the learner cannot take up weights */
  gboolean strayed; /* a replay came to one of them with weights that differ by more than rounding */
} Waypoints;

/* Takes over @weights. */
Waypoint *waypoint_new (Position position, GArray *weights);

/* @saved, which may be NULL, are those of an earlier run with the same set-up and edits. */
void waypoints_init (Waypoints *self, Learner *learner, const GPtrArray *saved);
void waypoints_clear (Waypoints *self);
GPtrArray *waypoints_copy_list (const Waypoints *self);

/* The position of the first one after @position, or POSITION_END. */
Position waypoints_next (const Waypoints *self, Position position);

/* Call it wherever @learner arrives. It takes up the weights there, or on new ground may leave a waypoint. */
void waypoints_pass (Waypoints *self, Learner *learner, gboolean is_new_ground);

/* Makes the path go through @network at @position. FALSE if the learner cannot take up its weights. */
gboolean waypoints_put (Waypoints *self, Position position, const Network *network);
void waypoints_forget_after (Waypoints *self, Position position);

/* Whether they differ by no more than rounding: in their weights or, where they list none, on some of @rows. */
gboolean networks_agree (const Network *one, const Network *other, const Samples *rows);
