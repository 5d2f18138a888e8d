/* A learner at one step: its network, and the values that the step computed, copied from the engine so that
 * pictures and formulas recompute nothing. Shared (shared.h) and immutable once built. */
#pragma once

#include "learn/cursor.h"
#include "learn/network.h"

/* Which way the step's signal went. */
typedef enum
{
  FLOW_NONE,
  FLOW_FORWARD,
  FLOW_BACKWARD, /* errors were assigned, or units were chosen to learn */
  FLOW_UPDATE,
} Flow;

/* Names that mean the same for every learner. A value is absent until the present sample has computed it. */
#define VALUE_INPUTS "inputs"   /* index 0 */
#define VALUE_TARGETS "targets" /* index 0, as the learner uses them: 0/1 or ±1 */
#define VALUE_NETS "nets"       /* index: the layer; one for each unit, as are the next three */
#define VALUE_OUTPUTS "outputs"
#define VALUE_DELTAS "deltas"
#define VALUE_CHOSEN "chosen"         /* not 0 for a unit that was picked to learn */
#define VALUE_RATE "rate"             /* index 0 */
#define VALUE_RATE_LIMIT "rate-limit" /* above which learning can diverge, if that is known */

struct Observation
{
  Cursor cursor;
  Network *network; /* all that there is to show, GMDH's dead neurons included */
  Flow flow;
  gssize row; /* the sample's row in the training Samples, or −1 */
  GArray *values;
};

/* Takes a reference to @network. With a NULL @cursor it stands outside any run. */
Observation *observation_new (const Cursor *cursor, Network *network);

/* A copy that is still to be built on. */
Observation *observation_copy (const Observation *self);

/* Copies @numbers. @name is a string literal. */
void observation_add (Observation *self, const char *name, size_t index, const double *numbers, size_t count);
void observation_add_number (Observation *self, const char *name, double number);

/* Returns the numbers, for the caller to fill. */
double *observation_add_zeros (Observation *self, const char *name, size_t index, size_t count);

/* Does nothing if it is absent. */
void observation_remove (Observation *self, const char *name, size_t index);

/* NULL when absent, or when @self is. @count may be NULL. */
const double *observation_get (const Observation *self, const char *name, size_t index, size_t *count);

/* NaN when absent. */
double observation_get_number (const Observation *self, const char *name);

/* Element @element of a value; NaN when absent. */
double observed (const Observation *observation, const char *name, size_t index, size_t element);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Observation, shared_unref)
