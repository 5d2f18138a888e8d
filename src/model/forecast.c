#include "model/forecast.h"

#include "core/number-text.h"
#include "dataset/table/notes.h"

#define FEWEST_UNSEEN_ROWS 5

const Parameter forecast_parameter = {
  .name = "forecast",
  .label = N_ ("Steps to forecast"),
  .type = PARAMETER_INTEGER,
  .minimum = 1,
  .maximum = 1000000,
};

/* A network that feeds on its own answers. */
typedef struct
{
  const Pipeline *pipeline;
  const Network *network;
  double *raw;
  Samples *row; /* its targets take the outputs */
  int class_index;
} Walk;

static Walk
walk_start (const Pipeline *pipeline, const Network *network, const Series *series, size_t step)
{
  Walk self = { pipeline, network, g_new (double, pipeline->n_columns),
                samples_new (1, pipeline->n_features, network->n_outputs, 0) };

  series_raw_row (series, pipeline, step, self.raw);
  return self;
}

static void
walk_clear (Walk *self)
{
  g_free (self->raw);
  shared_unref (self->row);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Walk, walk_clear)

/* Returns the next value, which has come out @surprise above the network's answer. */
static double
walk_on (Walk *self, double surprise)
{
  const Pipeline *pipeline = self->pipeline;
  double value;

  pipeline_encode (pipeline, self->raw, self->row->inputs);
  network_respond (self->network, self->row->inputs, 1, self->row->targets, &self->class_index);
  if (pipeline->classes != NULL)
    value = self->class_index >= 0 ? (double) self->class_index : (double) NAN;
  else
    value =
        pipeline_level (pipeline, self->raw) + pipeline_output_to_units (pipeline, 0, self->row->targets[0]) + surprise;
  pipeline_shift_lags (pipeline, self->raw, value);
  return value;
}

static void
follow (Forecast *self, const Pipeline *pipeline, const Network *network, const Progress *progress)
{
  g_auto (Walk) walk = walk_start (pipeline, network, self->series, self->first_step);
  gboolean goes_on = TRUE;

  for (size_t i = 0; i < self->n_steps; i++)
    {
      double value = goes_on ? walk_on (&walk, 0) : NAN;

      self->values[i] = isfinite (value) ? value : NAN;
      goes_on = (isfinite (value) || pipeline->classes != NULL) && !progress_is_cancelled (progress);
      if (pipeline->classes != NULL)
        {
          memcpy (self->outputs + i * network->n_outputs, walk.row->targets, network->n_outputs * sizeof (double));
          self->classes[i] = walk.class_index;
        }
    }
}

/* The 97.5% point of Student's t, by its series in 1/n; from 5 degrees of freedom on it is right to 1%. */
static double
student_factor (size_t n)
{
  return 1.96 + 2.372 / (double) n + 2.823 / ((double) n * (double) n);
}

/* Each step brings an error like the unseen rows', and the network carries every earlier one on. How far it carries
 * one is measured by giving it one. The errors' bias is the same at each step and adds up; of the rest, the squares do.
 */
static void
add_band (Forecast *self, const Pipeline *pipeline, const Network *network, const Scores *unseen,
          const Progress *progress)
{
  double error = sqrt (unseen->mse);
  double biased_share = error > 0 && isfinite (unseen->bias) ? fmin (fabs (unseen->bias) / error, 1) : 0;
  double chance_share = sqrt (1 - biased_share * biased_share);
  size_t start = self->series->known_until[self->first_step], n_unknown = self->first_step - start;
  g_auto (Walk) calm = walk_start (pipeline, network, self->series, start);
  g_auto (Walk) above = walk_start (pipeline, network, self->series, start);
  g_auto (Walk) below = walk_start (pipeline, network, self->series, start);
  double spread = 0, drift = 0;

  self->reaches = g_new0 (double, self->n_steps);
  for (size_t i = 0; i < n_unknown + self->n_steps && !progress_is_cancelled (progress); i++)
    {
      double surprise = i == 0 ? error : 0, value = walk_on (&calm, 0);
      double up = walk_on (&above, surprise) - value, down = walk_on (&below, -surprise) - value;

      spread = hypot (spread, hypot (up, down) / G_SQRT2);
      drift += (up - down) / 2;
      if (i >= n_unknown)
        self->reaches[i - n_unknown] =
            student_factor (unseen->n_rows) * hypot (chance_share * spread, biased_share * drift);
    }
}

