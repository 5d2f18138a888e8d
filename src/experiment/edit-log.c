#include "experiment/edit-log.h"

static const TimedEdit *
edit_at (const GArray *edits, size_t index)
{
  return &g_array_index (edits, TimedEdit, index);
}

void
edit_log_init (EditLog *self)
{
  self->made = g_array_new (FALSE, FALSE, sizeof (TimedEdit));
  self->undone = g_array_new (FALSE, FALSE, sizeof (TimedEdit));
}

void
edit_log_clear (EditLog *self)
{
  g_array_unref (self->made);
  g_array_unref (self->undone);
}

void
edit_log_add (EditLog *self, Position position, const Edit *edits, size_t n_edits)
{
  guint group = self->made->len > 0 ? edit_at (self->made, self->made->len - 1)->group + 1 : 1;

  for (size_t i = 0; i < n_edits; i++)
    g_array_append_vals (self->made, &(TimedEdit){ position, group, edits[i] }, 1);
  g_array_set_size (self->undone, 0);
}

static Position
move_last_group (GArray *from, GArray *to)
{
  if (from->len == 0)
    return POSITION_END;

  guint first = from->len - 1;
  TimedEdit last = *edit_at (from, first);

  while (first > 0 && edit_at (from, first - 1)->group == last.group)
    first--;
  g_array_append_vals (to, edit_at (from, first), from->len - first);
  g_array_set_size (from, first);
  return last.position;
}

Position
edit_log_undo (EditLog *self)
{
  return move_last_group (self->made, self->undone);
}

Position
edit_log_redo (EditLog *self)
{
  return move_last_group (self->undone, self->made);
}

Position
edit_log_next (const EditLog *self, Position position)
{
  Position next = POSITION_END;

  for (guint i = 0; i < self->made->len; i++)
    if (edit_at (self->made, i)->position >= position)
      next = MIN (next, edit_at (self->made, i)->position);
  return next;
}

void
edit_log_apply (const EditLog *self, Learner *learner)
{
  for (guint i = 0; i < self->made->len; i++)
    {
      const TimedEdit *timed = edit_at (self->made, i);

      if (timed->position == learner_cursor (learner)->position && (learner->type->edits & timed->edit.kind))
        learner->type->edit (learner, &timed->edit);
    }
}
