#include "dataset/formats/formats.h"
#include "dataset/prepare/matching-private.h"
#include "dataset/sniff/column-names.h"
#include "dataset/table/builtin.h"
#include "dataset/table/data-limits.h"
#include "dataset/table/notes.h"
#include "numeric/simd.h"

#define CELLS_BETWEEN_REPORTS 100000

Table *
table_read_for_pipeline (const char *source, const Pipeline *pipeline, const Settings *settings, Progress *progress,
                         GError **error)
{
  if (!source_is_path (source))
    return table_read_source (source, settings, progress, error);
  return table_read_path (source, pipeline, settings, progress, error);
}

Matching *
matching_new_at (Table *table, Pipeline *pipeline, const size_t *places, Series *series)
{
  Matching *self = g_new0 (Matching, 1);

  self->table = shared_ref (table);
  self->pipeline = shared_ref (pipeline);
  self->columns = g_new0 (Binding, pipeline->n_columns + pipeline->n_targets);
  self->targets = self->columns + pipeline->n_columns;
  self->series = shared_ref (series);
  for (size_t i = 0; i < pipeline->n_columns; i++)
    if (pipeline->columns[i].lag == 0)
      binding_init (&self->columns[i], &table->columns[places[i]], pipeline->columns[i].categories);
  for (size_t i = 0; i < pipeline->n_targets; i++)
    binding_init_target (&self->targets[i], table, places[pipeline->n_columns + i], pipeline->targets[i].name,
                         pipeline->classes);
  return self;
}

void
matching_free (Matching *self)
{
  for (size_t i = 0; i < self->pipeline->n_columns + self->pipeline->n_targets; i++)
    binding_clear (&self->columns[i]);
  g_free (self->columns);
  shared_unref (self->series);
  g_clear_pointer (&self->notes, g_ptr_array_unref);
  shared_unref (self->table);
  shared_unref (self->pipeline);
  g_free (self);
}

static const char *
file_name_of (const Pipeline *pipeline, size_t column)
{
  return pipeline->columns[column].lag > 0 ? pipeline->targets[0].name : pipeline->columns[column].name;
}

static gboolean
check_presence (const Table *table, const Pipeline *pipeline, const size_t *places, GError **error)
{
  NameList absent = { 0 };

  for (size_t i = 0; i < pipeline->n_columns; i++)
    if (places[i] == NO_COLUMN && pipeline->columns[i].lag <= 1)
      name_list_add (&absent, file_name_of (pipeline, i));
  if (pipeline->lags > 0 && places[pipeline->n_columns] == NO_COLUMN && absent.count == 0)
    name_list_add (&absent, pipeline->targets[0].name);
  if (absent.count == 0)
    return TRUE;
  if (table->has_header)
    return fail (error, CHALKNET_ERROR_DATA, _ ("%s lacks columns that the model needs: %s."), table->name,
                 absent.text);
  return fail (error, CHALKNET_ERROR_DATA,
               _ ("%s has no header, and its number of columns is %zu, not %zu as in training. Add a header that names "
                  "the columns: %s."),
               table->name, table->n_columns, pipeline->n_file_columns, absent.text);
}

static gboolean
check_type (const Table *table, const Column *column, char **categories, GError **error)
{
  if (column->problem != NULL && (categories == NULL || column->type != COLUMN_TEXT))
    return note_fail (column->problem, error);
  if (categories == NULL && column->type == COLUMN_TEXT)
    return fail (error, CHALKNET_ERROR_DATA, _ ("%s: column “%s” holds text, but the model needs numbers."),
                 table->name, column->name);
  return TRUE;
}

static gboolean
check_columns (const Table *table, const Pipeline *pipeline, size_t *places, GError **error)
{
  if (!check_presence (table, pipeline, places, error))
    return FALSE;
  for (size_t i = 0; i < pipeline->n_columns; i++)
    if (!check_type (table, &table->columns[places[i]], pipeline->columns[i].categories, error))
      return FALSE;
  if (pipeline->lags > 0)
    return check_type (table, &table->columns[places[pipeline->n_columns]], pipeline->classes, error);
  /* Other predictions can do without a target that cannot be read. */
  for (size_t *place = places + pipeline->n_columns; place < places + pipeline->n_columns + pipeline->n_targets;
       place++)
    if (*place != NO_COLUMN && !check_type (table, &table->columns[*place], pipeline->classes, NULL))
      *place = NO_COLUMN;
  return TRUE;
}

static gboolean
has_gap (const Binding *binding, size_t n_rows)
{
  for (size_t row = 0; row < n_rows; row++)
    if (isnan (binding_get (binding, row)))
      return TRUE;
  return FALSE;
}

static void
note_gaps (Matching *self)
{
  const Pipeline *pipeline = self->pipeline;
  NameList numbers = { 0 }, categories = { 0 };

  for (size_t i = 0; i < pipeline->n_columns; i++)
    if (self->columns[i].column != NULL && has_gap (&self->columns[i], self->table->n_rows))
      name_list_add (pipeline->columns[i].categories != NULL ? &categories : &numbers, pipeline->columns[i].name);
  notes_add_missing (self->notes, &numbers, &categories);
  if (pipeline->lags > 0)
    notes_add (self->notes,
               ngettext ("The oldest %zu row lacks earlier values, so its prediction is rough.",
                         "The oldest %zu rows lack earlier values, so their predictions are rough.", pipeline->lags),
               pipeline->lags);
}

