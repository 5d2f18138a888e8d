#include "experiment/checkpoints.h"

#include "core/bulk.h"

#include <math.h>

#define MAX_COUNT 2048
#define USUAL_BYTES ((size_t) 40 << 20)

/* A large network may use more memory, to keep this many. */
#define USEFUL_COUNT 96
#define MAX_BYTES ((size_t) 360 << 20)

/* Away from the start and the cursor, gaps are measured against this share of the run. */
#define EVEN_SHARE 32

typedef struct
{
  Position position;
  void *state;
} Checkpoint;

struct Checkpoints
{
  size_t state_size;
  size_t capacity;
  GArray *items;
};

static Checkpoint *
item_at (const Checkpoints *self, size_t index)
{
  return &g_array_index (self->items, Checkpoint, index);
}

static void
checkpoint_clear (gpointer data)
{
  g_free (((Checkpoint *) data)->state);
}

Checkpoints *
checkpoints_new (size_t state_size, gboolean keeps_many)
{
  Checkpoints *self = g_new (Checkpoints, 1);
  size_t affordable = MAX (USUAL_BYTES / state_size, MIN (USEFUL_COUNT, MAX_BYTES / state_size));

  self->state_size = state_size;
  self->capacity = keeps_many ? CLAMP (affordable, 2, MAX_COUNT) : 2;
  self->items = g_array_new (FALSE, FALSE, sizeof (Checkpoint));
  g_array_set_clear_func (self->items, checkpoint_clear);
  return self;
}

void
checkpoints_free (Checkpoints *self)
{
  g_array_unref (self->items);
  g_free (self);
}

size_t
checkpoints_count_up_to (const Checkpoints *self, Position position)
{
  size_t low = 0, high = self->items->len;

  while (low < high)
    {
      size_t middle = (low + high) / 2;

      if (item_at (self, middle)->position <= position)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* The gap that removing a checkpoint would leave, relative to the gap that is tolerable there. */
static double
loss_without (const Checkpoints *self, size_t index, double cursor)
{
  size_t last = self->items->len - 1;
  double here = (double) item_at (self, index)->position;
  double previous = (double) item_at (self, index - 1)->position;
  double next = index < last ? (double) item_at (self, index + 1)->position : 2 * here - previous;
  double even = (double) item_at (self, last)->position / EVEN_SHARE;
  double nearness = MIN (here, fabs (cursor - here));

  return (next - previous) / (1 + MIN (even, nearness));
}

/* Removes the least useful checkpoint other than the first and @newest, and returns its memory. */
static void *
evict (Checkpoints *self, size_t newest)
{
  double cursor = (double) item_at (self, newest)->position;
  double least = INFINITY;
  size_t victim = 0;

  for (size_t index = 1; index < self->items->len; index++)
    {
      double loss = index == newest ? INFINITY : loss_without (self, index, cursor);

      if (loss < least)
        {
          least = loss;
          victim = index;
        }
    }

  void *memory = g_steal_pointer (&item_at (self, victim)->state);
  g_array_remove_index (self->items, victim);
  return memory;
}

void
checkpoints_add (Checkpoints *self, const void *state)
{
  Checkpoint added = { ((const Cursor *) state)->position };
  size_t index = checkpoints_count_up_to (self, added.position);

  if (index > 0 && item_at (self, index - 1)->position == added.position)
    return;
  g_array_insert_val (self->items, index, added);

  void *memory = self->items->len > self->capacity ? evict (self, index) : bulk_new (char, self->state_size);
  item_at (self, checkpoints_count_up_to (self, added.position) - 1)->state = memcpy (memory, state, self->state_size);
}

void
checkpoints_forget_after (Checkpoints *self, Position position)
{
  g_array_set_size (self->items, checkpoints_count_up_to (self, position));
}

const Cursor *
checkpoints_at (const Checkpoints *self, size_t index)
{
  return item_at (self, index)->state;
}

const Cursor *
checkpoints_nearest (const Checkpoints *self, Position position)
{
  return checkpoints_at (self, checkpoints_count_up_to (self, position) - 1);
}

const Cursor *
checkpoints_before_epoch (const Checkpoints *self, guint64 epochs)
{
  size_t index = self->items->len - 1;

  while (index > 0 && checkpoints_at (self, index)->epochs >= epochs)
    index--;
  return checkpoints_at (self, index);
}
