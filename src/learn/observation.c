#include "learn/observation.h"

#include "core/bulk.h"

#include <math.h>

typedef struct
{
  const char *name;
  size_t index;
  double *numbers;
  size_t count;
} Value;

static void
observation_clear (Observation *self)
{
  for (guint i = 0; i < self->values->len; i++)
    g_free (g_array_index (self->values, Value, i).numbers);
  g_array_unref (self->values);
  shared_unref (self->network);
}

Observation *
observation_new (const Cursor *cursor, Network *network)
{
  static const Cursor outside = {
    .boundaries = GRAIN_ALL,
    .phase = PHASE_NONE,
    .next_phase = PHASE_NONE,
    .finished = TRUE,
    .error = NAN,
    .validation_error = NAN,
  };
  Observation *self = shared_new (Observation, observation_clear);

  self->cursor = cursor != NULL ? *cursor : outside;
  self->network = shared_ref (network);
  self->row = -1;
  self->values = g_array_new (FALSE, FALSE, sizeof (Value));
  return self;
}

Observation *
observation_copy (const Observation *self)
{
  Observation *copy = observation_new (&self->cursor, self->network);

  copy->flow = self->flow;
  copy->row = self->row;
  for (guint i = 0; i < self->values->len; i++)
    {
      const Value *value = &g_array_index (self->values, Value, i);

      observation_add (copy, value->name, value->index, value->numbers, value->count);
    }
  return copy;
}

double *
observation_add_zeros (Observation *self, const char *name, size_t index, size_t count)
{
  Value value = { name, index, bulk_new (double, count), count };

  g_array_append_val (self->values, value);
  return value.numbers;
}

void
observation_add (Observation *self, const char *name, size_t index, const double *numbers, size_t count)
{
  double *copy = observation_add_zeros (self, name, index, count);

  if (count > 0)
    memcpy (copy, numbers, count * sizeof (double));
}

void
observation_add_number (Observation *self, const char *name, double number)
{
  observation_add (self, name, 0, &number, 1);
}

void
observation_remove (Observation *self, const char *name, size_t index)
{
  for (guint i = self->values->len; i-- > 0;)
    {
      Value *value = &g_array_index (self->values, Value, i);

      if (value->index == index && g_str_equal (value->name, name))
        {
          g_free (value->numbers);
          g_array_remove_index (self->values, i);
        }
    }
}

const double *
observation_get (const Observation *self, const char *name, size_t index, size_t *count)
{
  const Value *found = &(Value){ 0 };

  for (guint i = 0; self != NULL && i < self->values->len; i++)
    {
      const Value *value = &g_array_index (self->values, Value, i);

      if (value->index == index && g_str_equal (value->name, name))
        found = value;
    }
  if (count != NULL)
    *count = found->count;
  return found->numbers;
}

double
observation_get_number (const Observation *self, const char *name)
{
  const double *numbers = observation_get (self, name, 0, NULL);

  return numbers != NULL ? numbers[0] : NAN;
}

double
observed (const Observation *observation, const char *name, size_t index, size_t element)
{
  size_t count;
  const double *values = observation_get (observation, name, index, &count);

  return element < count ? values[element] : NAN;
}