Matching *
matching_new (Table *table, Pipeline *pipeline, GError **error)
{
  g_autofree char **names = g_new (char *, table->n_columns);

  for (size_t i = 0; i < table->n_columns; i++)
    names[i] = table->columns[i].name;

  g_autofree size_t *places = pipeline_locate (pipeline, names, table->n_columns, table->has_header);
  if (!check_columns (table, pipeline, places, error))
    return NULL;

  Matching *self = matching_new_at (table, pipeline, places, NULL);
  self->notes = notes_copy (table->notes);
  if (pipeline->lags > 0)
    self->series = series_new (table, self->targets, pipeline->by_calendar, self->notes);
  note_gaps (self);
  return self;
}

const GPtrArray *
matching_notes (const Matching *self)
{
  return self->notes;
}

void
matching_raw_row (const Matching *self, size_t row, double *raw)
{
  for (size_t i = 0; i < self->pipeline->n_columns; i++)
    raw[i] = matching_value (self, i, row);
}

double
matching_cell (const Matching *self, size_t index, size_t row, char **unknown)
{
  const Column *column = self->columns[index].column;
  gboolean is_lagged = index < self->pipeline->n_columns && self->pipeline->columns[index].lag > 0;
  double value = column != NULL || is_lagged ? matching_value (self, index, row) : NAN;

  *unknown = isnan (value) && column != NULL ? column_cell_text (column, row) : NULL;
  return value;
}

Series *
matching_series (const Matching *self)
{
  return self->series;
}

static Samples *
new_samples (const Pipeline *pipeline, size_t n_rows)
{
  Samples *samples = samples_new (n_rows, pipeline->n_features, pipeline_n_outputs (pipeline), pipeline->n_classes);

  samples->grid_width = pipeline->grid_width;
  samples->levels = pipeline_is_relative (pipeline) ? g_new (double, n_rows) : NULL;
  return samples;
}

static void
encode_raw_row (const Pipeline *pipeline, const double *raw, Samples *samples, size_t index)
{
  pipeline_encode (pipeline, raw, samples_inputs (samples, index));
  if (samples->levels != NULL)
    samples->levels[index] = pipeline_level (pipeline, raw);
}

static void
encode_row (const Matching *self, size_t row, double *raw, Samples *samples, size_t index)
{
  matching_raw_row (self, row, raw);
  encode_raw_row (self->pipeline, raw, samples, index);
  samples->table_rows[index] = row;
}

Samples *
matching_encode (const Matching *self, size_t first, size_t n_rows)
{
  Samples *samples = new_samples (self->pipeline, n_rows);
  g_autofree double *raw = g_new (double, self->pipeline->n_columns);

  for (size_t i = 0; i < n_rows; i++)
    encode_row (self, first + i, raw, samples, i);
  return samples;
}

void
matching_forecast (Matching *self, Forecaster forecaster, gpointer data)
{
  Series *series = self->series;

  if (series == NULL)
    return;

  g_autoptr (Samples) sample = new_samples (self->pipeline, 1);
  g_autofree double *raw = g_new (double, self->pipeline->n_columns);
  const guint32 *row = series->rows;

  series->is_causal = TRUE;
  for (size_t step = 0; step < series->n_steps; step++)
    {
      if (!isnan (series->values[step]))
        continue;
      while (series->steps[*row] < step)
        row++;
      if (series->steps[*row] == step)
        matching_raw_row (self, *row, raw);
      else
        series_raw_row (series, self->pipeline, step, raw);
      encode_raw_row (self->pipeline, raw, sample, 0);
      series->stand_ins[step] = forecaster (sample, data);
    }
}

static gboolean
check_room (const Matching *self, size_t n_rows, GError **error)
{
  size_t n_outputs = pipeline_n_outputs (self->pipeline), n_features = self->pipeline->n_features;
  size_t row_size = (simd_padded (n_features + 1) + n_outputs + 2) * sizeof (double);

  return check_memory (self->table->name, n_rows * row_size, error);
}

static void
set_targets (const Matching *self, size_t row, Samples *samples, size_t index)
{
  const Pipeline *pipeline = self->pipeline;
  double level = samples->levels != NULL ? samples->levels[index] : 0;

  if (pipeline->n_classes > 0)
    samples_set_class (samples, index, (guint32) binding_get (self->targets, row));
  else
    for (size_t i = 0; i < pipeline->n_targets; i++)
      samples_targets (samples, index)[i] =
          (binding_get (&self->targets[i], row) - level - pipeline->targets[i].offset) / pipeline->targets[i].scale;
}

Samples *
matching_samples (const Matching *self, const guint32 *rows, size_t n_rows, Progress *progress, GError **error)
{
  if (!check_room (self, n_rows, error))
    return NULL;

  g_autoptr (Samples) samples = new_samples (self->pipeline, n_rows);
  g_autofree double *raw = g_new (double, self->pipeline->n_columns);
  size_t period = CELLS_BETWEEN_REPORTS / (samples->stride + samples->n_outputs);

  for (size_t i = 0, until_report = 0; i < n_rows; i++)
    {
      if (until_report-- == 0)
        {
          until_report = period;
          if (!progress_report (progress, 1, error))
            return NULL;
        }
      encode_row (self, rows[i], raw, samples, i);
      set_targets (self, rows[i], samples, i);
    }
  return g_steal_pointer (&samples);
}
