#include "experiment/journal.h"

#include <math.h>

#define MAX_MARKS 512

/* Above this many multiplications, the test rows are measured at every fourth point while running. */
#define CHEAP_TEST_COST 500000

void
journal_init (Journal *self)
{
  *self = (Journal){
    .curve = g_array_new (FALSE, FALSE, sizeof (CurvePoint)),
    .marks = g_array_new (FALSE, FALSE, sizeof (Mark)),
  };
}

void
journal_clear (Journal *self)
{
  g_array_unref (self->curve);
  g_array_unref (self->marks);
}

guint64
journal_stride (guint64 epochs, guint64 per_doubling)
{
  return (guint64) 1 << (g_bit_storage (epochs / per_doubling) - 1);
}

static guint64
stride_at (guint64 epochs)
{
  return journal_stride (epochs, JOURNAL_POINTS_PER_DOUBLING);
}

guint64
journal_next_epoch (guint64 epochs)
{
  return (epochs / stride_at (epochs) + 1) * stride_at (epochs);
}

static gboolean
is_scheduled (guint64 epochs)
{
  return epochs % stride_at (epochs) == 0;
}

static const CurvePoint *
last_point (const Journal *self)
{
  return self->curve->len > 0 ? &g_array_index (self->curve, CurvePoint, self->curve->len - 1) : NULL;
}

static double
measure_test_error (Learner *learner, const Samples *test, gboolean at_any_cost, const Progress *interrupt)
{
  g_autoptr (Network) network = test->n_rows > 0 ? learner->type->result (learner) : NULL;

  if (network == NULL || (!at_any_cost && network_cost (network) * test->n_rows > CHEAP_TEST_COST))
    return NAN;
  return scores_measure (network, test, NULL, interrupt).mse;
}

static void
add_point (Journal *self, Learner *learner, const Samples *test, gboolean rests, const Progress *interrupt)
{
  const Cursor *cursor = learner_cursor (learner);
  const CurvePoint *last = last_point (self);

  if (cursor->epochs <= (last != NULL ? last->epoch : 0) || !(rests || is_scheduled (cursor->epochs)))
    return;
  /* A point off the schedule only keeps the curve's end up to date. */
  if (last != NULL && !is_scheduled (last->epoch))
    g_array_set_size (self->curve, self->curve->len - 1);

  CurvePoint point = {
    .epoch = cursor->epochs,
    .position = cursor->position,
    .train = cursor->error,
    .validation = cursor->validation_error,
    .test = measure_test_error (learner, test, rests || self->curve->len < 2 || self->curve->len % 4 == 0, interrupt),
  };
  g_array_append_val (self->curve, point);
}

static void
add_mark (Journal *self, const Cursor *cursor)
{
  if (self->marks->len == MAX_MARKS)
    {
      for (guint i = 0; i < MAX_MARKS / 2; i++)
        g_array_index (self->marks, Mark, i) = g_array_index (self->marks, Mark, 2 * i);
      g_array_set_size (self->marks, MAX_MARKS / 2);
    }
  g_array_append_vals (self->marks, &(Mark){ cursor->position, cursor->event }, 1);
}

void
journal_record (Journal *self, Learner *learner, const Samples *test, gboolean rests, const Progress *interrupt)
{
  const Cursor *cursor = learner_cursor (learner);

  self->reached = cursor->position;
  self->end_known = FALSE;
  /* A run that converged keeps its last weights. */
  self->best_position = cursor->stop == STOP_CONVERGED ? 0 : cursor->best_position;
  if (cursor->event != EVENT_NONE)
    add_mark (self, cursor);
  if (cursor->boundaries & GRAIN_EPOCH)
    add_point (self, learner, test, rests || cursor->stop != STOP_NONE, interrupt);
}

void
journal_cut (Journal *self, Position last_kept)
{
  while (last_point (self) != NULL && last_point (self)->position > last_kept)
    g_array_set_size (self->curve, self->curve->len - 1);
  while (self->marks->len > 0 && g_array_index (self->marks, Mark, self->marks->len - 1).position > last_kept)
    g_array_set_size (self->marks, self->marks->len - 1);
  self->reached = last_kept;
  if (self->best_position > last_kept)
    self->best_position = 0;
  self->end_known = FALSE;
}

static int
compare_marks (gconstpointer a, gconstpointer b)
{
  Position one = ((const Mark *) a)->position, other = ((const Mark *) b)->position;

  return (one > other) - (one < other);
}

GArray *
journal_list_marks (const Journal *self, const GArray *edits)
{
  GArray *marks = g_array_copy (self->marks);

  if (self->best_position > 0)
    g_array_append_vals (marks, &(Mark){ self->best_position, EVENT_BEST }, 1);
  for (guint i = 0; i < edits->len; i++)
    {
      const TimedEdit *edit = &g_array_index (edits, TimedEdit, i);

      if (edit->position <= self->reached && (i == 0 || edit[-1].group != edit->group))
        g_array_append_vals (marks, &(Mark){ edit->position, EVENT_EDIT }, 1);
    }
  g_array_sort (marks, compare_marks);
  return marks;
}
