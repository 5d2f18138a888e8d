#include "experiment/showpiece.h"

typedef struct
{
  Learner base;
  Cursor state;
  Network *network;
} Showpiece;

static void
showpiece_destroy (Learner *self)
{
  g_free (self);
}

static gboolean
showpiece_advance (Learner *self, const Goal *goal)
{
  return TRUE;
}

static Observation *
showpiece_observe (Learner *self)
{
  return observation_new (NULL, ((Showpiece *) self)->network);
}

static Network *
showpiece_result (Learner *self)
{
  return shared_ref (((Showpiece *) self)->network);
}

static const LearnerType showpiece_type = {
  .destroy = showpiece_destroy,
  .advance = showpiece_advance,
  .observe = showpiece_observe,
  .result = showpiece_result,
};

Learner *
showpiece_new (Network *network)
{
  Showpiece *self = g_new (Showpiece, 1);
  g_autoptr (Observation) at_rest = observation_new (NULL, network);

  *self = (Showpiece){ { &showpiece_type, &self->state, sizeof self->state }, at_rest->cursor, network };
  return &self->base;
}