static void
forecast_clear (Forecast *self)
{
  shared_unref (self->series);
  g_free (self->values);
  g_free (self->reaches);
  g_free (self->outputs);
  g_free (self->classes);
  g_ptr_array_unref (self->notes);
}

Forecast *
forecast_new (const Pipeline *pipeline, const Network *network, Series *series, size_t first_step, size_t n_steps,
              const Scores *unseen, const Progress *progress)
{
  Forecast *self = shared_new (Forecast, forecast_clear);
  size_t known_until = series->known_until[first_step];

  self->series = shared_ref (series);
  self->first_step = first_step;
  self->n_steps = n_steps;
  self->naive = known_until > 0 ? series->values[known_until - 1] : NAN;
  self->values = g_new (double, n_steps);
  self->notes = notes_new ();
  if (pipeline->classes != NULL)
    {
      self->outputs = g_new (double, n_steps * network->n_outputs);
      self->classes = g_new (int, n_steps);
    }
  follow (self, pipeline, network, progress);
  if (pipeline->classes != NULL)
    return self;
  if (unseen->n_rows < FEWEST_UNSEEN_ROWS || !isfinite (unseen->mse))
    {
      notes_add (self->notes, _ ("The forecast has no band, because too few rows were held out to measure its errors. "
                                 "Train with a larger test share."));
      return self;
    }
  add_band (self, pipeline, network, unseen, progress);
  notes_add (
      self->notes,
      ngettext ("The band is meant to hold %d%% of outcomes. It follows from the error on %zu row that the model "
                "did not learn from.",
                "The band is meant to hold %d%% of outcomes. It follows from the errors on %zu rows that the "
                "model did not learn from.",
                unseen->n_rows),
      BAND_PERCENT, unseen->n_rows);
  return self;
}

Forecast *
model_forecast (const Model *model, const Prediction *prediction, size_t n_steps, Progress *progress, GError **error)
{
  Series *series = prediction_series (prediction);

  if (series == NULL)
    {
      fail (error, CHALKNET_ERROR_USAGE, _ ("Only a model of a series can forecast. Train it with lags."));
      error_point_at (error, "lags");
      return NULL;
    }

  g_autoptr (Forecast) self =
      forecast_new (model->pipeline, model->network, series, series->n_steps, n_steps, &model->test, progress);
  if (!progress_report (progress, 1, error))
    return NULL;
  for (size_t i = 0; i < n_steps && self->classes == NULL; i++)
    if (isnan (self->values[i]))
      {
        fail (error, CHALKNET_ERROR_DATA, _ ("The forecast grows beyond all bounds at step %zu. Ask for fewer steps."),
              i + 1);
        return NULL;
      }
  return g_steal_pointer (&self);
}

char *
forecast_date (const Forecast *self, size_t index)
{
  return calendar_text (&self->series->calendar, series_date (self->series, (double) (self->first_step + index)));
}

gboolean
forecast_write (const Forecast *self, const Model *model, SheetWriter *sheet, GError **error)
{
  static const char *const headings[] = { "date", "band_low", "band_high", "naive", "step" };

  prediction_write_headings (sheet, model->pipeline);
  for (size_t i = 0; i < G_N_ELEMENTS (headings); i++)
    sheet_writer_heading (sheet, headings[i]);
  for (size_t i = 0; sheet_writer_end_row (sheet) && i < self->n_steps; i++)
    {
      g_autofree char *date = forecast_date (self, i);
      double reach = self->reaches != NULL ? self->reaches[i] : NAN;

      if (self->classes != NULL)
        prediction_write_answer (sheet, model, self->outputs + i * model->network->n_outputs, self->classes[i]);
      else
        prediction_write_answer (sheet, model, &self->values[i], 0);
      sheet_writer_text (sheet, date);
      sheet_writer_number (sheet, self->values[i] - reach);
      sheet_writer_number (sheet, self->values[i] + reach);
      sheet_write_raw_value (sheet, model->pipeline->classes, self->naive);
      sheet_writer_number (sheet, (double) i + 1);
    }
  return sheet_writer_finish (sheet, error);
}
