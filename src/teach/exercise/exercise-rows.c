#include "teach/exercise/exercise-rows.h"

#include "core/csv-text.h"
#include "explain/symbols.h"

#include <math.h>

static int
compare_indices (const void *a, const void *b)
{
  return (*(const guint32 *) a > *(const guint32 *) b) - (*(const guint32 *) a < *(const guint32 *) b);
}

static guint32 *
shuffled_indices (size_t count, Random *random)
{
  guint32 *indices = g_new (guint32, count);

  for (guint32 i = 0; i < count; i++)
    indices[i] = i;
  random_shuffle (random, indices, count);
  return indices;
}

/* Takes the rows of a few classes, a class at a time in turn, so that each is there. */
static size_t
draw_rows (const Samples *train, const Recipe *recipe, Random *random, guint32 *chosen)
{
  size_t n_classes = CLAMP (train->n_classes, 1, recipe->max_classes), count = 0;
  g_autofree guint32 *classes = shuffled_indices (MAX (train->n_classes, 1), random);
  g_autofree guint32 *order = shuffled_indices (train->n_rows, random);
  g_autofree size_t *next = g_new0 (size_t, n_classes);

  for (size_t turn = 0; turn < recipe->max_rows * n_classes && count < recipe->max_rows; turn++)
    {
      size_t *place = &next[turn % n_classes];

      while (*place < train->n_rows && train->classes != NULL
             && train->classes[order[*place]] != classes[turn % n_classes])
        ++*place;
      if (*place < train->n_rows)
        chosen[count++] = order[(*place)++];
    }
  if (train->is_small)
    qsort (chosen, count, sizeof *chosen, compare_indices);
  else
    random_shuffle (random, chosen, count);
  return count;
}

/* Inputs that vary over @rows come first. */
static size_t
draw_inputs (const Samples *train, const guint32 *rows, size_t n_rows, size_t limit, Random *random, guint32 *chosen)
{
  g_autofree guint32 *order = shuffled_indices (train->n_inputs, random);
  size_t count = 0;

  for (int wanted = TRUE; wanted >= FALSE; wanted--)
    for (size_t i = 0; i < train->n_inputs && count < limit; i++)
      {
        gboolean varies = FALSE;

        for (size_t row = 1; row < n_rows; row++)
          varies |= samples_inputs (train, rows[row])[order[i]] != samples_inputs (train, rows[0])[order[i]];
        if (varies == wanted)
          chosen[count++] = order[i];
      }
  qsort (chosen, count, sizeof *chosen, compare_indices);
  return count;
}

/* Leaves a column in its own units if its numbers are already easy to work with. Returns whether it did not. */
static gboolean
make_round (double *column, size_t n_rows, double scale, double offset)
{
  gboolean is_easy = TRUE;

  for (size_t row = 0; row < n_rows; row++)
    {
      double hundredths = (column[row] * scale + offset) * 100;

      is_easy &= fabs (hundredths) <= 1000 && fabs (hundredths - round (hundredths)) < 1e-6;
    }
  for (size_t row = 0; row < n_rows; row++)
    column[row] = is_easy ? round ((column[row] * scale + offset) * 100) / 100 : round (column[row] * 10) / 10;
  return !is_easy;
}

void
rows_draw (Rows *self, const Dataset *dataset, const Recipe *recipe, Random *random)
{
  const Samples *train = dataset->train;
  const Pipeline *pipeline = dataset->pipeline;
  guint32 rows[MAX_EXERCISE_ROWS] = { 0 }, inputs[MAX_EXERCISE_INPUTS] = { 0 };

  *self = (Rows){ .target_name = pipeline->difference_name ?: pipeline->targets[0].name,
                  .is_regression = train->n_classes == 0 };
  self->n_rows = draw_rows (train, recipe, random, rows);
  self->n_inputs = draw_inputs (train, rows, self->n_rows, recipe->max_inputs, random, inputs);

  for (size_t input = 0; input < self->n_inputs; input++)
    {
      const Feature *feature = &pipeline->features[inputs[input]];
      double column[MAX_EXERCISE_ROWS];

      for (size_t row = 0; row < self->n_rows; row++)
        column[row] = samples_inputs (train, rows[row])[inputs[input]];
      self->is_rescaled |= make_round (column, self->n_rows, feature->scale, feature->offset);
      for (size_t row = 0; row < self->n_rows; row++)
        self->inputs[row][input] = column[row];
      self->names[input] = feature->name;
    }

  for (size_t row = 0; row < self->n_rows; row++)
    if (self->is_regression)
      self->targets[row] = samples_targets (train, rows[row])[0];
    else
      self->labels[row] = pipeline->classes[train->classes[rows[row]]];
  if (self->is_regression)
    self->is_rescaled |=
        make_round (self->targets, self->n_rows, pipeline->targets[0].scale, pipeline->targets[0].offset);
}

void
rows_recode_cells (Rows *self, double off)
{
  for (size_t row = 0; row < self->n_rows; row++)
    for (size_t input = 0; input < self->n_inputs; input++)
      if (self->inputs[row][input] == 0 || self->inputs[row][input] == -1)
        self->inputs[row][input] = off;
}

static GBytes *
write_csv (const Rows *self)
{
  GString *csv = g_string_new (NULL);

  for (size_t input = 0; input < self->n_inputs; input++)
    g_string_append_printf (csv, "%s,", symbol_indexed ("x", input + 1).text);
  g_string_append (csv, "t\n");
  for (size_t row = 0; row < self->n_rows; row++)
    {
      for (size_t input = 0; input < self->n_inputs; input++)
        {
          csv_append_number (csv, self->inputs[row][input]);
          g_string_append_c (csv, ',');
        }
      if (self->labels[row] != NULL)
        csv_append_text (csv, self->labels[row]);
      else
        csv_append_number (csv, self->targets[row]);
      g_string_append_c (csv, '\n');
    }
  return g_string_free_to_bytes (csv);
}

Table *
rows_to_table (const Rows *self, Settings *settings, GError **error)
{
  g_autoptr (Settings) reading =
      settings_new_with ("delimiter", ",", "header", "yes", "labels", "exact", "missing", "none", NULL);
  g_autoptr (GBytes) csv = write_csv (self);
  g_autoptr (GString) inputs = g_string_new ("1");

  for (size_t input = 2; input <= self->n_inputs; input++)
    g_string_append_printf (inputs, ",%zu", input);
  settings_set (settings, "input", inputs->str);
  settings_set (settings, "target", "t");
  settings_set (settings, "task", self->is_regression ? "regression" : "classification");
  settings_set (settings, "missing", "none");
  settings_set (settings, "scale", "none");
  settings_set (settings, "test", "0");
  return table_read_bytes (csv, _ ("Exercise"), reading, NULL, error);
}

double
rows_longest (const Rows *self)
{
  double longest = 0;

  for (size_t row = 0; row < self->n_rows; row++)
    {
      double length = 1;

      for (size_t input = 0; input < self->n_inputs; input++)
        length += self->inputs[row][input] * self->inputs[row][input];
      longest = fmax (longest, length);
    }
  return longest;
}
