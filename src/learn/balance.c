#include "learn/balance.h"

#include "core/errors.h"

#include <glib/gi18n.h>

#define MOST_ROWS 50000000

const Parameter balance_parameter = {
  .name = "balance",
  .label = N_ ("Balance the classes"),
  .help = N_ ("Repeats the rows of rare classes in training, so that all classes weigh equally."),
  .type = PARAMETER_CHOICE,
  .fallback = "off",
  .choices = (const ParameterChoice[]){ { "off", N_ ("Off") }, { "on", N_ ("On") }, { 0 } },
};

gboolean
balance_is_on (const Settings *settings, const Samples *train)
{
  return samples_task (train) == TASK_CLASSIFY && settings_is (settings, balance_parameter.name, "on");
}

size_t
balance_count (const Samples *train, const guint32 *rows, size_t n_rows)
{
  g_autofree size_t *counts = g_new0 (size_t, train->n_classes);
  size_t n_present = 0, most = 0;

  for (size_t i = 0; i < n_rows; i++)
    {
      size_t count = ++counts[train->classes[rows != NULL ? rows[i] : i]];

      n_present += count == 1;
      most = MAX (most, count);
    }
  return n_present * most;
}

gboolean
balance_check (const Samples *train, GError **error)
{
  size_t count = balance_count (train, NULL, train->n_rows);

  return count <= MOST_ROWS
         || fail (error, CHALKNET_ERROR_DATA,
                  _ ("Balancing these classes would make %zu rows, and the limit is %d. Join or leave out the rarest."),
                  count, MOST_ROWS)
         || error_point_at (error, balance_parameter.name);
}

guint32 *
balance_rows (const Samples *train, const guint32 *rows, size_t n_rows, size_t length)
{
  /* The rows of each class form a ring, by their places in @rows. */
  g_autofree size_t *next = g_new (size_t, n_rows), *last = g_new (size_t, train->n_classes);
  g_autofree guint32 *present = g_new (guint32, train->n_classes);
  g_autofree gboolean *is_seen = g_new0 (gboolean, train->n_classes);
  guint32 *balanced = g_new0 (guint32, length);
  size_t n_present = 0;

  for (size_t i = 0; i < n_rows; i++)
    {
      guint32 kind = train->classes[rows[i]];

      if (!is_seen[kind])
        {
          is_seen[kind] = TRUE;
          present[n_present++] = kind;
          last[kind] = next[i] = i;
        }
      next[i] = next[last[kind]];
      next[last[kind]] = i;
      last[kind] = i;
    }
  for (size_t i = 0; i < length && n_present > 0; i++)
    {
      size_t *place = &last[present[i % n_present]];

      *place = next[*place];
      balanced[i] = rows[*place];
    }
  return balanced;
}

Samples *
balance_samples (const Samples *train, size_t select_every)
{
  g_autofree guint32 *fitting = g_new (guint32, train->n_rows), *selection = g_new (guint32, train->n_rows);
  size_t n_fitting = 0, n_selection = 0;

  for (size_t row = 0; row < train->n_rows; row++)
    if (select_every > 0 && (row + 1) % select_every == 0)
      selection[n_selection++] = row;
    else
      fitting[n_fitting++] = row;

  size_t length = balance_count (train, fitting, n_fitting), n_groups = 0;
  if (n_selection > 0)
    {
      n_groups = MAX (balance_count (train, selection, n_selection), (length + select_every - 2) / (select_every - 1));
      length = n_groups * select_every;
    }

  g_autofree guint32 *fitted = balance_rows (train, fitting, n_fitting, length - n_groups);
  g_autofree guint32 *selected = balance_rows (train, selection, n_selection, n_groups);
  Samples *self = samples_new (length, train->n_inputs, train->n_outputs, train->n_classes);

  for (size_t place = 0, n_selected = 0; place < length; place++)
    {
      gboolean selects = n_groups > 0 && (place + 1) % select_every == 0;
      size_t row = selects ? selected[n_selected++] : fitted[place - n_selected];

      memcpy (samples_inputs (self, place), samples_inputs (train, row), train->n_inputs * sizeof (double));
      samples_set_class (self, place, train->classes[row]);
      self->table_rows[place] = train->table_rows[row];
    }
  return self;
}
