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

Snapshot *
question_new (const Snapshot *step)
{
  Snapshot *self = snapshot_new (step->setup);
  UnitHistory *history = &self->history;

  self->is_question = TRUE;
  self->is_probe = step->is_probe;
  self->now = observation_copy (step->now);
  self->before = shared_ref (step->before);
  self->result = shared_ref (step->result);
  self->curve = curve_so_far (step);
  *history = step->history;
  while (history->n_points > 1 && history->epochs[history->n_points - 1] == history->epochs[step->history.n_points - 1])
    history->n_points--;
  history->epochs = g_memdup2 (history->epochs, history->n_points * sizeof (double));
  history->weights = g_memdup2 (history->weights, history->n_points * history->width * sizeof (double));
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
