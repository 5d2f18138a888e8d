#include "runs.h"

#include <string.h>

Experiment *
run_new_for_table (Table *table, const Settings *settings)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (Setup) setup = setup_new (table, NULL, settings, NULL, NULL, &error);

  g_assert_no_error (error);
  return experiment_new (setup, HISTORY_KEPT);
}

Experiment *
run_new (const char *data, const char *algorithm, ...)
{
  g_autoptr (Settings) settings = settings_new_with ("algorithm", algorithm, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new (data, strlen (data));
  g_autofree char *source = g_strconcat ("builtin:", data, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (Table) table = NULL;
  g_autoptr (Setup) setup = NULL;
  va_list arguments;

  va_start (arguments, algorithm);
  for (const char *name; (name = va_arg (arguments, const char *)) != NULL;)
    settings_set (settings, name, va_arg (arguments, const char *));
  va_end (arguments);
  if (strchr (data, '\n') != NULL)
    table = table_read_bytes (bytes, "test.csv", settings, NULL, &error);
  else
    setup = setup_load (source, settings, NULL, &error);
  g_assert_no_error (error);
  return table != NULL ? run_new_for_table (table, settings) : experiment_new (setup, HISTORY_KEPT);
}

static void
make_classes (Column *column, size_t n_rows, size_t n_classes)
{
  *column = (Column){ g_strdup ("class"),
                      COLUMN_TEXT,
                      DECLARED_TARGET,
                      .codes = g_new (guint32, n_rows),
                      .labels = g_new0 (char *, n_classes + 1),
                      .n_labels = n_classes };
  for (size_t i = 0; i < n_classes; i++)
    column->labels[i] = g_strdup_printf (i % 3 == 1 ? "очень длинное название класса %zu" : "c%zu", i);
  for (size_t row = 0; row < n_rows; row++)
    column->codes[row] = row % n_classes;
}

Table *
random_table (size_t n_rows, size_t n_inputs, size_t n_classes, size_t grid_width)
{
  g_autoptr (GRand) random = g_rand_new_with_seed ((guint32) (n_rows + n_inputs));
  Table *table = table_new ("random", n_rows, n_inputs + 1);

  table->has_header = TRUE;
  table->grid_width = grid_width;
  for (size_t i = 0; i < n_inputs + (n_classes == 0); i++)
    {
      Column *column = &table->columns[i];

      column->name = g_strdup_printf (i % 4 == 2 ? "a column with a name that goes on and on %zu" : "v%zu", i);
      column->numbers = g_new (double, n_rows);
      for (size_t row = 0; row < n_rows; row++)
        column->numbers[row] = g_rand_double_range (random, -50, 50) + 30.0 * (row % MAX (n_classes, 1) == i % 10);
    }
  if (n_classes > 0)
    make_classes (&table->columns[n_inputs], n_rows, n_classes);
  return table;
}

Snapshot *
run_snapshot_at (Experiment *experiment, Position position)
{
  experiment_seek (experiment, position, NULL);
  return experiment_snapshot (experiment, SNAPSHOT_BEFORE | SNAPSHOT_HISTORY, NULL);
}
