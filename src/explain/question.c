#include "explain/question.h"

#include "explain/explainer.h"

static GArray *
curve_so_far (const Snapshot *step)
{
  GArray *curve = g_array_copy (step->curve);

  while (curve->len > 0
         && g_array_index (curve, CurvePoint, curve->len - 1).position > snapshot_cursor (step)->position)
    g_array_set_size (curve, curve->len - 1);
  return curve;
}

static UnitHistory
history_before (const UnitHistory *whole)
{
  UnitHistory part = *whole;

  while (part.n_points > 1 && part.epochs[part.n_points - 1] == whole->epochs[whole->n_points - 1])
    part.n_points--;
  part.epochs = g_memdup2 (part.epochs, part.n_points * sizeof (double));
  part.weights = g_memdup2 (part.weights, part.n_points * part.width * sizeof (double));
  return part;
}

Snapshot *
question_new (const Snapshot *step)
{
  Snapshot *self = snapshot_new (step->setup);

  self->is_question = TRUE;
  self->is_probe = step->is_probe;
  self->turn = step->turn;
  self->now = observation_copy (step->now);
  self->before = shared_ref (step->before);
  self->result = shared_ref (step->result);
  self->curve = curve_so_far (step);
  self->history = history_before (&step->history);
  self->path = history_before (&step->path);
  if (explainer_for (step)->withhold != NULL)
    explainer_for (step)->withhold (self);
  return self;
}

void
question_replace (Observation *now, const char *name, size_t index, double number)
{
  size_t count;
  double *numbers = (double *) observation_get (now, name, index, &count);

  for (size_t i = 0; i < count; i++)
    numbers[i] = number;
}
