#include "experiment/waypoints.h"

#include "experiment/journal.h"

#include <math.h>

/* As a share of the largest number compared. The window shows four digits. */
#define ROUNDING 1e-5

/* Each doubling of the run adds waypoints with about this many weights in all, and at least one. */
#define WEIGHTS_PER_DOUBLING 8192
#define MAX_WEIGHTS_KEPT 65536

#define ROWS_COMPARED 1000

static void
waypoint_clear (Waypoint *self)
{
  g_array_unref (self->weights);
}

Waypoint *
waypoint_new (Position position, GArray *weights)
{
  Waypoint *self = shared_new (Waypoint, waypoint_clear);

  *self = (Waypoint){ position, weights };
  return self;
}

static GArray *
list_weights_of (Learner *learner)
{
  g_autoptr (Network) network = learner->type->result (learner);

  return network_list_weights (network);
}

void
waypoints_init (Waypoints *self, Learner *learner, const GPtrArray *saved)
{
  *self = (Waypoints){ g_ptr_array_new_with_free_func (SHARED_UNREF) };
  if (learner->type->set_weights != NULL)
    self->n_weights = learner->type->set_weights (learner, NULL);
  for (guint i = 0; saved != NULL && i < saved->len; i++)
    if (self->n_weights > 0 && ((const Waypoint *) saved->pdata[i])->weights->len == self->n_weights)
      g_ptr_array_add (self->list, shared_ref (saved->pdata[i]));
}

void
waypoints_clear (Waypoints *self)
{
  g_ptr_array_unref (self->list);
}

GPtrArray *
waypoints_copy_list (const Waypoints *self)
{
  GPtrArray *copy = g_ptr_array_new_full (self->list->len, SHARED_UNREF);

  for (guint i = 0; i < self->list->len; i++)
    g_ptr_array_add (copy, shared_ref (self->list->pdata[i]));
  return copy;
}

static const Waypoint *
item_at (const Waypoints *self, guint index)
{
  return self->list->pdata[index];
}

static guint
count_up_to (const Waypoints *self, Position position)
{
  guint low = 0, high = self->list->len;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (item_at (self, middle)->position <= position)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

Position
waypoints_next (const Waypoints *self, Position position)
{
  guint index = count_up_to (self, position);

  return index < self->list->len ? item_at (self, index)->position : POSITION_END;
}

static gboolean
numbers_agree (const double *one, const double *other, size_t count)
{
  double largest = 0;
  size_t n_close = 0;

  for (size_t i = 0; i < count; i++)
    largest = fmax (largest, fabs (other[i]));
  for (size_t i = 0; i < count; i++)
    n_close += fabs (one[i] - other[i]) <= ROUNDING * largest;
  return n_close == count;
}

static gboolean
weights_agree (const GArray *one, const GArray *other)
{
  return one->len == other->len
         && numbers_agree (&g_array_index (one, double, 0), &g_array_index (other, double, 0), one->len);
}

/* They lie at points of the curve, where the run halts anyway. */
static gboolean
is_due (const Waypoints *self, const Cursor *cursor)
{
  guint64 affordable = CLAMP (WEIGHTS_PER_DOUBLING / self->n_weights, 1, JOURNAL_POINTS_PER_DOUBLING);
  guint64 per_doubling = (guint64) 1 << (g_bit_storage (affordable) - 1);

  return self->n_weights <= MAX_WEIGHTS_KEPT && (cursor->boundaries & GRAIN_EPOCH) && cursor->sample > 0
         && cursor->epochs % journal_stride (cursor->epochs, per_doubling) == 0;
}

void
waypoints_pass (Waypoints *self, Learner *learner, gboolean is_new_ground)
{
  const Cursor *cursor = learner_cursor (learner);
  guint count = count_up_to (self, cursor->position);
  const Waypoint *here = count > 0 ? item_at (self, count - 1) : NULL;

  if (here != NULL && here->position == cursor->position)
    {
      g_autoptr (GArray) own = is_new_ground ? list_weights_of (learner) : NULL;

      self->strayed |= own != NULL && !weights_agree (own, here->weights);
      learner->type->set_weights (learner, &g_array_index (here->weights, double, 0));
    }
  else if (is_new_ground && self->n_weights > 0 && count == self->list->len && is_due (self, cursor))
    {
      g_autoptr (Network) network = learner->type->result (learner);

      waypoints_put (self, cursor->position, network);
    }
}

gboolean
waypoints_put (Waypoints *self, Position position, const Network *network)
{
  g_autoptr (GArray) weights = network_list_weights (network);
  guint index = count_up_to (self, position);

  if (weights == NULL || weights->len != self->n_weights || !network_is_finite (network))
    return FALSE;
  if (index > 0 && item_at (self, index - 1)->position == position)
    g_ptr_array_remove_index (self->list, --index);
  g_ptr_array_insert (self->list, (int) index, waypoint_new (position, g_steal_pointer (&weights)));
  return TRUE;
}

void
waypoints_forget_after (Waypoints *self, Position position)
{
  g_ptr_array_set_size (self->list, (int) count_up_to (self, position));
}

static double *
respond (const Network *network, const Samples *rows, size_t n_rows)
{
  double *outputs = g_new (double, n_rows * network->n_outputs);

  network_respond (network, rows->inputs, n_rows, outputs, NULL);
  return outputs;
}

gboolean
networks_agree (const Network *one, const Network *other, const Samples *rows)
{
  g_autoptr (GArray) ours = network_list_weights (one);
  g_autoptr (GArray) theirs = network_list_weights (other);

  if (ours != NULL && theirs != NULL)
    return weights_agree (ours, theirs);

  size_t n_rows = MIN (rows->n_rows, ROWS_COMPARED);
  g_autofree double *our_outputs = respond (one, rows, n_rows), *their_outputs = respond (other, rows, n_rows);
  return numbers_agree (our_outputs, their_outputs, n_rows * one->n_outputs);
}
